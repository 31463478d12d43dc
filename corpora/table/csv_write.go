package table

import (
	"bufio"
	"strings"

	"lsdb/engine/dataset"
)

// delimitedWriter quotes an empty text, which encoding/csv cannot tell from NULL.
type delimitedWriter struct {
	out       *bufio.Writer
	delimiter byte
	special   [256]bool
}

func newDelimitedWriter(out *bufio.Writer, names []string, delimiter byte) Writer {
	w := &delimitedWriter{out: out, delimiter: delimiter}
	w.special[delimiter], w.special['"'], w.special['\n'], w.special['\r'] = true, true, true, true
	header := make([]dataset.Value, len(names))
	for i, name := range names {
		header[i] = dataset.TextValue(name)
	}
	_ = w.Write(header) // out keeps the error for the next call
	return w
}

func (w *delimitedWriter) Write(row []dataset.Value) error {
	line := w.out.AvailableBuffer()
	for _, cell := range row {
		if cell.Kind == dataset.Text && w.needsQuotes(cell.Bytes) {
			line = append(append(append(line, '"'), strings.ReplaceAll(cell.Bytes, `"`, `""`)...), '"')
		} else {
			line = AppendCell(line, cell)
		}
		line = append(line, w.delimiter)
	}
	line[len(line)-1] = '\n'
	_, err := w.out.Write(line)
	return err
}

func (w *delimitedWriter) needsQuotes(text string) bool {
	for i := range len(text) {
		if w.special[text[i]] {
			return true
		}
	}
	return text == "" || len(trim(text)) < len(text)
}

func (w *delimitedWriter) Close() error { return w.out.Flush() }
