package blocks

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/frame"
	"lsdb/engine/problem"
)

// mostCounts bounds the memory that the counts of all patterns take, at 1 GB.
const mostCounts = 1 << 27

// Patterns are the distinct rows of a frame's candidates, in sorted order.
type Patterns struct {
	// Example has a row with each pattern, and Counts the counts of all its rows.
	Example []int
	Counts  []Counts
}

// Patterns merges the frame's equal rows.
func (t *Tally) Patterns() (*Patterns, error) {
	of, count := make([]int32, t.data.Len()), 1
	for _, column := range t.data.Columns {
		count = refine(of, count, column)
	}
	width := t.Width()
	if count > mostCounts/width {
		return nil, fmt.Errorf("%d patterns with %d classes are too many to count; use fewer columns, or bins=", count, len(t.Classes))
	}
	p := &Patterns{Example: make([]int, count), Counts: slices.Collect(slices.Chunk(make(Counts, count*width), width))}
	for row, pattern := range of {
		p.Example[pattern] = row
		t.add(p.Counts[pattern], row, t.data.Target.Codes[row])
	}
	return p, nil
}

// refine renumbers the rows' patterns to take in one more column, and returns how many there are.
func refine(of []int32, patterns int, column *frame.Column) int {
	categories := int64(column.Categories())
	key := func(row int) int64 { return int64(of[row])*categories + int64(column.Codes[row]) }
	if keys := int64(patterns) * categories; keys <= 4*int64(len(of)) {
		rank, count := make([]int32, keys), int32(0)
		for row := range of {
			rank[key(row)] = 1
		}
		for i, seen := range rank {
			rank[i], count = count, count+seen
		}
		for row := range of {
			of[row] = rank[key(row)]
		}
		return int(count)
	}
	seen := make([]int64, len(of))
	for row := range of {
		seen[row] = key(row)
	}
	slices.Sort(seen)
	seen = slices.Compact(seen)
	for row := range of {
		at, _ := slices.BinarySearch(seen, key(row))
		of[row] = int32(at)
	}
	return len(seen)
}

// Cell is a value, or an array of values, that a user wrote in a model. It
// holds the JSON that lsdb itself would write, so that equal cells have equal text.
type Cell string

// UnmarshalJSON reads a cell, however its numbers and strings are spelled.
func (c *Cell) UnmarshalJSON(raw []byte) (err error) {
	switch *c = Cell(raw); raw[0] {
	case '"':
		var text string
		err = json.Unmarshal(raw, &text)
		*c = Cell(problem.Quote(text))
	case '[':
		var cells []Cell
		err = json.Unmarshal(raw, &cells)
		*c = List(cells)
	default:
		if number, notNumber := strconv.ParseFloat(string(raw), 64); notNumber == nil && strings.ContainsAny(string(raw), ".eE") {
			*c = CellOf(dataset.RealValue(number).Canonical())
		}
	}
	return err
}

// CellOf writes a value as JSON.
func CellOf(v dataset.Value) Cell { return Cell(problem.JSON(v)) }

// List writes cells as a JSON array.
func List(cells []Cell) Cell {
	var text strings.Builder
	text.Grow(2 + 2*len(cells))
	text.WriteByte('[')
	for i, cell := range cells {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString(string(cell))
	}
	text.WriteByte(']')
	return Cell(text.String())
}
