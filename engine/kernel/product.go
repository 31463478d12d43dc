package kernel

import (
	"context"

	"lsdb/engine/parallel"
)

// Mul sets c = a b. In every product a and b may be transposed views, while c
// may not, and c shares no entry with them.
func Mul[T Float](c, a, b Matrix[T]) {
	c.Clear()
	MulAdd(c, 1, a, b)
}

// MulAdd adds alpha a b to c.
func MulAdd[T Float](c Matrix[T], alpha T, a, b Matrix[T]) {
	multiplierOf[T]().add(c, alpha, a, b, false)
}

// Gram sets c = a a'. Pass a.T() for a'a.
func Gram[T Float](c, a Matrix[T]) {
	c.Clear()
	GramAdd(c, 1, a)
}

// GramAdd adds alpha a a' to a symmetric c, in half the time of MulAdd.
func GramAdd[T Float](c Matrix[T], alpha T, a Matrix[T]) {
	multiplierOf[T]().add(c, alpha, a, a.T(), true)
	c.MirrorLower()
}

// ParallelMulAdd is MulAdd on the context's threads, and stops if that is cancelled.
func ParallelMulAdd[T Float](ctx context.Context, c Matrix[T], alpha T, a, b Matrix[T]) error {
	return inBands(ctx, c, alpha, a, b, false)
}

// ParallelGramAdd is GramAdd on the context's threads, and stops if that is cancelled.
func ParallelGramAdd[T Float](ctx context.Context, c Matrix[T], alpha T, a Matrix[T]) error {
	err := inBands(ctx, c, alpha, a, a.T(), true)
	c.MirrorLower()
	return err
}

// inBands makes a job of each band of c's columns, or of each stretch of a
// band that is very tall. An entry's sum never spans jobs.
func inBands[T Float](ctx context.Context, c Matrix[T], alpha T, a, b Matrix[T], lowerOnly bool) error {
	const (
		jobRows  = 512 * tileRows
		jobDepth = 4 * blockDepth // between looks at the context
	)
	checkShapes(c, a, b)
	width := blockCols
	for threads := parallel.Threads(ctx); threads > 1 && c.Rows <= jobRows && width > widestTile && c.Cols < 3*threads*width; {
		width /= 2 // so that the threads get even shares
	}
	bands, stretches := (c.Cols+width-1)/width, (c.Rows+jobRows-1)/jobRows
	return parallel.For(ctx, bands*stretches, func(_, job int) error {
		left, top := job/stretches*width, job%stretches*jobRows
		if lowerOnly {
			top += left
		}
		right, bottom := min(left+width, c.Cols), min(top+jobRows, c.Rows)
		for from := 0; from < a.Cols && top < bottom && ctx.Err() == nil; from += jobDepth {
			to := min(from+jobDepth, a.Cols)
			multiplierOf[T]().add(c.Slice(top, bottom, left, right), alpha,
				a.Slice(top, bottom, from, to), b.Slice(from, to, left, right), lowerOnly && top == left)
		}
		return ctx.Err()
	})
}

func checkShapes[T Float](c, a, b Matrix[T]) {
	if a.Rows != c.Rows || b.Cols != c.Cols || a.Cols != b.Rows || c.ColStep != 1 && c.Cols > 1 {
		panic("kernel: the shapes of a product do not fit")
	}
}
