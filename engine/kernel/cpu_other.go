//go:build !amd64 || purego

package kernel

const hasAVX2, hasAVX512 = false, false

// The names of the assembly stand for the portable forms, so that callers need no build tags.
var (
	dotAVX2F32, dotAVX2F64     = dotPortable[float32], dotPortable[float64]
	axpyAVX2F32, axpyAVX2F64   = axpyPortable[float32], axpyPortable[float64]
	tileAVX2F32, tileAVX512F32 = tilePortable[float32], tilePortable[float32]
	tileAVX2F64, tileAVX512F64 = tilePortable[float64], tilePortable[float64]
	addToRowsAVX2F32           = addToRowsPortable
	addToRowsAVX512F32         = addToRowsPortable
	exchangeRowsAVX512F32      = exchangeRowsPortable
	dotRowsAVX2F32             = dotRowsPortable
	exchangeRowsAVX2F32        = exchangeRowsPortable
	weighRowsAVX2F32           = weighRowsPortable
	weighRowsAVX512F32         = weighRowsPortable
	prefetchRowsF32            = func(int, []float32, []int32) {}
	narrowAVX2                 = narrowPortable
	findSlotsAVX2              = findSlotsPortable
	addRowsAVX2F32             = addRowsPortable
	sigmoidAVX2F32             = sigmoidPortable
)
