package kernel

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lsdb/internal/testkit"
)

func TestInverseMatchesGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, n := range []int{1, 5, 33, 100, 420} {
		a, got := New[float64](n, n), New[float64](n, n)
		Gram(a, View(n, 2*n+3, wholeNumbers[float64](random, n*(2*n+3))))
		var want mat.Dense
		testkit.Must(t, want.Inverse(mat.NewDense(n, n, slices.Clone(a.Data))))
		testkit.Must(t, InvertCholesky(t.Context(), a))
		testkit.Must(t, LowerGramAdd(t.Context(), got, 1, a))
		if !mat.EqualApprox(mat.NewDense(n, n, got.Data), &want, 1e-14) {
			t.Errorf("wrong inverse of order %d", n)
		}
	}
}

func TestIndefiniteMatrixIsRefused(t *testing.T) {
	if err := InvertCholesky(t.Context(), View(2, 2, []float64{1, 2, 2, 1})); !errors.Is(err, ErrNotPositive) {
		t.Errorf("got %v", err)
	}
}
