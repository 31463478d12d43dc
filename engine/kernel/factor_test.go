package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPackedFactorsAgreeWithTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		rows, depth, cols := 1+random.IntN(8), random.IntN(2*blockDepth+9), 1+random.IntN(2*blockCols+9)
		a, _ := inset[float32](random, rows, depth, false)
		b, _ := inset[float32](random, depth, cols, false)
		want, byPanels, byBands := New[float32](rows, cols), New[float32](rows, cols), New[float32](rows, cols)
		NewPanels(b).MulAdd(byPanels, a)
		bands := NewBands(b)
		for i := range rows {
			bands.MulAdd(byBands.Row(i), a.Row(i))
			for k := range depth {
				for j := range cols {
					want.Row(i)[j] += a.At(i, k) * b.At(k, j)
				}
			}
		}
		if !slices.Equal(byPanels.Data, want.Data) || !slices.Equal(byBands.Data, want.Data) {
			t.Errorf("%d by %d by %d: the products differ", rows, depth, cols)
		}
	}
}
