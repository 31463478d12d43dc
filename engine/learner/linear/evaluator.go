package linear

import (
	"context"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/lattice"
	"lsdb/engine/learner/design"
)

// fitter fits one list of terms after another, and keeps the work for as many
// leading terms as they share. That changes no bit of the result.
type fitter struct {
	design.Factor
	system *system
	terms  []int
	buffer []float64
}

func (f *fitter) fit(ctx context.Context, s *system, terms []int) error {
	if f.system != s {
		f.system, f.terms = s, f.terms[:0]
		f.Reset(s.target, s.training)
		f.Add(s.vector(intercept, &f.buffer))
	}
	shared := 0
	for shared < min(len(terms), len(f.terms)) && terms[shared] == f.terms[shared] {
		shared++
	}
	f.terms = f.terms[:shared]
	f.Truncate(1 + shared)
	for _, term := range terms[shared:] {
		if len(f.terms)*len(s.target) > 1e4 && ctx.Err() != nil {
			return ctx.Err()
		}
		f.terms = append(f.terms, term)
		f.Add(s.vector(term, &f.buffer))
	}
	return nil
}

// losses returns the residual sums of squares.
func (f *fitter) losses() (training, validation float64) {
	train, validate := f.Residuals()
	return kernel.Dot(train, train), kernel.Dot(validate, validate)
}

// evaluator scores one model at a time. It belongs to one goroutine.
type evaluator struct {
	*Learner
	systems []*system
	// fitters has one for each sample, or one for all if that would take too much memory.
	fitters []fitter
	terms   []int
	losses  []float64
	// sums and total are for EvaluateSums.
	sums  fitter
	total []float64
}

// evaluator lends out an evaluator, which goes back into l.workers.
func (l *Learner) evaluator(ctx context.Context) (*evaluator, error) {
	if e, ok := l.workers.Get().(*evaluator); ok {
		return e, nil
	}
	systems, err := l.sampleSystems(ctx)
	if err != nil {
		return nil, err
	}
	fitters := len(systems)
	if fitters*len(systems[0].target) > 1<<17 {
		fitters = 1
	}
	return &evaluator{Learner: l, systems: systems, fitters: make([]fitter, fitters), losses: make([]float64, len(systems))}, nil
}

// score fits the columns in the order given, unless the order would matter.
// The standard error of a single sample is right only withSpread.
func (e *evaluator) score(ctx context.Context, columns []int, withSpread bool) (lattice.Score, error) {
	e.terms = e.design.AppendTerms(e.terms[:0], columns...)
	vcDim := float64(1 + len(e.terms))
	for sample, s := range e.systems {
		f := &e.fitters[sample%len(e.fitters)]
		if err := f.fit(ctx, s, e.terms); err != nil {
			return lattice.Score{}, err
		}
		training, validation := f.losses()
		if e.plan.Estimator.Penalised() {
			return e.plan.Penalised(training, float64(f.Rank()), vcDim), ctx.Err()
		}
		if f.Rank() <= len(e.terms) && !slices.IsSorted(columns) && ambiguous(f.Steps()) {
			return e.score(ctx, slices.Sorted(slices.Values(columns)), withSpread)
		}
		e.losses[sample] = validation
	}
	squares := 0.0
	if withSpread && len(e.systems) == 1 {
		squares = e.squaredLosses(e.fitters[0].Coefficients())
	}
	return e.plan.Validated(e.losses, squares, vcDim), ctx.Err()
}

func ambiguous(steps []design.Step) bool {
	for i := range steps {
		if steps[i].Ambiguous {
			return true
		}
	}
	return false
}

// squaredLosses goes back to the validation rows of the only sample, as a
// compressed system no longer knows their separate losses.
func (e *evaluator) squaredLosses(coefficients []float64) (squares float64) {
	target := e.design.Frame.Target
	residuals := slices.Clone(target.Values)
	for i := range residuals {
		residuals[i] = residuals[i] - target.Mean - coefficients[0]
	}
	for i, term := range e.terms {
		kernel.Axpy(residuals, -coefficients[1+i], e.design.Values(term))
	}
	_, weights := e.plan.Sample(0, nil, nil)
	for row, residual := range residuals {
		loss := residual * residual
		squares += weights[row] * loss * loss
	}
	return squares
}
