package linear

import (
	"context"

	"lsdb/engine/estimate"
)

// guide is what the exact search knows beyond the samples themselves.
type guide struct {
	// systems has first the one that orders the columns and bounds the loss,
	// then those of the samples, unless the estimator is penalised.
	systems []*system
	// bounds says that the first system's residual sum of squares for a model
	// is at most the loss of that model and of every one below it.
	bounds bool
	// dead marks, by system, the terms that the intercept and their own
	// column's earlier terms already explain, as for a category with no
	// training row. They are aliased in every model.
	dead [][]bool
	// fewestRows is the least number of training entries in any system.
	fewestRows int
}

// newGuide chooses the bound. Under cross-validation a fold's fit does no
// better on that fold than the fit to all rows, so the residuals of all rows
// serve. Under a holdout, only the best fit to the validation rows does.
func (l *Learner) newGuide(ctx context.Context) (*guide, error) {
	samples, err := l.sampleSystems(ctx)
	if err != nil {
		return nil, err
	}
	g := &guide{systems: samples, bounds: true, fewestRows: l.design.Frame.Len()}
	if !l.plan.Estimator.Penalised() {
		weights := allWeights(l.design.Frame)
		if g.bounds = l.plan.Estimator == estimate.CV; l.plan.Estimator == estimate.Holdout {
			if _, validate := l.plan.Sample(0, nil, nil); countPositive(validate) > 2*l.design.Terms()+2 {
				weights, g.bounds = validate, true
			}
		}
		first, err := l.system(ctx, weights, nil)
		if err != nil {
			return nil, err
		}
		g.systems = append([]*system{first}, samples...)
	}
	var f fitter
	for _, s := range g.systems {
		dead := make([]bool, 0, l.design.Terms())
		for column := range l.design.Frame.Columns {
			if err := f.fit(ctx, s, l.design.AppendTerms(nil, column)); err != nil {
				return nil, err
			}
			for _, step := range f.Steps()[1:] {
				dead = append(dead, step.Aliased)
			}
		}
		g.dead, g.fewestRows = append(g.dead, dead), min(g.fewestRows, s.training)
	}
	return g, ctx.Err()
}

func countPositive(weights []float64) (count int) {
	for _, weight := range weights {
		if weight > 0 {
			count++
		}
	}
	return count
}
