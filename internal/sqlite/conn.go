// Package sqlite is the bridge to modernc.org/sqlite, and the only unsafe code
// in lsdb. The stock driver opens connections and serves database/sql. This
// package adds, through the C API, what that driver lacks: table functions
// that need no set-up, callbacks that survive panics, cancelling at any row,
// and statements that are fast and show values as they are stored.
package sqlite

import (
	"context"
	"time"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

const (
	// progressSteps is how many VM instructions run between looks at the context.
	progressSteps = 2000
	// DefaultPatience is how long a statement waits for another writer.
	DefaultPatience = time.Minute
)

var conns handles[Conn]

// Conn is one connection. It has no lock: one goroutine uses it at a time.
type Conn struct {
	// Patience is how long a statement waits for a lock.
	Patience time.Duration
	// OnIdle runs after a statement that leaves no transaction or other statement open.
	OnIdle func()
	// Explain may reword one of SQLite's error messages.
	Explain func(message string) string

	tls     *libc.TLS
	db      uintptr
	handle  uintptr
	scratch buffer

	ctx        context.Context // of the statement that is running
	depth      int             // statements running inside one another
	epoch      uint64
	sawCancel  bool
	waitedFrom time.Time
	cause      error // what the last failed callback returned
	functions  []uintptr
}

func newConn(db uintptr) *Conn {
	c := &Conn{Patience: DefaultPatience, tls: libc.NewTLS(), db: db, ctx: context.Background()}
	c.handle = conns.add(c)
	lib.Xsqlite3_progress_handler(c.tls, db, progressSteps, callback(onProgress), c.handle)
	lib.Xsqlite3_busy_handler(c.tls, db, callback(onBusy), c.handle)
	// Otherwise a mistyped "column" would silently become a string.
	arguments := libc.NewVaList(int32(0), uintptr(0))
	defer libc.Xfree(c.tls, arguments)
	lib.Xsqlite3_db_config(c.tls, db, lib.SQLITE_DBCONFIG_DQS_DML, arguments)
	return c
}

// release frees what the connection holds, once SQLite has closed it.
func (c *Conn) release() {
	for _, handle := range c.functions {
		functions.remove(handle)
	}
	conns.remove(c.handle)
	c.scratch.free(c.tls)
	c.tls.Close()
}

// onProgress stops a statement whose context is cancelled. An interrupted
// write rolls back the user's whole transaction, and a function's error does
// not, so functions get one more round in which to fail by themselves.
func onProgress(_ *libc.TLS, handle uintptr) int32 {
	c := conns.get(handle)
	cancelled := c.ctx.Err() != nil
	stop := cancelled && c.sawCancel
	c.sawCancel = cancelled && !stop
	return libc.Bool32(stop)
}

// onBusy waits for another connection's lock, unless the context is cancelled.
func onBusy(_ *libc.TLS, handle uintptr, attempts int32) int32 {
	c := conns.get(handle)
	if attempts == 0 {
		c.waitedFrom = time.Now()
	}
	if c.ctx.Err() != nil || time.Since(c.waitedFrom) >= c.Patience {
		return 0
	}
	time.Sleep(time.Duration(min(attempts+1, 10)) * time.Millisecond)
	return 1
}

// enter makes ctx the context of callbacks until leave gets the result back.
func (c *Conn) enter(ctx context.Context) (outer context.Context) {
	outer, c.ctx, c.cause = c.ctx, ctx, nil
	c.depth++
	return outer
}

func (c *Conn) leave(outer context.Context) {
	c.ctx = outer
	c.depth--
}

// begin marks the start of a statement.
func (c *Conn) begin() {
	if c.depth == 0 {
		c.epoch++
		c.sawCancel = false
	}
}

// settle runs OnIdle if the connection is idle. What OnIdle writes does not
// show in changes() or last_insert_rowid().
func (c *Conn) settle() {
	if c.OnIdle == nil || c.depth > 0 || c.InTransaction() ||
		lib.Xsqlite3_txn_state(c.tls, c.db, 0) != lib.SQLITE_TXN_NONE {
		return
	}
	state := at[lib.Tsqlite3](c.db)
	changes, total, rowid := state.FnChange, state.FnTotalChange, state.FlastRowid
	defer c.leave(c.enter(context.Background()))
	c.OnIdle()
	state.FnChange, state.FnTotalChange, state.FlastRowid = changes, total, rowid
}

// Context returns the context of the running statement, for callbacks.
func (c *Conn) Context() context.Context { return c.ctx }

// Epoch changes whenever an outermost statement starts, so that callbacks can
// keep things for the length of one.
func (c *Conn) Epoch() uint64 { return c.epoch }

// InTransaction reports whether a BEGIN or SAVEPOINT is open.
func (c *Conn) InTransaction() bool { return lib.Xsqlite3_get_autocommit(c.tls, c.db) == 0 }

// Changes counts the rows that the last INSERT, UPDATE or DELETE changed.
func (c *Conn) Changes() int64 { return lib.Xsqlite3_changes64(c.tls, c.db) }

// LastInsertID returns the rowid of the last row inserted.
func (c *Conn) LastInsertID() int64 { return lib.Xsqlite3_last_insert_rowid(c.tls, c.db) }

// Path returns the absolute path of the main database, or "" for one in memory.
func (c *Conn) Path() string {
	return libc.GoString(lib.Xsqlite3_db_filename(c.tls, c.db, fill(c.tls, &c.scratch, "main")))
}

// ReadOnly reports whether the main database cannot be written.
func (c *Conn) ReadOnly() bool {
	return lib.Xsqlite3_db_readonly(c.tls, c.db, fill(c.tls, &c.scratch, "main")) == 1
}

// Complete reports whether a text ends with a finished statement, by SQLite's
// own rules for quotes, comments and triggers.
func (c *Conn) Complete(text string) bool {
	return lib.Xsqlite3_complete(c.tls, fill(c.tls, &c.scratch, text)) != 0
}
