package kernel

import "math"

const (
	expLimit = 87
	expLanes = 8
)

// Exp32 replaces each x by e^x, to six digits. It first clamps x to ±87, so a
// result is never zero or infinite.
func Exp32(x []float32) {
	if !hasAVX2 {
		expPortable(x)
		return
	}
	var tail [expLanes]float32
	whole := len(x) &^ (expLanes - 1)
	if expAVX2F32(x); copy(tail[:], x[whole:]) > 0 {
		expAVX2F32(tail[:])
		copy(x[whole:], tail[:])
	}
}

// Sigmoid32 replaces each x by 1/(1 + e^-x), as precisely as Exp32.
func Sigmoid32(x []float32) {
	if !hasAVX2 {
		sigmoidPortable(x)
		return
	}
	var tail [expLanes]float32
	whole := len(x) &^ (expLanes - 1)
	if sigmoidAVX2F32(x); copy(tail[:], x[whole:]) > 0 {
		sigmoidAVX2F32(tail[:])
		copy(x[whole:], tail[:])
	}
}

func clampedExp(x float32) float32 {
	return float32(math.Exp(float64(min(max(x, -expLimit), expLimit))))
}

func expPortable(x []float32) {
	for i := range x {
		x[i] = clampedExp(x[i])
	}
}

func sigmoidPortable(x []float32) {
	for i := range x {
		x[i] = 1 / (1 + clampedExp(-x[i]))
	}
}
