package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"lsdb/engine/annotation"
	"lsdb/engine/concord"
	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// Annotated returns the scope's documents, each with its whole text and those
// of its sentences that are in the scope. An untagged document is an error.
func (s *Scope) Annotated(ctx context.Context) (documents []*annotation.Document, err error) {
	err = s.EachSentence(ctx, func(document *annotation.Document, sentence *annotation.Sentence) error {
		if len(document.Sentences) == 0 {
			documents = append(documents, document)
		}
		document.Sentences = append(document.Sentences, *sentence)
		return nil
	})
	return documents, err
}

// EachSentence streams what Annotated returns. It leaves a document's Sentences empty.
func (s *Scope) EachSentence(ctx context.Context, visit func(*annotation.Document, *annotation.Sentence) error) error {
	return snapshot(ctx, s.conn, func() error { return s.eachSentence(ctx, visit) })
}

func (s *Scope) eachSentence(ctx context.Context, visit func(*annotation.Document, *annotation.Sentence) error) error {
	untagged, err := s.Untagged(ctx)
	if len(untagged) > 0 {
		return fmt.Errorf("document %d has no tags (%d such in all); tag its corpus with .tag NAME, or use a query that leaves it out", untagged[0], len(untagged))
	}
	ids, listErr := s.Documents(ctx)
	r := &sentenceReader{statements: statements{conn: s.conn}}
	defer r.Close()
	r.words = newLexicon(ctx, &r.statements)
	documents := r.prepare(ctx, `SELECT name, text FROM main.documents WHERE id = ?`)
	r.sentences = r.prepare(ctx, `SELECT sentence, start, length, name, comments, extras FROM lsdb_sentences WHERE document = ? ORDER BY sentence`)
	r.tokens = r.prepare(ctx, `SELECT type, start, length, feats, head, deprel, deps, misc
		FROM lsdb_tokens LEFT JOIN lsdb_token_details USING (document, sentence, position) WHERE document = ? AND sentence = ? ORDER BY position`)
	if err := cmp.Or(err, listErr, r.err); err != nil {
		return err
	}
	for _, id := range ids {
		if !documents.Bind(id).Next() {
			continue
		}
		document := &annotation.Document{Name: documents.Text(0), Text: documents.Text(1)}
		r.cursor = annotation.Cursor{Text: document.Text}
		for r.sentences.Bind(id); r.sentences.Next(); {
			if !s.has(id, r.sentences.Int(0)) {
				continue
			}
			sentence, err := r.read(id)
			if err == nil {
				err = visit(document, sentence)
			}
			if err != nil {
				return err
			}
		}
	}
	return cmp.Or(documents.Err(), r.sentences.Err())
}

type sentenceReader struct {
	statements
	sentences, tokens *sqlite.Stmt
	words             *lexicon
	cursor            annotation.Cursor
	scratch           []annotation.Word
}

// read returns the sentence that r.sentences is on.
func (r *sentenceReader) read(document int64) (*annotation.Sentence, error) {
	row := r.sentences
	start, imported := int(row.Int(1))-1, row.Kind(4) != dataset.Null
	sentence := &annotation.Sentence{Name: row.Text(3), Start: r.cursor.Bytes(start)}
	if comments := row.Text(4); comments != "" {
		sentence.Comments = strings.Split(comments, "\n")
	}
	if row.Kind(5) != dataset.Null {
		var extras sentenceExtras
		if json.Unmarshal(row.Bytes(5), &extras) != nil {
			return nil, errDamagedTags
		}
		sentence.Multiwords, sentence.EmptyNodes = extras.Multiwords, extras.EmptyNodes
	}
	r.scratch = r.scratch[:0]
	var word annotation.Word
	previous := int64(0)
	for tokens := bindInts(r.tokens, 1, document, row.Int(0)); tokens.Next(); {
		place, err := r.words.place(uint64(tokens.Int(0)))
		if err != nil {
			return nil, err
		}
		var kind concord.Type
		r.words.types.Unpack(int(place), &kind)
		word.Form, word.Lemma, word.UPOS, word.XPOS = kind.Word, kind.Lemma, kind.UPOS, kind.XPOS
		if from := tokens.Int(1); from != previous { // else it shares the last word's span
			word.Start, word.End, previous = r.cursor.Bytes(int(from-1)), r.cursor.Bytes(int(from-1+tokens.Int(2))), from
		}
		if imported {
			word.Details = &annotation.Details{Feats: tokens.Text(3), Head: tokens.Text(4), Deprel: tokens.Text(5), Deps: tokens.Text(6), Misc: tokens.Text(7)}
		}
		r.scratch = append(r.scratch, word)
	}
	sentence.Words, sentence.End = append(sentence.Words, r.scratch...), r.cursor.Bytes(start+int(row.Int(2)))
	return sentence, r.tokens.Err()
}
