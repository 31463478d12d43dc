package kernel

import (
	"encoding/binary"
	"math"
)

// ByteBlock divides the length of every row of signed bytes.
const ByteBlock = 64

// AddByteRows sets sum to start plus at most 255 listed rows of a table of
// signed bytes. The table's rows lie one after another, each as long as sum.
func AddByteRows(sum, start []int16, table []byte, rows []uint64) {
	for from := 0; from < len(sum); from += ByteBlock {
		to := from + ByteBlock
		sumBlock, startBlock := sum[from:to:len(sum)], start[from:to:len(start)]
		if !hasAVX2 || to > len(table) {
			addByteRowsPortable(sumBlock, startBlock, table[from:], len(sum), rows)
		} else if addByteRowsAVX2(sumBlock, startBlock, table[from:], len(sum), rows) > 0 {
			panic("kernel: a row lies outside the table")
		}
	}
}

// addByteRowsPortable adds eight columns at a time, made positive, in the 16-bit lanes of two words.
func addByteRowsPortable(sum, start []int16, table []byte, width int, rows []uint64) {
	const signs, lowBytes = 0x8080_8080_8080_8080, 0x00ff_00ff_00ff_00ff
	bias := int16(0x80 * len(rows))
	for column := 0; column < len(sum); column += 8 {
		var even, odd uint64
		for _, row := range rows {
			eight := binary.LittleEndian.Uint64(table[int(row)*width+column:]) ^ signs
			even, odd = even+eight&lowBytes, odd+eight>>8&lowBytes
		}
		for i := column; i < column+8; i, even, odd = i+2, even>>16, odd>>16 {
			sum[i] = start[i] + int16(even) - bias
			sum[i+1] = start[i+1] + int16(odd) - bias
		}
	}
}

// Narrow writes a row of numbers as signed bytes; those out of range become the nearest.
func Narrow(to []byte, from []int16) {
	if from = from[:len(to):len(from)]; hasAVX2 && len(to)%ByteBlock == 0 {
		narrowAVX2(to, from)
	} else {
		narrowPortable(to, from)
	}
}

func narrowPortable(to []byte, from []int16) {
	for i, value := range from {
		to[i] = byte(min(max(value, math.MinInt8), math.MaxInt8))
	}
}
