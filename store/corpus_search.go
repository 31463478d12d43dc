package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/report"
	"lsdb/internal/sqlite"
)

// updateSearch brings the full-text index up to date with the documents, inside the caller's transaction.
func updateSearch(ctx context.Context, conn *sqlite.Conn) error {
	return conn.Exec(ctx, `
		INSERT INTO lsdb_search (lsdb_search, rowid, text) SELECT 'delete', document, text FROM lsdb_unindexed WHERE indexed;
		INSERT INTO lsdb_search (rowid, text) SELECT d.id, d.text FROM lsdb_unindexed u CROSS JOIN main.documents d ON d.id = u.document;
		DELETE FROM lsdb_unindexed`)
}

// Match is a document that a full-text query found.
type Match struct {
	Document int64
	Name     string
	Score    float64 // BM25; higher is better
	Snippet  string
}

// Search runs an FTS5 query over the scope's documents and returns the best
// first. Snippets have so many words, and are not made if that is 0. Documents
// that changed since the index was updated are searched in one made for the call.
func (s *Scope) Search(ctx context.Context, query string, snippetWords int) ([]Match, error) {
	if s.sentences != nil {
		return nil, errors.New("full-text search finds documents, so its scope cannot list sentences")
	}
	documents, err := s.Documents(ctx)
	if err != nil {
		return nil, err
	}
	var changed []int64
	err = s.conn.Each(ctx, `SELECT document FROM lsdb_unindexed ORDER BY document`, nil, func(row *sqlite.Stmt) error {
		if contains(documents, row.Int(0)) {
			changed = append(changed, row.Int(0))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	matches, err := searchIndex(ctx, s.conn, query, snippetWords, func(id int64) bool { return contains(documents, id) && !contains(changed, id) })
	if err == nil && len(changed) > 0 {
		report.Notef(ctx, "documents changed since they were indexed (%d) were searched and scored on their own; .corpus index brings the index up to date", len(changed))
		var more []Match
		more, err = s.searchChanged(ctx, changed, query, snippetWords)
		matches = append(matches, more...)
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Document, b.Document))
	})
	name, err := s.conn.Prepare(ctx, `SELECT name FROM main.documents WHERE id = ?`)
	if err != nil {
		return nil, err
	}
	defer name.Close()
	for i := range matches {
		if name.Bind(matches[i].Document).Next() {
			matches[i].Name = name.Text(0)
		}
	}
	return matches, name.Err()
}

// searchIndex runs the query twice: for the ids, and then to score only those
// that are kept, since scoring reads a document, which may have changed or gone.
func searchIndex(ctx context.Context, conn *sqlite.Conn, query string, snippetWords int, keep func(id int64) bool) (matches []Match, err error) {
	var kept []string
	err = conn.Each(ctx, `SELECT rowid FROM lsdb_search(?)`, []any{query}, func(row *sqlite.Stmt) error {
		if keep(row.Int(0)) {
			kept = append(kept, row.Text(0))
		}
		return nil
	})
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf(`the full-text query cannot be read (%s); put words that have punctuation in double quotes, as in "well-known"`,
			strings.TrimPrefix(err.Error(), "fts5: "))
	} else if len(kept) == 0 || err != nil {
		return nil, err
	}
	err = conn.Each(ctx, `SELECT rowid, -bm25(lsdb_search), CASE WHEN ?2 THEN snippet(lsdb_search, 0, '[', ']', '…', ?2) END
		FROM lsdb_search(?1) WHERE +rowid IN (SELECT value FROM json_each(?3))`,
		[]any{query, snippetWords, "[" + strings.Join(kept, ",") + "]"}, func(row *sqlite.Stmt) error {
			matches = append(matches, Match{Document: row.Int(0), Score: row.Float(1), Snippet: strings.Join(strings.Fields(row.Text(2)), " ")})
			return nil
		})
	return matches, err
}

func (s *Scope) searchChanged(ctx context.Context, ids []int64, query string, snippetWords int) ([]Match, error) {
	private, err := sqlite.Open(ctx, sqlite.Memory, sqlite.Create)
	if err != nil {
		return nil, err
	}
	defer private.Close()
	err = private.Conn.Exec(ctx, `CREATE VIRTUAL TABLE lsdb_search USING fts5 (text, tokenize = 'unicode61 remove_diacritics 2'); BEGIN`)
	if err != nil {
		return nil, err
	}
	from, to := statements{conn: s.conn}, statements{conn: private.Conn}
	defer from.Close()
	defer to.Close()
	read, write := from.prepare(ctx, `SELECT text FROM main.documents WHERE id = ?`), to.prepare(ctx, `INSERT INTO lsdb_search (rowid, text) VALUES (?, ?)`)
	err = cmp.Or(from.err, to.err)
	for i := 0; i < len(ids) && err == nil; i++ {
		if read.Bind(ids[i]).Next() {
			err = write.Bind(ids[i], read.Value(0)).Exec()
		}
		err = cmp.Or(err, read.Err())
	}
	if err != nil {
		return nil, err
	}
	return searchIndex(ctx, private.Conn, query, snippetWords, func(int64) bool { return true })
}
