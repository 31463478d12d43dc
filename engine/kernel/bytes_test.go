package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestByteRowsMatchPlainLoops(t *testing.T) {
	const width, height = 2 * ByteBlock, 20
	random := rand.New(rand.NewPCG(1, 2))
	table := make([]byte, width*height)
	for i := range table {
		table[i] = byte(random.Uint32())
	}
	for _, count := range []int{0, 1, 7, 255} {
		rows, want := make([]uint64, count), slices.Repeat([]int16{-3}, width)
		vector, portable := slices.Clone(want), slices.Clone(want)
		for i := range rows {
			rows[i] = random.Uint64N(height)
			for column := range want {
				want[column] += int16(int8(table[int(rows[i])*width+column]))
			}
		}
		AddByteRows(vector, slices.Clone(vector), table, rows)
		addByteRowsPortable(portable, portable, table, width, rows)
		if !slices.Equal(vector, want) || !slices.Equal(portable, want) {
			t.Errorf("%d rows: got %v and %v, want %v", count, vector, portable, want)
		}
		narrowed, plain := make([]byte, width), make([]byte, width)
		Narrow(narrowed, want)
		narrowPortable(plain, want)
		for i, value := range want {
			if nearest := byte(min(max(value, -128), 127)); narrowed[i] != nearest || plain[i] != nearest {
				t.Errorf("%d narrows to %d and %d", value, narrowed[i], plain[i])
			}
		}
	}
}

func TestByteRowsStayInTheirTable(t *testing.T) {
	sum, table, rows := make([]int16, ByteBlock), make([]byte, 2*ByteBlock), []uint64{1, 2}
	PrefetchByteRows(table, ByteBlock, rows)
	touchByteRows(table, ByteBlock, rows)
	defer func() {
		if recover() == nil {
			t.Error("a row beyond the table was read")
		}
	}()
	AddByteRows(sum, sum, table, rows)
}
