package table

import (
	"bufio"

	"github.com/parquet-go/parquet-go"

	"lsdb/engine/dataset"
)

// parquetWriter keeps the rows until Close: Parquet wants each column's type
// first, and a query's result has none until all its cells are known.
type parquetWriter struct {
	out   *bufio.Writer
	table dataset.Table
}

func newParquetWriter(out *bufio.Writer, names []string) Writer {
	w := &parquetWriter{out: out}
	for _, name := range distinctNames(names) {
		w.table.Columns = append(w.table.Columns, dataset.NewColumn(name))
	}
	return w
}

func (w *parquetWriter) Write(row []dataset.Value) error {
	for i, cell := range row {
		w.table.Columns[i].Append(cell)
	}
	return nil
}

// orderedGroup keeps the columns in their order, which parquet.Group would sort.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

func (w *parquetWriter) Close() error {
	const rowsPerGroup = 1 << 17
	group, kinds := orderedGroup{Group: parquet.Group{}}, make([]dataset.Kind, len(w.table.Columns))
	for i, column := range w.table.Columns {
		kinds[i] = widestKind(column)
		node := parquet.Optional([...]parquet.Node{
			dataset.Integer: parquet.Int(64), dataset.Real: parquet.Leaf(parquet.DoubleType),
			dataset.Text: parquet.String(), dataset.Blob: parquet.Leaf(parquet.ByteArrayType),
		}[kinds[i]])
		group.Group[column.Name] = node
		group.fields = append(group.fields, parquet.Group{column.Name: node}.Fields()...)
	}
	file := parquet.NewWriter(w.out, parquet.NewSchema("table", group), parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowsPerGroup))
	rows := []parquet.Row{make(parquet.Row, len(kinds))}
	for row := range w.table.Len() {
		for i, column := range w.table.Columns {
			rows[0][i] = parquet.NullValue().Level(0, 0, i)
			if column.Kind(row) != dataset.Null {
				rows[0][i] = parquetValue(column.Value(row), kinds[i]).Level(0, 1, i)
			}
		}
		if _, err := file.WriteRows(rows); err != nil {
			return err
		}
	}
	if err := file.Close(); err != nil {
		return err
	}
	return w.out.Flush()
}

// widestKind returns the kind that holds every cell of a column without loss.
func widestKind(column *dataset.Column) dataset.Kind {
	switch {
	case column.Count(dataset.Blob) > 0:
		return dataset.Blob
	case !column.Numeric():
		return dataset.Text
	case column.Count(dataset.Real) == 0:
		return dataset.Integer
	}
	for row := range column.Len() {
		if cell := column.Value(row); cell.Kind == dataset.Integer && dataset.RealValue(float64(cell.Int)).Canonical() != cell {
			return dataset.Text
		}
	}
	return dataset.Real
}

func parquetValue(cell dataset.Value, kind dataset.Kind) parquet.Value {
	number, numeric := cell.Number()
	switch {
	case kind == dataset.Integer:
		return parquet.Int64Value(cell.Int)
	case kind == dataset.Real:
		return parquet.DoubleValue(number)
	case numeric:
		return parquet.ByteArrayValue(AppendCell(nil, cell))
	}
	return parquet.ByteArrayValue([]byte(cell.Bytes))
}
