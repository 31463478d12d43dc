package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"lsdb/engine/concord"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
	"lsdb/internal/sqlite"
)

// Annotator tags texts, and hands them over packed and in order.
type Annotator func(ctx context.Context, texts []concord.Text, consume func(*concord.Batch) error) error

// Scope is a corpus, or some documents, or some of their sentences. It is a concord.Corpus.
type Scope struct {
	// Annotate tags, for one scan only, the documents that have no stored tags.
	Annotate Annotator

	conn      *sqlite.Conn
	corpus    string
	listed    bool
	documents []int64           // in order, if listed
	untagged  []int64           // likewise
	words     int64             // of those that are tagged
	sentences map[int64][]int64 // in order; nil if whole documents were listed
}

// CorpusNames lists the corpora.
func CorpusNames(ctx context.Context, conn *sqlite.Conn) ([]string, error) {
	return conn.Texts(ctx, `SELECT name FROM main.corpora ORDER BY name`)
}

// HasCorpus reports whether there is a corpus of exactly this name.
func HasCorpus(ctx context.Context, conn *sqlite.Conn, name string) (bool, error) {
	found, err := conn.Value(ctx, `SELECT 1 FROM main.corpora WHERE name = ?`, name)
	return found.Int == 1, err
}

// CorpusScope returns the scope of a whole corpus, which must exist.
func CorpusScope(ctx context.Context, conn *sqlite.Conn, name string) (*Scope, error) {
	if found, err := HasCorpus(ctx, conn, name); found || err != nil {
		return &Scope{conn: conn, corpus: name}, err
	}
	names, err := CorpusNames(ctx, conn)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("there is no corpus %q; add one with .corpus add NAME PATH", name)
	}
	return nil, fmt.Errorf("there is no corpus %q%s", name, suggest.Hint(name, names))
}

// listedScope returns the scope of some documents. The map gives each one's
// sentences, in any order, and these count only if bySentence is set.
func listedScope(ctx context.Context, conn *sqlite.Conn, documents map[int64][]int64, bySentence bool) (*Scope, error) {
	state, err := conn.Prepare(ctx, `SELECT sentences, ?1 IN (SELECT document FROM lsdb_untagged), words FROM (SELECT 1) LEFT JOIN lsdb_tagged ON document = ?1`)
	if err != nil {
		return nil, err
	}
	defer state.Close()
	scope := &Scope{conn: conn, listed: true}
	if bySentence {
		scope.sentences = documents
	}
	var unknown []string
	for _, id := range slices.Sorted(maps.Keys(documents)) {
		if !state.Bind(id).Next() {
			return nil, state.Err()
		}
		slices.Sort(documents[id])
		sentences, untagged := slices.Compact(documents[id]), state.Int(1) == 1
		documents[id] = sentences
		if untagged {
			scope.untagged = append(scope.untagged, id)
		} else if state.Text(0) == "" {
			unknown = append(unknown, fmt.Sprintf("document %d", id))
			continue
		} else if n := len(sentences); n > 0 && (sentences[0] < 1 || sentences[n-1] > state.Int(0)) {
			unknown = append(unknown, fmt.Sprintf("a sentence of document %d", id))
		}
		scope.documents, scope.words = append(scope.documents, id), scope.words+state.Int(2)
	}
	if len(unknown) > 0 {
		report.Notef(ctx, "the scope lists %s, which does not exist (%d such in all)", unknown[0], len(unknown))
	}
	return scope, nil
}

// Documents returns the ids of the scope's documents, in order.
func (s *Scope) Documents(ctx context.Context) ([]int64, error) {
	if s.listed {
		return s.documents, nil
	}
	return s.ids(ctx, `SELECT id FROM main.documents WHERE corpus = ? ORDER BY id`)
}

// Untagged returns the ids of those that have no stored tags, in order.
func (s *Scope) Untagged(ctx context.Context) ([]int64, error) {
	if s.listed {
		return s.untagged, nil
	}
	return s.ids(ctx, `SELECT document FROM lsdb_untagged WHERE corpus = ? ORDER BY document`)
}

func (s *Scope) ids(ctx context.Context, query string) (ids []int64, err error) {
	err = s.conn.Each(ctx, query, []any{s.corpus}, func(row *sqlite.Stmt) error {
		ids = append(ids, row.Int(0))
		return nil
	})
	return ids, err
}

// hasFewerWords compares the words of the scope's tagged documents with a limit.
func (s *Scope) hasFewerWords(ctx context.Context, limit int64) (bool, error) {
	if s.listed {
		return s.words < limit, nil
	}
	// The whole store's are quicker to count.
	fewer, err := s.conn.Value(ctx, `SELECT CASE WHEN (SELECT total(words) FROM lsdb_tagged) < ?1 THEN 1
		ELSE (SELECT total(words) FROM main.documents d JOIN lsdb_tagged t ON t.document = d.id WHERE corpus = ?2) < ?1 END`, limit, s.corpus)
	return fewer.Int == 1, err
}

// has reports whether a sentence of one of the scope's documents is in it.
func (s *Scope) has(document, sentence int64) bool {
	if s.sentences == nil {
		return true
	}
	_, found := slices.BinarySearch(s.sentences[document], sentence)
	return found
}

// UntaggedTexts reads the first of the documents, up to about so many bytes,
// and returns the rest. It passes over any that have since been tagged or deleted.
func UntaggedTexts(ctx context.Context, conn *sqlite.Conn, ids []int64, bytes int) (texts []concord.Text, rest []int64, err error) {
	read, err := conn.Prepare(ctx, `SELECT d.text FROM lsdb_untagged u JOIN main.documents d ON d.id = u.document WHERE u.document = ?`)
	if err != nil {
		return nil, nil, err
	}
	defer read.Close()
	const leastCost = 100 // so that empty documents fill a batch too
	for ; len(ids) > 0 && bytes > 0; ids = ids[1:] {
		for read.BindInt(1, ids[0]); read.Next(); {
			texts = append(texts, concord.Text{Document: ids[0], Text: read.Text(0)})
			bytes -= max(leastCost, len(texts[len(texts)-1].Text))
		}
	}
	return texts, ids, read.Err()
}

// TextBytes sums the sizes of documents without reading them.
func TextBytes(ctx context.Context, conn *sqlite.Conn, ids []int64) (bytes int64, err error) {
	size, err := conn.Prepare(ctx, `SELECT octet_length(text) FROM main.documents WHERE id = ?`)
	if err != nil {
		return 0, err
	}
	defer size.Close()
	for _, id := range ids {
		for size.BindInt(1, id); size.Next(); {
			bytes += size.Int(0)
		}
	}
	return bytes, size.Err()
}
