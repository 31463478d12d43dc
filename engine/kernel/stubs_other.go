//go:build !amd64 || purego

package kernel

// These are never called, as hasAVX2 is false.
var (
	addMarginsAVX2I16         func(sum, a, b []int16, runs, run, aStep, bStep, rivals int) int32
	addMarginsAVX2I32         func(sum, a, b []int32, runs, run, aStep, bStep, rivals int) int32
	addByteRowsAVX2           func(sum, start []int16, table []byte, width int, rows []uint64) int
	prefetchAVX2              func(address *byte)
	prefetchByteRowsAVX2      func(table []byte, width int, rows []uint64)
	prefetchSlotsAVX2         func(slots []uint64, shift int, keys []uint64)
	expAVX2F64                func(x []float64)
	timesAVX2F64, overAVX2F64 func(to, x, y []float64)
)
