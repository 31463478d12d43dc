package table

import (
	"bufio"

	"lsdb/engine/dataset"
)

// jsonWriter writes an object a line, bare or within one array.
type jsonWriter struct {
	out     *bufio.Writer
	keys    [][]byte
	inArray bool
	rows    int
}

func newJSONWriter(out *bufio.Writer, names []string, inArray bool) Writer {
	w := &jsonWriter{out: out, inArray: inArray}
	// Most readers of JSON would keep only the last of two equal keys.
	for _, name := range distinctNames(names) {
		w.keys = append(w.keys, append(appendJSONString(nil, name), ':'))
	}
	return w
}

func (w *jsonWriter) Write(row []dataset.Value) error {
	line := w.out.AvailableBuffer()
	if w.rows++; w.inArray && w.rows == 1 {
		line = append(line, '[')
	} else if w.inArray {
		line = append(line, ",\n"...)
	}
	line = append(line, '{')
	for i, cell := range row {
		line = append(appendJSON(append(line, w.keys[i]...), cell), ',')
	}
	if line[len(line)-1] = '}'; !w.inArray {
		line = append(line, '\n')
	}
	_, err := w.out.Write(line)
	return err
}

func (w *jsonWriter) Close() error {
	if w.inArray && w.rows == 0 {
		_, _ = w.out.WriteString("[]\n") // Flush returns any error
	} else if w.inArray {
		_, _ = w.out.WriteString("]\n")
	}
	return w.out.Flush()
}
