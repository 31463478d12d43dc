package sqlite

import (
	"context"
	"database/sql/driver"
)

// The parts of the stock driver that lsdb passes on to database/sql.
type (
	stockConn interface {
		driver.Conn
		driver.ConnBeginTx
		driver.ConnPrepareContext
		driver.ExecerContext
		driver.QueryerContext
	}
	stockStmt interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
	stockRows interface {
		driver.RowsColumnTypeDatabaseTypeName
		driver.RowsColumnTypeNullable
		driver.RowsColumnTypeScanType
	}
)

// DriverConn serves a Conn to database/sql. It hands each statement's context
// to the callbacks instead of to the stock driver, whose way of cancelling
// misses later rows and costs the connection its temporary tables.
type DriverConn struct {
	Conn *Conn
	// Decorate adds the database's settings to each statement's context.
	Decorate func(context.Context) context.Context
	inner    stockConn
}

// run makes one call of the stock driver under ctx.
func run[T any](ctx context.Context, c *Conn, call func(context.Context) (T, error)) (T, error) {
	defer c.leave(c.enter(ctx))
	result, err := call(context.Background())
	return result, c.translate(err)
}

func (d *DriverConn) start(ctx context.Context) context.Context {
	d.Conn.begin()
	if d.Decorate == nil {
		return ctx
	}
	return d.Decorate(ctx)
}

func (d *DriverConn) exec(ctx context.Context, call func(context.Context) (driver.Result, error)) (driver.Result, error) {
	defer d.Conn.settle()
	return run(d.start(ctx), d.Conn, call)
}

func (d *DriverConn) query(ctx context.Context, call func(context.Context) (driver.Rows, error)) (driver.Rows, error) {
	ctx = d.start(ctx)
	rows, err := run(ctx, d.Conn, call)
	if err != nil {
		d.Conn.settle()
		return nil, err
	}
	return &driverRows{rows.(stockRows), d.Conn, ctx}, nil
}

// ExecContext implements driver.ExecerContext.
func (d *DriverConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	return d.exec(ctx, func(ctx context.Context) (driver.Result, error) { return d.inner.ExecContext(ctx, query, args) })
}

// QueryContext implements driver.QueryerContext.
func (d *DriverConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	return d.query(ctx, func(ctx context.Context) (driver.Rows, error) { return d.inner.QueryContext(ctx, query, args) })
}

// PrepareContext implements driver.ConnPrepareContext.
func (d *DriverConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	stmt, err := run(ctx, d.Conn, func(ctx context.Context) (driver.Stmt, error) { return d.inner.PrepareContext(ctx, query) })
	if err != nil {
		return nil, err
	}
	return driverStmt{stmt.(stockStmt), d}, nil
}

// BeginTx implements driver.ConnBeginTx.
func (d *DriverConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := run(ctx, d.Conn, func(ctx context.Context) (driver.Tx, error) { return d.inner.BeginTx(ctx, options) })
	if err != nil {
		return nil, err
	}
	return driverTx{tx, d.Conn}, nil
}

// Prepare implements driver.Conn.
func (d *DriverConn) Prepare(query string) (driver.Stmt, error) {
	return d.PrepareContext(context.Background(), query)
}

// Begin implements driver.Conn.
func (d *DriverConn) Begin() (driver.Tx, error) {
	return d.BeginTx(context.Background(), driver.TxOptions{})
}

// ResetSession implements driver.SessionResetter. With IsValid, it tells
// database/sql that a connection outlives a cancelled transaction.
func (d *DriverConn) ResetSession(context.Context) error { return nil }

// IsValid implements driver.Validator.
func (d *DriverConn) IsValid() bool { return true }

// Close implements driver.Conn.
func (d *DriverConn) Close() error {
	defer d.Conn.release()
	return d.inner.Close()
}

type driverStmt struct {
	stockStmt
	owner *DriverConn
}

func (s driverStmt) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	return s.owner.exec(ctx, func(ctx context.Context) (driver.Result, error) { return s.stockStmt.ExecContext(ctx, args) })
}

func (s driverStmt) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	return s.owner.query(ctx, func(ctx context.Context) (driver.Rows, error) { return s.stockStmt.QueryContext(ctx, args) })
}

type driverRows struct {
	stockRows
	conn *Conn
	ctx  context.Context
}

func (r *driverRows) Next(row []driver.Value) error {
	defer r.conn.leave(r.conn.enter(r.ctx))
	if err := r.stockRows.Next(row); err != nil {
		return r.conn.translate(err)
	}
	return nil
}

func (r *driverRows) Close() error { return r.conn.finish(r.stockRows.Close) }

type driverTx struct {
	inner driver.Tx
	conn  *Conn
}

func (t driverTx) Commit() error   { return t.conn.finish(t.inner.Commit) }
func (t driverTx) Rollback() error { return t.conn.finish(t.inner.Rollback) }

// finish makes a call after which the connection may be idle.
func (c *Conn) finish(call func() error) error {
	defer c.settle()
	return c.translate(call())
}
