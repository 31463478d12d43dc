package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
	"lsdb/engine/parallel"
)

func parquetFormat() format {
	return format{
		name:       "parquet",
		extensions: []string{".parquet", ".pq"},
		signed:     func(head []byte) bool { return bytes.HasPrefix(head, []byte("PAR1\x15")) },
		open:       openParquet,
		write:      newParquetWriter,
	}
}

// parquetColumn reads one leaf of the schema. A struct gives a column for each
// field, and a list gives a JSON array.
type parquetColumn struct {
	read func(parquet.Value) dataset.Value
	// listLevel is the definition level of a list that has an entry, or 0 outside a list.
	listLevel int
}

// guardParquet words the library's errors, and its panics on damaged data.
func guardParquet(call func() error) error {
	if err := parallel.Protect(call); err != nil {
		return errors.New("this is not a Parquet file, or it is damaged or cut short; fetch or write it again")
	}
	return nil
}

func openParquet(ctx context.Context, file *input.File, _ Options) (*source, error) {
	contents, err := file.Random(ctx)
	if err != nil {
		return nil, err
	}
	var opened *parquet.File
	if err := guardParquet(func() (err error) {
		opened, err = parquet.OpenFile(contents, contents.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		return err
	}); err != nil {
		return nil, err
	}
	s := &source{unit: "row", typed: true}
	var columns []parquetColumn
	var visit func(parent *parquet.Column, listLevel int) error
	visit = func(parent *parquet.Column, listLevel int) error {
		for _, node := range parent.Columns() {
			level := listLevel
			if node.Repeated() {
				level = node.MaxDefinitionLevel()
			}
			if node.MaxRepetitionLevel() > 1 {
				return fmt.Errorf("column %q holds lists within lists, which cannot be imported; write it as JSON text", node.Path()[0])
			}
			if node.Leaf() {
				s.names, columns = append(s.names, parquetName(node, level > 0)), append(columns, parquetColumn{parquetReader(node.Type()), level})
			} else if err := visit(node, level); err != nil {
				return err
			}
		}
		return nil
	}
	s.scan = func(emit func(int, []dataset.Value) error) error { return scanParquet(opened, columns, emit) }
	return s, visit(opened.Root(), 0)
}

func parquetName(leaf *parquet.Column, listed bool) string {
	path := leaf.Path()
	inner := slices.DeleteFunc(slices.Clone(path[1:]), func(name string) bool {
		return listed && slices.Contains([]string{"list", "element", "item", "array", "bag", "key_value"}, name)
	})
	return strings.Join(append(path[:1:1], inner...), ".")
}

func scanParquet(file *parquet.File, columns []parquetColumn, emit func(int, []dataset.Value) error) error {
	cells, rows, place := make([]dataset.Value, len(columns)), make([]parquet.Row, 64), 0
	scanGroup := func(group parquet.Rows) error {
		defer group.Close()
		for more := true; more; {
			var n int
			if err := guardParquet(func() (err error) {
				if n, err = group.ReadRows(rows); errors.Is(err, io.EOF) {
					more, err = false, nil
				}
				return err
			}); err != nil {
				return err
			}
			for _, row := range rows[:n] {
				for column, values := range row.Range {
					cells[column] = columns[column].cell(values)
				}
				place++
				if err := emit(place, cells); err != nil {
					return err
				}
			}
		}
		return nil
	}
	for _, group := range file.RowGroups() {
		if err := scanGroup(group.Rows()); err != nil {
			return err
		}
	}
	return nil
}

func (c parquetColumn) cell(values []parquet.Value) dataset.Value {
	switch level := values[0].DefinitionLevel(); {
	case c.listLevel == 0:
		return c.scalar(values[0])
	case level < c.listLevel-1:
		return dataset.Value{}
	case level < c.listLevel:
		return dataset.TextValue("[]")
	}
	list := []byte{'['}
	for _, value := range values {
		list = append(appendJSON(list, c.scalar(value)), ',')
	}
	list[len(list)-1] = ']'
	return dataset.TextValue(string(list))
}

func (c parquetColumn) scalar(value parquet.Value) dataset.Value {
	if !value.IsNull() {
		if cell := c.read(value); !math.IsNaN(cell.Float) {
			return cell
		}
	}
	return dataset.Value{}
}
