package design

import (
	"math"
	"slices"

	"lsdb/engine/kernel"
)

// aliasTolerance is the share of its length below which what is left of a
// vector counts as rounding noise, and the vector as collinear.
const aliasTolerance = 1e-9

// Factor is a least-squares fit that takes vectors on and off like a stack.
// It is modified Gram-Schmidt with the target as a last column, which is as
// accurate as Householder's QR (Björck 1967) and never squares the condition.
//
// Only the leading entries of each vector train. The rest go through the same
// steps, so that they end as the residuals of validation rows.
type Factor struct {
	training int
	target   []float64
	steps    []Step
}

// Step is what adding one vector did.
type Step struct {
	// Aliased says that the vector is collinear in training with earlier
	// ones. It then has a coefficient of zero.
	Aliased bool
	// Ambiguous says that it is aliased, yet not collinear in validation, so
	// that predictions depend on the order of the vectors.
	Ambiguous bool
	// Length is the vector's length in training, and Rank that of the steps so far.
	Length float64
	Rank   int
	// Q is the vector's orthonormal part, R its column of the triangular
	// factor, and Z the target's coordinate along Q.
	Q, R []float64
	Z    float64

	residual []float64
}

// Reset empties the fit and sets its target, which it keeps but never changes.
func (f *Factor) Reset(target []float64, training int) {
	f.target, f.training, f.steps = target, training, f.steps[:0]
}

// Steps returns the vectors added so far.
func (f *Factor) Steps() []Step { return f.steps }

// Truncate keeps only the first vectors.
func (f *Factor) Truncate(vectors int) { f.steps = f.steps[:vectors] }

// Rank counts the vectors that are not aliased.
func (f *Factor) Rank() int {
	if len(f.steps) == 0 {
		return 0
	}
	return f.steps[len(f.steps)-1].Rank
}

func (f *Factor) residual() []float64 {
	if len(f.steps) == 0 {
		return f.target
	}
	return f.steps[len(f.steps)-1].residual
}

// Residuals returns what the fit leaves of the target.
func (f *Factor) Residuals() (training, validation []float64) {
	return f.residual()[:f.training], f.residual()[f.training:]
}

// Add appends a vector as long as the target.
func (f *Factor) Add(vector []float64) *Step {
	before, rank, at := f.residual(), f.Rank(), len(f.steps)
	f.steps = slices.Grow(f.steps, 1)[:at+1] // an old step lends its memory
	s := &f.steps[at]
	*s = Step{Q: append(s.Q[:0], vector...), R: s.R[:0], residual: append(s.residual[:0], before...), Rank: rank}
	train := s.Q[:f.training]
	s.Length = norm(train)
	for i := range at {
		along := 0.0
		if earlier := &f.steps[i]; !earlier.Aliased {
			along = kernel.Dot(train, earlier.Q)
			kernel.Axpy(s.Q, -along, earlier.Q)
		}
		s.R = append(s.R, along)
	}
	left := norm(train)
	if s.R = append(s.R, left); left <= aliasTolerance*s.Length || rank == f.training {
		s.Aliased, s.Ambiguous = true, norm(s.Q[f.training:]) > aliasTolerance*s.Length
		return s
	}
	shrink := 1 / left
	for i := range s.Q {
		s.Q[i] *= shrink
	}
	s.Rank, s.Z = rank+1, kernel.Dot(train, s.residual)
	kernel.Axpy(s.residual, -s.Z, s.Q)
	return s
}

// Coefficients returns one for each vector.
func (f *Factor) Coefficients() []float64 {
	coefficients := make([]float64, len(f.steps))
	for i, s := range slices.Backward(f.steps) {
		if s.Aliased {
			coefficients[i] = 0
			continue
		}
		coefficients[i] = (coefficients[i] + s.Z) / s.R[i]
		kernel.Axpy(coefficients[:i], -coefficients[i], s.R)
	}
	return coefficients
}

func norm(x []float64) float64 { return math.Sqrt(kernel.Dot(x, x)) }
