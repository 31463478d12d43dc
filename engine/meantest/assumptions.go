package meantest

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// noteAssumptions tells of skew and unequal spreads that are both large and
// significant, at 1% over all the columns together.
func noteAssumptions(ctx context.Context, s *Samples) {
	const (
		clearSkew          = 0.75
		clearVarianceRatio = 2
	)
	level, n := 0.01/float64(s.width), float64(s.total())
	var skewed, unequal []int
	for j := range s.width {
		var squares, cubes float64
		for _, sample := range s.sums.samples {
			squares, cubes = squares+sample.squares[j], cubes+sample.cubes[j]
		}
		if skew := cubes / n / math.Pow(squares/n, 1.5); math.Abs(skew) > clearSkew && skewnessPValue(skew, n) < level {
			skewed = append(skewed, j)
		}
		if s.design == TwoSamples && min(s.counts[0], s.counts[1]) > 1 && squares > 0 {
			a, b := s.sums.samples[0], s.sums.samples[1]
			ratio := (a.squares[j] / (a.count - 1)) / (b.squares[j] / (b.count - 1))
			below := mathext.RegIncBeta((a.count-1)/2, (b.count-1)/2, a.squares[j]/squares) // the F test
			if max(ratio, 1/ratio) > clearVarianceRatio && 2*min(below, 1-below) < level {
				unequal = append(unequal, j)
			}
		}
	}
	noteColumns(ctx, "clearly skewed, though the classical test assumes Gaussian rows: %s; transform them or try calibration=robust", skewed, s.name)
	noteColumns(ctx, "clearly unequal spreads, though the classical test assumes equal ones: %s; try calibration=robust", unequal, s.name)
}

const leastForSkewness = 8

// skewnessPValue is D'Agostino's two-sided test that n Gaussian values have this sample skewness.
func skewnessPValue(skew, n float64) float64 {
	if n < leastForSkewness {
		return 1
	}
	y := skew * math.Sqrt((n+1)*(n+3)/(6*(n-2)))
	kurtosis := 3 * (n*n + 27*n - 70) * (n + 1) * (n + 3) / ((n - 2) * (n + 5) * (n + 7) * (n + 9))
	w2 := math.Sqrt(2*(kurtosis-1)) - 1
	z := math.Asinh(y*math.Sqrt((w2-1)/2)) / math.Sqrt(math.Log(w2)/2)
	return 2 * distuv.UnitNormal.CDF(-math.Abs(z))
}
