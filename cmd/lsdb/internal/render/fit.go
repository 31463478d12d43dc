package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/corpora/table"
	"lsdb/engine/dataset"
)

const (
	// frameWidth is what each column adds to its text: a bar and two spaces.
	frameWidth = 3
	// narrowestText is how far a column of text is squeezed before columns are left out.
	narrowestText = 16
	// A box shows as many digits as sqlite3 does, or fewer if that helps it to fit.
	fullDigits, shortDigits = 15, 6
	longestShownBlob        = 8
)

type cell struct {
	text  string
	style console.Style
	right bool
}

var nullCell = cell{text: "NULL", style: console.Dim}

type column struct {
	name  string
	cells []cell
	// width is that on the screen, and least the narrowest that cuts no number.
	width, least int
}

func (c column) numeric() bool {
	return slices.ContainsFunc(c.cells, func(c cell) bool { return c.right })
}

func newColumn(name string, cells []cell) column {
	c := column{name: console.EscapeLine(name), cells: cells}
	c.width = max(1, console.Width(c.name))
	for _, cell := range cells {
		width := console.Width(cell.text)
		if c.width = max(c.width, width); cell.right {
			c.least = max(c.least, width)
		}
	}
	for i := 0; c.least > 0 && i < len(cells); i++ { // NULLs line up with the numbers around them.
		cells[i].right = cells[i].right || cells[i] == nullCell
	}
	c.least = max(c.least, min(c.width, narrowestText))
	return c
}

func show(value dataset.Value, digits, screenWidth int) cell {
	switch value.Kind {
	case dataset.Null:
		return nullCell
	case dataset.Blob:
		if len(value.Bytes) > longestShownBlob {
			return cell{text: "blob, " + humanize.Bytes(uint64(len(value.Bytes))), style: console.Dim}
		}
		return cell{text: fmt.Sprintf("x'%x'", value.Bytes)}
	case dataset.Text:
		// Whatever lies this far in would be cut anyway.
		if enough := 64 * screenWidth; enough > 0 && len(value.Bytes) > enough {
			value.Bytes = value.Bytes[:enough] + "…"
		}
		return cell{text: console.EscapeLine(value.Bytes)}
	case dataset.Real:
		if size := math.Abs(value.Float); size >= 1 && size < 1e15 { // Rounding never changes whole digits.
			digits = max(digits, int(math.Log10(size))+2)
		}
		if rounded, err := strconv.ParseFloat(strconv.FormatFloat(value.Float, 'g', digits, 64), 64); err == nil {
			value.Float = rounded
		}
	}
	return cell{text: string(table.AppendCell(nil, value)), right: true}
}

func totalWidth(columns []column, of func(column) int) int {
	total := 1
	for _, c := range columns {
		total += of(c) + frameWidth
	}
	return total
}

func shownWidth(c column) int { return c.width }
func leastWidth(c column) int { return c.least }

// fit lays rows out within a width, or without limit if that is 0. It shortens
// fractions first, then texts, and last leaves out columns from the middle.
func fit(names []string, rows [][]dataset.Value, width int) (columns []column, hidden int) {
	for _, digits := range []int{fullDigits, shortDigits} {
		columns = columns[:0]
		for i, name := range names {
			cells := make([]cell, len(rows))
			for row := range rows {
				cells[row] = show(rows[row][i], digits, width)
			}
			columns = append(columns, newColumn(name, cells))
		}
		if width == 0 || totalWidth(columns, shownWidth) <= width {
			return columns, 0
		}
	}
	if len(columns) > 1 && totalWidth(columns, leastWidth) > width {
		gap := newColumn("…", slices.Repeat([]cell{{text: "…", style: console.Dim}}, len(rows)))
		keep := func(count int) []column {
			last := count / 3 // The first columns tend to matter most.
			return slices.Concat(columns[:count-last], []column{gap}, columns[len(columns)-last:])
		}
		count := 1
		for count+1 < len(columns) && totalWidth(keep(count+1), leastWidth) <= width {
			count++
		}
		columns, hidden = keep(count), len(columns)-count
	}
	squeeze(columns, width)
	return columns, hidden
}

// squeeze narrows the widest columns until the table fits or none can give more.
func squeeze(columns []column, width int) {
	for i := range columns {
		columns[i].width = max(columns[i].least, min(columns[i].width, width))
	}
	for excess := totalWidth(columns, shownWidth) - width; excess > 0; excess-- {
		widest := -1
		for i, c := range columns {
			if c.width > c.least && (widest < 0 || c.width > columns[widest].width) {
				widest = i
			}
		}
		if widest < 0 {
			return
		}
		columns[widest].width--
	}
}

// transpose lays one row out as a column of names and a column of values.
func transpose(names []string, row []dataset.Value, width int) []column {
	var labels, values []cell
	for i, name := range names {
		value := show(row[i], fullDigits, width)
		value.right = false
		labels, values = append(labels, cell{text: console.EscapeLine(name)}), append(values, value)
	}
	columns := []column{newColumn("column", labels), newColumn("value", values)}
	squeeze(columns, width)
	return columns
}
