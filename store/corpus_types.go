package store

import (
	"context"
	"encoding/binary"
	"errors"

	"lsdb/engine/concord"
	"lsdb/internal/sqlite"
)

var errDamagedTags = errors.New("the stored tags are damaged; make them again with .tag NAME --replace")

const selectTypes = `SELECT id, word, lemma, upos, xpos, written FROM lsdb_types`

// readType reads a row of selectTypes in one allocation.
func readType(row *sqlite.Stmt, scratch *[]byte) concord.Type {
	var ends [5]int
	joined := (*scratch)[:0]
	for i := range ends {
		joined = append(joined, row.Bytes(i+1)...)
		ends[i] = len(joined)
	}
	text := string(joined)
	*scratch = joined
	return concord.Type{
		Word: text[:ends[0]], Lemma: text[ends[0]:ends[1]], UPOS: text[ends[1]:ends[2]], XPOS: text[ends[2]:ends[3]], Written: text[ends[3]:],
	}
}

// lexicon reads types as a reader meets them, and numbers them densely, so
// that a small question costs little in a large store.
type lexicon struct {
	types   []concord.Type
	places  []uint32 // by stored id: 1 + its place in types, or 0
	between *sqlite.Stmt
	misses  int
	scratch []byte
}

func newLexicon(ctx context.Context, prepared *statements) *lexicon {
	words := &lexicon{between: prepared.prepare(ctx, selectTypes+` WHERE id BETWEEN ? AND ?`)}
	if prepared.err == nil {
		last, err := prepared.conn.Value(ctx, `SELECT max(id) FROM lsdb_types`)
		words.places, prepared.err = make([]uint32, min(max(last.Int, 0), concord.MaxTypes)+1), err
	}
	return words
}

// place returns where a stored type is in types.
func (l *lexicon) place(id uint64) (uint32, error) {
	if id >= uint64(len(l.places)) {
		return 0, errDamagedTags
	}
	if l.places[id] == 0 {
		// A reader that has missed often will want the neighbours too.
		const oftenEnough, neighbours = 4096, 127
		first, last := int64(id), int64(id)
		if l.misses++; l.misses > oftenEnough {
			first, last = first&^neighbours, min(last|neighbours, int64(len(l.places)-1))
		}
		for bindInts(l.between, 1, first, last); l.between.Next(); {
			if found := l.between.Int(0); l.places[found] == 0 {
				l.types = append(l.types, readType(l.between, &l.scratch))
				l.places[found] = uint32(len(l.types))
			}
		}
		if err := l.between.Err(); err != nil {
			return 0, err
		} else if l.places[id] == 0 {
			return 0, errDamagedTags
		}
	}
	return l.places[id] - 1, nil
}

// unpack appends a stored block's tokens.
func (l *lexicon) unpack(tokens []concord.Token, packed []byte) ([]concord.Token, error) {
	for len(packed) > 0 {
		value, size := binary.Uvarint(packed)
		if size <= 0 {
			return nil, errDamagedTags
		}
		token := concord.Token(value)
		id := token.Type()
		if int(id) >= len(l.places) || l.places[id] == 0 {
			if _, err := l.place(uint64(id)); err != nil {
				return nil, err
			}
		}
		tokens, packed = append(tokens, token.WithType(l.places[id]-1)), packed[size:]
	}
	return tokens, nil
}
