package table

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// Writer takes the rows of one table.
type Writer interface {
	// Write adds a row, and does not keep the slice.
	Write(row []dataset.Value) error
	// Close ends the table and flushes it. It leaves the destination open.
	Close() error
}

// NewWriter starts a table with the given column names in a format.
func NewWriter(out io.Writer, format string, names []string) (Writer, error) {
	var writable []string
	for _, f := range formats() {
		if f.write == nil {
			continue
		}
		if strings.EqualFold(f.name, format) {
			return f.write(bufio.NewWriterSize(out, 32<<10), names), nil
		}
		writable = append(writable, f.name)
	}
	return nil, fmt.Errorf("tables are written as %s, not as %q", strings.Join(writable, ", "), format)
}

// FormatOf names the format that an extension stands for, or returns "".
func FormatOf(extension string) string {
	for _, f := range formats() {
		if slices.Contains(f.extensions, extension) {
			return f.name
		}
	}
	return ""
}

// NewSpreadsheetWriter is NewWriter for a file that a spreadsheet may open. In
// CSV and TSV it puts an apostrophe before any text that would run as a formula.
func NewSpreadsheetWriter(ctx context.Context, out io.Writer, format string, names []string) (Writer, error) {
	if !strings.EqualFold(format, "csv") && !strings.EqualFold(format, "tsv") {
		return NewWriter(out, format, names)
	}
	g := &formulaGuard{ctx: ctx}
	names = slices.Clone(names)
	for i, name := range names {
		names[i] = g.defuse(name)
	}
	var err error
	g.Writer, err = NewWriter(out, format, names)
	return g, err
}

type formulaGuard struct {
	Writer
	ctx     context.Context
	row     []dataset.Value
	defused tally
}

func (g *formulaGuard) defuse(text string) string {
	start := trim(text)
	if start == "" || !strings.ContainsAny(start[:1], "=+-@") || start[0] != '=' && len(start) == 1 || parsePlain(start).valid() {
		return text
	}
	g.defused.add(0, text)
	return "'" + text
}

func (g *formulaGuard) Write(row []dataset.Value) error {
	g.row = append(g.row[:0], row...)
	for i, cell := range row {
		if cell.Kind == dataset.Text {
			g.row[i].Bytes = g.defuse(cell.Bytes)
		}
	}
	return g.Writer.Write(g.row)
}

func (g *formulaGuard) Close() error {
	if g.defused.count > 0 {
		report.Notef(g.ctx, "texts that a spreadsheet would run as formulas got a leading apostrophe (%d, first %s); --raw writes them unchanged",
			g.defused.count, excerpt(g.defused.text))
	}
	return g.Writer.Close()
}
