package lexicon

import (
	"maps"
	"slices"
	"strings"

	"lsdb/engine/fit"
)

const kind fit.Kind = "lexicon"

const (
	version   = 1
	entrySize = 5
	classBits = 3 // of an entry's first byte; unwritten has the rest
)

func encode(listed map[string]entry) []byte {
	var w fit.Writer
	words := slices.Sorted(maps.Keys(listed))
	entries := make([]byte, 0, entrySize*len(words))
	for _, word := range words {
		e := listed[word]
		entries = append(entries, byte(e.class)|e.unwritten<<classBits, e.frequency, e.difficulty, e.name, byte(e.avoided))
	}
	w.String(strings.Join(words, "\n"))
	w.Bytes(entries)
	endings, unknown := averageEndings(listed)
	fit.WriteList(&w, slices.Sorted(maps.Keys(endings)), func(ending string) {
		w.String(ending)
		w.Int(int(endings[ending]))
	})
	w.Int(int(unknown))
	return fit.Seal(kind, version, w.Payload())
}

// Decode reads what Train wrote.
func Decode(blob []byte) (*Lexicon, error) {
	r, _, err := fit.Open(blob, kind, version)
	if err != nil {
		return nil, err
	}
	words, entries := r.Text(), r.Bytes()
	if r.Require(entrySize*(strings.Count(words, "\n")+1) == len(entries)); r.Err() != nil {
		return nil, r.Err()
	}
	l := &Lexicon{words: newIndex(words, entries), endings: map[string]uint8{}}
	fit.ReadList(r, func() string {
		ending := r.Text()
		l.endings[ending] = uint8(r.Index(256))
		return ending
	})
	l.unknown = uint8(r.Index(256))
	return l, r.Close()
}
