package corpora

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lsdb/engine/report"
	"lsdb/engine/suggest"
	"lsdb/store"
)

// DefaultMinLength is the fewest characters that each text of a balanced pair has.
const DefaultMinLength = 10

// PairOptions are the choices of Pair.
type PairOptions struct {
	// On is the key of meta whose values must be equal. By default the names must be.
	On string
	// Balanced applies the filters of Issouani 4.2.1: each text has at least
	// MinLength characters, and the simple one has from 0.5 to 1.5 times as many as the complex.
	Balanced bool
	// MinLength is DefaultMinLength if 0.
	MinLength int
}

// Pair matches the documents of two corpora, makes the matches the only pairs
// between them in document_pairs, and counts them.
func Pair(ctx context.Context, db DB, complexCorpus, simpleCorpus string, options PairOptions) (count int, err error) {
	switch {
	case complexCorpus == simpleCorpus:
		return 0, errors.New("a corpus cannot be paired with itself; move one edition out by updating the column corpus of documents")
	case options.MinLength < 0 || options.MinLength > 0 && !options.Balanced:
		return 0, errors.New("--min-length takes a number of characters, and applies only with --balanced")
	}
	err = withStore(ctx, db, func(ctx context.Context, s *store.Store) error {
		return s.Write(ctx, func() error {
			originals, err := keyedDocuments(ctx, s, complexCorpus, options.On)
			if err != nil {
				return err
			}
			simplified, err := keyedDocuments(ctx, s, simpleCorpus, options.On)
			if err != nil {
				return err
			}
			pairs, err := matchDocuments(ctx, originals, simplified, options)
			if err != nil {
				return err
			}
			removed, err := store.ReplacePairs(ctx, s.Conn, complexCorpus, simpleCorpus, pairs)
			if count = len(pairs); removed > 0 {
				report.Notef(ctx, "earlier pairs between these corpora that no longer match were removed (%d)", removed)
			}
			return err
		})
	})
	return count, err
}

func keyedDocuments(ctx context.Context, s *store.Store, corpus, key string) ([]store.KeyedDocument, error) {
	if _, err := store.CorpusScope(ctx, s.Conn, corpus); err != nil {
		return nil, err
	}
	documents, err := store.KeyedDocuments(ctx, s.Conn, corpus, key)
	if err != nil || key == "" || slices.ContainsFunc(documents, func(d store.KeyedDocument) bool { return d.Key != "" }) {
		return documents, err
	}
	if key == "name" {
		return store.KeyedDocuments(ctx, s.Conn, corpus, "")
	}
	keys, err := store.MetaKeys(ctx, s.Conn, corpus)
	return nil, cmp.Or(err, fmt.Errorf("no document of %s has %q in its meta%s", corpus, key, suggest.Hint(key, keys)))
}

func matchDocuments(ctx context.Context, originals, simplified []store.KeyedDocument, options PairOptions) (pairs []store.DocumentPair, err error) {
	byKey, uses := map[string][]store.KeyedDocument{}, map[string]int{}
	for _, document := range simplified {
		if document.Key != "" {
			byKey[document.Key] = append(byKey[document.Key], document)
		}
	}
	key, least := cmp.Or(options.On, "name"), int64(cmp.Or(options.MinLength, DefaultMinLength))
	alone, short, unbalanced := len(originals)+len(simplified), 0, 0
	for _, original := range originals {
		partners := byKey[original.Key]
		if len(partners) == 0 {
			continue
		}
		if uses[original.Key]++; uses[original.Key] == 1 {
			alone -= len(partners)
		} else if len(partners) > 1 {
			return nil, fmt.Errorf("both corpora have several documents whose %s is %.60q; use --on with a key that tells them apart", key, original.Key)
		}
		alone--
		for _, simple := range partners {
			switch {
			case options.Balanced && min(original.Chars, simple.Chars) < least:
				short++
			case options.Balanced && (2*simple.Chars < original.Chars || 2*simple.Chars > 3*original.Chars):
				unbalanced++
			default:
				pairs = append(pairs, store.DocumentPair{Complex: original.ID, Simple: simple.ID})
			}
		}
	}
	if len(uses) == 0 {
		return nil, fmt.Errorf("no two documents of these corpora have the same %s; name a key of meta that they share with --on KEY", key)
	}
	if alone > 0 {
		report.Notef(ctx, "documents with no partner of the same %s: %d", key, alone)
	}
	if short > 0 {
		report.Notef(ctx, "pairs left out because a text has under %d characters: %d", least, short)
	}
	if unbalanced > 0 {
		report.Notef(ctx, "pairs left out because the simple text is not 0.5 to 1.5 times as long as the complex: %d", unbalanced)
	}
	return pairs, nil
}
