package meantest

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/mathext"

	"lsdb/engine/report"
)

// The Cressie-Read powers that have names.
const (
	EmpiricalLikelihood = 0.0
	Hellinger           = 0.5
	Entropy             = 1.0
	ChiSquared          = 2.0
)

// Likelihood is the outcome of a generalised empirical likelihood test. A number that does not apply is NaN.
type Likelihood struct {
	Statistic, DF, PValue, Rho float64
	Converged                  bool
	// Calibration is empty when the p-value comes from the chi-squared distribution.
	Calibration Calibration
	// Columns counts those that were used.
	Columns int
	// Weights gives the rows the tested mean, up to the penalty. They are near
	// 1/n but need not sum to 1, and are nil if no such weights exist.
	Weights []float64
}

// GEL tests that one sample has mean zero, by how far its rows must be
// reweighted to give it that mean (Issouani 2.3). Distance is the Cressie-Read
// divergence of the given power. The samples must not stream.
func GEL(ctx context.Context, s *Samples, power float64, o Options) (result Likelihood, err error) {
	if s.design == TwoSamples {
		return result, errors.New("empirical likelihood tests one sample or paired differences; add pair=, or use hotelling_t2")
	}
	o.Regularize = o.Regularize && o.Rho != 0
	penalized, err := s.prepare(ctx, o)
	if err != nil {
		return result, err
	}
	m, problem, err := newDual(ctx, s, power, penalized, o)
	if err != nil {
		return result, err
	}
	solution := problem.solve(ctx, filled(s.total(), 1), math.NaN())
	if err = ctx.Err(); err != nil {
		return result, err
	}
	result = Likelihood{
		Statistic: solution.statistic, DF: math.NaN(), PValue: math.NaN(), Rho: math.NaN(),
		Converged: solution.converged, Columns: s.width, Weights: solution.weights,
	}
	if !solution.converged {
		report.Notef(ctx, "Newton's method did not converge, so the statistic is only a lower bound; try rho=auto")
	}
	if solution.weights == nil {
		report.Notef(ctx, "the tested mean is not inside the convex hull of the rows, so no positive weights can give it; divergence=chi2 and rho=auto have no such limit")
	}
	if penalized {
		result.Rho = m.rho
	} else if o.Calibration == Auto {
		result.DF = float64(m.hat.Cols)
		if m.hat.Cols < s.width {
			report.Notef(ctx, "some columns determine the others, which lowers the degrees of freedom to %d", m.hat.Cols)
		}
		if result.PValue = 0; !math.IsInf(result.Statistic, 1) {
			result.PValue = mathext.GammaIncRegComp(result.DF/2, result.Statistic/2)
		}
		return result, nil
	}
	result.Calibration = chooseCalibration(ctx, s, m, o.Calibration)
	if result.Calibration == Robust || problem.quadratic() || o.Resamples == 0 {
		result.PValue, err = resampledPValue(ctx, s, m, result.Calibration, o)
	} else {
		result.PValue, err = signFlips(s.total()).pValue(ctx, problem.flipped(hitThreshold(result.Statistic)), result.Statistic, o)
	}
	return result, err
}

func newDual(ctx context.Context, s *Samples, power float64, penalized bool, o Options) (m *metric, d dual, err error) {
	if penalized {
		z, _ := s.deviations(o.Standardize)
		m, err = newMetric(ctx, z, o.Rho)
	} else {
		m, err = unpenalizedMetric(ctx, s)
	}
	if err != nil {
		return nil, d, err
	}
	d = dual{rows: m.hat.matrix, power: power, penalized: penalized, rigid: math.IsNaN(m.rho)}
	if !m.hat.factored {
		d.rows, _, err = pivotedCholesky(ctx, m.hat.matrix)
	}
	return m, d, err
}

// flipped is the statistic under sign flips, solved only until it is clear on which side of the threshold it lies.
func (d dual) flipped(threshold float64) statistic {
	return func(ctx context.Context, b *batch) []float64 {
		results, signs := make([]float64, b.size), make([]float64, d.rows.Rows)
		for i := 0; i < b.size && ctx.Err() == nil; i++ {
			for row := range signs {
				if signs[row] = 1; b.draw(i).marks(row) {
					signs[row] = -1
				}
			}
			results[i] = d.solve(ctx, signs, threshold).statistic
		}
		return results
	}
}
