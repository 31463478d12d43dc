package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// workshop gives a recipe the public data and the models made before it.
type workshop struct{ data, out string }

func (w *workshop) dataPath(path ...string) string {
	return filepath.Join(append([]string{w.data}, path...)...)
}

func (w *workshop) fitPath(model string) string { return filepath.Join(w.out, model+".fit") }

// load decodes a model as it was last rebuilt, which the embedded one may not be.
func load[Model any](w *workshop, model string, decode func([]byte) (*Model, error)) (*Model, error) {
	blob, err := os.ReadFile(w.fitPath(model))
	if err != nil {
		return nil, err
	}
	return decode(blob)
}

// table reads a file of unquoted, tab-separated text, as a map from column
// name to cell for each row.
func (w *workshop) table(path ...string) ([]map[string]string, error) {
	content, err := os.ReadFile(w.dataPath(path...))
	if err != nil {
		return nil, err
	}
	var names []string
	var rows []map[string]string
	for line := range strings.Lines(string(content)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if names == nil {
			names = cells
			continue
		}
		if len(cells) != len(names) {
			return nil, fmt.Errorf("%s: line %d has %d fields, not %d", w.dataPath(path...), len(rows)+2, len(cells), len(names))
		}
		row := make(map[string]string, len(names))
		for i, name := range names {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows, nil
}
