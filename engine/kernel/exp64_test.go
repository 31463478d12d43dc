package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestExpAgreesWithMath(t *testing.T) {
	x := []float64{0, math.Inf(-1), math.Inf(1), 1e-300}
	for value := -720.0; value < 720; value += 0.173 {
		x = append(x, value)
	}
	got := slices.Clone(x)
	Exp(got)
	for i := range x {
		if want := math.Exp(min(max(x[i], -700), 700)); !(math.Abs(got[i]-want) <= 1e-15*want) {
			t.Fatalf("Exp(%v) = %v, want %v", x[i], got[i], want)
		}
	}
}
