package concord

import (
	"slices"
	"strings"
)

// arena makes many short strings with few allocations.
type arena struct {
	chunk   strings.Builder
	scratch []byte // for callers to build the next string in
}

// keep returns text as a string, and reuses text's memory as the scratch.
func (a *arena) keep(text []byte) string {
	const largestChunk = 32 << 10
	if a.chunk.Cap()-a.chunk.Len() < len(text) {
		size := max(len(text), min(2*a.chunk.Cap(), largestChunk))
		a.chunk.Reset()
		a.chunk.Grow(size)
	}
	a.chunk.Write(text)
	a.scratch = text[:0]
	return a.chunk.String()[a.chunk.Len()-len(text):]
}

// spellings holds words for appending at speed: nearly all fit 16 bytes with
// their length, so one costs a single cache line and a copy of fixed size.
type spellings struct {
	short []shortWord
	long  map[uint32]string
}

// shortWord ends with its length, which is its own size if the word is in long.
type shortWord [shortSize]byte

const shortSize = 16

func (s *spellings) add(word string) {
	var short shortWord
	short[len(short)-1] = byte(copy(short[:], word))
	if len(word) >= len(short) {
		if s.long == nil {
			s.long = map[uint32]string{}
		}
		s.long[uint32(len(s.short))] = word
	}
	if len(s.short) == cap(s.short) {
		s.short = slices.Grow(s.short, len(s.short)) // append would copy more often
	}
	s.short = append(s.short, short)
}

// append is kept small enough to be inlined.
func (s *spellings) append(text []byte, id uint32) []byte {
	short := &s.short[id]
	if short[shortSize-1] == shortSize {
		return append(text, s.long[id]...)
	}
	return append(text, short[:]...)[:len(text)+int(short[shortSize-1])]
}
