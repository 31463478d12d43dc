package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestExponentialsMatchTheirTwins(t *testing.T) {
	x := []float32{float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN())}
	for i := range 2000 {
		x = append(x, float32(i-1000)/9.7)
	}
	for _, twins := range [][2]func([]float32){{Exp32, expPortable}, {Sigmoid32, sigmoidPortable}} {
		got, want := slices.Clone(x), slices.Clone(x)
		twins[0](got)
		twins[1](want)
		for i := range x {
			if ratio := float64(got[i] / want[i]); math.Abs(ratio-1) > 1e-6 || math.IsNaN(ratio) != math.IsNaN(float64(x[i])) {
				t.Errorf("at %v: got %v, want %v", x[i], got[i], want[i])
			}
		}
	}
}
