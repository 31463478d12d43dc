// Package render shows the rows of a result, for people or for programs.
package render

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/corpora/table"
	"lsdb/engine/suggest"
)

// Screen describes where a box is drawn. The zero value sets no limits.
type Screen struct {
	Palette console.Palette
	// Width is the most columns of text, and Rows the most rows of a result.
	Width, Rows int
}

// Formats names the ways to show a result.
func Formats() []string { return []string{"box", "csv", "tsv", "json", "jsonl", "markdown", "line"} }

// Check refuses a name that is not a format's.
func Check(format string) error {
	if !slices.Contains(Formats(), format) {
		return fmt.Errorf("there is no output format %q%s", format, suggest.Hint(format, Formats()))
	}
	return nil
}

// New starts a result with the given column names.
func New(out io.Writer, format string, names []string, screen Screen) (table.Writer, error) {
	switch format {
	case "box":
		return &box{out: bufio.NewWriter(out), names: names, screen: screen}, nil
	case "markdown":
		return newMarkdown(bufio.NewWriter(out), names), nil
	case "line":
		return newLines(bufio.NewWriter(out), names), nil
	}
	return table.NewWriter(out, format, names)
}
