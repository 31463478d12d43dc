// Package sqlfuncs opens a store with lsdb's SQL functions on every
// connection. Each function is declared in a file of this package, with its
// arguments, options, columns and help; the mathematics is in the engine.
package sqlfuncs

import (
	"context"
	"database/sql"

	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/store"
)

// Option changes how Open opens a store.
type Option func(*settings)

type settings struct {
	readOnly bool
	threads  int
	observer report.Observer
}

// ReadOnly opens an existing file and writes nothing to it. The cache then lasts until Close.
func ReadOnly() Option { return func(s *settings) { s.readOnly = true } }

// Threads limits each function to n threads. The default is every core.
func Threads(n int) Option { return func(s *settings) { s.threads = n } }

// OnNote has each note passed to handle, which must be safe for concurrent use.
// A note tells of something that was left out, changed or chosen for the user.
func OnNote(handle func(note string)) Option {
	return func(s *settings) { s.observer = report.NoteFunc(handle) }
}

// Open returns the store at path, and creates it if there is no file. Another
// program's SQLite file is queried as it is. With the path ":memory:" the
// store lives in memory on one connection, so close each Rows before the next query.
func Open(path string, options ...Option) (*sql.DB, error) {
	var s settings
	for _, option := range options {
		option(&s)
	}
	return store.Open(path, store.Options{
		ReadOnly: s.readOnly,
		Setup:    func(conn *store.Store) error { return fn.Register(conn, functions()) },
		Decorate: s.decorate,
	})
}

func (s *settings) decorate(ctx context.Context) context.Context {
	if s.threads > 0 {
		ctx = parallel.WithThreads(ctx, s.threads)
	}
	if s.observer != nil {
		ctx = report.With(ctx, s.observer)
	}
	return ctx
}
