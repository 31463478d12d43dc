package lattice_test

import (
	"testing"

	"lsdb/engine/lattice"
	"lsdb/internal/testkit"
)

func TestAutoProvesASmallModelWithNoError(t *testing.T) {
	// Steps lead to three columns with no error, but a pair that no step favours has none either.
	const pair, triple = 1<<20 | 1<<30, 0b111
	learner := costs(func(mask int) float64 {
		if mask == pair {
			return 0
		}
		return float64(len(columnsOf(triple &^ mask)))
	})
	for _, neverNegative := range []bool{true, false} {
		result, err := lattice.Search(t.Context(), boolean(40), learner, lattice.Options{NeverNegative: neverNegative})
		testkit.Must(t, err)
		if got := maskOf(result.Models[0].Model); result.Optimal != neverNegative || neverNegative && got != pair {
			t.Errorf("with NeverNegative %t: got the columns %v, optimal %t", neverNegative, columnsOf(got), result.Optimal)
		}
	}
}
