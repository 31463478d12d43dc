package store

import (
	"context"
	"errors"

	"lsdb/engine/concord"
	"lsdb/internal/sqlite"
)

var errDamagedTags = errors.New("the stored tags are damaged; make them again with .tag NAME --replace")

const (
	selectTypes    = `SELECT id, word, lemma, upos, xpos, written FROM lsdb_types`
	selectTypeRuns = `SELECT first, types FROM lsdb_type_runs ORDER BY first`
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
	types    concord.Types
	places   []uint32 // by stored id: 1 + its place in types, or 0
	one, all *sqlite.Stmt
	scratch  []byte
	singly   bool // few enough blocks will be read that all the types are never worth it
	// The ids from 1 to inOrder have the places from base on, which spares a cache miss for each word.
	inOrder, base uint32
}

func newLexicon(ctx context.Context, prepared *statements) *lexicon {
	words := &lexicon{
		one: prepared.prepare(ctx, selectTypes+` WHERE id = ?`),
		all: prepared.prepare(ctx, selectTypeRuns),
	}
	if prepared.err == nil {
		last, err := lastTypeID(ctx, prepared.conn)
		words.places, prepared.err = make([]uint32, last+1), err
	}
	return words
}

// expect says how many blocks will be read. The new types of one cost about half as much as a run.
func (l *lexicon) expect(blocks int) { l.singly = blocks < 2*len(l.places)/runTypes }

// place returns where a stored type is in types.
func (l *lexicon) place(id uint64) (uint32, error) {
	if id >= uint64(len(l.places)) {
		return 0, errDamagedTags
	}
	if l.places[id] == 0 {
		if err := l.load(int64(id)); err != nil {
			return 0, err
		} else if l.places[id] == 0 {
			return 0, errDamagedTags
		}
	}
	return l.places[id] - 1, nil
}

// load reads one type, until it has done so often enough that reading all is the cheaper way.
func (l *lexicon) load(id int64) error {
	const singlesPerRun = 8 // about how many take as long as a run does
	if !l.singly && l.types.Len() >= singlesPerRun*len(l.places)/runTypes {
		return l.loadAll()
	}
	defer l.one.Reset()
	if !bindInts(l.one, 1, id).Next() {
		return l.one.Err()
	}
	l.scratch = appendTypeRow(l.scratch[:0], l.one)
	return l.add(id, string(l.scratch))
}

func (l *lexicon) loadAll() error {
	defer l.all.Reset()
	l.types.Grow(len(l.places))
	l.base, l.inOrder = uint32(l.types.Len()), 0
	for l.all.Next() {
		if err := l.add(l.all.Int(0), l.all.Text(1)); err != nil {
			return err
		}
	}
	for int(l.inOrder)+1 < len(l.places) && l.places[l.inOrder+1] == l.base+l.inOrder+1 {
		l.inOrder++
	}
	return l.all.Err()
}

// add places packed types whose ids count from first.
func (l *lexicon) add(first int64, packed string) error {
	place := l.types.Len()
	if !l.types.AddPacked(packed) || first < 0 || first > int64(len(l.places)-(l.types.Len()-place)) {
		return errDamagedTags
	}
	for i := range l.types.Len() - place {
		l.places[int(first)+i] = uint32(place + i + 1)
	}
	return nil
}

// unpack appends a stored block's tokens, with their places as their types.
func (l *lexicon) unpack(tokens []concord.Token, packed []byte) ([]concord.Token, error) {
	start := len(tokens)
	tokens, err := appendTokens(tokens, packed)
	added := tokens[start:]
	for i := l.placeInOrder(added); i < len(added); i++ {
		id := added[i].Type()
		if int(id) >= len(l.places) || l.places[id] == 0 {
			if _, err := l.place(uint64(id)); err != nil {
				return nil, err
			}
		}
		added[i] = added[i].WithType(l.places[id] - 1)
	}
	return tokens, err
}

// placeInOrder gives tokens their places, up to the first whose id is not in order, and returns its index.
func (l *lexicon) placeInOrder(tokens []concord.Token) int {
	inOrder, shift := l.inOrder, concord.Token(0).WithType(l.base-1)
	for i, token := range tokens {
		if token.Type()-1 >= inOrder {
			return i
		}
		tokens[i] = token + shift
	}
	return len(tokens)
}
