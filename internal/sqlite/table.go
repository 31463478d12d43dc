package sqlite

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"

	"lsdb/engine/dataset"
	"lsdb/engine/parallel"
)

// Table describes a table function: a virtual table that exists without
// CREATE, and whose first hidden columns are its arguments.
type Table struct {
	// Arguments is the most that the function takes. A cursor may get one more,
	// which would otherwise filter on a hidden column in silence.
	Arguments int
	Columns   []TableColumn
	Open      func() Cursor
}

// TableColumn is a column of a table function's result.
type TableColumn struct {
	Name, Type string
	Hidden     bool
}

// ColumnSet tells which columns a query reads.
type ColumnSet uint64

// Has reports whether the query may read a column.
func (s ColumnSet) Has(column int) bool { return s>>min(column, 63)&1 != 0 }

// Cursor walks the rows of a table function. In a join it is started once for each outer row.
type Cursor interface {
	// Start begins a call, before its first row. The cursor may keep args.
	Start(args []dataset.Value, used ColumnSet) error
	// Next moves to the next row and reports whether there is one.
	Next() (bool, error)
	Column(column int, out Result) error
	Close()
}

// cTable and cCursor extend SQLite's structures, in C memory.
type (
	cTable struct {
		_        lib.Tsqlite3_vtab
		function uintptr
	}
	cCursor struct {
		base   lib.Tsqlite3_vtab_cursor
		cursor uintptr
		rowid  int64
		ended  int32
	}
)

type openCursor struct {
	Cursor
	conn        *Conn
	firstColumn int
	arguments   []dataset.Value
}

var cursors handles[openCursor]

// module holds the methods of every table function. Without xCreate, it is eponymous only.
var module = sync.OnceValue(func() uintptr {
	tls := libc.NewTLS()
	defer tls.Close()
	address := allocate(tls, int(unsafe.Sizeof(lib.Tsqlite3_module{})))
	*at[lib.Tsqlite3_module](address) = lib.Tsqlite3_module{
		FiVersion:    1,
		FxConnect:    callback(onConnect),
		FxDisconnect: callback(onDisconnect),
		FxBestIndex:  callback(onBestIndex),
		FxOpen:       callback(onOpen),
		FxClose:      callback(onClose),
		FxFilter:     callback(onFilter),
		FxNext:       callback(onNext),
		FxEof:        callback(onEOF),
		FxColumn:     callback(onColumn),
		FxRowid:      callback(onRowid),
	}
	return address
})

// CreateTable registers a table function.
func (c *Conn) CreateTable(name string, table *Table) error {
	return c.register(name, &function{table: table}, func(name, handle uintptr) int32 {
		return lib.Xsqlite3_create_module(c.tls, c.db, name, module(), handle)
	})
}

// firstColumn is where the result's columns start, after the arguments and the spare one.
func (t *Table) firstColumn() int { return t.Arguments + 1 }

func (t *Table) schema() string {
	var columns []string
	for i := range t.firstColumn() {
		columns = append(columns, fmt.Sprintf("_arg%d HIDDEN", i+1))
	}
	for _, column := range t.Columns {
		definition := Quote(column.Name) + " " + column.Type
		if column.Hidden {
			definition += " HIDDEN"
		}
		columns = append(columns, definition)
	}
	return "CREATE TABLE x(" + strings.Join(columns, ", ") + ")"
}

func onConnect(tls *libc.TLS, db, handle uintptr, _ int32, _, out, _ uintptr) int32 {
	schema := cString(tls, functions.get(handle).table.schema())
	defer lib.Xsqlite3_free(tls, schema)
	if code := lib.Xsqlite3_declare_vtab(tls, db, schema); code != lib.SQLITE_OK {
		return code
	}
	table := allocate(tls, int(unsafe.Sizeof(cTable{})))
	at[cTable](table).function, *at[uintptr](out) = handle, table
	return lib.Xsqlite3_vtab_config(tls, db, lib.SQLITE_VTAB_INNOCUOUS, 0)
}

func onDisconnect(tls *libc.TLS, table uintptr) int32 {
	lib.Xsqlite3_free(tls, table)
	return lib.SQLITE_OK
}

// mayAbort makes the statement being compiled undo its own rows if it fails
// inside a transaction. SQLite asks that for scalar functions but not for
// virtual tables, and its C API has no way to.
//
//go:linkname mayAbort modernc.org/sqlite/lib._sqlite3MayAbort
func mayAbort(tls *libc.TLS, parse uintptr)

// onBestIndex accepts only plans that supply every argument written. The high
// cost puts the function in the outermost loop that can supply them.
func onBestIndex(tls *libc.TLS, table, request uintptr) int32 {
	f := functions.get(at[cTable](table).function)
	mayAbort(tls, at[lib.Tsqlite3](f.conn.db).FpParse)
	first := f.table.firstColumn()
	info := at[lib.Tsqlite3_index_info](request)
	constraints := unsafe.Slice(at[lib.Tsqlite3_index_constraint](info.FaConstraint), info.FnConstraint)
	usage := unsafe.Slice(at[lib.Tsqlite3_index_constraint_usage](info.FaConstraintUsage), info.FnConstraint)
	var written, supplied uint
	for i, constraint := range constraints {
		column := constraint.FiColumn
		if column < 0 || int(column) >= first || constraint.Fop != lib.SQLITE_INDEX_CONSTRAINT_EQ {
			continue
		}
		if written |= 1 << column; constraint.Fusable != 0 && supplied>>column&1 == 0 {
			supplied |= 1 << column
			usage[i].FargvIndex, usage[i].Fomit = column+1, 1
		}
	}
	if written != supplied || bits.OnesCount(supplied) != bits.Len(supplied) {
		return lib.SQLITE_CONSTRAINT
	}
	info.FestimatedCost, info.FestimatedRows = 1e6, 100
	if supplied == 0 {
		// SQLite also asks about each branch of an OR without the arguments.
		info.FestimatedCost = 1e50
	}
	used := uint64(int64(info.FcolUsed) >> first) // the top bit stands for all later columns
	info.FidxStr, info.FneedToFreeIdxStr = cString(tls, strconv.FormatUint(used, 16)), 1
	return lib.SQLITE_OK
}

func onOpen(tls *libc.TLS, table, out uintptr) int32 {
	f := functions.get(at[cTable](table).function)
	cursor := allocate(tls, int(unsafe.Sizeof(cCursor{})))
	at[cCursor](cursor).cursor = cursors.add(&openCursor{Cursor: f.table.Open(), conn: f.conn, firstColumn: f.table.firstColumn()})
	*at[uintptr](out) = cursor
	return lib.SQLITE_OK
}

func onClose(tls *libc.TLS, cursor uintptr) int32 {
	handle := at[cCursor](cursor).cursor
	// SQLite takes no error from here.
	_ = parallel.Protect(func() error {
		cursors.get(handle).Close()
		return nil
	})
	cursors.remove(handle)
	lib.Xsqlite3_free(tls, cursor)
	return lib.SQLITE_OK
}

func onFilter(tls *libc.TLS, cursor uintptr, _ int32, plan uintptr, count int32, values uintptr) int32 {
	state := at[cCursor](cursor)
	open := cursors.get(state.cursor)
	open.arguments, state.rowid = copyArguments(tls, nil, count, values), 0
	err := parallel.Protect(func() error {
		used, err := strconv.ParseUint(libc.GoString(plan), 16, 64)
		if err != nil {
			return err
		}
		return open.Start(open.arguments, ColumnSet(used))
	})
	if err != nil {
		return open.fail(state, err)
	}
	return onNext(tls, cursor)
}

func onNext(_ *libc.TLS, cursor uintptr) (code int32) {
	state := at[cCursor](cursor)
	open := cursors.get(state.cursor)
	defer func() {
		if cause := recover(); cause != nil {
			code = open.fail(state, parallel.Bug(cause))
		}
	}()
	if open.conn.sawCancel && open.conn.ctx.Err() != nil {
		return open.fail(state, open.conn.ctx.Err())
	}
	more, err := open.Next()
	if err != nil {
		return open.fail(state, err)
	}
	state.rowid++
	state.ended = libc.Bool32(!more)
	return lib.SQLITE_OK
}

func (o *openCursor) fail(state *cCursor, err error) int32 {
	table := at[lib.Tsqlite3_vtab](state.base.FpVtab)
	lib.Xsqlite3_free(o.conn.tls, table.FzErrMsg)
	table.FzErrMsg, o.conn.cause = cString(o.conn.tls, err.Error()), err
	return lib.SQLITE_ERROR
}

func onEOF(_ *libc.TLS, cursor uintptr) int32 { return at[cCursor](cursor).ended }

func onColumn(_ *libc.TLS, cursor, target uintptr, column int32) int32 {
	open := cursors.get(at[cCursor](cursor).cursor)
	out := Result{open.conn, target}
	defer func() {
		if cause := recover(); cause != nil {
			out.fail(parallel.Bug(cause))
		}
	}()
	if index := int(column) - open.firstColumn; index >= 0 {
		if err := open.Column(index, out); err != nil {
			out.fail(err)
		}
	} else if int(column) < len(open.arguments) {
		out.Value(open.arguments[column])
	}
	return lib.SQLITE_OK
}

func onRowid(_ *libc.TLS, cursor, out uintptr) int32 {
	*at[int64](out) = at[cCursor](cursor).rowid
	return lib.SQLITE_OK
}
