package sqlite

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"

	"lsdb/engine/dataset"
)

// Columns names the columns of the result. A statement that returns no rows has none.
func (s *Stmt) Columns() []string {
	names := make([]string, lib.Xsqlite3_column_count(s.conn.tls, s.stmt))
	for i := range names {
		names[i] = libc.GoString(lib.Xsqlite3_column_name(s.conn.tls, s.stmt, int32(i)))
	}
	return names
}

// Origin is the stored column that a result column repeats, through any views.
// It is empty for an expression.
type Origin struct{ Schema, Table, Column string }

// Origin tells where a result column comes from.
func (s *Stmt) Origin(column int) Origin {
	tls, i := s.conn.tls, int32(column)
	return Origin{
		Schema: libc.GoString(lib.Xsqlite3_column_database_name(tls, s.stmt, i)),
		Table:  libc.GoString(lib.Xsqlite3_column_table_name(tls, s.stmt, i)),
		Column: libc.GoString(lib.Xsqlite3_column_origin_name(tls, s.stmt, i)),
	}
}

func (s *Stmt) cell(column int) uintptr {
	if uint(column) >= uint(s.columns) {
		panic("the statement has no such row or column")
	}
	return s.row + uintptr(column)*unsafe.Sizeof(lib.TMem{})
}

// Kind returns the storage class of a cell of the current row.
func (s *Stmt) Kind(column int) dataset.Kind { return valueKind(s.conn.tls, s.cell(column)) }

// Int returns a cell as an integer; NULL gives 0.
func (s *Stmt) Int(column int) int64 { return lib.Xsqlite3_value_int64(s.conn.tls, s.cell(column)) }

// Float returns a cell as a real number; NULL gives 0.
func (s *Stmt) Float(column int) float64 {
	return lib.Xsqlite3_value_double(s.conn.tls, s.cell(column))
}

// Bytes shows a cell's text or BLOB, only until the statement moves on.
func (s *Stmt) Bytes(column int) []byte { return valueBytes(s.conn.tls, s.cell(column)) }

// Text returns a copy of a cell as text; NULL gives "".
func (s *Stmt) Text(column int) string { return string(s.Bytes(column)) }

// Value returns a copy of a cell as it is stored.
func (s *Stmt) Value(column int) dataset.Value { return copyValue(s.conn.tls, s.cell(column)) }

// IsJSON reports whether a cell comes straight from a function that returns JSON.
func (s *Stmt) IsJSON(column int) bool {
	return lib.Xsqlite3_value_subtype(s.conn.tls, s.cell(column)) == jsonSubtype
}

// AppendTo adds a cell to a column.
func (s *Stmt) AppendTo(dst *dataset.Column, column int) {
	tls, cell := s.conn.tls, s.cell(column)
	switch kind := valueKind(tls, cell); kind {
	case dataset.Null:
		dst.Append(dataset.Value{})
	case dataset.Integer:
		dst.AppendInt(lib.Xsqlite3_value_int64(tls, cell))
	case dataset.Real:
		dst.AppendReal(lib.Xsqlite3_value_double(tls, cell))
	default:
		dst.AppendBytes(kind, valueBytes(tls, cell))
	}
}
