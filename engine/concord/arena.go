package concord

import "strings"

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
