package meantest

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lsdb/engine/report"
)

// doubtLevel is the level of the checks that make Auto give up on Exact.
const doubtLevel = 0.1

func chooseCalibration(ctx context.Context, s *Samples, m *metric, asked Calibration) Calibration {
	switch {
	case asked != Auto:
		return asked
	case s.design == TwoSamples && spreadsPValue(s, m.hat) < doubtLevel:
		report.Notef(ctx, "the samples' spreads seem to differ, so the p-value is that of calibration=robust")
		return Robust
	case s.design != TwoSamples && symmetryPValue(m.scores) < doubtLevel:
		report.Notef(ctx, "the rows seem skewed, so the p-value is that of calibration=robust")
		return Robust
	}
	return Exact
}

func symmetryPValue(scores []float64) float64 {
	skew := stat.Moment(3, scores, nil) / math.Pow(stat.Moment(2, scores, nil), 1.5)
	return skewnessPValue(skew, float64(len(scores)))
}

// spreadsPValue is a t-test between the samples on each row's log squared
// distance from its own sample's mean. Distances are in the test's own metric,
// which caps the weight of a dominant factor, and is the one in which unequal
// spreads bias a permutation test.
func spreadsPValue(s *Samples, hat form) float64 {
	if min(s.counts[0], s.counts[1]) < 3 {
		return 1
	}
	var means, variances [2]float64
	for sample, count := range s.counts {
		n, weights := float64(count), s.meanWeights(sample)
		toMean := hat.apply(weights)
		meanLength := stat.Mean(toMean, weights)
		logs := make([]float64, 0, count)
		for i, weight := range weights {
			if weight > 0 {
				length := hat.diagonal(i)
				distance := max(length-2*toMean[i]+meanLength, 1e-12*length, math.SmallestNonzeroFloat64)
				logs = append(logs, math.Log(distance*n/(n-1)))
			}
		}
		means[sample], variances[sample] = stat.MeanVariance(logs, nil)
	}
	df := float64(s.total() - 2)
	pooled := (float64(s.counts[0]-1)*variances[0] + float64(s.counts[1]-1)*variances[1]) / df
	t := math.Abs(means[0]-means[1]) / math.Sqrt(pooled/s.effectiveRows()+1e-24)
	return 2 * distuv.StudentsT{Sigma: 1, Nu: df}.Survival(t)
}

// resampledPValue calibrates T², or what Robust puts in its place.
func resampledPValue(ctx context.Context, s *Samples, m *metric, calibration Calibration, o Options) (float64, error) {
	draws, values, quadratic := signFlips(s.total()), newDrawValues(1, -1), m.hat
	switch {
	case o.Resamples == 0:
		return math.NaN(), nil
	case s.design == TwoSamples && calibration == Robust:
		return chenQinPValue(ctx, s, m, o)
	case s.design == TwoSamples:
		draws = permutations(s)
		values = newDrawValues(-1/float64(draws.rows-draws.marked), 1/float64(draws.marked))
	case calibration == Robust:
		// Chen and Qin leave out the Gram matrix's diagonal, but no flip changes that.
		quadratic = m.rowGram()
	}
	of := func(ctx context.Context, b *batch) []float64 { return quadratic.ofEach(ctx, b, values) }
	return draws.pValue(ctx, of, draws.observe(ctx, of), o)
}

// rowGram is ZZ'.
func (m *metric) rowGram() form {
	if m.wide() {
		return form{matrix: m.gram}
	}
	return form{matrix: m.z, factored: true}
}
