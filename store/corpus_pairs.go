package store

import (
	"context"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// KeyedDocument is a document with the value that pairs it.
type KeyedDocument struct {
	ID    int64
	Key   string // "" if it has none
	Chars int64
}

// DocumentPair is a row of document_pairs.
type DocumentPair struct{ Complex, Simple int64 }

// KeyedDocuments lists a corpus's documents with a value of their meta, or with their names if key is "".
func KeyedDocuments(ctx context.Context, conn *sqlite.Conn, corpus, key string) (documents []KeyedDocument, err error) {
	err = conn.Each(ctx, `SELECT id, length(trim(text, char(9, 10, 13, 32))), CASE WHEN ?2 = '' THEN name WHEN json_valid(meta) THEN
			(SELECT value FROM json_each(meta) WHERE key = ?2 COLLATE NOCASE) END
		FROM main.documents WHERE corpus = ?1 ORDER BY id`, []any{corpus, key}, func(row *sqlite.Stmt) error {
		document := KeyedDocument{ID: row.Int(0), Chars: row.Int(1)}
		if value := row.Value(2); value.Kind != dataset.Null {
			document.Key = value.Canonical().String()
		}
		documents = append(documents, document)
		return nil
	})
	return documents, err
}

// MetaKeys lists the keys of a corpus's meta.
func MetaKeys(ctx context.Context, conn *sqlite.Conn, corpus string) ([]string, error) {
	return conn.Texts(ctx, `SELECT DISTINCT key FROM main.documents, json_each(iif(json_valid(meta), meta, '{}')) WHERE corpus = ?`, corpus)
}

// ReplacePairs makes these the only pairs between two corpora, inside the
// caller's transaction, and counts the earlier ones that are now gone.
func ReplacePairs(ctx context.Context, conn *sqlite.Conn, complexCorpus, simpleCorpus string, pairs []DocumentPair) (removed int, err error) {
	earlier := map[DocumentPair]bool{}
	err = conn.Each(ctx, `DELETE FROM main.document_pairs WHERE complex IN (SELECT id FROM main.documents WHERE corpus = ?)
		AND +simple IN (SELECT id FROM main.documents WHERE corpus = ?) RETURNING complex, simple`,
		[]any{complexCorpus, simpleCorpus}, func(row *sqlite.Stmt) error {
			earlier[DocumentPair{row.Int(0), row.Int(1)}] = true
			return nil
		})
	if err != nil {
		return 0, err
	}
	insert, err := conn.Prepare(ctx, `INSERT INTO main.document_pairs (complex, simple) VALUES (?, ?)`)
	if err != nil {
		return 0, err
	}
	defer insert.Close()
	for _, pair := range pairs {
		if err := bindInts(insert, 1, pair.Complex, pair.Simple).Exec(); err != nil {
			return 0, err
		}
		delete(earlier, pair)
	}
	return len(earlier), nil
}
