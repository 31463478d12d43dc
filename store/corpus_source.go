package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// OpenScope resolves a corpus's name, or else a source that returns document
// ids or (document, sentence) pairs.
func (s *Store) OpenScope(ctx context.Context, text string) (*Scope, error) {
	if err := s.Require(ctx); err != nil {
		return nil, err
	}
	scope, noCorpus := CorpusScope(ctx, s.Conn, text)
	if noCorpus == nil {
		return scope, nil
	}
	if _, _, err := s.SourceQuery(ctx, text); err != nil {
		return nil, fmt.Errorf("a scope is a corpus, a table or a query, and %w", noCorpus)
	}
	source, err := s.OpenSource(ctx, text)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	document, sentence, err := scopeColumns(source.Names)
	if err != nil {
		return nil, err
	}
	listed := map[int64][]int64{}
	for rows := 0; source.Rows.Next(); rows++ {
		if most := source.MaxBytes / 8; rows >= most {
			return nil, fmt.Errorf("the scope has over %d rows", most)
		}
		id, err := wholeNumber(source, document)
		if err != nil {
			return nil, err
		}
		if sentence < 0 {
			listed[id] = nil
			continue
		}
		number, err := wholeNumber(source, sentence)
		if err != nil {
			return nil, err
		}
		if known := listed[id]; len(known) == 0 || known[len(known)-1] != number {
			listed[id] = append(known, number)
		}
	}
	if err := source.Rows.Err(); err != nil {
		return nil, err
	}
	return listedScope(ctx, s.Conn, listed, sentence >= 0)
}

// scopeColumns picks the columns by name if it can, and else by place. sentence is -1 if there is none.
func scopeColumns(names []string) (document, sentence int, err error) {
	named := func(want string) int {
		return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, want) })
	}
	if document, sentence = named("document"), named("sentence"); document < 0 {
		document = named("id")
	}
	switch {
	case len(names) == 1:
		return 0, -1, nil
	case len(names) == 2 && (sentence == 0 || document == 1):
		return 1, 0, nil
	case len(names) == 2:
		return 0, 1, nil
	case document < 0:
		return 0, 0, errors.New("the scope must return document ids, or (document, sentence) pairs; name the columns document and sentence")
	}
	return document, sentence, nil
}

func wholeNumber(source *Source, column int) (int64, error) {
	value := source.Rows.Value(column).Canonical()
	if value.Kind != dataset.Integer {
		return 0, fmt.Errorf("a scope returns document ids and sentence numbers, but its column %s holds %.40q", source.Names[column], value.String())
	}
	return value.Int, nil
}

// snapshot runs several reads on one state of the store, whatever other connections write meanwhile.
func snapshot(ctx context.Context, conn *sqlite.Conn, read func() error) error {
	// A statement that has not ended holds the read transaction open.
	return conn.Each(ctx, `SELECT count(*) FROM main.sqlite_schema`, nil, func(*sqlite.Stmt) error { return read() })
}
