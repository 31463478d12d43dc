package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"lsdb/internal/sqlite"
)

// Options are the ways to open a store.
type Options struct {
	ReadOnly bool
	// Setup runs on each new connection, to register functions.
	Setup func(*Store) error
	// Decorate adds settings to the context of each statement.
	Decorate func(context.Context) context.Context
}

// Open opens the file at path, creating a store if there is no file and
// upgrading an older one. Another program's SQLite file is left as it is. With
// the path "" or ":memory:" the store lives in memory, on a single connection.
func Open(path string, options Options) (*sql.DB, error) {
	if options.Decorate == nil {
		options.Decorate = func(ctx context.Context) context.Context { return ctx }
	}
	opener := &connector{path: sqlite.Memory, options: options, pending: &pendingCache{}}
	inMemory := path == "" || path == sqlite.Memory
	if !inMemory {
		// Later connections must find the same file, whatever the working folder is by then.
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		opener.path = absolute
	}
	db := sql.OpenDB(opener)
	if inMemory {
		db.SetMaxOpenConns(1)
	}
	if err := db.Ping(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), db.Close())
	}
	return db, nil
}

type connector struct {
	path    string
	options Options
	pending *pendingCache
}

// Driver implements driver.Connector.
func (c *connector) Driver() driver.Driver { return c }

// Open implements driver.Driver.
func (c *connector) Open(string) (driver.Conn, error) { return c.Connect(context.Background()) }

// Connect implements driver.Connector.
func (c *connector) Connect(ctx context.Context) (driver.Conn, error) {
	if !c.options.ReadOnly {
		conn, err := c.connect(ctx, sqlite.Create)
		if !c.lacksSideFiles(err) {
			return conn, err
		}
	}
	conn, err := c.connect(ctx, sqlite.ReadOnly)
	if c.lacksSideFiles(err) {
		return c.connect(ctx, sqlite.Immutable)
	}
	return conn, err
}

// lacksSideFiles reports a whole store in a folder that may not be written,
// where SQLite cannot make the files that WAL mode needs even to read.
func (c *connector) lacksSideFiles(err error) bool {
	if !errors.Is(err, sqlite.ErrReadOnly) && !errors.Is(err, sqlite.ErrCannotOpen) {
		return false
	}
	_, fileErr := os.Stat(c.path)
	_, logErr := os.Stat(c.path + "-wal")
	return fileErr == nil && errors.Is(logErr, fs.ErrNotExist)
}

func (c *connector) connect(ctx context.Context, access sqlite.Access) (driver.Conn, error) {
	raw, err := sqlite.Open(ctx, c.path, access)
	if err != nil {
		return nil, err
	}
	raw.Decorate = c.options.Decorate
	s := &Store{Conn: raw.Conn, pending: c.pending}
	if err = s.prepare(ctx); err == nil && c.options.Setup != nil {
		err = c.options.Setup(s)
	}
	if err != nil {
		return nil, errors.Join(err, raw.Close())
	}
	s.recoverJournals(ctx)
	raw.Conn.OnIdle = s.mergeCacheIfFree
	return &pooledConn{DriverConn: raw, store: s}, nil
}

// Close keeps what no connection could merge for the next opener. database/sql calls it last.
func (c *connector) Close() error {
	c.pending.close()
	if c.options.ReadOnly {
		removeSideFiles(c.path)
	}
	return nil
}

// removeSideFiles tidies up after read-only connections, which make the WAL
// files but cannot delete them. SQLite does so when the last writable
// connection closes, and with an empty log that leaves the store untouched.
func removeSideFiles(path string) {
	if log, err := os.Stat(path + "-wal"); err != nil || log.Size() > 0 {
		return
	}
	ctx := context.Background()
	if raw, err := sqlite.Open(ctx, path, sqlite.ReadWrite); err == nil {
		raw.Conn.Patience = 0
		// If either fails, two harmless files stay.
		_ = raw.Conn.Exec(ctx, "PRAGMA user_version")
		_ = raw.Close()
	}
}

// pooledConn is what database/sql holds for each Store.
type pooledConn struct {
	*sqlite.DriverConn
	store *Store
}

func (c *pooledConn) Close() error {
	c.store.mergeCacheOnClose()
	c.store.tidyOnClose()
	return c.DriverConn.Close()
}
