package store

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"lsdb/engine/annotation"
	"lsdb/engine/concord"
	"lsdb/internal/sqlite"
)

const (
	// blockWords ends a block at the next sentence. Blocks this small fit a
	// B-tree cell, and a rare word's hit needs few types to be read.
	blockWords = 224
	// segmentWords ends a segment of postings at the next document.
	segmentWords = 2 << 20
	// tokenRows is how many rows one INSERT takes, which spares a statement's start for each.
	tokenRows = 64
)

// TokenWriter stores annotation. In each transaction the caller calls Begin,
// then Write for each part in order, then Flush.
type TokenWriter struct {
	statements
	addType, addSentence, addToken, addTokens, addDetails, addBlock  *sqlite.Stmt
	addSegment, addPostings, addTagged, removeTagged, removeUntagged *sqlite.Stmt

	types       map[concord.TypeHash]uint32
	lastType    uint32
	lastPacked  uint32
	dataVersion int64

	batch *concord.Batch
	local []batchType // by the batch's own ids

	document struct{ sentences, words, chars int64 } // so far
	rows     []tokenRow
	block    []concord.Token
	packed   []byte
	blocks   int // written so far, which numbers them
	postings postingsBuilder
	segment  int64
}

type batchType struct {
	id        uint32 // in the store; 0 until it is needed
	lastBlock int
}

type tokenRow [6]int64

// sentenceExtras is the JSON of lsdb_sentences.extras.
type sentenceExtras struct {
	Multiwords []annotation.Multiword `json:",omitempty"`
	EmptyNodes []annotation.EmptyNode `json:",omitempty"`
}

// NewTokenWriter prepares a writer, which the caller closes. After a rollback it is of no more use.
func NewTokenWriter(ctx context.Context, conn *sqlite.Conn) (*TokenWriter, error) {
	const row = "(?, ?, ?, ?, ?, ?)"
	w := &TokenWriter{statements: statements{conn: conn}}
	w.addType = w.prepare(ctx, `INSERT INTO lsdb_types VALUES `+row)
	w.addSentence = w.prepare(ctx, `INSERT INTO lsdb_sentences VALUES (?, ?, ?, ?, ?, ?, ?, ?)`)
	w.addToken = w.prepare(ctx, `INSERT INTO lsdb_tokens VALUES `+row)
	// OR FAIL spares a statement journal; on any error the caller rolls back.
	w.addTokens = w.prepare(ctx, `INSERT OR FAIL INTO lsdb_tokens VALUES `+row+strings.Repeat(", "+row, tokenRows-1))
	w.addDetails = w.prepare(ctx, `INSERT INTO lsdb_token_details VALUES (?, ?, ?, ?, ?, ?, ?, ?)`)
	w.addBlock = w.prepare(ctx, `INSERT INTO lsdb_blocks VALUES (?, ?, ?)`)
	w.addSegment = w.prepare(ctx, `INSERT INTO lsdb_segments DEFAULT VALUES`)
	w.addPostings = w.prepare(ctx, `INSERT INTO lsdb_postings VALUES (?, ?, ?)`)
	w.addTagged = w.prepare(ctx, `INSERT INTO lsdb_tagged VALUES (?, ?, ?, ?)`)
	w.removeTagged = w.prepare(ctx, `DELETE FROM lsdb_tagged WHERE document = ?`)
	w.removeUntagged = w.prepare(ctx, `DELETE FROM lsdb_untagged WHERE document = ?`)
	if w.err != nil {
		w.Close()
	}
	return w, w.err
}

// Begin reads the store's types, unless no other connection has written since they were last read.
func (w *TokenWriter) Begin(ctx context.Context) error {
	version, err := w.conn.Value(ctx, `PRAGMA main.data_version`)
	if err != nil || w.types != nil && version.Int == w.dataVersion {
		return err
	}
	w.types, w.lastType, w.dataVersion = map[concord.TypeHash]uint32{}, 0, version.Int
	var (
		scratch []byte
		kind    concord.Type
	)
	err = w.conn.Each(ctx, `SELECT first, types FROM lsdb_type_runs ORDER BY first`, nil, func(row *sqlite.Stmt) error {
		var run concord.Types
		if !run.AddPacked(row.Text(1)) {
			return errDamagedTags
		}
		for i := range run.Len() {
			run.Unpack(i, &kind)
			w.lastType = uint32(row.Int(0)) + uint32(i)
			w.types[kind.Hash(&scratch)] = w.lastType
		}
		return nil
	})
	w.lastPacked = w.lastType
	return err
}

// Untag removes a document's annotation, for the caller to write it anew at once.
func (w *TokenWriter) Untag(document int64) error {
	return bindInts(w.removeTagged, 1, document).Exec()
}

// Write stores a part of a document that has no annotation. imported, if not
// nil, holds the part's sentences as they were read from a file.
func (w *TokenWriter) Write(batch *concord.Batch, part *concord.Part, imported []annotation.Sentence) error {
	if w.segment == 0 {
		if err := w.addSegment.Exec(); err != nil {
			return err
		}
		w.segment = w.conn.LastInsertID()
	}
	if batch != w.batch {
		w.batch, w.local = batch, append(w.local[:0], make([]batchType, len(batch.Types))...)
	}
	for i := range part.Sentences {
		var source *annotation.Sentence
		if imported != nil {
			source = &imported[i]
		}
		if err := w.writeSentence(part, i, source); err != nil {
			return err
		}
	}
	if err := w.writeBlocks(part); err != nil {
		return err
	}
	w.document.sentences += int64(len(part.Sentences))
	w.document.words += int64(len(part.Tokens))
	w.document.chars += int64(part.Chars)
	if part.Last {
		return w.endDocument(part.Document)
	}
	return nil
}

func (w *TokenWriter) writeSentence(part *concord.Part, index int, source *annotation.Sentence) error {
	sentence, number, origin := &part.Sentences[index], w.document.sentences+int64(index)+1, w.document.chars+1
	for i := sentence.First; i < sentence.End; i++ {
		kind := &w.local[part.Tokens[i].Type()]
		if kind.id == 0 {
			if err := w.intern(part.Tokens[i].Type()); err != nil {
				return err
			}
		}
		span := part.Spans[i]
		w.rows = append(w.rows, tokenRow{part.Document, number, int64(i-sentence.First) + 1, int64(kind.id), origin + int64(span.Start), int64(span.Length)})
		if len(w.rows) == tokenRows {
			for i := range w.rows {
				bindInts(w.addTokens, 1+i*len(tokenRow{}), w.rows[i][:]...)
			}
			w.rows = w.rows[:0]
			if err := w.addTokens.Exec(); err != nil {
				return err
			}
		}
	}
	bindInts(w.addSentence, 1, part.Document, number, origin+int64(sentence.Start), int64(sentence.Length)).BindText(5, sentence.Text)
	bindOptional(w.addSentence, 6, "", "", "")
	if source != nil && source.Words[0].Details != nil {
		if err := w.writeImported(part.Document, number, source); err != nil {
			return err
		}
	}
	return w.addSentence.Exec()
}

// writeImported keeps what only CoNLL-U gives.
func (w *TokenWriter) writeImported(document, number int64, source *annotation.Sentence) error {
	bindOptional(w.addSentence, 6, source.Name)
	w.addSentence.BindText(7, strings.Join(source.Comments, "\n"))
	if len(source.Multiwords)+len(source.EmptyNodes) > 0 {
		extras, err := json.Marshal(sentenceExtras{source.Multiwords, source.EmptyNodes})
		if err != nil {
			return err
		}
		w.addSentence.BindText(8, string(extras))
	}
	for i := range source.Words {
		if d := source.Words[i].Details; *d != (annotation.Details{}) {
			bindOptional(bindInts(w.addDetails, 1, document, number, int64(i+1)), 4, d.Feats, d.Head, d.Deprel, d.Deps, d.Misc)
			if err := w.addDetails.Exec(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *TokenWriter) intern(local uint32) error {
	hash := w.batch.Hashes[local]
	if w.local[local].id = w.types[hash]; w.local[local].id != 0 {
		return nil
	}
	if w.lastType++; w.lastType >= concord.MaxTypes {
		return errors.New("the store has no room for more distinct words; start another store")
	}
	w.types[hash], w.local[local].id = w.lastType, w.lastType
	kind := &w.batch.Types[local]
	bindInts(w.addType, 1, int64(w.lastType)).BindText(2, kind.Word)
	bindOptional(w.addType, 3, kind.Lemma, kind.UPOS, kind.XPOS, kind.Written)
	return w.addType.Exec()
}

func (w *TokenWriter) writeBlocks(part *concord.Part) error {
	seams := part.Seams
	for first, last := 0, 0; last < len(part.Sentences); last++ {
		from, to := part.Sentences[first].First, part.Sentences[last].End
		if to-from < blockWords && last+1 < len(part.Sentences) {
			continue
		}
		address := blockAddress{part.Document, w.document.sentences + int64(first) + 1}
		w.block, first = w.block[:0], last+1
		w.blocks++
		for _, token := range part.Tokens[from:to] {
			kind := &w.local[token.Type()]
			w.block = append(w.block, token.WithType(kind.id))
			if kind.lastBlock != w.blocks {
				kind.lastBlock = w.blocks
				for _, key := range w.batch.Keys(token.Type()) {
					w.postings.add(key, address)
				}
			}
		}
		for ; len(seams) > 0 && seams[0].Token < to; seams = seams[1:] {
			w.postings.add(seams[0].Key, address)
		}
		w.postings.words += to - from
		w.packed = appendBlock(w.packed[:0], w.block)
		if err := w.addBlock.Bind(address.document, address.sentence, w.packed).Exec(); err != nil {
			return err
		}
	}
	return nil
}

func (w *TokenWriter) endDocument(id int64) error {
	err := errors.Join(
		bindInts(w.addTagged, 1, id, w.document.sentences, w.document.words, w.segment).Exec(),
		bindInts(w.removeUntagged, 1, id).Exec(),
	)
	w.document.sentences, w.document.words, w.document.chars = 0, 0, 0
	if err != nil || w.postings.words < segmentWords {
		return err
	}
	return w.endSegment()
}

// Flush writes what is held back. It is called between documents.
func (w *TokenWriter) Flush(ctx context.Context) error {
	for i := range w.rows {
		if err := bindInts(w.addToken, 1, w.rows[i][:]...).Exec(); err != nil {
			return err
		}
	}
	if w.rows = w.rows[:0]; w.lastType > w.lastPacked {
		if err := packTypes(ctx, w.conn, int64(w.lastPacked)+1); err != nil {
			return err
		}
		w.lastPacked = w.lastType
	}
	return w.endSegment()
}

func (w *TokenWriter) endSegment() error {
	err := w.postings.write(w.addPostings, w.segment)
	w.postings, w.segment = postingsBuilder{}, 0
	return err
}
