package meantest

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"lsdb/engine/kernel"
)

func filled(n int, value float64) []float64 { return slices.Repeat([]float64{value}, n) }

// times returns m v.
func times(m matrix, v []float64) []float64 {
	product := make([]float64, m.Rows)
	for i := range product {
		product[i] = kernel.Dot(m.Row(i), v)
	}
	return product
}

// weightedSum returns m' weights.
func weightedSum(m matrix, weights []float64) []float64 {
	sum := make([]float64, m.Cols)
	for i, weight := range weights {
		kernel.Axpy(sum, weight, m.Row(i))
	}
	return sum
}

func squaredNorm(v []float64) float64 { return kernel.Dot(v, v) }

func trace(m matrix) (sum float64) {
	for i := range m.Rows {
		sum += m.At(i, i)
	}
	return sum
}

func addToDiagonal(m matrix, amount float64) {
	for i := range m.Rows {
		m.Row(i)[i] += amount
	}
}

func cloned(m matrix) matrix { return kernel.View(m.Rows, m.Cols, slices.Clone(m.Data)) }

// gramOf returns m m'.
func gramOf(ctx context.Context, m matrix) (matrix, error) {
	gram := kernel.New[float64](m.Rows, m.Rows)
	return gram, kernel.ParallelGramAdd(ctx, gram, 1, m)
}

// unitScales returns for each column the power of two that brings its largest
// entry near 1. Such scaling is exact, and keeps squares and cubes in range.
func unitScales(m matrix) []float64 {
	scales := make([]float64, m.Cols)
	for i := range m.Rows {
		for j, x := range m.Row(i) {
			scales[j] = max(scales[j], math.Abs(x))
		}
	}
	for j, largest := range scales {
		_, exponent := math.Frexp(largest)
		scales[j] = math.Ldexp(1, -max(exponent, -1000))
	}
	return scales
}

// collinear is the share of a column's variance below which the other columns are taken to determine it.
const collinear = 1e-12

// pivotedCholesky factors a positive semi-definite a as L L', where L has as
// many columns as a has rank. Row pivots[k] of L ends at column k. Pivots go by
// the share of a diagonal entry still unexplained, so rescaling changes nothing.
func pivotedCholesky(ctx context.Context, a matrix) (factor matrix, pivots []int, err error) {
	factor = kernel.New[float64](a.Rows, a.Rows)
	share := make([]float64, a.Rows)
	for i := range share {
		if a.At(i, i) > 0 {
			share[i] = 1
		}
	}
	done := make([]bool, a.Rows)
	for k := 0; k < a.Rows && ctx.Err() == nil; k++ {
		pivot := floats.MaxIdx(share)
		if share[pivot] <= collinear {
			break
		}
		root, known := math.Sqrt(share[pivot]*a.At(pivot, pivot)), factor.Row(pivot)[:k]
		factor.Row(pivot)[k], share[pivot], done[pivot] = root, 0, true
		for i := range share {
			if row := factor.Row(i); !done[i] && a.At(i, i) > 0 {
				row[k] = (a.At(pivot, i) - kernel.Dot(known, row)) / root
				share[i] -= row[k] * row[k] / a.At(i, i)
			}
		}
		pivots = append(pivots, pivot)
	}
	return factor.ColRange(0, len(pivots)), pivots, ctx.Err()
}

// leadingEigen finds the largest eigenvalue of a positive semi-definite matrix,
// and a multiple of its vector, by Lanczos's method. A full decomposition
// would cost more than all the rest of a test.
func leadingEigen(ctx context.Context, a matrix) (value float64, vector []float64, err error) {
	const (
		tolerance  = 1e-11
		checkEvery = 4
	)
	random, next := rand.New(rand.NewPCG(1, 1)), make([]float64, a.Rows)
	for i := range next {
		next[i] = random.NormFloat64()
	}
	var (
		basis           [][]float64
		diagonal, below []float64
	)
	for length, scale := math.Sqrt(squaredNorm(next)), trace(a); ; below = append(below, length) {
		if err := ctx.Err(); err != nil {
			return 0, nil, err
		}
		current := next
		floats.Scale(1/length, current)
		basis, next = append(basis, current), times(a, current)
		floats.Scale(1/scale, next)
		diagonal = append(diagonal, kernel.Dot(next, current))
		for _, earlier := range slices.Backward(basis) {
			kernel.Axpy(next, -kernel.Dot(next, earlier), earlier)
		}
		length = math.Sqrt(squaredNorm(next))
		exhausted := len(basis) == a.Rows || length <= tolerance*diagonal[0]
		if exhausted || len(basis)%checkEvery == 0 {
			values, previous := slices.Clone(diagonal), value
			gonum.Implementation{}.Dsterf(len(values), values, slices.Clone(below))
			if value = slices.Max(values); exhausted || value-previous <= tolerance*value {
				return value * scale, ritzVector(basis, diagonal, below, value), nil
			}
		}
	}
}

// ritzVector solves the tridiagonal recurrence from its end, the direction in which it is stable.
func ritzVector(basis [][]float64, diagonal, below []float64, value float64) []float64 {
	last := len(basis) - 1
	vector, weight, fromAfter := slices.Clone(basis[last]), 1.0, 0.0
	for k := last; k > 0; k-- {
		weight, fromAfter = ((value-diagonal[k])*weight-fromAfter)/below[k-1], below[k-1]*weight
		kernel.Axpy(vector, weight, basis[k-1])
	}
	floats.Scale(1/floats.Norm(vector, 2), vector)
	return vector
}
