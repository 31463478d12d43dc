package corpora

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"lsdb/corpora/table"
	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// readRows makes a document of each row of a table.
func (r *corpusReader) readRows(file *openFile) error {
	options := r.options.TableOptions
	options.Text = append(slices.Clone(options.Text), r.options.TextColumn)
	if r.options.NameColumn != "" {
		options.Text = append(options.Text, r.options.NameColumn)
	}
	rows, err := table.Open(r.ctx, file.contents, options)
	if err != nil {
		return err
	}
	find := func(name string) int {
		return slices.IndexFunc(rows.Columns, func(c table.Column) bool { return strings.EqualFold(c.Name, name) })
	}
	textAt, nameAt := find(r.options.TextColumn), find(r.options.NameColumn)
	keys := make([]string, len(rows.Columns)) // in meta
	for i, column := range rows.Columns {
		if i == textAt || i == nameAt {
			continue
		}
		key := column.Name
		if key == "file" {
			for key += "_column"; find(key) >= 0; {
				key += "_"
			}
			report.Notef(r.ctx, "meta's file is the file that was read, so the column file of %s is under %s", file.name, key)
		}
		keys[i] = key
	}
	number, empty := 0, 0
	err = rows.Each(r.ctx, func(row []dataset.Value) error {
		number++
		text := cellText(row[textAt])
		document := incoming{row: number, text: cleanText(text)}
		if nameAt >= 0 {
			document.name = cellText(row[nameAt])
		}
		if file.sawNUL = file.sawNUL || strings.IndexByte(text, 0) >= 0; text == "" {
			empty++
		} else if !utf8.ValidString(text) {
			return fmt.Errorf("%s: the text of row %d is not UTF-8", file.contents.Name, number)
		}
		for i, key := range keys {
			if key != "" {
				document.meta = table.AppendMember(document.meta, key, row[i])
			}
		}
		return file.emit(document)
	})
	if empty > 0 {
		report.Notef(r.ctx, "rows of %s with no text were kept as empty documents: %d", file.name, empty)
	}
	return err
}

func cellText(cell dataset.Value) string {
	if cell.Kind == dataset.Null {
		return ""
	}
	return cell.String()
}

// askForColumn is the error for a table without --text.
func (r *corpusReader) askForColumn(file *openFile) error {
	rows, err := table.Guess(report.Quiet(r.ctx), file.contents, r.options.TableOptions, table.Destination{})
	if err != nil {
		return err
	}
	var names []string
	for _, column := range rows.Columns {
		names = append(names, column.Name)
	}
	return fmt.Errorf("%s is a table, so name the column that holds the text with --text; it has %.200s", file.contents.Name, strings.Join(names, ", "))
}

func appendTextMember(meta []byte, key, value string) []byte {
	return table.AppendMember(meta, key, dataset.TextValue(value))
}

// metaStart opens the meta of a file's documents.
func metaStart(path string) string {
	return "{" + string(appendTextMember(nil, "file", filepath.ToSlash(path))[1:])
}
