//go:build !amd64 || purego

package kernel

// These are never called, as hasAVX2 is false.
var (
	addMarginsAVX2I16         func(sum, a, b []int16, runs, run, aStep, bStep, rivals int) int32
	addMarginsAVX2I32         func(sum, a, b []int32, runs, run, aStep, bStep, rivals int) int32
	expAVX2F64                func(x []float64)
	timesAVX2F64, overAVX2F64 func(to, x, y []float64)
)
