package store

import (
	"context"

	"lsdb/internal/sqlite"
)

// statements prepares several statements, keeps the first error, and closes them together.
type statements struct {
	conn *sqlite.Conn
	all  []*sqlite.Stmt
	err  error
}

func (s *statements) prepare(ctx context.Context, query string) *sqlite.Stmt {
	if s.err != nil {
		return nil
	}
	var stmt *sqlite.Stmt
	stmt, s.err = s.conn.Prepare(ctx, query)
	s.all = append(s.all, stmt)
	return stmt
}

// Close frees the statements.
func (s *statements) Close() {
	for _, stmt := range s.all {
		stmt.Close()
	}
}

// bindOptional stores an empty text as NULL.
func bindOptional(stmt *sqlite.Stmt, first int, texts ...string) {
	for i, text := range texts {
		if text == "" {
			stmt.BindNull(first + i)
		} else {
			stmt.BindText(first+i, text)
		}
	}
}

func bindInts(stmt *sqlite.Stmt, first int, values ...int64) *sqlite.Stmt {
	for i, value := range values {
		stmt.BindInt(first+i, value)
	}
	return stmt
}
