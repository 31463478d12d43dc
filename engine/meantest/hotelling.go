package meantest

import (
	"context"
	"math"
)

// Calibration says how resampling turns a statistic into a p-value.
type Calibration string

// The calibrations.
const (
	// Auto is Exact unless the data cast doubt on its assumption. For the classical test it is the F distribution.
	Auto Calibration = "auto"
	// Exact flips the rows' signs or permutes the samples.
	Exact Calibration = "exact"
	// Robust resamples Chen and Qin's statistic, which tolerates skew and unequal spreads.
	Robust Calibration = "robust"
)

// Method names the form of a test.
type Method string

// The two forms.
const (
	Classical   Method = "classical"
	Regularized Method = "regularized"
)

// Options tunes a test. Start from Defaults.
type Options struct {
	// Regularize asks for a penalty even where rows outnumber columns.
	Regularize bool
	// Rho is that penalty, or NaN for Ledoit and Wolf's.
	Rho         float64
	Calibration Calibration
	// Resamples may be 0, which leaves a p-value that needs them as NaN.
	Resamples int
	// Standardize gives the columns one scale before a penalty is added.
	Standardize bool
	Seed        uint64
}

// Defaults returns the options of a plain call.
func Defaults() Options { return Options{Rho: math.NaN(), Calibration: Auto, Resamples: 9999, Seed: 1} }

// Streams reports whether a T² test with these options can forget its rows once they outnumber the columns.
func (o Options) Streams() bool { return !o.Regularize && o.Calibration == Auto }

// Result is the outcome of a T² test. A number that does not apply is NaN.
type Result struct {
	T2, PValue float64
	Method     Method
	// Calibration is empty when the p-value comes from the F distribution.
	Calibration Calibration
	// Q counts the columns, without constants and copies; Columns also counts the copies that a regularised test weighs.
	Q, Columns  int
	F, DF1, DF2 float64
	Rho         float64
	// The effective dimensions, and the 5% threshold for T2 that they give (Issouani, corollary 3.2.1).
	Theta1, Theta2, ThetaMax, Bound float64
}

func newResult(method Method, s *Samples) Result {
	none := math.NaN()
	return Result{
		Method: method, Q: s.distinct, Columns: s.width,
		F: none, DF1: none, DF2: none, Rho: none, Theta1: none, Theta2: none, ThetaMax: none, Bound: none,
	}
}

// Hotelling runs the classical test where the rows allow it, and otherwise the regularised one.
func Hotelling(ctx context.Context, s *Samples, o Options) (Result, error) {
	switch penalized, err := s.prepare(ctx, o); {
	case err != nil:
		return Result{}, err
	case penalized:
		return regularizedTest(ctx, s, o)
	}
	return classicalTest(ctx, s, o)
}

func regularizedTest(ctx context.Context, s *Samples, o Options) (Result, error) {
	z, _ := s.deviations(o.Standardize)
	m, err := newMetric(ctx, z, o.Rho)
	if err != nil {
		return Result{}, err
	}
	result := newResult(Regularized, s)
	result.T2, result.Rho = m.t2(s), m.rho
	result.Theta1, result.Theta2, result.ThetaMax = m.theta1, m.theta2, m.thetaMax
	const chasapisConstant, level = 3824, 0.05
	c := math.Log(chasapisConstant / level)
	result.Bound = m.theta1 + 2*m.theta2*math.Sqrt(c) + 2*m.thetaMax*c
	result.Calibration = chooseCalibration(ctx, s, m, o.Calibration)
	result.PValue, err = resampledPValue(ctx, s, m, result.Calibration, o)
	return result, err
}
