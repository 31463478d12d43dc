// Package vc computes the distribution-free bounds on the four estimation
// errors of learning via a Learning Space (Marcondes 2022, chapter 2 and appendix A).
package vc

import (
	"errors"
	"math"
)

// Type is one of the four estimation errors.
type Type int

// The estimation errors.
const (
	// TypeI is the largest gap between a hypothesis's sample error and its true error.
	TypeI Type = iota + 1
	// TypeII is how far the learned hypothesis falls short of the best in its model.
	TypeII
	// TypeIII is how far the best in the selected model falls short of the best of all.
	TypeIII
	// TypeIV is how far the learned hypothesis falls short of the best of all.
	TypeIV
)

// Setting is a learning problem, as far as the bounds depend on it.
type Setting struct {
	Type Type
	// Dimension is the VC dimension: of the model, or for types III and IV of the Learning Space.
	Dimension float64
	// MaxLoss bounds the loss, unless Moment is set.
	MaxLoss float64

	// Samples is the number of pairs of training and validation samples, and
	// Validating the share of the rows in each validation sample.
	Samples    int
	Validating float64
	// Maximal counts the maximal models of the Learning Space.
	Maximal float64
	// Gap is the least difference in true error between the target model and a worse one, or 0.
	Gap float64
	// FitRows is the size of the independent sample of type IV, or 0 for as many as select.
	FitRows float64

	// Moment, if not 0, is a p > 1 for which an unbounded loss of at least 1
	// has a p-th moment of at most Tau times its mean. The errors are then relative.
	Moment, Tau float64
	// BestLoss and WorstLoss are the least and greatest true error of any
	// model, which the relative errors of types III and IV need.
	BestLoss, WorstLoss float64
}

// Bound returns an upper bound, at most 1, on the probability that the error
// exceeds epsilon with n rows.
func (s Setting) Bound(n, epsilon float64) float64 {
	var bound float64
	switch s.Type {
	case TypeI:
		bound = s.deviation(n, epsilon)
	case TypeII:
		bound = s.deviation(n, epsilon/2) // Lemma A.18
	case TypeIII:
		bound = s.selection(n, epsilon)
	case TypeIV:
		// Corollaries 2.13 and 2.26: types II and III, each with half the margin.
		fitRows, margin := s.FitRows, epsilon/2
		if fitRows == 0 {
			fitRows = n
		}
		if s.Moment != 0 {
			margin /= s.BestLoss
		}
		bound = s.deviation(fitRows, margin/2) + s.selection(n, epsilon/2)
	}
	return min(bound, 1)
}

// selection is Theorem 2.11, or for an unbounded loss 2.25.
func (s Setting) selection(n, epsilon float64) float64 {
	margin, pairs := max(epsilon, s.Gap), float64(s.Samples)*s.Maximal
	if s.Moment != 0 {
		// Beyond one half, the bound for one half is the better, and still holds.
		delta := min(margin/(2*s.WorstLoss), 0.5)
		margin, pairs = 2*delta*(1-delta), 2*pairs
	}
	return pairs * (s.deviation(n*(1-s.Validating), margin/8) + s.deviation(n*s.Validating, margin/4))
}

// growth bounds the logarithm of the shatter coefficient (Theorem A.6).
func (s Setting) growth(n float64) float64 {
	switch {
	case n <= s.Dimension:
		return n * math.Ln2
	case s.Dimension == 0:
		return 0
	}
	return s.Dimension * (1 + math.Log(n/s.Dimension))
}

// deviation bounds the type I error: equation A.12, or Corollary A.14 with its
// free constant at its limit of 0.
func (s Setting) deviation(n, epsilon float64) float64 {
	if s.Moment == 0 {
		return 8 * math.Exp(s.growth(n)-n*epsilon*epsilon/(32*s.MaxLoss*s.MaxLoss))
	}
	p, q := s.Moment, math.Sqrt(s.Moment)
	var rate float64
	if q > 2 {
		lambda := math.Pow(0.5, 2/q) * math.Pow(q/(q-2), (q-1)/q)
		e := min(epsilon/(s.Tau*lambda), 0.5)
		rate = e * e * (1 - e) * (1 - e) * math.Pow(n, 1-2/q+2/p) / 4
	} else {
		shrink := math.Pow(n, 1/q-1/p)
		e, _ := bisect(0, 1, func(e float64) bool { return s.Tau*gamma(q, e/shrink)*e > epsilon })
		rate = e * e * math.Pow(n, 2-4/q+2/p) / math.Pow(2, (q+2)/2)
	}
	return 12 * math.Exp(s.growth(2*n)-rate)
}

// gamma is the factor for heavy tails of Theorem A.13.
func gamma(p, epsilon float64) float64 {
	ratio := math.Pow(p/(p-1), p-1)
	return (p-1)/p + ratio/p*math.Pow(1+math.Log(1/epsilon)/ratio, (p-1)/p)
}

// bisect narrows down the point from which a condition holds.
func bisect(low, high float64, holds func(float64) bool) (before, from float64) {
	for range 100 {
		if middle := (low + high) / 2; holds(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return low, high
}

// SampleSize returns the least number of rows whose bound is at most delta, which is below 1.
func (s Setting) SampleSize(epsilon, delta float64) (float64, error) {
	const mostRows = 1e300
	enough := func(n float64) bool { return s.Bound(math.Ceil(n), epsilon) <= delta }
	n := 1.0
	for ; !enough(n); n *= 2 {
		if n > mostRows {
			return 0, errors.New("no number of rows brings the bound down to delta")
		}
	}
	_, n = bisect(n/2, n, enough)
	return math.Ceil(n), nil
}
