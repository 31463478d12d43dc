package meantest

import (
	"context"

	"lsdb/engine/kernel"
)

// form is a symmetric n by n matrix M, held as it is or, when factored, as a narrow F with M = F F'.
type form struct {
	matrix
	factored bool
}

// of returns v'Mv.
func (f form) of(v []float64) float64 {
	if f.factored {
		return squaredNorm(weightedSum(f.matrix, v))
	}
	return kernel.Dot(v, times(f.matrix, v))
}

// apply returns Mv.
func (f form) apply(v []float64) []float64 {
	if f.factored {
		v = weightedSum(f.matrix, v)
	}
	return times(f.matrix, v)
}

func (f form) diagonal(i int) float64 {
	if f.factored {
		return squaredNorm(f.Row(i))
	}
	return f.At(i, i)
}

// ofEach returns v'Mv for every draw of a batch, by matrix products.
func (f form) ofEach(ctx context.Context, b *batch, values *drawValues) []float64 {
	results := make([]float64, b.size)
	if f.factored {
		sums := b.times(ctx, values, f.matrix)
		for i := range results {
			results[i] = squaredNorm(sums.Row(i))
		}
		return results
	}
	// Each band of columns needs only the blocks on and below the diagonal, the latter twice.
	const band = 64
	n, draws := f.Rows, b.expand(0, f.Rows, values)
	for left := 0; left < n && ctx.Err() == nil; left += band {
		right := min(left+band, n)
		sums := b.product(right - left)
		kernel.MulAdd(sums, 1, draws.ColRange(left, right), f.Slice(left, right, left, right))
		kernel.MulAdd(sums, 2, draws.ColRange(right, n), f.Slice(right, n, left, right))
		for i := range results {
			results[i] += kernel.Dot(sums.Row(i), draws.Row(i)[left:])
		}
	}
	return results
}
