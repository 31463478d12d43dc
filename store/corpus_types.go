package store

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"lsdb/engine/concord"
	"lsdb/internal/sqlite"
)

var errDamagedTags = errors.New("the stored tags are damaged; make them again with .tag NAME --replace")

const (
	selectTypes = `SELECT id, word, lemma, upos, xpos, written FROM lsdb_types`
	typeFields  = 5
	// runTypes is the most types in a row of lsdb_type_runs.
	runTypes = 1024
)

// appendTypeRow packs a row of selectTypes: the length of each field as a varint, and its text.
func appendTypeRow(packed []byte, row *sqlite.Stmt) []byte {
	for field := 1; field <= typeFields; field++ {
		text := row.Bytes(field)
		packed = append(binary.AppendUvarint(packed, uint64(len(text))), text...)
	}
	return packed
}

// cutType reads the first of some packed types.
func cutType(packed string, kind *concord.Type) (rest string, err error) {
	for _, field := range [typeFields]*string{&kind.Word, &kind.Lemma, &kind.UPOS, &kind.XPOS, &kind.Written} {
		if packed == "" {
			return "", errDamagedTags
		}
		length, size := uint64(packed[0]), 1
		if length >= 0x80 {
			length, size = binary.Uvarint([]byte(packed[:min(len(packed), binary.MaxVarintLen32)]))
		}
		if size <= 0 || length > uint64(len(packed)-size) {
			return "", errDamagedTags
		}
		*field, packed = packed[size:size+int(length)], packed[size+int(length):]
	}
	return packed, nil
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
	types    []concord.Type
	places   []uint32 // by stored id: 1 + its place in types, or 0
	one, run *sqlite.Stmt
	misses   int
	scratch  []byte
}

func newLexicon(ctx context.Context, prepared *statements) *lexicon {
	words := &lexicon{
		one: prepared.prepare(ctx, selectTypes+` WHERE id = ?`),
		run: prepared.prepare(ctx, `SELECT first, types FROM lsdb_type_runs WHERE first <= ? ORDER BY first DESC LIMIT 1`),
	}
	if prepared.err == nil {
		last, err := lastTypeID(ctx, prepared.conn)
		words.places, prepared.err = make([]uint32, last+1), err
	}
	return words
}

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

// load reads one type, until it has done so often enough that whole runs are the cheaper way.
func (l *lexicon) load(id int64) error {
	const singlesPerRun = 24 // about how many take as long as a run does
	query, first, packed := l.one, id, l.scratch[:0]
	enough := singlesPerRun * len(l.places) / runTypes
	if l.misses == enough {
		l.types = slices.Grow(l.types, len(l.places))
	}
	if l.misses++; l.misses > enough {
		query = l.run
	}
	defer query.Reset()
	switch {
	case !bindInts(query, 1, id).Next():
		return query.Err()
	case query == l.run:
		first, packed = query.Int(0), query.Bytes(1)
	default:
		packed = appendTypeRow(packed, query)
		l.scratch = packed
	}
	var (
		kind concord.Type
		err  error
	)
	for rest := string(packed); rest != ""; first++ {
		if rest, err = cutType(rest, &kind); err != nil || uint64(first) >= uint64(len(l.places)) {
			return errDamagedTags
		}
		if l.places[first] == 0 {
			l.types = append(l.types, kind)
			l.places[first] = uint32(len(l.types))
		}
	}
	return nil
}

// unpack appends a stored block's tokens, with their places as their types.
func (l *lexicon) unpack(tokens []concord.Token, packed []byte) ([]concord.Token, error) {
	start := len(tokens)
	tokens, err := appendTokens(tokens, packed)
	added, places := tokens[start:], l.places
	for i, token := range added {
		id := token.Type()
		if int(id) >= len(places) || places[id] == 0 {
			if _, err := l.place(uint64(id)); err != nil {
				return nil, err
			}
		}
		added[i] = token.WithType(places[id] - 1)
	}
	return tokens, err
}
