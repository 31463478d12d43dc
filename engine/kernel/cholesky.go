package kernel

import (
	"context"
	"errors"
	"math"

	"lsdb/engine/parallel"
)

// ErrNotPositive reports a matrix that is not positive definite to working precision.
var ErrNotPositive = errors.New("the matrix is not positive definite")

// triangleBand is the width of the bands in which products skip a triangle's zeros.
const triangleBand = 64

// InvertCholesky replaces a symmetric positive definite a = L L' by the lower
// triangular W = L⁻¹, so that a⁻¹ = W'W. It halves the matrix recursively, which
// leaves nearly all of the work to matrix products.
func InvertCholesky(ctx context.Context, a Matrix[float64]) error {
	n := a.Rows
	if n <= triangleBand/2 {
		return invertSmallCholesky(a)
	}
	half := (n/2 + 7) &^ 7
	first, second := a.Slice(0, half, 0, half), a.Slice(half, n, half, n)
	below, above := a.Slice(half, n, 0, half), a.Slice(0, half, half, n)
	if err := InvertCholesky(ctx, first); err != nil {
		return err
	}
	// The block above the diagonal holds L21' for a while, then the zeros of W.
	above.Clear()
	if err := addLowerTimes(ctx, above, 1, first, below.T()); err != nil {
		return err
	}
	if err := ParallelGramAdd(ctx, second, -1, above.T()); err != nil {
		return err
	}
	if err := InvertCholesky(ctx, second); err != nil {
		return err
	}
	product := New[float64](n-half, half) // L21 W11
	if err := eachBand(ctx, half, func(from, to int) {
		MulAdd(product.ColRange(from, to), 1, above.RowRange(from, half).T(), first.Slice(from, half, from, to))
	}); err != nil {
		return err
	}
	above.Clear()
	below.Clear()
	return addLowerTimes(ctx, below, -1, second, product)
}

// LowerGramAdd adds alpha w'w to a symmetric c, for a lower triangular w.
func LowerGramAdd(ctx context.Context, c Matrix[float64], alpha float64, w Matrix[float64]) error {
	n := w.Rows
	err := eachBand(ctx, n, func(from, to int) {
		band := w.Slice(from, n, from, to)
		for top := from; top < n; top += blockDepth { // rows of w above top are zero in these columns
			bottom := min(top+blockDepth, n)
			MulAdd(c.Slice(top, bottom, from, to), alpha, w.Slice(top, n, top, bottom).T(), band.RowRange(top-from, n-from))
		}
	})
	c.MirrorLower()
	return err
}

// addLowerTimes adds alpha w b to c, for a lower triangular w.
func addLowerTimes(ctx context.Context, c Matrix[float64], alpha float64, w, b Matrix[float64]) error {
	const rows = 32 * tileRows
	return eachBand(ctx, c.Cols, func(from, to int) {
		for top := 0; top < c.Rows; top += rows {
			bottom := min(top+rows, c.Rows)
			MulAdd(c.Slice(top, bottom, from, to), alpha, w.Slice(top, bottom, 0, bottom), b.Slice(0, bottom, from, to))
		}
	})
}

func eachBand(ctx context.Context, n int, work func(from, to int)) error {
	return parallel.For(ctx, (n+triangleBand-1)/triangleBand, func(_, band int) error {
		work(band*triangleBand, min((band+1)*triangleBand, n))
		return nil
	})
}

// invertSmallCholesky factors row by row, then inverts row by row.
func invertSmallCholesky(a Matrix[float64]) error {
	for i := range a.Rows {
		row := a.Row(i)
		for j := range i {
			row[j] = (row[j] - Dot(row[:j], a.Row(j))) / a.At(j, j)
		}
		pivot := row[i] - Dot(row[:i], row)
		if !(pivot > 0) {
			return ErrNotPositive
		}
		row[i] = math.Sqrt(pivot)
		clear(row[i+1:])
	}
	for i := range a.Rows {
		row := a.Row(i)
		row[i] = 1 / row[i]
		for j := range i {
			weight := -row[j] * row[i]
			row[j] = 0
			Axpy(row[:j+1], weight, a.Row(j))
		}
	}
	return nil
}
