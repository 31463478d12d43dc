package kernel

import "math"

const (
	sigmoidLimit = 87
	sigmoidLanes = 8
)

// Sigmoid32 replaces each x by 1/(1 + e^-x), to six digits. It first clamps x
// to ±87, so a result is never zero.
func Sigmoid32(x []float32) {
	if !hasAVX2 {
		sigmoidPortable(x)
		return
	}
	var tail [sigmoidLanes]float32
	whole := len(x) &^ (sigmoidLanes - 1)
	if sigmoidAVX2F32(x); copy(tail[:], x[whole:]) > 0 {
		sigmoidAVX2F32(tail[:])
		copy(x[whole:], tail[:])
	}
}

func sigmoidPortable(x []float32) {
	for i := range x {
		x[i] = 1 / (1 + float32(math.Exp(float64(min(max(-x[i], -sigmoidLimit), sigmoidLimit)))))
	}
}
