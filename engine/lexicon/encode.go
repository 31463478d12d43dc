package lexicon

import (
	"maps"
	"slices"
	"strings"

	"lsdb/engine/fit"
)

const (
	kind      fit.Kind = "lexicon"
	version            = 1
	entrySize          = 5
)

// Encode returns the lexicon as a fit.
func (l *Lexicon) Encode() []byte {
	var w fit.Writer
	words := slices.Sorted(maps.Keys(l.words))
	entries := make([]byte, 0, entrySize*len(words))
	for _, word := range words {
		e := l.words[word]
		entries = append(entries, byte(e.class), e.frequency, e.difficulty, e.name, byte(e.avoided))
	}
	w.String(strings.Join(words, "\n"))
	w.Bytes(entries)
	fit.WriteList(&w, slices.Sorted(maps.Keys(l.endings)), func(ending string) {
		w.String(ending)
		w.Int(int(l.endings[ending]))
	})
	w.Int(int(l.unknown))
	return fit.Seal(kind, version, w.Payload())
}

// Decode reads what Encode wrote.
func Decode(blob []byte) (*Lexicon, error) {
	r, _, err := fit.Open(blob, kind, version)
	if err != nil {
		return nil, err
	}
	words, entries := r.Text(), r.Bytes()
	if r.Require(entrySize*(strings.Count(words, "\n")+1) == len(entries)); r.Err() != nil {
		return nil, r.Err()
	}
	l := &Lexicon{words: make(map[string]entry, len(entries)/entrySize), endings: map[string]uint8{}}
	for word := range strings.SplitSeq(words, "\n") {
		l.words[word] = entry{Class(entries[0]), entries[1], entries[2], entries[3], int8(entries[4])}
		entries = entries[entrySize:]
	}
	fit.ReadList(r, func() string {
		ending := r.Text()
		l.endings[ending] = uint8(r.Index(256))
		return ending
	})
	l.unknown = uint8(r.Index(256))
	return l, r.Close()
}
