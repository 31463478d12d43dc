package render

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/engine/dataset"
)

// box draws a table that fits its screen. Of a long result it keeps only the
// first and last rows, so its memory does not grow.
type box struct {
	out    *bufio.Writer
	names  []string
	screen Screen

	head, tail [][]dataset.Value // tail is a ring
	rows       int
}

func (b *box) Write(row []dataset.Value) error {
	tailRows := b.screen.Rows / 2
	switch past := b.rows - len(b.head); {
	case b.screen.Rows == 0 || len(b.head) < b.screen.Rows-tailRows:
		b.head = append(b.head, slices.Clone(row))
	case len(b.tail) < tailRows:
		b.tail = append(b.tail, slices.Clone(row))
	case tailRows > 0:
		copy(b.tail[past%tailRows], row)
	}
	b.rows++
	return nil
}

func (b *box) Close() error {
	oldest := (b.rows - len(b.head)) % max(1, len(b.tail))
	rows := slices.Concat(b.head, b.tail[oldest:], b.tail[:oldest])
	columns, hidden := fit(b.names, rows, b.screen.Width)
	// One row reads better down the screen than with columns left out.
	if b.rows == 1 && hidden > 0 {
		columns, hidden = transpose(b.names, rows[0], b.screen.Width), 0
	}
	b.draw(columns, len(rows) < b.rows)
	var cuts []string
	if len(rows) < b.rows {
		cuts = append(cuts, fmt.Sprintf("%d of %s rows (.mode box --rows 0 shows all)", len(rows), humanize.Comma(int64(b.rows))))
	} else if b.screen.Rows > 0 && (b.rows == 0 || b.rows >= 10) {
		cuts = append(cuts, fmt.Sprintf("%d rows", b.rows))
	}
	if hidden > 0 {
		cuts = append(cuts, fmt.Sprintf("%d of %d columns (.mode line shows all)", len(b.names)-hidden, len(b.names)))
	}
	for _, cut := range cuts {
		fmt.Fprintln(b.out, b.screen.Palette.Paint(console.Dim, cut))
	}
	return b.out.Flush()
}

func (b *box) draw(columns []column, gap bool) {
	// A few rows have room to show their long texts whole.
	const mostWrappedRows = 5
	wrap := b.rows <= mostWrappedRows
	b.rule(columns, "┌", "┬", "┐")
	b.row(columns, false, func(c column) cell { return cell{text: c.name, style: console.Bold, right: c.numeric()} })
	b.rule(columns, "├", "┼", "┤")
	for row := range columns[0].cells {
		b.row(columns, wrap, func(c column) cell { return c.cells[row] })
		if gap && row == len(b.head)-1 {
			b.row(columns, false, func(c column) cell { return cell{text: "⋮", style: console.Dim, right: c.numeric()} })
		}
	}
	b.rule(columns, "└", "┴", "┘")
}

func (b *box) rule(columns []column, left, middle, right string) {
	spans := make([]string, len(columns))
	for i, c := range columns {
		spans[i] = strings.Repeat("─", c.width+2)
	}
	fmt.Fprintln(b.out, b.screen.Palette.Paint(console.Dim, left+strings.Join(spans, middle)+right))
}

func (b *box) row(columns []column, wrap bool, pick func(column) cell) {
	const mostLines = 6
	texts, height := make([][]string, len(columns)), 1
	for i, c := range columns {
		if texts[i] = []string{pick(c).text}; wrap {
			texts[i] = console.Wrap(texts[i][0], c.width)
		}
		if len(texts[i]) > mostLines {
			texts[i] = append(texts[i][:mostLines-1], strings.Join(texts[i][mostLines-1:], " "))
		}
		height = max(height, len(texts[i]))
	}
	bar := b.screen.Palette.Paint(console.Dim, "│")
	for line := range height {
		for i, c := range columns {
			text, cell := "", pick(c)
			if line < len(texts[i]) {
				text = console.Cut(texts[i][line], c.width)
			}
			before, after := "", strings.Repeat(" ", max(0, c.width-console.Width(text)))
			if cell.right {
				before, after = after, before
			}
			fmt.Fprint(b.out, bar, " ", before, b.screen.Palette.Paint(cell.style, text), after, " ")
		}
		fmt.Fprintln(b.out, bar)
	}
}
