package corpora

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"lsdb/corpora/input"
	"lsdb/corpora/output"
	"lsdb/corpora/table"
	"lsdb/engine/dataset"
	"lsdb/engine/report"
	"lsdb/store"
)

// ExportOptions are the ways to export.
type ExportOptions struct {
	// Format is csv, tsv, json, jsonl, parquet or conllu. By default the path's extension decides.
	Format string
	// Raw writes CSV and TSV text unchanged, even if a spreadsheet would run it as a formula.
	Raw bool
	// Stdout is what the path "-" writes to; os.Stdout if nil.
	Stdout io.Writer
}

// Exported tells what Export did.
type Exported struct {
	// Rows counts rows, or the sentences of a CoNLL-U file.
	Rows  int64
	Notes []string
}

// Export writes a source, which is a table, a view or one query, to a file. For
// CoNLL-U the source is a corpus. The path "-" is standard output, and one that
// ends in .gz is compressed. An existing file is replaced only on success.
func Export(ctx context.Context, db DB, path, source string, options ExportOptions) (result Exported, err error) {
	if options.Format == "" {
		if options.Format, err = exportFormat(path); err != nil {
			return result, err
		}
	}
	err = store.With(ctx, db, func(ctx context.Context, s *store.Store) error {
		ctx, notes := report.Collect(ctx)
		defer func() { result.Notes = notes.List() }()
		fill := func(out io.Writer) (err error) {
			if strings.EqualFold(options.Format, "conllu") {
				result.Rows, err = writeCoNLLU(ctx, s, out, source)
			} else {
				result.Rows, err = exportTable(ctx, s, out, source, options)
			}
			return err
		}
		switch {
		case path != "-":
			return output.Write(path, fill)
		case options.Stdout != nil:
			return fill(options.Stdout)
		}
		return fill(os.Stdout)
	})
	return result, err
}

func exportFormat(path string) (string, error) {
	switch extension := input.Ext(path); {
	case path == "-":
		return "csv", nil
	case extension == ".conllu":
		return "conllu", nil
	case table.Knows(extension):
		return table.FormatOf(extension), nil
	}
	return "", fmt.Errorf("the name %s does not tell the format; end it in .csv, .tsv, .json, .jsonl, .parquet or .conllu, or add --format", path)
}

func exportTable(ctx context.Context, s *store.Store, out io.Writer, text string, options ExportOptions) (rows int64, err error) {
	source, err := s.OpenSource(ctx, text)
	if err != nil {
		return 0, err
	}
	defer source.Close()
	// A packed vector goes out as the columns that it came in as.
	elements, err := source.Elements(ctx)
	if err != nil {
		return 0, err
	}
	var names []string
	for i, name := range source.Names {
		if names = append(names, elements[i]...); elements[i] == nil {
			names = append(names, name)
		}
	}
	var writer table.Writer
	if options.Raw {
		writer, err = table.NewWriter(out, options.Format, names)
	} else {
		writer, err = table.NewSpreadsheetWriter(ctx, out, options.Format, names)
	}
	task := report.Start(ctx, "writing rows", 0)
	defer task.Done()
	var row []dataset.Value
	for err == nil && source.Rows.Next() {
		row = row[:0]
		for i, packed := range elements {
			if packed == nil {
				row = append(row, source.Rows.Value(i))
			} else {
				row = appendEntries(row, source.Rows.Text(i), len(packed))
			}
		}
		if rows++; len(row) != len(names) {
			return 0, fmt.Errorf("the packed vector in row %d no longer has an entry for each of its columns; export it as json(vector)", rows)
		}
		task.Add(1)
		err = writer.Write(row)
	}
	if err == nil {
		err = source.Rows.Err()
	}
	if err != nil {
		return 0, err
	}
	return rows, writer.Close()
}

// appendEntries unpacks a JSON array of numbers, keeping whole numbers exact. NULL gives width NULLs.
func appendEntries(row []dataset.Value, vector string, width int) []dataset.Value {
	if vector == "" {
		return append(row, make([]dataset.Value, width)...)
	}
	for entry := range strings.SplitSeq(vector, ",") {
		entry = strings.Trim(entry, "[] ")
		cell := dataset.Value{}
		if whole, err := strconv.ParseInt(entry, 10, 64); err == nil {
			cell = dataset.IntValue(whole)
		} else if number, _ := strconv.ParseFloat(entry, 64); entry != "null" {
			cell = dataset.RealValue(number)
		}
		row = append(row, cell)
	}
	return row
}
