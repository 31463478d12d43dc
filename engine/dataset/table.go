// Package dataset holds the rows of a source as typed columns, just as they
// were stored. Each analysis encodes them in its own way.
package dataset

import (
	"fmt"
	"strings"

	"lsdb/engine/suggest"
)

// Table is a list of columns of equal length.
type Table struct {
	Columns []*Column
	// Origin gives each row's index in the source, when Take has picked rows.
	Origin []int
}

// Len returns the number of rows.
func (t *Table) Len() int {
	if len(t.Columns) == 0 {
		return len(t.Origin)
	}
	return t.Columns[0].Len()
}

// RowNumber gives a row's place in the source, from 1, for messages.
func (t *Table) RowNumber(row int) int {
	if t.Origin != nil {
		row = t.Origin[row]
	}
	return row + 1
}

// Names lists the columns' names in order.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// Column finds a column without regard to case.
func (t *Table) Column(name string) (*Column, error) {
	for _, column := range t.Columns {
		if strings.EqualFold(column.Name, name) {
			return column, nil
		}
	}
	return nil, fmt.Errorf("the source has no column %q%s", name, suggest.Hint(name, t.Names()))
}

// Take returns a table of the given rows, in that order.
func (t *Table) Take(rows []int) *Table {
	taken := &Table{Origin: make([]int, len(rows))}
	for i, row := range rows {
		taken.Origin[i] = t.RowNumber(row) - 1
	}
	for _, column := range t.Columns {
		taken.Columns = append(taken.Columns, column.Take(rows))
	}
	return taken
}
