package store

import (
	"bytes"
	"context"
	"fmt"

	"lsdb/engine/suggest"
	"lsdb/internal/sqlite"
)

// Fit returns the fit kept under a name in the models table.
func (s *Store) Fit(ctx context.Context, name string) (blob []byte, err error) {
	if err := s.Require(ctx); err != nil {
		return nil, fmt.Errorf("there is no model named %q: %w", name, err)
	}
	found := false
	err = s.Conn.Each(ctx, "SELECT fit FROM main.models WHERE name = ?", []any{name}, func(row *sqlite.Stmt) error {
		blob, found = bytes.Clone(row.Bytes(0)), true
		return nil
	})
	if err != nil || found {
		return blob, err
	}
	names, err := s.Conn.Texts(ctx, "SELECT name FROM main.models")
	if err != nil {
		return nil, err
	}
	hint := suggest.Hint(name, names)
	if hint == "" {
		hint = "; keep one with INSERT INTO models(name, fit) SELECT 'name', fit FROM ..."
	}
	return nil, fmt.Errorf("there is no model named %q%s", name, hint)
}
