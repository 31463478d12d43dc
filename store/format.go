package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lsdb/internal/sqlite"
	"lsdb/migrations"
)

// applicationID marks a file as a store: "lsdb" in ASCII.
const applicationID = 0x6c736462

// ErrNotStore reports that a job needs lsdb's tables, in a file that has none.
var ErrNotStore = errors.New("this SQLite file is not an lsdb store; .init adds lsdb's tables to it")

// header is what a SQLite file says of itself.
type header struct {
	application, format int64
	hasSchema           bool
}

func (s *Store) readHeader(ctx context.Context) (h header, err error) {
	const query = `SELECT application_id, user_version, EXISTS (SELECT 1 FROM main.sqlite_schema)
		FROM main.pragma_application_id(), main.pragma_user_version()`
	err = s.Conn.Each(ctx, query, nil, func(row *sqlite.Stmt) error {
		h = header{row.Int(0), row.Int(1), row.Int(2) == 1}
		return nil
	})
	if err == nil && h.application == applicationID && h.format > migrations.Latest {
		err = fmt.Errorf("the store has format %d, from a newer lsdb, and this one reads up to format %d; upgrade lsdb",
			h.format, migrations.Latest)
	}
	return h, err
}

// prepare makes a store of an empty file, and upgrades an older store.
func (s *Store) prepare(ctx context.Context) error {
	h, err := s.readHeader(ctx)
	if err != nil {
		return err
	}
	s.isStore = h.application == applicationID
	outdated := s.isStore && h.format < migrations.Latest
	switch {
	case outdated && s.Conn.ReadOnly():
		return errors.New("the store has an older format; open it once with write access to upgrade it")
	case outdated, h == header{} && !s.Conn.ReadOnly():
		if err := s.Init(ctx); err != nil {
			return err
		}
	}
	// The log shrinks back after a large import, instead of staying at its peak.
	return s.Conn.Exec(ctx, "PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 67108864")
}

// Init adds lsdb's tables to a SQLite file, or brings those of a store up to
// date. It changes nothing if it fails.
func (s *Store) Init(ctx context.Context) error {
	if s.Conn.InTransaction() {
		return errors.New("a store cannot be set up inside a transaction; COMMIT or ROLLBACK first")
	}
	if err := s.Write(ctx, func() error { return s.migrate(ctx) }); err != nil {
		return err
	}
	s.isStore = true
	// SQLite does not wait for the lock that this change needs.
	for start := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		err := s.Conn.Exec(ctx, "PRAGMA main.journal_mode = WAL")
		if !errors.Is(err, sqlite.ErrBusy) || time.Since(start) > s.Conn.Patience {
			return err
		}
	}
}

// migrate reads the header again under the write lock, as another process may have got there first.
func (s *Store) migrate(ctx context.Context) error {
	h, err := s.readHeader(ctx)
	if err != nil {
		return err
	}
	if h.application != applicationID && (h.application != 0 || h.format != 0) {
		return errors.New("another program has marked this file with PRAGMA application_id or user_version, " +
			"which lsdb would overwrite; ATTACH the file to a store instead, or set both to 0 in a copy")
	}
	for format := int(h.format) + 1; format <= migrations.Latest; format++ {
		script, err := migrations.Script(format)
		if err != nil {
			return err
		}
		script += fmt.Sprintf("\nPRAGMA main.application_id = %d; PRAGMA main.user_version = %d", applicationID, format)
		if err := s.Conn.Exec(ctx, script); err != nil {
			return fmt.Errorf("lsdb's tables cannot be added: %w", err)
		}
	}
	return nil
}

// Require returns ErrNotStore unless the file has lsdb's tables.
func (s *Store) Require(ctx context.Context) error {
	if s.isStore {
		return nil
	}
	// Another connection may have run Init since this one opened.
	h, err := s.readHeader(ctx)
	if s.isStore = h.application == applicationID; err == nil && !s.isStore {
		return ErrNotStore
	}
	return err
}
