// Package logistic is the learner of linear classifiers, for any number of
// classes. It minimises the mean log loss plus Penalty |w|²/2 on standardised
// columns, so separable classes and collinear columns have one best fit.
package logistic

import (
	"context"
	"fmt"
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

// Penalty is the strength of the ridge.
const Penalty = 1e-4

// leastProbability caps a row's log loss, as for a class that training never saw.
const leastProbability = 1e-15

// maxSampleRows limits the rows of all samples together, as each is a fit to every row.
const maxSampleRows = 200_000_000

// Every fit holds a few numbers for each row and class.
const maxClasses, maxRowClasses = 1000, 50_000_000

// maxKeptNumbers is how large the samples may be and still be kept between models.
const maxKeptNumbers = 1 << 24

// Method describes the learner to model selection.
func Method() *problem.Method {
	return &problem.Method{
		Name: "logistic", Losses: []estimate.Loss{estimate.ZeroOne, estimate.Log}, Numeric: true,
		Decoders: map[string]problem.Decoder{design.Kind: design.Decode},
		New: func(_ context.Context, p *problem.Problem) (problem.Learner, error) {
			return New(p.Frame, p.Plan)
		},
	}
}

// Learner scores sets of columns. It is safe for concurrent use.
type Learner struct {
	design  *design.Design
	plan    *estimate.Plan
	samples []func() *sample
	// spreads describes each term in the training rows of each sample.
	spreads []func() spread
	workers sync.Pool
}

type spread struct {
	variances []float64
	// largest is the greatest absolute value in any row.
	largest float64
}

// New returns the learner of a frame whose target is classes.
func New(data *frame.Frame, plan *estimate.Plan) (*Learner, error) {
	if err := plan.Within(maxSampleRows); err != nil {
		return nil, err
	}
	if classes := data.Classes(); classes > maxClasses || classes*data.Len() > maxRowClasses {
		return nil, fmt.Errorf("the target has %d classes in %d rows, and logistic takes at most %d classes and %d rows times classes; "+
			"merge rare classes, or use learner=table or linear", classes, data.Len(), maxClasses, maxRowClasses)
	}
	terms, err := design.New(data)
	if err != nil {
		return nil, err
	}
	l := &Learner{design: terms, plan: plan}
	for index := range plan.Samples {
		build := func() *sample {
			train, validate := plan.Sample(index, nil, nil)
			return newSample(data.Target, train, validate)
		}
		if plan.Samples*data.Len()*(data.Classes()+1) <= maxKeptNumbers {
			build = sync.OnceValue(build)
		}
		l.samples = append(l.samples, build)
	}
	for term := range terms.Terms() {
		l.spreads = append(l.spreads, sync.OnceValue(func() spread { return l.spreadOf(terms.Values(term)) }))
	}
	l.workers.New = func() any { return &trainer{} }
	return l, nil
}

func (l *Learner) spreadOf(values []float64) (s spread) {
	s.largest = max(slices.Max(values), -slices.Min(values))
	for _, sample := range l.samples {
		train := sample().train
		// Measuring from a training value makes a constant's variance exactly 0.
		origin := values[slices.IndexFunc(train, func(weight float64) bool { return weight > 0 })]
		var total, sum, squares float64
		for row, weight := range train {
			value := values[row] - origin
			total, sum, squares = total+weight, sum+weight*value, squares+weight*value*value
		}
		variance := (squares - sum*sum/total) / total
		if variance <= 0 {
			variance = 1 // any penalty takes the coefficient of a constant to 0
		}
		s.variances = append(s.variances, variance)
	}
	return s
}

// Seconds is the rough cost of scoring a model.
func (l *Learner) Seconds(size int) float64 {
	data := l.design.Frame
	rivals, terms := float64(data.Classes()-1), 1+float64(size)*l.design.TermsPerColumn()
	parameters := terms * rivals
	step := 300 + float64(data.Len())*rivals*(3+terms/4) + 0.3*parameters*min(parameters, maxNewton)
	return float64(l.plan.Samples) * step * 1e-9 * (14 + 5*math.Sqrt(parameters))
}

// Evaluate estimates the error of a set of columns.
func (l *Learner) Evaluate(ctx context.Context, m lattice.Model) (lattice.Score, error) {
	t := l.workers.Get().(*trainer)
	defer l.workers.Put(t)
	terms := l.design.AppendTerms(nil, subsets.Columns(m)...)
	losses, squares := make([]float64, l.plan.Samples), 0.0
	for sample := range losses {
		if err := l.train(ctx, t, terms, sample); err != nil {
			return lattice.Score{}, err
		}
		t.eachValidationRow(func(scores []float64, class int, weight float64) {
			loss := l.loss(scores, class)
			losses[sample], squares = losses[sample]+weight*loss, squares+weight*loss*loss
		})
	}
	rivals := float64(max(l.design.Frame.Classes()-1, 1))
	vcDim := float64(1+len(terms)) * rivals
	if !l.plan.Estimator.Penalised() {
		return l.plan.Validated(losses, squares, vcDim), nil
	}
	rank, err := t.rank(ctx)
	return l.plan.Penalised(losses[0], float64(rank)*rivals, vcDim), err
}

// train fits one sample. Each sample after the first starts from the one before.
func (l *Learner) train(ctx context.Context, t *trainer, terms []int, sample int) error {
	if sample == 0 {
		t.setData(l.design, terms)
	}
	for i, term := range terms {
		s := l.spreads[term]()
		t.ridge[1+i], t.largest[1+i] = Penalty*s.variances[sample], s.largest
	}
	return t.minimise(ctx, l.samples[sample]())
}

func (l *Learner) loss(scores []float64, class int) float64 {
	if l.plan.Loss == estimate.Log {
		design.Softmax(scores)
		return -math.Log(max(scores[class], leastProbability))
	}
	if design.Choose(scores) != class {
		return 1
	}
	return 0
}

// Fit learns the coefficients of a set of columns from all rows of a frame.
func (l *Learner) Fit(ctx context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	whole, err := New(on, estimate.FromPenalty(on, estimate.Log, estimate.AIC))
	if err != nil {
		return nil, err
	}
	t, columns := &trainer{}, subsets.Columns(m)
	if err := whole.train(ctx, t, whole.design.AppendTerms(nil, columns...), 0); err != nil {
		return nil, err
	}
	return whole.design.Hypothesis(columns, t.outputs()), nil
}
