package corpora

import (
	"context"
	"io"

	"lsdb/corpora/conllu"
	"lsdb/engine/annotation"
	"lsdb/store"
)

// Corpus summarises a corpus. Sentences and Words count its tagged documents only.
type Corpus struct {
	Name, Description                   string
	Documents, Tagged, Sentences, Words int64
}

// withStore lends a connection to a file that has the corpus tables.
func withStore(ctx context.Context, db DB, use func(context.Context, *store.Store) error) error {
	return store.With(ctx, db, func(ctx context.Context, s *store.Store) error {
		if err := s.Require(ctx); err != nil {
			return err
		}
		return use(ctx, s)
	})
}

// ListCorpora returns the store's corpora, in order of name.
func ListCorpora(ctx context.Context, db DB) (list []Corpus, err error) {
	err = withStore(ctx, db, func(ctx context.Context, s *store.Store) error {
		summaries, err := store.ListCorpora(ctx, s.Conn)
		for _, summary := range summaries {
			list = append(list, Corpus(summary))
		}
		return err
	})
	return list, err
}

// DropCorpus removes a corpus with its documents, their tags and their pairs.
func DropCorpus(ctx context.Context, db DB, name string) error {
	return withStore(ctx, db, func(ctx context.Context, s *store.Store) error {
		return s.Write(ctx, func() error {
			if _, err := store.CorpusScope(ctx, s.Conn, name); err != nil {
				return err
			}
			return store.DropCorpus(ctx, s.Conn, name)
		})
	})
}

// IndexCorpora tidies up after documents were changed through SQL: it updates
// the full-text index, and removes the words that no document has any more.
// Queries are right without it.
func IndexCorpora(ctx context.Context, db DB) error {
	return withStore(ctx, db, func(ctx context.Context, s *store.Store) error {
		return s.Write(ctx, func() error { return store.TidyCorpora(ctx, s.Conn) })
	})
}

// writeCoNLLU writes a scope and counts its sentences.
func writeCoNLLU(ctx context.Context, s *store.Store, output io.Writer, scope string) (sentences int64, err error) {
	resolved, err := s.OpenScope(ctx, scope)
	if err != nil {
		return 0, err
	}
	var current *annotation.Document
	writer := conllu.NewWriter(output)
	err = resolved.EachSentence(ctx, func(document *annotation.Document, sentence *annotation.Sentence) error {
		if sentences++; document != current {
			writer.Start(document)
			current = document
		}
		return writer.WriteSentence(sentence)
	})
	if err != nil {
		return 0, err
	}
	return sentences, writer.Flush()
}
