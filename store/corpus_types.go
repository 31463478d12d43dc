package store

import (
	"context"
	"errors"

	"lsdb/engine/concord"
	"lsdb/internal/sqlite"
)

var errDamagedTags = errors.New("the stored tags are damaged; make them again with .tag NAME --replace")

const (
	selectTypes = `SELECT id, word, lemma, upos, xpos, written FROM lsdb_types`
	// runTypes is the most types in a row of lsdb_type_runs.
	runTypes = 1024
)

// appendTypeRow packs a row of selectTypes.
func appendTypeRow(packed []byte, row *sqlite.Stmt) []byte {
	for field := range concord.TypeFields {
		packed = concord.AppendField(packed, row.Bytes(1+field))
	}
	return packed
}

// packTypes writes the runs for the types from an id on.
func packTypes(ctx context.Context, conn *sqlite.Conn, from int64) error {
	var (
		first, count int64
		packed       []byte
	)
	flush := func() error {
		if count == 0 {
			return nil
		}
		return conn.Exec(ctx, `INSERT INTO lsdb_type_runs VALUES (?, ?)`, first, packed)
	}
	err := conn.Each(ctx, selectTypes+` WHERE id >= ? ORDER BY id`, []any{from}, func(row *sqlite.Stmt) error {
		if count == runTypes || row.Int(0) != first+count {
			if err := flush(); err != nil {
				return err
			}
			first, count, packed = row.Int(0), 0, packed[:0]
		}
		count, packed = count+1, appendTypeRow(packed, row)
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

func lastTypeID(ctx context.Context, conn *sqlite.Conn) (int, error) {
	last, err := conn.Value(ctx, `SELECT max(id) FROM lsdb_types`)
	return int(min(max(last.Int, 0), concord.MaxTypes)), err
}

// lexicon reads types as a reader meets them, and numbers them densely, so
// that a small question costs little in a large store.
type lexicon struct {
	types  concord.Types
	places []uint32 // by stored id: 1 + its place in types, or 0
	// The ids from 1 to inOrder have the places from base on, which spares a cache miss for each word.
	inOrder, base uint32

	one, runs *sqlite.Stmt
	singles   int   // how many more types to read one by one
	nextRun   int64 // the runs before this id have been read
	scratch   []byte
}

func newLexicon(ctx context.Context, prepared *statements) *lexicon {
	const singlesPerRun = 4 // about how many take as long as a run does
	words := &lexicon{
		one:  prepared.prepare(ctx, selectTypes+` WHERE id = ?`),
		runs: prepared.prepare(ctx, `SELECT first, types FROM lsdb_type_runs WHERE first BETWEEN ? AND ? ORDER BY first`),
	}
	if prepared.err == nil {
		last, err := lastTypeID(ctx, prepared.conn)
		words.places, words.singles, prepared.err = make([]uint32, last+1), singlesPerRun*last/runTypes, err
	}
	return words
}

// expect says how many blocks will be read. The new types of one cost about half as much as a run.
func (l *lexicon) expect(blocks int) {
	if blocks < 2*len(l.places)/runTypes {
		l.singles = len(l.places)
	}
}

// place returns where a stored type is in types.
func (l *lexicon) place(id uint64) (uint32, error) {
	if id >= uint64(len(l.places)) {
		return 0, errDamagedTags
	}
	if place, known := l.known(uint32(id)); known {
		return place, nil
	}
	var err error
	if l.singles--; l.singles >= 0 {
		err = l.loadOne(int64(id))
	} else {
		err = l.loadRuns(int64(id))
	}
	place, known := l.known(uint32(id))
	if err == nil && !known {
		err = errDamagedTags
	}
	return place, err
}

func (l *lexicon) known(id uint32) (place uint32, known bool) {
	if id-1 < l.inOrder {
		return l.base + id - 1, true
	} else if int(id) >= len(l.places) {
		return 0, false
	}
	return l.places[id] - 1, l.places[id] != 0
}

func (l *lexicon) loadOne(id int64) error {
	defer l.one.Reset()
	if !bindInts(l.one, 1, id).Next() {
		return l.one.Err()
	}
	l.scratch = appendTypeRow(l.scratch[:0], l.one)
	l.places[id] = uint32(l.types.Len() + 1)
	l.types.AddPacked(string(l.scratch))
	return nil
}

// loadRuns reads on to the run that has an id. Ids follow the order of the text, so a sweep's reading is spread over it.
func (l *lexicon) loadRuns(id int64) error {
	defer l.runs.Reset()
	if l.nextRun == 0 {
		l.base = uint32(l.types.Len())
		l.types.Grow(len(l.places))
	}
	for bindInts(l.runs, 1, l.nextRun, id); l.runs.Next(); {
		first, place := l.runs.Int(0), l.types.Len()
		sound := l.types.AddPacked(l.runs.Text(1))
		count := l.types.Len() - place
		if !sound || first > int64(len(l.places)-count) {
			return errDamagedTags
		}
		if l.nextRun = first + 1; first == int64(l.inOrder)+1 && place == int(l.base+l.inOrder) {
			l.inOrder += uint32(count)
			continue
		}
		for i := range count {
			l.places[int(first)+i] = uint32(place + i + 1)
		}
	}
	return l.runs.Err()
}

// unpack appends a stored block's tokens, with their places as their types.
func (l *lexicon) unpack(tokens []concord.Token, packed []byte) ([]concord.Token, error) {
	start, base := len(tokens), l.base
	tokens, highest, err := appendTokens(tokens, packed, base)
	if highest <= l.inOrder {
		return tokens, err
	}
	for i := start; i < len(tokens) && err == nil; i++ {
		id := (tokens[i].Type() - base + 1) % concord.MaxTypes
		place, known := l.known(id)
		if !known {
			place, err = l.place(uint64(id))
		}
		tokens[i] = tokens[i].WithType(place)
	}
	return tokens, err
}
