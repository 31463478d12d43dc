// Package store is the only package that knows lsdb's schema. It opens and
// upgrades stores, reads sources, writes in bulk and keeps the cache.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"lsdb/engine/parallel"
	"lsdb/internal/sqlite"
)

// Store is one connection to a store, or to someone else's SQLite file. One
// goroutine uses it at a time.
type Store struct {
	Conn *sqlite.Conn

	pending *pendingCache // shared by all connections of one Open
	isStore bool
}

// DB is a *sql.DB that came from Open, or a *sql.Conn taken from one.
type DB interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// With lends use a connection of db, and a context that carries the settings
// that db was opened with. A panic in use becomes an error.
func With(ctx context.Context, db DB, use func(ctx context.Context, s *Store) error) error {
	errForeign := errors.New("the database must be a *sql.DB from sqlfuncs.Open, or a *sql.Conn of one")
	switch db := db.(type) {
	case *sql.DB:
		conn, err := db.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		return With(ctx, conn, use)
	case *sql.Conn:
		return db.Raw(func(raw any) error {
			conn, ok := raw.(*pooledConn)
			if !ok {
				return errForeign
			}
			return parallel.Protect(func() error { return use(conn.Decorate(ctx), conn.store) })
		})
	}
	return errForeign
}

// Write runs change as one transaction, or as one step of the user's open
// transaction. If change fails or panics, none of it remains.
func (s *Store) Write(ctx context.Context, change func() error) error {
	// IMMEDIATE waits for other writers now, where a later upgrade could only fail.
	begin, commit, undo := "BEGIN IMMEDIATE", "COMMIT", "ROLLBACK"
	nested := s.Conn.InTransaction()
	if nested {
		begin, commit, undo = "SAVEPOINT lsdb", "RELEASE lsdb", "ROLLBACK TO lsdb; RELEASE lsdb"
	}
	if err := s.Conn.Exec(ctx, begin); err != nil {
		return err
	}
	err := parallel.Protect(change)
	if err == nil {
		err = s.Conn.Exec(ctx, commit)
	}
	switch {
	case err == nil:
		return nil
	case s.Conn.InTransaction():
		return errors.Join(err, s.Conn.Exec(context.WithoutCancel(ctx), undo))
	case nested:
		return fmt.Errorf("%w; SQLite has rolled back the open transaction", err)
	}
	return err
}
