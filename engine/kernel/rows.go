package kernel

// The kernels of this file work on listed rows of a table. Its rows lie one
// after another, each as long as the vector that they meet.

// RowAlign divides the row lengths at which they are fastest.
const RowAlign = 16

const avx2Lanes = 8

// vectorized checks that the table has the rows, and reports whether assembly can take them.
func vectorized(width int, table []float32, rows []int32) bool {
	var last uint32 // a negative row wraps round to a huge one
	for _, row := range rows {
		last = max(last, uint32(row))
	}
	return hasAVX2 && len(rows) > 0 && len(table[:(int(last)+1)*width:len(table)]) > 0
}

// AddRows32 adds the rows to sum, in order. It gives the same bits on every machine.
func AddRows32(sum, table []float32, rows []int32) {
	if vectorized(len(sum), table, rows) {
		addRowsAVX2F32(sum, table, rows)
		return
	}
	addRowsPortable(sum, table, rows)
}

// AddToRows32 adds alpha x to each row.
func AddToRows32(table []float32, rows []int32, alpha float32, x []float32) {
	switch {
	case len(x)%avx2Lanes != 0 || !vectorized(len(x), table, rows):
		addToRowsPortable(table, rows, alpha, x)
	case hasAVX512 && len(x)%RowAlign == 0:
		addToRowsAVX512F32(table, rows, alpha, x)
	default:
		addToRowsAVX2F32(table, rows, alpha, x)
	}
}

// DotRows32 sets dots to the product of x with each row.
func DotRows32(dots, x, table []float32, rows []int32) {
	if dots = dots[:len(rows):len(dots)]; len(x)%avx2Lanes == 0 && vectorized(len(x), table, rows) {
		dotRowsAVX2F32(dots, x, table, rows)
		return
	}
	dotRowsPortable(dots, x, table, rows)
}

// WeighRows32 adds the table's first rows to sum, in order, each times its weight.
func WeighRows32(sum, table, weights []float32) {
	table = table[: len(sum)*len(weights) : len(table)]
	switch {
	case !hasAVX2 || len(sum)%avx2Lanes != 0 || len(weights) == 0:
		weighRowsPortable(sum, table, weights)
	case hasAVX512 && len(sum)%RowAlign == 0:
		weighRowsAVX512F32(sum, table, weights)
	default:
		weighRowsAVX2F32(sum, table, weights)
	}
}

// ExchangeRows32 adds each row times its weight to sum, and then x times that
// weight to the row: the two halves of the gradient of their product.
func ExchangeRows32(sum, x, table []float32, rows []int32, weights []float32) {
	sum, weights = sum[:len(x):len(sum)], weights[:len(rows):len(weights)]
	switch {
	case len(x)%avx2Lanes != 0 || !vectorized(len(x), table, rows):
		exchangeRowsPortable(sum, x, table, rows, weights)
	case hasAVX512 && len(x)%RowAlign == 0:
		exchangeRowsAVX512F32(sum, x, table, rows, weights)
	default:
		exchangeRowsAVX2F32(sum, x, table, rows, weights)
	}
}

// PrefetchRows32 starts to bring the rows into cache. It is only a hint, which cannot fail.
func PrefetchRows32(width int, table []float32, rows []int32) {
	if len(rows) > 0 {
		prefetchRowsF32(width, table, rows)
	}
}
