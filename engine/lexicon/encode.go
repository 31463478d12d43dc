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
	entrySize = 6
	classBits = 3 // of an entry's first byte; unwritten has the rest
)

func encode(listed map[string]entry) []byte {
	var w fit.Writer
	words := slices.Sorted(maps.Keys(listed))
	entries := make([]byte, 0, entrySize*len(words))
	for _, word := range words {
		e := listed[word]
		entries = append(entries, byte(e.class)|e.unwritten<<classBits, e.frequency, e.difficulty, e.name, byte(e.avoided), e.acquisition)
	}
	w.String(strings.Join(words, "\n"))
	w.Bytes(entries)
	endings, unknown := averageEndings(listed)
	fit.WriteList(&w, slices.Sorted(maps.Keys(endings)), func(ending string) {
		w.String(ending)
		endings[ending].write(&w)
	})
	unknown.write(&w)
	return fit.Seal(kind, version, w.Payload())
}

func (l likeness) write(w *fit.Writer) {
	w.Int(int(l.difficulty))
	w.Int(int(l.acquisition))
}

func readLikeness(r *fit.Reader) likeness { return likeness{uint8(r.Index(256)), uint8(r.Index(256))} }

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
	l := &Lexicon{words: newIndex(words, entries), endings: map[string]likeness{}}
	fit.ReadList(r, func() string {
		ending := r.Text()
		l.endings[ending] = readLikeness(r)
		return ending
	})
	l.unknown = readLikeness(r)
	return l, r.Close()
}
