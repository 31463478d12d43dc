package meantest

import (
	"context"
	"math"
	"slices"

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
	case s.design != TwoSamples && symmetryPValue(s, m) < doubtLevel:
		report.Notef(ctx, "the rows seem skewed, so the p-value is that of calibration=robust")
		return Robust
	}
	return Exact
}

// symmetryPValue looks along the first principal component for skewness, and
// for rows that spread more at one end than at the other. The two share the level.
func symmetryPValue(s *Samples, m *metric) float64 {
	const skewnessShare = 0.8
	n := s.total()
	if n < leastForSkewness {
		return 1
	}
	skew := stat.Moment(3, m.scores, nil) / math.Pow(stat.Moment(2, m.scores, nil), 1.5)
	logs := logDistances(s, m.hat, 0)
	stat.SortWeighted(slices.Clone(m.scores), logs)
	return min(skewnessPValue(skew, float64(n))/skewnessShare, studentPValue(logs[:n/2], logs[n-n/2:])/(1-skewnessShare))
}

func spreadsPValue(s *Samples, hat form) float64 {
	if min(s.counts[0], s.counts[1]) < 3 {
		return 1
	}
	return studentPValue(logDistances(s, hat, 0), logDistances(s, hat, 1))
}

// logDistances returns the log squared distance of each row of a sample from
// its mean. Distances are in the test's own metric, which caps the weight of a
// dominant factor, and is the one in which unequal spreads bias resampling.
func logDistances(s *Samples, hat form, sample int) []float64 {
	n, weights := float64(s.counts[sample]), s.meanWeights(sample)
	toMean := hat.apply(weights)
	meanLength := stat.Mean(toMean, weights)
	logs := make([]float64, 0, s.counts[sample])
	for i, weight := range weights {
		if weight > 0 {
			length := hat.diagonal(i)
			distance := max(length-2*toMean[i]+meanLength, 1e-12*length, math.SmallestNonzeroFloat64)
			logs = append(logs, math.Log(distance*n/(n-1)))
		}
	}
	return logs
}

// studentPValue is the two-sided t-test with a pooled variance. Differences at the level of rounding do not count.
func studentPValue(a, b []float64) float64 {
	meanA, varianceA := stat.MeanVariance(a, nil)
	meanB, varianceB := stat.MeanVariance(b, nil)
	na, nb := float64(len(a)), float64(len(b))
	pooled := ((na-1)*varianceA + (nb-1)*varianceB) / (na + nb - 2)
	t := math.Abs(meanA-meanB) / math.Sqrt(pooled*(1/na+1/nb)+1e-24)
	return 2 * distuv.StudentsT{Sigma: 1, Nu: na + nb - 2}.Survival(t)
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
