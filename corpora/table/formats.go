package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
	"lsdb/engine/suggest"
)

// format is one kind of table file.
type format struct {
	name       string
	extensions []string
	// signed reports whether a file's first bytes prove it to be of this format.
	signed func(head []byte) bool
	// likely reports whether they suggest it, for a file whose name does not help.
	likely func(head []byte) bool
	open   func(ctx context.Context, file *input.File, options Options) (*source, error)
	// write is nil for a format that is only read.
	write func(out *bufio.Writer, names []string) Writer
}

// formats lists them all. The first is the default.
func formats() []format {
	return []format{
		csvFormat(),
		tsvFormat(),
		jsonFormat(),
		jsonLinesFormat(),
		xlsxFormat(),
		parquetFormat(),
		idxFormat(),
	}
}

// untyped marks a cell that its file gives no type, as all those of a CSV file.
const untyped = dataset.Blob + 1

// scanner reads a file from its start. It calls emit with each record and its
// place, counted from 1, and may reuse cells afterwards.
type scanner func(emit func(place int, cells []dataset.Value) error) error

// source is what a format makes of a file: names, and records of at most that many cells.
type source struct {
	names []string
	scan  scanner
	// unit is what a place counts: a line, a row or a record.
	unit string
	// delimiter is 0 unless the file is delimited text.
	delimiter byte
	// typed says that the file itself declares its types and its NULLs.
	typed bool
	// keyed makes the first column the table's primary key.
	keyed bool
}

// Knows reports whether an extension, such as ".csv", is that of a table format.
func Knows(extension string) bool {
	return FormatOf(extension) != ""
}

func chooseFormat(file *input.File, name string) (format, error) {
	all := formats()
	if name != "" {
		var names []string
		for _, f := range all {
			if strings.EqualFold(f.name, name) {
				return f, nil
			}
			names = append(names, f.name)
		}
		return format{}, fmt.Errorf("there is no table format %q%s", name, suggest.Hint(name, names))
	}
	head, err := file.Head(512)
	if err != nil {
		return format{}, err
	}
	if bytes.HasPrefix(head, []byte(input.SQLiteHeader)) {
		return format{}, errors.New("this is a SQLite database; read it with ATTACH, or open it with .open")
	}
	if bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")) {
		return format{}, errors.New("this is an old or password-protected Excel file; save it as a plain .xlsx")
	}
	for _, matches := range []func(format) bool{
		func(f format) bool { return f.signed != nil && f.signed(head) },
		func(f format) bool { return slices.Contains(f.extensions, file.Ext()) },
		func(f format) bool { return f.likely != nil && f.likely(head) },
	} {
		if at := slices.IndexFunc(all, matches); at >= 0 {
			return all[at], nil
		}
	}
	return all[0], nil
}
