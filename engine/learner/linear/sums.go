package linear

import (
	"context"

	"lsdb/engine/kernel"
	"lsdb/engine/lattice"
)

// cancellation is the share of its columns' spread below which a sum counts as constant.
const cancellation = 1e-12

// EvaluateSums scores the model that has the sum of each group of numeric
// columns. It adds compressed vectors, so it need not go back to the rows.
func (l *Learner) EvaluateSums(ctx context.Context, groups [][]int) (lattice.Score, error) {
	e, err := l.evaluator(ctx)
	if err != nil {
		return lattice.Score{}, err
	}
	defer l.workers.Put(e)
	f := &e.sums
	for sample, s := range e.systems {
		f.Reset(s.target, s.training)
		f.Add(s.vector(intercept, &f.buffer))
		for _, group := range groups {
			if ctx.Err() != nil {
				return lattice.Score{}, ctx.Err()
			}
			f.Add(e.sum(s, group))
		}
		training, validation := f.losses()
		if e.losses[sample] = validation; l.plan.Estimator.Penalised() {
			return l.plan.Penalised(training, float64(f.Rank()), float64(1+len(groups))), nil
		}
	}
	squares := 0.0
	if len(e.systems) == 1 {
		fitted := f.Coefficients()
		coefficients := []float64{fitted[0]}
		e.terms = e.terms[:0]
		for i, group := range groups {
			for _, term := range l.design.AppendTerms(nil, group...) {
				e.terms, coefficients = append(e.terms, term), append(coefficients, fitted[1+i]*l.design.Scale(term))
			}
		}
		squares = e.squaredLosses(coefficients)
	}
	return l.plan.Validated(e.losses, squares, float64(1+len(groups))), nil
}

// sum returns the entries of a group's sum, valid until the next call.
func (e *evaluator) sum(s *system, group []int) []float64 {
	e.total, e.terms = kernel.Resized(e.total, len(s.target)), e.design.AppendTerms(e.terms[:0], group...)
	clear(e.total)
	squares := 0.0
	for _, term := range e.terms {
		vector, scale := s.vector(term, &e.sums.buffer), e.design.Scale(term)
		kernel.Axpy(e.total, scale, vector)
		squares += scale * scale * kernel.Dot(vector, vector)
	}
	if kernel.Dot(e.total, e.total) <= cancellation*cancellation*squares {
		clear(e.total)
	}
	return e.total
}

// SumsSeconds is the rough cost of EvaluateSums with so many groups.
func (l *Learner) SumsSeconds(groups int) float64 {
	return 2e-6 + l.addSeconds(float64(groups)/2)*float64(groups+len(l.design.Frame.Columns)/2)
}
