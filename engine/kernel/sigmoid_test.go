package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestSigmoidMatchesItsTwin(t *testing.T) {
	x := []float32{float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN())}
	for i := range 2000 {
		x = append(x, float32(i-1000)/9.7)
	}
	got, want := slices.Clone(x), slices.Clone(x)
	Sigmoid32(got)
	sigmoidPortable(want)
	for i := range x {
		if ratio := float64(got[i] / want[i]); math.Abs(ratio-1) > 1e-6 || math.IsNaN(ratio) != math.IsNaN(float64(x[i])) {
			t.Errorf("at %v: got %v, want %v", x[i], got[i], want[i])
		}
	}
}
