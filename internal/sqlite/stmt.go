package sqlite

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"

	"lsdb/engine/dataset"
)

// Stmt is a prepared statement. Parameters count from 1 and columns from 0, as
// in SQLite. Like a bufio.Scanner it keeps its first error, for Err and Exec.
type Stmt struct {
	conn    *Conn
	ctx     context.Context
	stmt    uintptr
	row     uintptr // the cells of the current row
	columns int
	running bool
	err     error
	bound   []buffer
}

// maxDepth bounds the functions that run queries that call functions, which SQLite cannot see.
const maxDepth = 16

// ErrSeveralStatements reports a text with more statements than the one expected.
var ErrSeveralStatements = errors.New("only one statement is allowed here")

// Prepare compiles exactly one statement, which runs under ctx, and binds args to it.
func (c *Conn) Prepare(ctx context.Context, query string, args ...any) (*Stmt, error) {
	s, rest, err := c.PrepareNext(ctx, query)
	switch {
	case err != nil:
		return nil, err
	case s == nil:
		return nil, errors.New("the statement is empty")
	case SkipBlank(rest) != "":
		s.Close()
		return nil, ErrSeveralStatements
	}
	s.Bind(args...)
	return s, nil
}

// PrepareNext compiles the first statement of a script and returns the rest.
// The statement is nil if the script holds only space and comments.
func (c *Conn) PrepareNext(ctx context.Context, script string) (s *Stmt, rest string, err error) {
	if strings.ContainsRune(script, 0) {
		return nil, "", errors.New("the SQL holds a NUL byte; if it comes from a file, save that as UTF-8")
	}
	defer c.leave(c.enter(ctx))
	text := cString(c.tls, script)
	defer lib.Xsqlite3_free(c.tls, text)
	out := c.tls.Alloc(2 * pointerSize)
	defer c.tls.Free(2 * pointerSize)
	if code := lib.Xsqlite3_prepare_v3(c.tls, c.db, text, -1, 0, out, out+uintptr(pointerSize)); code != lib.SQLITE_OK {
		return nil, "", c.lastError(code)
	}
	compiled := at[[2]uintptr](out)
	if rest = script[compiled[1]-text:]; compiled[0] == 0 {
		return nil, rest, nil
	}
	parameters := lib.Xsqlite3_bind_parameter_count(c.tls, compiled[0])
	return &Stmt{conn: c, ctx: ctx, stmt: compiled[0], bound: make([]buffer, parameters)}, rest, nil
}

// Exec runs each statement of a script to its end. With args it takes one statement.
func (c *Conn) Exec(ctx context.Context, script string, args ...any) error {
	if len(args) > 0 {
		return c.Each(ctx, script, args, func(*Stmt) error { return nil })
	}
	for {
		s, rest, err := c.PrepareNext(ctx, script)
		if s == nil {
			return err
		}
		err, script = s.Exec(), rest
		if s.Close(); err != nil {
			return err
		}
	}
}

// Each runs a query and calls visit on every row, until that fails.
func (c *Conn) Each(ctx context.Context, query string, args []any, visit func(row *Stmt) error) error {
	s, err := c.Prepare(ctx, query, args...)
	if err != nil {
		return err
	}
	defer s.Close()
	for s.Next() {
		if err := visit(s); err != nil {
			return err
		}
	}
	return s.Err()
}

// Values returns the first column of a query's rows.
func (c *Conn) Values(ctx context.Context, query string, args ...any) (values []dataset.Value, err error) {
	err = c.Each(ctx, query, args, func(row *Stmt) error {
		values = append(values, row.Value(0))
		return nil
	})
	return values, err
}

// Value returns the first cell of a query of at most one row; NULL if it has none.
func (c *Conn) Value(ctx context.Context, query string, args ...any) (dataset.Value, error) {
	values, err := c.Values(ctx, query, args...)
	if len(values) == 0 {
		return dataset.Value{}, err
	}
	return values[0], err
}

// Texts returns the first column of a query's rows as texts.
func (c *Conn) Texts(ctx context.Context, query string, args ...any) (texts []string, err error) {
	err = c.Each(ctx, query, args, func(row *Stmt) error {
		texts = append(texts, row.Text(0))
		return nil
	})
	return texts, err
}

// Next moves to the next row. After the last, the statement is ready to run again.
func (s *Stmt) Next() bool {
	c := s.conn
	if s.err != nil {
		return false
	}
	if !s.running {
		if c.depth >= maxDepth {
			s.err = fmt.Errorf("sources are nested more than %d deep; does a view read itself?", maxDepth)
			return false
		}
		c.begin()
		s.running = true
	}
	outer := c.enter(s.ctx)
	code := lib.Xsqlite3_step(c.tls, s.stmt)
	if code != lib.SQLITE_ROW && code != lib.SQLITE_DONE {
		s.err = c.lastError(code)
	}
	c.leave(outer)
	if code != lib.SQLITE_ROW {
		s.Reset()
		return false
	}
	// Reading the row in place costs a quarter of sqlite3_column_*.
	machine := at[lib.TVdbe](s.stmt)
	s.row, s.columns = machine.FpResultRow, int(machine.FnResColumn)
	return true
}

// Err returns the first error of binding or running.
func (s *Stmt) Err() error { return s.err }

// Exec runs the statement to its end, leaving it ready for new parameters.
func (s *Stmt) Exec() error {
	for s.Next() {
		continue
	}
	return s.err
}

// Reset abandons the remaining rows. Parameters stay bound.
func (s *Stmt) Reset() {
	lib.Xsqlite3_reset(s.conn.tls, s.stmt)
	s.running, s.columns = false, 0
}

// Close frees the statement. It may be called again, or on nil.
func (s *Stmt) Close() {
	if s == nil || s.stmt == 0 {
		return
	}
	c := s.conn
	lib.Xsqlite3_finalize(c.tls, s.stmt)
	for i := range s.bound {
		s.bound[i].free(c.tls)
	}
	s.stmt, s.columns = 0, 0
	c.settle()
}

// ReadOnly reports whether the statement leaves the database unchanged.
func (s *Stmt) ReadOnly() bool { return lib.Xsqlite3_stmt_readonly(s.conn.tls, s.stmt) != 0 }

// Parameters names each parameter, with its prefix; a bare ? has the name "".
func (s *Stmt) Parameters() []string {
	names := make([]string, len(s.bound))
	for i := range names {
		names[i] = libc.GoString(lib.Xsqlite3_bind_parameter_name(s.conn.tls, s.stmt, int32(i+1)))
	}
	return names
}

func (s *Stmt) check(code int32) {
	if code != lib.SQLITE_OK && s.err == nil {
		s.err = s.conn.lastError(code)
	}
}

// BindNull sets a parameter to NULL.
func (s *Stmt) BindNull(parameter int) {
	s.check(lib.Xsqlite3_bind_null(s.conn.tls, s.stmt, int32(parameter)))
}

// BindInt sets a parameter to an integer.
func (s *Stmt) BindInt(parameter int, v int64) {
	s.check(lib.Xsqlite3_bind_int64(s.conn.tls, s.stmt, int32(parameter), v))
}

// BindFloat sets a parameter to a real number.
func (s *Stmt) BindFloat(parameter int, v float64) {
	s.check(lib.Xsqlite3_bind_double(s.conn.tls, s.stmt, int32(parameter), v))
}

// BindText sets a parameter to a copy of a text.
func (s *Stmt) BindText(parameter int, v string) { bindBytes(s, parameter, dataset.Text, v) }

// BindBytes sets a parameter to a copy of v, as a Text or a Blob.
func (s *Stmt) BindBytes(parameter int, kind dataset.Kind, v []byte) {
	bindBytes(s, parameter, kind, v)
}

// bindBytes lends SQLite the parameter's own buffer, so that no row allocates.
func bindBytes[Bytes string | []byte](s *Stmt, parameter int, kind dataset.Kind, v Bytes) {
	tls := s.conn.tls
	if s.running {
		s.Reset() // a running statement still reads the buffer
	}
	address := fill(tls, &s.bound[parameter-1], v)
	if kind == dataset.Text {
		s.check(lib.Xsqlite3_bind_text64(tls, s.stmt, int32(parameter), address, uint64(len(v)), 0, lib.SQLITE_UTF8))
	} else {
		s.check(lib.Xsqlite3_bind_blob64(tls, s.stmt, int32(parameter), address, uint64(len(v)), 0))
	}
}

// BindValue sets a parameter to a cell of any kind.
func (s *Stmt) BindValue(parameter int, v dataset.Value) {
	switch v.Kind {
	case dataset.Null:
		s.BindNull(parameter)
	case dataset.Integer:
		s.BindInt(parameter, v.Int)
	case dataset.Real:
		s.BindFloat(parameter, v.Float)
	default:
		bindBytes(s, parameter, v.Kind, v.Bytes)
	}
}

// Bind resets the statement and sets its first parameters. Hot loops use the typed methods.
func (s *Stmt) Bind(args ...any) *Stmt {
	s.Reset()
	for i, arg := range args {
		switch v := arg.(type) {
		case nil:
			s.BindNull(i + 1)
		case bool:
			s.BindInt(i+1, int64(libc.Bool32(v)))
		case int:
			s.BindInt(i+1, int64(v))
		case int64:
			s.BindInt(i+1, v)
		case float64:
			s.BindFloat(i+1, v)
		case string:
			s.BindText(i+1, v)
		case []byte:
			s.BindBytes(i+1, dataset.Blob, v)
		case dataset.Value:
			s.BindValue(i+1, v)
		default:
			s.err = fmt.Errorf("a %T cannot be a statement's parameter", arg)
		}
	}
	return s
}
