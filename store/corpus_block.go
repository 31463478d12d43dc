package store

import (
	"encoding/binary"
	"slices"

	"lsdb/engine/concord"
)

// A block is its tokens in little-endian order, three bytes each if all fit
// and else four, and then a byte that says which. A fixed width reads several
// times faster than varints do.
func appendBlock(packed []byte, tokens []concord.Token) []byte {
	width := 3
	if slices.Max(tokens) >= 1<<24 {
		width = 4
	}
	for _, token := range tokens {
		packed = binary.LittleEndian.AppendUint32(packed, uint32(token))[:len(packed)+width]
	}
	return append(packed, byte(width))
}

func appendTokens(tokens []concord.Token, packed []byte) ([]concord.Token, error) {
	if len(packed) == 0 {
		return tokens, nil
	}
	width := int(packed[len(packed)-1])
	if width != 3 && width != 4 {
		return tokens, errDamagedTags
	}
	mask := ^uint32(0) >> (32 - 8*width)
	start, count := len(tokens), (len(packed)-1)/width
	tokens = slices.Grow(tokens, count)[:start+count]
	added := tokens[start:]
	for i := range added {
		added[i] = concord.Token(binary.LittleEndian.Uint32(packed[i*width:i*width+4]) & mask)
	}
	return tokens, nil
}

// firstTokens cuts a block down to its first n tokens, so that the types of the others are not read.
func firstTokens(packed []byte, n int) []byte {
	if last := len(packed) - 1; last > 0 {
		return append(slices.Clone(packed[:min(last, n*int(packed[last]))]), packed[last])
	}
	return packed
}

// lastTokens cuts a block down to its last n tokens.
func lastTokens(packed []byte, n int) []byte {
	if last := len(packed) - 1; last > 0 {
		return packed[max(0, last-n*int(packed[last])):]
	}
	return packed
}
