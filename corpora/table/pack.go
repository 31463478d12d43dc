package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// layout maps the source's columns to the table's.
type layout struct {
	kept []int
	// packed are joined into a last column. It is a JSON array, as float32 would lose digits.
	packed []int
}

// arrange sets the table's columns, where from gives the place of each in the source.
func (t *Table) arrange(ctx context.Context, columns []Column, from []int) error {
	if len(columns) == 0 {
		return errors.New("there are no columns to import")
	}
	t.Columns, t.layout = columns, layout{kept: from}
	if t.limit == 0 || len(columns) <= t.limit {
		return nil
	}
	t.Columns, t.layout = nil, layout{}
	var keptNames, elements []string
	stem := commonStem(columns)
	for i, column := range columns {
		numeric := column.Kind == dataset.Integer || column.Kind == dataset.Real
		if numeric && indexFold(t.options.Keep, column.Name) < 0 && !describesRow(column.Name, stem) {
			elements, t.layout.packed = append(elements, column.Name), append(t.layout.packed, from[i])
			continue
		}
		t.Columns, t.layout.kept = append(t.Columns, column), append(t.layout.kept, from[i])
		keptNames = append(keptNames, column.Name)
	}
	if len(t.Columns) >= t.limit {
		return fmt.Errorf("there are %d columns that are not numeric, and a table holds at most %d", len(t.Columns), t.limit-1)
	}
	vector := Column{Name: unusedName(keptNames, "vector"), Kind: dataset.Text, Elements: elements}
	t.Columns = append(t.Columns, vector)
	if t.settled {
		report.Notef(ctx, "a table holds at most %d columns, so the %d numeric ones from %q to %q were packed into %q; --keep leaves some out",
			t.limit, len(elements), elements[0], elements[len(elements)-1], vector.Name)
	}
	return nil
}

func stemOf(name string) string { return strings.TrimRight(name, "0123456789") }

// commonStem returns what nearly all names are without their final digits, as
// "g" for g1, g2, ..., or nil if they are no such series.
func commonStem(columns []Column) *string {
	const mostOutside = 50
	stem, outside := stemOf(columns[len(columns)/2].Name), 0
	for _, column := range columns {
		if stemOf(column.Name) != stem {
			outside++
		}
	}
	if outside > mostOutside {
		return nil
	}
	return &stem
}

// describesRow reports whether a numeric column is more likely a row's id or class than a measurement.
func describesRow(name string, stem *string) bool {
	usual := []string{"id", "label", "class", "target", "y", "group", "sample", "fold", "pair", "outcome"}
	return stem != nil && stemOf(name) != *stem || slices.Contains(usual, strings.ToLower(name))
}

// apply rearranges rows of the given width in place.
func (l layout) apply(cells []dataset.Value, width int) []dataset.Value {
	if len(l.kept) == width {
		return cells
	}
	arranged := cells[:0]
	var vector []byte
	for row := range slices.Chunk(cells, width) {
		vector = append(vector[:0], '[')
		for _, column := range l.packed {
			vector = append(appendJSON(vector, row[column]), ',')
		}
		for _, column := range l.kept {
			arranged = append(arranged, row[column])
		}
		if len(l.packed) > 0 {
			vector[len(vector)-1] = ']'
			arranged = append(arranged, dataset.TextValue(string(vector)))
		}
	}
	return arranged
}
