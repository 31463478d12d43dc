package store

import (
	"context"

	"lsdb/engine/concord"
	"lsdb/internal/sqlite"
)

// CorpusSummary counts what a corpus holds. Sentences and Words are those of its tagged documents.
type CorpusSummary struct {
	Name, Description                   string
	Documents, Tagged, Sentences, Words int64
}

// ListCorpora summarises each corpus, in order of name.
func ListCorpora(ctx context.Context, conn *sqlite.Conn) (list []CorpusSummary, err error) {
	err = conn.Each(ctx, `SELECT c.name, c.description, count(d.id), count(t.document), sum(t.sentences), sum(t.words)
		FROM main.corpora c LEFT JOIN main.documents d ON d.corpus = c.name LEFT JOIN lsdb_tagged t ON t.document = d.id
		GROUP BY c.name ORDER BY c.name`, nil, func(row *sqlite.Stmt) error {
		list = append(list, CorpusSummary{row.Text(0), row.Text(1), row.Int(2), row.Int(3), row.Int(4), row.Int(5)})
		return nil
	})
	return list, err
}

// DropCorpus removes a corpus, its documents and all that was derived from them, inside the caller's transaction.
func DropCorpus(ctx context.Context, conn *sqlite.Conn, name string) error {
	if err := conn.Exec(ctx, `DELETE FROM main.corpora WHERE name = ?`, name); err != nil {
		return err
	}
	return TidyCorpora(ctx, conn)
}

// TidyCorpora removes the last traces of changed and deleted documents, inside the caller's transaction.
func TidyCorpora(ctx context.Context, conn *sqlite.Conn) error {
	if err := updateSearch(ctx, conn); err != nil {
		return err
	}
	// Until its parts are merged, the index only marks a deleted word as such.
	if err := conn.Exec(ctx, `INSERT INTO lsdb_search (lsdb_search) VALUES ('optimize')`); err != nil {
		return err
	}
	return sweepTypes(ctx, conn)
}

// CatchUp indexes new documents, and tidies if any were changed or deleted, inside the caller's transaction.
func CatchUp(ctx context.Context, conn *sqlite.Conn) error {
	stale, err := holdsOldText(ctx, conn)
	switch {
	case err != nil:
		return err
	case stale:
		return TidyCorpora(ctx, conn)
	}
	return updateSearch(ctx, conn)
}

func holdsOldText(ctx context.Context, conn *sqlite.Conn) (bool, error) {
	found, err := conn.Value(ctx, `SELECT EXISTS (SELECT 1 FROM main.lsdb_unindexed WHERE indexed)`)
	return found.Int == 1, err
}

// tidyOnClose keeps a deleted text from travelling with the store. If another
// connection is writing, that one or the next to close does it.
func (s *Store) tidyOnClose() {
	ctx := context.Background()
	if !s.isStore || s.Conn.ReadOnly() || s.Conn.Path() == "" {
		return
	}
	if stale, _ := holdsOldText(ctx, s.Conn); stale {
		s.Conn.Patience = 0
		_ = s.Write(ctx, func() error { return TidyCorpora(ctx, s.Conn) })
	}
}

// RemoveTags makes every document of a corpus untagged, inside the caller's transaction.
func RemoveTags(ctx context.Context, conn *sqlite.Conn, corpus string) error {
	for _, statement := range []string{
		`INSERT OR IGNORE INTO lsdb_untagged SELECT id, corpus FROM main.documents WHERE corpus = ?`,
		`DELETE FROM lsdb_tagged WHERE document IN (SELECT id FROM main.documents WHERE corpus = ?)`,
	} {
		if err := conn.Exec(ctx, statement, corpus); err != nil {
			return err
		}
	}
	return sweepTypes(ctx, conn)
}

// sweepTypes removes the types and the postings that no document uses any
// more, which a trigger could not do cheaply. It runs inside the caller's transaction.
func sweepTypes(ctx context.Context, conn *sqlite.Conn) error {
	err := conn.Exec(ctx, `DELETE FROM lsdb_segments WHERE id NOT IN (SELECT segment FROM lsdb_tagged);
		DELETE FROM lsdb_postings WHERE segment NOT IN (SELECT id FROM lsdb_segments)`)
	if err != nil {
		return err
	}
	last, err := lastTypeID(ctx, conn)
	if err != nil {
		return err
	}
	used, tokens := make([]bool, last+1), []concord.Token(nil)
	err = conn.Each(ctx, `SELECT tokens FROM lsdb_blocks`, nil, func(row *sqlite.Stmt) (err error) {
		var highest uint32
		if tokens, highest, err = appendTokens(tokens[:0], row.Bytes(0), 1); int(highest) >= len(used) {
			return errDamagedTags
		}
		for _, token := range tokens {
			used[token.Type()] = true
		}
		return err
	})
	if err != nil {
		return err
	}
	remove, err := conn.Prepare(ctx, `DELETE FROM lsdb_types WHERE id >= ? AND id < ?`)
	if err != nil {
		return err
	}
	defer remove.Close()
	for end := 1; end < len(used) && err == nil; end++ {
		first := end
		for end < len(used) && !used[end] {
			end++
		}
		if end > first {
			err = bindInts(remove, 1, int64(first), int64(end)).Exec()
		}
	}
	if err == nil {
		err = conn.Exec(ctx, `DELETE FROM lsdb_type_runs`)
	}
	if err != nil {
		return err
	}
	return packTypes(ctx, conn, 0)
}
