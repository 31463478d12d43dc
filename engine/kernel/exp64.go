package kernel

import "math"

// Exp replaces each x by e^x, to fifteen digits. It first clamps x to ±700, so
// a result is never zero or infinite.
func Exp(x []float64) {
	const limit, lanes = 700, 4
	if hasAVX2 {
		expAVX2F64(x)
		x = x[len(x)&^(lanes-1):]
	}
	for i := range x {
		x[i] = math.Exp(min(max(x[i], -limit), limit))
	}
}
