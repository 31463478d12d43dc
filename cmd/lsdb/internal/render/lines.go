package render

import (
	"bufio"
	"strings"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/corpora/table"
	"lsdb/engine/dataset"
)

// lines shows each cell as "name = value", with an empty line between rows.
type lines struct {
	out     *bufio.Writer
	labels  []string
	started bool
}

func newLines(out *bufio.Writer, names []string) *lines {
	widest := 0
	for _, name := range names {
		widest = max(widest, console.Width(name))
	}
	l := &lines{out: out}
	for _, name := range names {
		l.labels = append(l.labels, strings.Repeat(" ", widest-console.Width(name))+name+" = ")
	}
	return l
}

func (l *lines) Write(row []dataset.Value) error {
	text := l.out.AvailableBuffer()
	if l.started {
		text = append(text, '\n')
	}
	l.started = true
	for i, cell := range row {
		text = append(table.AppendCell(append(text, l.labels[i]...), cell), '\n')
	}
	_, err := l.out.Write(text)
	return err
}

func (l *lines) Close() error { return l.out.Flush() }
