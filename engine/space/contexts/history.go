package contexts

import (
	"cmp"
	"fmt"
	"slices"

	"lsdb/engine/dataset"
)

// gap is a symbol that is not known: one before the start of a sequence, or a NULL.
const gap = -1

// history lays a table's sequences end to end, with a gap before each.
type history struct {
	symbols []int32
	// rows lists the table's rows in order, and place gives each row's index in symbols.
	rows  []int
	place []int32
}

// newHistory orders the rows by sequence and then by order; either name may be
// empty. codes gives each row's symbol.
func newHistory(table *dataset.Table, codes []int32, order, sequence string) (*history, error) {
	h := &history{rows: make([]int, len(codes)), place: make([]int32, len(codes))}
	for row := range h.rows {
		h.rows[row] = row
	}
	sequences, err := sequenceNumbers(table, sequence)
	if err != nil {
		return nil, err
	}
	bySequence := func(int, int) int { return 0 }
	if sequences != nil {
		bySequence = func(a, b int) int { return cmp.Compare(sequences[a], sequences[b]) }
	}
	if order == "" {
		slices.SortStableFunc(h.rows, bySequence)
	} else if err := h.sortInTime(table, order, bySequence); err != nil {
		return nil, err
	}
	h.symbols = make([]int32, 0, len(codes)+1)
	for i, row := range h.rows {
		if i == 0 || bySequence(h.rows[i-1], row) != 0 {
			h.symbols = append(h.symbols, gap)
		}
		h.place[row], h.symbols = int32(len(h.symbols)), append(h.symbols, codes[row])
	}
	return h, nil
}

// sequenceNumbers numbers the sequences in their sorted order, or returns nil if there is only one.
func sequenceNumbers(table *dataset.Table, name string) ([]int32, error) {
	if name == "" {
		return nil, nil
	}
	column, err := table.Column(name)
	if err != nil {
		return nil, fmt.Errorf("sequence=: %w", err)
	}
	_, numbers := column.Levels()
	return numbers, nil
}

func (h *history) sortInTime(table *dataset.Table, name string, bySequence func(a, b int) int) error {
	times, err := table.Column(name)
	if err != nil {
		return fmt.Errorf("order=: %w", err)
	}
	if times.Count(dataset.Null) > 0 {
		return fmt.Errorf("column %q gives the order, so it cannot have NULLs", times.Name)
	}
	inTime := func(a, b int) int {
		if order := bySequence(a, b); order != 0 {
			return order
		}
		return dataset.Compare(times.Value(a), times.Value(b))
	}
	notAfter := func() int {
		for i := 1; i < len(h.rows); i++ {
			if inTime(h.rows[i-1], h.rows[i]) >= 0 {
				return i
			}
		}
		return 0
	}
	if notAfter() == 0 {
		return nil
	}
	slices.SortFunc(h.rows, inTime)
	if i := notAfter(); i > 0 {
		return fmt.Errorf("two rows have %s = %.40s, so their order is unknown; if the rows hold several sequences, "+
			"name a column that tells them all apart with sequence=", times.Name, times.Value(h.rows[i]))
	}
	return nil
}

// withPast lists, in order, the rows that have at least so many known symbols before them.
func (h *history) withPast(length int) []int {
	rows, known := make([]int, 0, len(h.rows)), 0
	for _, row := range h.rows {
		if known++; h.symbols[h.place[row]-1] == gap {
			known = 0
		}
		if known >= length {
			rows = append(rows, row)
		}
	}
	return rows
}
