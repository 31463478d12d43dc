package meantest

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"lsdb/engine/kernel"
)

// Effect is one column's part in a T² test.
type Effect struct {
	Name string
	// Difference is the mean less the tested mean, or the first sample's mean less the second's.
	Difference float64
	// Contribution is the column's term of T². Correlation can make it negative.
	Contribution float64
	// Low and High bound the true difference, with 95% confidence for all columns at once.
	Low, High float64
}

const intervalMiss = 0.05

// Effects splits T² among the tested columns, the largest contribution first.
func Effects(ctx context.Context, s *Samples, o Options) (effects []Effect, err error) {
	penalized, err := s.prepare(ctx, o)
	if err != nil {
		return nil, err
	}
	if penalized {
		effects, err = regularizedEffects(ctx, s, o)
	} else {
		effects, err = classicalEffects(ctx, s)
	}
	slices.SortStableFunc(effects, func(a, b Effect) int { return cmp.Compare(b.Contribution, a.Contribution) })
	return effects, err
}

// classicalEffects gives the shadows of the T² confidence ellipsoid as intervals.
func classicalEffects(ctx context.Context, s *Samples) ([]Effect, error) {
	solved, err := solveClassical(ctx, s)
	if err != nil {
		return nil, err
	}
	noteAssumptions(ctx, s)
	df1, df2 := solved.degrees()
	criticalOverDF := 1/mathext.InvRegIncBeta(df2/2, df1/2, intervalMiss) - 1
	effects := make([]Effect, s.width)
	for j, scale := range s.sums.scales {
		difference := solved.difference[j] / scale
		margin := math.Sqrt(criticalOverDF*s.sums.scatter.At(j, j)/s.effectiveRows()) / scale
		effects[j] = Effect{s.name(j), difference, solved.contributions[j], difference - margin, difference + margin}
	}
	return effects, nil
}

// regularizedEffects has no ellipsoid, so its intervals are Welch's, with Bonferroni's correction.
func regularizedEffects(ctx context.Context, s *Samples, o Options) ([]Effect, error) {
	z, scales := s.deviations(o.Standardize)
	m, err := newMetric(ctx, z, o.Rho)
	if err != nil {
		return nil, err
	}
	differences, solved := weightedSum(z, s.contrast()), m.solve(s.contrast())
	variances := varianceOfMeans(s, z)
	quantiles := map[float64]float64{} // by whole degrees of freedom, as each is slow to find
	effects := make([]Effect, s.width)
	for j, difference := range differences {
		var variance, unsteadiness, margin float64
		for sample, ofSample := range variances {
			variance += ofSample[j]
			unsteadiness += ofSample[j] * ofSample[j] / float64(s.counts[sample]-1)
		}
		if df := math.Floor(variance*variance/unsteadiness + 1e-9); df >= 1 {
			if _, known := quantiles[df]; !known {
				quantiles[df] = -distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(intervalMiss / 2 / float64(s.width))
			}
			margin = quantiles[df] * math.Sqrt(variance)
		} else if variance != 0 {
			margin = math.NaN() // a sample of one row
		}
		contribution := s.effectiveRows() * difference * solved[j]
		effects[j] = Effect{s.name(j), difference / scales[j], contribution, (difference - margin) / scales[j], (difference + margin) / scales[j]}
	}
	return effects, nil
}

// varianceOfMeans estimates the variance of each column's mean, in each sample.
func varianceOfMeans(s *Samples, z matrix) (variances [][]float64) {
	for sample := range s.design.groups() {
		weights, n := s.meanWeights(sample), float64(s.counts[sample])
		mean, squares, residual := weightedSum(z, weights), make([]float64, z.Cols), make([]float64, z.Cols)
		for i, weight := range weights {
			if weight > 0 {
				floats.SubTo(residual, z.Row(i), mean)
				floats.Mul(residual, residual)
				kernel.Axpy(squares, 1/(n*(n-1)), residual)
			}
		}
		variances = append(variances, squares)
	}
	return variances
}
