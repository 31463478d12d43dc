package meantest

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"lsdb/engine/kernel"
	"lsdb/engine/report"
)

// classical is the solved classical test, in the scaled columns of the moments.
type classical struct {
	difference []float64
	// contributions sum to T². They are infinite for a certain difference.
	contributions []float64
	t2            float64
	rank          int
	withinDF      float64
}

func classicalTest(ctx context.Context, s *Samples, o Options) (Result, error) {
	solved, err := solveClassical(ctx, s)
	if err != nil {
		return Result{}, err
	}
	result := newResult(Classical, s)
	result.T2 = solved.t2
	result.DF1, result.DF2 = solved.degrees()
	result.F = solved.t2 * result.DF2 / (result.DF1 * solved.withinDF)
	if result.DF2 < result.DF1 {
		report.Notef(ctx, "with %d columns and only %d rows the classical test has little power; try rho=auto", s.width, s.total())
	}
	if o.Calibration == Auto {
		// The upper tail of F, which keeps its digits where 1 - CDF is zero.
		result.PValue = mathext.RegIncBeta(result.DF2/2, result.DF1/2, 1/(1+solved.t2/solved.withinDF))
		noteAssumptions(ctx, s)
		return result, nil
	}
	// T² rises with the unpenalised form in S, which resampling leaves unchanged.
	m, err := unpenalizedMetric(ctx, s)
	if err == nil {
		result.Calibration = o.Calibration
		result.PValue, err = resampledPValue(ctx, s, m, o.Calibration, o)
	}
	return result, err
}

func (c classical) degrees() (df1, df2 float64) {
	df1 = float64(max(c.rank, 1))
	return df1, c.withinDF - df1 + 1
}

func solveClassical(ctx context.Context, s *Samples) (classical, error) {
	if err := s.fold(ctx); err != nil {
		return classical{}, err
	}
	scatter := s.sums.scatter
	if !(trace(scatter) <= math.MaxFloat64) {
		return classical{}, errors.New("a column's values span too many orders of magnitude to square; rescale or filter them")
	}
	factor, pivots, err := pivotedCholesky(ctx, scatter)
	if err != nil {
		return classical{}, err
	}
	c := classical{
		difference: s.sums.difference(), contributions: make([]float64, s.width),
		rank: len(pivots), withinDF: float64(s.total() - s.design.groups()),
	}
	whitened := make([]float64, c.rank)
	for k, pivot := range pivots {
		whitened[k] = (c.difference[pivot] - kernel.Dot(whitened[:k], factor.Row(pivot))) / factor.At(pivot, k)
	}
	scale := s.effectiveRows() * c.withinDF
	c.t2 = scale * squaredNorm(whitened)

	// A column that the others determine within the samples must also have the difference that they give it.
	var determined, certain []int
	for j := range s.width {
		if slices.Contains(pivots, j) {
			continue
		}
		spread := math.Sqrt(scatter.At(j, j) / c.withinDF)
		slack := 10*math.Sqrt(collinear)*spread + 1e-9*math.Abs(c.difference[j])
		if math.Abs(c.difference[j]-kernel.Dot(whitened, factor.Row(j))) > slack {
			certain, c.t2, c.contributions[j] = append(certain, j), math.Inf(1), math.Inf(1)
		} else {
			determined = append(determined, j)
		}
	}
	for k, pivot := range slices.Backward(pivots) {
		weight := whitened[k] / factor.At(pivot, k)
		kernel.Axpy(whitened[:k], -weight, factor.Row(pivot))
		c.contributions[pivot] = scale * weight * c.difference[pivot]
	}
	noteColumns(ctx, "determined by the other columns, which lowers the degrees of freedom: %s", determined, s.name)
	noteColumns(ctx, "the difference is certain, as it lies where the rows have no variance: %s", certain, s.name)
	return c, nil
}
