// Package kernel holds the numerical inner loops that the engine shares:
// matrix products and vector sums. Each has a portable form and, on amd64,
// generated AVX2 or AVX-512 code, which agrees with it to rounding. On one
// machine a result is the same to the last bit with any number of threads.
//
// Build with -tags purego to use the portable forms everywhere.
package kernel

//go:generate go run ./gen -out kernel_amd64.s -stubs stubs_amd64.go -pkg kernel

// Float lists the element types of the kernels.
type Float interface{ float32 | float64 }

// Dot returns the sum of x[i] y[i]. y is at least as long as x.
func Dot(x, y []float64) float64 {
	if y = y[:len(x):len(y)]; hasAVX2 {
		return dotAVX2F64(x, y)
	}
	return dotPortable(x, y)
}

// Dot32 is Dot for float32.
func Dot32(x, y []float32) float32 {
	if y = y[:len(x):len(y)]; hasAVX2 {
		return dotAVX2F32(x, y)
	}
	return dotPortable(x, y)
}

// Axpy adds alpha x to y. x is at least as long as y.
func Axpy(y []float64, alpha float64, x []float64) {
	if x = x[:len(y):len(x)]; hasAVX2 {
		axpyAVX2F64(y, alpha, x)
		return
	}
	axpyPortable(y, alpha, x)
}

// Axpy32 is Axpy for float32.
func Axpy32(y []float32, alpha float32, x []float32) {
	if x = x[:len(y):len(x)]; hasAVX2 {
		axpyAVX2F32(y, alpha, x)
		return
	}
	axpyPortable(y, alpha, x)
}

// Add32 adds x to y. It gives the same bits on every machine.
func Add32(y, x []float32) { Axpy32(y, 1, x) }
