package meantest

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// field is a tested column of a table: one number in each row, or a vector.
type field struct {
	column        *dataset.Column
	offset, width int
	vector        bool
}

// fields lays the tested columns of a table side by side.
type fields struct {
	table *dataset.Table
	list  []field
	width int
}

// chooseFields takes the numeric and vector columns. Others are left out with a note, unless the user named them.
func chooseFields(ctx context.Context, table *dataset.Table, candidates []*dataset.Column, named bool) (*fields, error) {
	f := &fields{table: table}
	var empty, text []int
	for i, column := range candidates {
		numbers := column.Count(dataset.Integer) + column.Count(dataset.Real)
		others := column.Count(dataset.Text) + column.Count(dataset.Blob)
		next := field{column: column, offset: f.width, width: 1}
		switch {
		case numbers+others == 0:
			empty = append(empty, i)
			continue
		case others == 0:
		case column.VectorWidth() > 0:
			next.width, next.vector = column.VectorWidth(), true
		case numbers > 0 || named || holdsNumeralsOrVectors(column):
			return nil, f.notNumeric(column)
		default:
			text = append(text, i)
			continue
		}
		f.list, f.width = append(f.list, next), f.width+next.width
	}
	name := func(i int) string { return candidates[i].Name }
	noteColumns(ctx, "left out as all NULL: %s", empty, name)
	noteColumns(ctx, "left out as not numeric: %s", text, name)
	if f.width == 0 {
		return nil, TooLittleError("the source has no numeric or vector column to test")
	}
	return f, nil
}

// holdsNumeralsOrVectors spots a column of measurements that one stray cell
// turned into text on import: most of its first cells read as numbers or vectors, but not all of its cells.
func holdsNumeralsOrVectors(column *dataset.Column) bool {
	const sampled = 50
	var seen, readable int
	for row := 0; row < column.Len() && seen < sampled; row++ {
		if cell := column.Value(row); cell.Kind != dataset.Null {
			if seen++; isReadable(cell) {
				readable++
			}
		}
	}
	return 2*readable > seen && firstRow(column, func(cell dataset.Value) bool { return !isReadable(cell) }) >= 0
}

func isReadable(cell dataset.Value) bool {
	if cell.Kind != dataset.Text {
		return cell.Kind != dataset.Blob
	}
	if _, err := strconv.ParseFloat(strings.TrimSpace(cell.Bytes), 64); err == nil {
		return true
	}
	entries, _ := dataset.AppendVector(nil, cell)
	return len(entries) > 0
}

func firstRow(column *dataset.Column, matches func(dataset.Value) bool) int {
	for row := range column.Len() {
		if matches(column.Value(row)) {
			return row
		}
	}
	return -1
}

// notNumeric names the cell most to blame: one that does not even read as a number, or else the first text.
func (f *fields) notNumeric(column *dataset.Column) error {
	row := firstRow(column, func(cell dataset.Value) bool { return !isReadable(cell) })
	if row < 0 {
		row = firstRow(column, func(cell dataset.Value) bool { return cell.Kind == dataset.Text })
	}
	return cellError(column.Name, f.table.RowNumber(row), notNumber(column.Value(row))+", or leave the column out with exclude=")
}

func notNumber(cell dataset.Value) string {
	if cell.Kind == dataset.Blob {
		return "a BLOB is not a number; correct it"
	}
	return fmt.Sprintf("the text %.40q is not a number; correct or cast it", cell.Bytes)
}

const infiniteCell = "the value is infinite; correct it or filter the row out"

func cellError(column string, row int, problem string) error {
	return fmt.Errorf("column %q, row %d: %s", column, row, problem)
}

func (f *fields) name(position int) string {
	at := f.list[sort.Search(len(f.list), func(i int) bool { return f.list[i].offset > position })-1]
	if at.vector {
		return at.column.ElementName(position - at.offset)
	}
	return at.column.Name
}

// read fills a row of block from each of the table's rows. NULL becomes NaN.
func (f *fields) read(block matrix, rows []int) error {
	for _, at := range f.list {
		for i, row := range rows {
			if !at.vector {
				block.Data[i*f.width+at.offset] = at.column.Float(row)
			} else if err := f.table.ReadVector(block.Row(i)[at.offset:][:at.width], at.column, row); err != nil {
				return err
			}
		}
	}
	return nil
}

// emptyEntries finds the entries of vectors that are NULL in every row, which would otherwise drop them all.
func (f *fields) emptyEntries(ctx context.Context) ([]int, error) {
	empty, block := indexes(f.width), matrix{Rows: 1, Cols: f.width, Data: make([]float64, f.width), ColStep: 1}
	for row := 0; row < f.table.Len() && len(empty) > 0 && ctx.Err() == nil; row++ {
		if err := f.read(block, []int{row}); err != nil {
			return nil, err
		}
		empty = slices.DeleteFunc(empty, func(j int) bool { return !math.IsNaN(block.Data[j]) })
	}
	if len(empty) > 0 {
		report.Notef(ctx, "NULL in every row, and so taken as constant: %s", listed(empty, f.name))
	}
	return empty, ctx.Err()
}
