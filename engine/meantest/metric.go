package meantest

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
	"lsdb/engine/report"
)

// metric is (S + rho I)⁻¹, with S = Z'Z/n, held through the smaller of ZZ' and Z'Z.
type metric struct {
	z    matrix
	gram matrix // ZZ' when wide, else Z'Z
	// root is W, with W'W = (gram + n rho I)⁻¹, unless rho is NaN.
	root matrix
	// rho is NaN when S is no further from sigma² I than chance; sigma² I then stands for S + rho I.
	rho, sigma2 float64
	// hat is Z (Z'Z + n rho I)⁻¹ Z', in which every statistic is a quadratic form.
	hat                      form
	theta1, theta2, thetaMax float64
	// scores are the rows' values on the first principal component.
	scores []float64
}

func (m *metric) wide() bool { return m.z.Cols > m.z.Rows }

// newMetric penalises by rho, or by Ledoit and Wolf's estimate if that is NaN.
func newMetric(ctx context.Context, z matrix, rho float64) (m *metric, err error) {
	m = &metric{z: z, rho: rho}
	side := z.T()
	if m.wide() {
		side = z
	}
	if m.gram, err = gramOf(ctx, side); err != nil {
		return nil, err
	}
	n := float64(z.Rows)
	if m.sigma2 = trace(m.gram) / (n * float64(z.Cols)); !(m.sigma2 > 1e-130 && m.sigma2 < 1e130) {
		return nil, errors.New("the values are too large or too small to square; rescale them or add standardize=true")
	}
	if math.IsNaN(rho) {
		m.rho = m.ledoitWolf()
	}
	if floor := 1e-8 * m.sigma2; m.rho < floor {
		report.Notef(ctx, "rho was raised to %.3g, 1e-8 of the columns' mean variance, to keep the arithmetic sound", floor)
		m.rho = floor
	}
	largest, vector, err := leadingEigen(ctx, m.gram)
	if err != nil {
		return nil, err
	}
	shrunk, err := m.shrink(ctx)
	if err != nil {
		return nil, err
	}
	m.theta1, m.theta2, m.thetaMax = trace(shrunk), math.Sqrt(squaredNorm(shrunk.Data)), largest/(largest+n*m.rho)
	if math.IsNaN(m.rho) {
		report.Notef(ctx, "the covariance is no further from a multiple of the identity than chance, so that stands for it and rho is NULL")
		m.thetaMax = largest / (n * m.sigma2)
	}
	if m.wide() {
		m.hat, m.scores = form{matrix: shrunk}, vector
		return m, nil
	}
	m.scores = times(z, vector)
	return m, m.factorHat(ctx)
}

// ledoitWolf returns beta² sigma² / alpha² (Issouani 3.3), or NaN if alpha² is nil. All are in units of sigma⁴.
func (m *metric) ledoitWolf() float64 {
	n, q := float64(m.z.Rows), float64(m.z.Cols)
	var fourthPowers float64
	for i := range m.z.Rows {
		var length float64
		if m.wide() {
			length = m.gram.At(i, i)
		} else {
			length = squaredNorm(m.z.Row(i))
		}
		fourthPowers += length * length
	}
	unit := n * n * q * m.sigma2 * m.sigma2
	size := squaredNorm(m.gram.Data) / unit
	delta2 := size - 1
	beta2 := min(max(fourthPowers/unit-size/n, 0), delta2)
	if alpha2 := delta2 - beta2; alpha2 > 1e-12 {
		return beta2 * m.sigma2 / alpha2
	}
	return math.NaN()
}

// shrink sets the root, and returns the Gram matrix with each eigenvalue l turned into l / (l + n rho).
func (m *metric) shrink(ctx context.Context) (matrix, error) {
	n, order := float64(m.z.Rows), m.gram.Rows
	shrunk := kernel.New[float64](order, order)
	if math.IsNaN(m.rho) {
		kernel.Axpy(shrunk.Data, 1/(n*m.sigma2), m.gram.Data)
		return shrunk, nil
	}
	ridge := n * m.rho
	m.root = cloned(m.gram)
	addToDiagonal(m.root, ridge)
	if err := kernel.InvertCholesky(ctx, m.root); errors.Is(err, kernel.ErrNotPositive) {
		return shrunk, errors.New("the penalty is too small for columns this collinear; give a larger rho=")
	} else if err != nil {
		return shrunk, err
	}
	if ridge < 1e3*trace(m.gram)/float64(order) {
		addToDiagonal(shrunk, 1)
		return shrunk, kernel.LowerGramAdd(ctx, shrunk, -ridge, m.root)
	}
	// Under a huge penalty, I - ridge W'W would cancel.
	inverse := kernel.New[float64](order, order)
	if err := kernel.LowerGramAdd(ctx, inverse, 1, m.root); err != nil {
		return shrunk, err
	}
	return shrunk, kernel.ParallelMulAdd(ctx, shrunk, 1, m.gram, inverse)
}

// factorHat holds the hat matrix of tall data as F F', with F = Z W'.
func (m *metric) factorHat(ctx context.Context) error {
	m.hat = form{matrix: kernel.New[float64](m.z.Rows, m.z.Cols), factored: true}
	if math.IsNaN(m.rho) {
		kernel.Axpy(m.hat.Data, 1/math.Sqrt(float64(m.z.Rows)*m.sigma2), m.z.Data)
		return nil
	}
	return kernel.ParallelMulAdd(ctx, m.hat.matrix, 1, m.z, m.root.T())
}

// unpenalizedMetric is S⁻¹ on a largest set of independent columns. It has only z, gram and hat.
func unpenalizedMetric(ctx context.Context, s *Samples) (m *metric, err error) {
	z, _ := s.deviations(true)
	m = &metric{z: z}
	if m.gram, err = gramOf(ctx, z.T()); err != nil {
		return nil, err
	}
	factor, pivots, err := pivotedCholesky(ctx, m.gram)
	if err != nil {
		return nil, err
	}
	m.hat = form{matrix: kernel.New[float64](z.Rows, len(pivots)), factored: true}
	for i := 0; i < z.Rows && ctx.Err() == nil; i++ {
		whitened := m.hat.Row(i)
		for k, pivot := range pivots {
			whitened[k] = (z.At(i, pivot) - kernel.Dot(whitened[:k], factor.Row(pivot))) / factor.At(pivot, k)
		}
	}
	return m, ctx.Err()
}

func (m *metric) t2(s *Samples) float64 {
	return s.effectiveRows() * float64(s.total()) * m.hat.of(s.contrast())
}

// solve returns (S + rho I)⁻¹ Z' contrast.
func (m *metric) solve(contrast []float64) []float64 {
	n := float64(m.z.Rows)
	invert := func(v []float64) []float64 {
		if math.IsNaN(m.rho) {
			return floats.ScaleTo(slices.Clone(v), 1/m.sigma2, v)
		}
		v = weightedSum(m.root, times(m.root, v))
		return floats.ScaleTo(v, n, v)
	}
	if m.wide() {
		return weightedSum(m.z, invert(contrast))
	}
	return invert(weightedSum(m.z, contrast))
}
