// Package linear is the least-squares learner, with an exact search over sets
// of columns by branch and bound.
package linear

import (
	"context"
	"math"
	"slices"
	"sync"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/learner/design"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// maxSampleRows limits the rows of all samples together to 1 GB, unless they are compressed.
const maxSampleRows = 50_000_000

// Method describes the learner to model selection.
func Method() *problem.Method {
	return &problem.Method{
		Name: "linear", Losses: []estimate.Loss{estimate.Squared}, Numeric: true,
		Decoders: map[string]problem.Decoder{design.Kind: design.Decode},
		New: func(_ context.Context, p *problem.Problem) (problem.Learner, error) {
			return New(p.Frame, p.Plan)
		},
	}
}

// Learner scores sets of columns. It is safe for concurrent use.
type Learner struct {
	design *design.Design
	plan   *estimate.Plan
	// compressed says that the rows are replaced by their triangular factor.
	compressed bool
	samples    lazy[[]*system]
	guide      lazy[*guide]
	workers    sync.Pool
}

// New returns the learner of a frame with a numeric target.
func New(data *frame.Frame, plan *estimate.Plan) (*Learner, error) {
	terms, err := design.New(data)
	if err != nil {
		return nil, err
	}
	l := &Learner{design: terms, plan: plan, compressed: worthCompressing(terms, plan.Samples)}
	if l.compressed {
		return l, nil
	}
	return l, plan.Within(maxSampleRows)
}

// Seconds is the rough cost of scoring a model.
func (l *Learner) Seconds(size int) float64 {
	terms := 1 + float64(size)*l.design.TermsPerColumn()
	return 1e-6 + l.addSeconds(terms)*max(terms/3, 2)
}

// addSeconds is the rough cost of adding a term to so many, in every sample.
func (l *Learner) addSeconds(terms float64) float64 {
	rows := float64(l.design.Frame.Len())
	if l.compressed {
		rows = 2 * float64(l.design.Terms())
	}
	return float64(l.plan.Samples) * 1e-9 * (40 + rows + terms*(10+rows/8))
}

// Evaluate estimates the error of a set of columns.
func (l *Learner) Evaluate(ctx context.Context, m lattice.Model) (lattice.Score, error) {
	var scores [1]lattice.Score
	err := l.EvaluateNear(ctx, m, []lattice.Model{m}, scores[:])
	return scores[0], err
}

// EvaluateNear fits the centre's columns first, so that the models share that work.
func (l *Learner) EvaluateNear(ctx context.Context, centre lattice.Model, models []lattice.Model, scores []lattice.Score) error {
	e, err := l.evaluator(ctx)
	if err != nil {
		return err
	}
	defer l.workers.Put(e)
	shared := subsets.Columns(centre)
	outside := func(column int) int {
		if _, found := slices.BinarySearch(shared, column); found {
			return 0
		}
		return 1
	}
	for i, m := range models {
		columns := subsets.Columns(m)
		slices.SortStableFunc(columns, func(a, b int) int { return outside(a) - outside(b) })
		if scores[i], err = e.score(ctx, columns, true); err != nil {
			return err
		}
	}
	return nil
}

// Fit learns the coefficients of a set of columns from all rows of a frame.
func (l *Learner) Fit(ctx context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	columns := subsets.Columns(m)
	terms, err := design.New(on)
	if err != nil {
		return nil, err
	}
	var whole fitter
	if err := whole.fit(ctx, newSystem(terms, allWeights(on), nil), terms.AppendTerms(nil, columns...)); err != nil {
		return nil, err
	}
	coefficients := whole.Coefficients()
	coefficients[0] += on.Target.Mean
	return terms.Hypothesis(columns, [][]float64{coefficients}), nil
}

// leastError bounds from below the error of a model with at least this loss and this many coefficients.
func (l *Learner) leastError(loss float64, coefficients int) float64 {
	if l.plan.Estimator.Penalised() {
		return l.plan.Penalised(loss, float64(coefficients), float64(coefficients)).Error
	}
	return l.plan.Error(loss)
}

// greatestLoss inverts leastError. It is negative if not even a perfect fit has so low an error.
func (l *Learner) greatestLoss(limit float64, coefficients int) float64 {
	const rounding = 1 + 1e-12
	n, least := l.plan.Weight, l.leastError(0, coefficients)
	switch {
	case least > limit:
		return -1
	case l.plan.Estimator == estimate.SRM:
		return (limit*rounding-least)*n + l.plan.Floor
	case l.plan.Estimator.Penalised():
		return n * math.Exp((limit-l.plan.Penalty()*float64(coefficients))/n) * rounding
	default:
		return limit * l.plan.TotalValidating * rounding
	}
}

// lazy is a value built on first use. A cancelled attempt leaves it unbuilt.
type lazy[T any] struct {
	mu    sync.Mutex
	built bool
	value T
}

func (l *lazy[T]) get(build func() (T, error)) (T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var err error
	if !l.built {
		l.value, err = build()
		l.built = err == nil
	}
	return l.value, err
}
