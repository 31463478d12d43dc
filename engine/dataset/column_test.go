package dataset

import (
	"slices"
	"strings"
	"testing"
)

func TestLevelsFollowSQLOrderAndEquality(t *testing.T) {
	long := TextValue(strings.Repeat("z", 100))
	const big = 1 << 60 // its neighbour is the same float64
	column := NewColumn("x", long, RealValue(1), TextValue("1"), Value{}, IntValue(1), IntValue(big+1), long, RealValue(0.5), IntValue(big))
	levels, codes := column.Levels()
	want := []Value{{}, RealValue(0.5), IntValue(1), IntValue(big), IntValue(big + 1), TextValue("1"), long}
	if !slices.Equal(levels, want) || !slices.Equal(codes, []int32{6, 2, 5, 0, 2, 4, 6, 1, 3}) {
		t.Errorf("got %v and %v", levels, codes)
	}
}

func TestTakeRemembersSourceRows(t *testing.T) {
	table := &Table{Columns: []*Column{NewColumn("x", TextValue("a"), TextValue("b"), TextValue("c"))}}
	taken := table.Take([]int{2, 1}).Take([]int{1})
	if got := taken.Columns[0].Value(0); got != TextValue("b") || taken.RowNumber(0) != 2 {
		t.Errorf("got %v from row %d", got, taken.RowNumber(0))
	}
}
