package sqlite

import (
	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"

	"lsdb/engine/dataset"
)

// kinds maps SQLite's type codes.
var kinds = [8]dataset.Kind{
	lib.SQLITE_INTEGER: dataset.Integer,
	lib.SQLITE_FLOAT:   dataset.Real,
	lib.SQLITE_TEXT:    dataset.Text,
	lib.SQLITE_BLOB:    dataset.Blob,
}

func valueKind(tls *libc.TLS, value uintptr) dataset.Kind {
	return kinds[lib.Xsqlite3_value_type(tls, value)&7]
}

// valueBytes shows a blob, or any other value as UTF-8, without copying it.
func valueBytes(tls *libc.TLS, value uintptr) []byte {
	var address uintptr
	if valueKind(tls, value) == dataset.Blob {
		address = lib.Xsqlite3_value_blob(tls, value)
	} else {
		address = lib.Xsqlite3_value_text(tls, value)
	}
	return view(address, int(lib.Xsqlite3_value_bytes(tls, value)))
}

func copyValue(tls *libc.TLS, value uintptr) dataset.Value {
	switch kind := valueKind(tls, value); kind {
	case dataset.Null:
		return dataset.Value{}
	case dataset.Integer:
		return dataset.IntValue(lib.Xsqlite3_value_int64(tls, value))
	case dataset.Real:
		return dataset.RealValue(lib.Xsqlite3_value_double(tls, value))
	default:
		return dataset.Value{Kind: kind, Bytes: string(valueBytes(tls, value))}
	}
}

// copyArguments reads a callback's arguments into dst's memory.
func copyArguments(tls *libc.TLS, dst []dataset.Value, count int32, values uintptr) []dataset.Value {
	dst = dst[:0]
	for i := range int(count) {
		dst = append(dst, copyValue(tls, *at[uintptr](values + uintptr(i*pointerSize))))
	}
	return dst
}

// jsonSubtype marks a text as JSON, so that it nests in json_object without quoting.
const jsonSubtype = 'J'

// largestScratch is the most scratch memory that a connection keeps between results.
const largestScratch = 1 << 20

// Result takes the value of a function or of a column. It is NULL unless set.
type Result struct {
	conn   *Conn
	target uintptr
}

// Int sets an integer.
func (r Result) Int(v int64) { lib.Xsqlite3_result_int64(r.conn.tls, r.target, v) }

// Bool sets 1 or 0.
func (r Result) Bool(v bool) { r.Int(int64(libc.Bool32(v))) }

// Float sets a real number. NaN becomes NULL.
func (r Result) Float(v float64) { lib.Xsqlite3_result_double(r.conn.tls, r.target, v) }

// Text sets a text.
func (r Result) Text(v string) { setText(r, v) }

// TextBytes sets a text from its UTF-8.
func (r Result) TextBytes(v []byte) { setText(r, v) }

func setText[Bytes string | []byte](r Result, v Bytes) {
	if overwriteText(r, v) {
		return
	}
	c := r.conn
	lib.Xsqlite3_result_text64(c.tls, r.target, fill(c.tls, &c.scratch, v), uint64(len(v)), transient, lib.SQLITE_UTF8)
	c.trimScratch()
}

// overwriteText writes a short text straight into the memory that the cell has
// kept from an earlier row, if it can. The API takes five calls and two copies to do so.
func overwriteText[Bytes string | []byte](r Result, v Bytes) bool {
	const short = 1 << 10 // far below SQLite's limit on length
	call := at[lib.Tsqlite3_context](r.target)
	cell := at[lib.TMem](call.FpOut)
	if len(v) >= min(int(cell.FszMalloc), short) || cell.Fflags&(lib.MEM_Agg|lib.MEM_Dyn) != 0 || call.Fenc != lib.SQLITE_UTF8 {
		return false
	}
	memory := view(cell.FzMalloc, len(v)+1)
	memory[copy(memory, v)] = 0
	cell.Fz, cell.Fn, cell.Fflags, cell.Fenc = cell.FzMalloc, int32(len(v)), lib.MEM_Str|lib.MEM_Term, lib.SQLITE_UTF8
	return true
}

// JSON sets a text that is JSON.
func (r Result) JSON(v string) {
	r.Text(v)
	lib.Xsqlite3_result_subtype(r.conn.tls, r.target, jsonSubtype)
}

// Blob sets a BLOB.
func (r Result) Blob(v []byte) { setBlob(r, v) }

func setBlob[Bytes string | []byte](r Result, v Bytes) {
	c := r.conn
	lib.Xsqlite3_result_blob64(c.tls, r.target, fill(c.tls, &c.scratch, v), uint64(len(v)), transient)
	c.trimScratch()
}

// Value sets a cell of any kind.
func (r Result) Value(v dataset.Value) {
	switch v.Kind {
	case dataset.Integer:
		r.Int(v.Int)
	case dataset.Real:
		r.Float(v.Float)
	case dataset.Text:
		r.Text(v.Bytes)
	case dataset.Blob:
		setBlob(r, v.Bytes)
	}
}

func (r Result) fail(err error) {
	c, message := r.conn, err.Error()
	c.cause = err
	lib.Xsqlite3_result_error(c.tls, r.target, fill(c.tls, &c.scratch, message), int32(len(message)))
}

func (c *Conn) trimScratch() {
	if c.scratch.capacity > largestScratch {
		c.scratch.free(c.tls)
	}
}
