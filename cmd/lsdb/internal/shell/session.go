// Package shell runs scripts of SQL and dot commands on one connection.
package shell

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/corpora/input"
	"lsdb/corpora/output"
	"lsdb/corpora/table"
	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
	"lsdb/sqlfuncs"
	"lsdb/store"
)

// Session is the state that lasts from one statement to the next.
type Session struct {
	// Console takes notes, progress and confirmations. Results go through Show and Output.
	Console *console.Console
	// Stdin is what the path "-" reads. It is nil while standard input holds the script.
	Stdin io.Reader
	// Format is one of render.Formats.
	Format string
	// Threads limits the threads of each statement; 0 means every core.
	Threads int
	// Conn is pinned, so that temporary tables and transactions last.
	Conn *sql.Conn

	db         *sql.DB
	boxRows    *int // set by .mode
	timer      bool
	once       *redirection // where the next output goes
	redirected *redirection // where this statement's output goes
	parameters map[string]dataset.Value
	depth      int // of scripts that .read one another
}

// Open moves the session to the store at path, or to one in memory if path is empty.
// If that fails, the session stays where it was.
func (s *Session) Open(ctx context.Context, path string, readOnly bool) error {
	if err := checkStorePath(path); err != nil {
		return err
	}
	var options []sqlfuncs.Option
	if readOnly {
		options = append(options, sqlfuncs.ReadOnly())
	}
	db, err := sqlfuncs.Open(path, options...)
	if err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return errors.Join(err, db.Close())
	}
	err = s.Close()
	s.db, s.Conn = db, conn
	return err
}

// checkStorePath catches a query or a data file in the place of a store.
func checkStorePath(path string) error {
	if path == "" || path == sqlite.Memory || output.IsDatabase(path) {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder, not a store; .corpus add reads the texts in a folder", path)
	case err != nil && looksLikeScript(path):
		return fmt.Errorf("the first argument names the store, and this one looks like a statement; to run it in memory, write: lsdb :memory: %.60q", path)
	case table.Knows(input.Ext(path)), err == nil && info.Size() > 0:
		return fmt.Errorf("%s is not a SQLite database; to query a data file, use .import, as in: lsdb :memory: \".import '%[1]s' data\" \"SELECT * FROM data\"", path)
	}
	return nil
}

func looksLikeScript(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	if name, dotted := strings.CutPrefix(first, "."); dotted {
		return slices.Contains(CommandNames(), name)
	}
	keywords := strings.Fields("SELECT WITH VALUES PRAGMA CREATE INSERT REPLACE UPDATE DELETE DROP ALTER EXPLAIN ATTACH BEGIN VACUUM ANALYZE")
	isStoreName := slices.Contains([]string{".db", ".sqlite", ".sqlite3", ".lsdb"}, input.Ext(text))
	return !isStoreName && strings.ContainsAny(text, " \t\n;(*") && slices.Contains(keywords, sqlite.FirstKeyword(text))
}

// With lends use the session's connection. It must not be nested.
func (s *Session) With(ctx context.Context, use func(ctx context.Context, db *store.Store) error) error {
	return store.With(ctx, s.Conn, use)
}

// Close closes the store.
func (s *Session) Close() error {
	if s.db == nil {
		return nil
	}
	err := s.With(context.Background(), func(ctx context.Context, db *store.Store) error {
		if !db.Conn.InTransaction() {
			return nil
		}
		s.Console.Note("the transaction was never committed, so its changes were undone")
		return db.Conn.Exec(ctx, "ROLLBACK")
	})
	err = errors.Join(err, s.Conn.Close(), s.db.Close())
	s.db = nil
	return err
}
