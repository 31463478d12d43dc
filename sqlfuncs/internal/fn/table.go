package fn

import (
	"iter"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// Table declares a table function whose rows are Rs. It sets Rows or Stream.
type Table[R any] struct {
	Doc
	Columns []Column[R]
	// Rows returns the whole result.
	Rows func(c *Call) ([]R, error)
	// Stream yields a large result in batches, and returns when yield gives
	// false. It may reuse a batch's slice.
	Stream func(c *Call, yield func(batch []R) bool) error
	// Detach is set if Stream also reuses memory that rows point to, and copies a row's.
	Detach func(row *R)
}

// Describe implements Function.
func (t *Table[R]) Describe() Description {
	description := t.describe(TableKind)
	for _, column := range t.Columns {
		description.Columns = append(description.Columns, column.ColumnDoc)
	}
	return description
}

func (t *Table[R]) register(session *Session) error {
	bound := &boundTable[R]{Table: t, binding: &binding{doc: &t.Doc, session: session}}
	table := &sqlite.Table{Open: func() sqlite.Cursor {
		bound.cursors++
		return &cursor[R]{table: bound, columns: t.Columns}
	}}
	_, table.Arguments, _ = t.arity()
	for _, column := range t.Columns {
		table.Columns = append(table.Columns, sqlite.TableColumn{Name: column.Name, Type: column.Type, Hidden: column.Hidden})
	}
	return session.store.Conn.CreateTable(t.Name, table)
}

const (
	// recentCalls is how many results a function remembers within a statement:
	// on the inner side of a join, SQLite calls it again for every outer row.
	recentCalls = 4
	// mostRecorded is the longest stream that is remembered.
	mostRecorded = 1 << 20
)

// boundTable is a table function on one connection.
type boundTable[R any] struct {
	*Table[R]
	*binding
	cursors int
	recent  [recentCalls]outcome[R]
	calls   int
}

// callKey tells whether two calls must give the same rows.
type callKey struct {
	epoch uint64
	used  sqlite.ColumnSet
	args  []dataset.Value
}

type outcome[R any] struct {
	callKey
	rows     []R
	complete bool
}

func (t *boundTable[R]) recall(key callKey) (seen *outcome[R]) {
	for i := range t.recent {
		o := &t.recent[i]
		if o.epoch == key.epoch && o.used == key.used && slices.Equal(o.args, key.args) && (seen == nil || o.complete) {
			seen = o
		}
	}
	return seen
}

func (t *boundTable[R]) remember(o outcome[R]) {
	t.recent[t.calls%recentCalls] = o
	t.calls++
}

type cursor[R any] struct {
	table   *boundTable[R]
	columns []Column[R] // the table's, at hand for each cell
	call    Call
	used    sqlite.ColumnSet
	batch   []R
	row     int

	// These are set while a stream runs.
	pull      func() ([]R, bool)
	stop      func()
	err       error
	recording *outcome[R]
}

func (c *cursor[R]) Start(args []dataset.Value, used sqlite.ColumnSet) error {
	t := c.table
	c.endStream()
	c.batch, c.row, c.used = nil, -1, used
	key := callKey{t.session.store.Conn.Epoch(), used, args}
	seen := t.recall(key)
	if seen != nil && seen.complete {
		c.batch = seen.rows
		return nil
	}
	if err := t.newCall(&c.call, args); err != nil {
		return t.named(err)
	}
	c.call.uses = c.uses
	if t.Stream != nil {
		c.startStream(key, seen != nil)
		return nil
	}
	rows, err := t.Rows(&c.call)
	if err != nil {
		return t.named(err)
	}
	c.batch = rows
	t.remember(outcome[R]{key, rows, true})
	return nil
}

func (c *cursor[R]) uses(name string) bool {
	return c.used.Has(slices.IndexFunc(c.table.Columns, func(column Column[R]) bool { return column.Name == name }))
}

// startStream records the rows only of a call that has come before, as most never come again.
func (c *cursor[R]) startStream(key callKey, repeated bool) {
	if repeated {
		c.recording = &outcome[R]{callKey: key, complete: true}
	} else {
		c.table.remember(outcome[R]{callKey: key})
	}
	c.pull, c.stop = iter.Pull(func(yield func([]R) bool) { c.err = c.table.Stream(&c.call, yield) })
}

func (c *cursor[R]) Next() (bool, error) {
	for c.row++; c.row >= len(c.batch); c.row = 0 {
		if c.pull == nil {
			return false, nil
		}
		var more bool
		if c.batch, more = c.pull(); !more {
			err := c.err
			if err == nil && c.recording != nil {
				c.table.remember(*c.recording)
			}
			c.endStream()
			return false, c.table.named(err)
		}
		if c.recording != nil {
			c.record()
		}
	}
	return true, nil
}

func (c *cursor[R]) record() {
	for i := 0; c.table.Detach != nil && i < len(c.batch); i++ {
		c.table.Detach(&c.batch[i])
	}
	if c.recording.rows = append(c.recording.rows, c.batch...); len(c.recording.rows) > mostRecorded {
		c.recording = nil
	}
}

func (c *cursor[R]) Column(column int, out Result) error {
	if err := c.columns[column].Get(&c.batch[c.row], out); err != nil {
		return c.table.named(err)
	}
	return nil
}

func (c *cursor[R]) endStream() {
	stop := c.stop
	c.pull, c.stop, c.recording = nil, nil, nil
	if stop != nil {
		stop()
	}
}

func (c *cursor[R]) Close() {
	if c.table.cursors--; c.table.cursors == 0 {
		clear(c.table.recent[:])
	}
	c.endStream()
}
