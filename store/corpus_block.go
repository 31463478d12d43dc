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

// appendTokens appends a block's tokens, with their types renumbered so that id 1 becomes first.
// It returns the highest stored id. Id 0, which only a damaged block has, counts as above all others.
func appendTokens(tokens []concord.Token, packed []byte, first uint32) (_ []concord.Token, highest uint32, err error) {
	if len(packed) == 0 {
		return tokens, 0, nil
	}
	width := int(packed[len(packed)-1])
	if width != 3 && width != 4 || len(packed) <= width {
		return tokens, 0, errDamagedTags
	}
	start, count := len(tokens), (len(packed)-1)/width
	tokens = slices.Grow(tokens, count)[:start+count]
	return tokens, readTokens(tokens[start:], packed, width, concord.Token(0).WithType(first)).Type() + 1, nil
}

// readTokens stands apart so that its loop has registers enough.
//
//go:noinline
func readTokens(tokens []concord.Token, packed []byte, width int, first concord.Token) (highest concord.Token) {
	mask, at := ^uint32(0)>>(32-8*width), 0
	for i := range tokens {
		token := concord.Token(binary.LittleEndian.Uint32(packed[at:at+4:at+4])&mask) - concord.Token(0).WithType(1)
		tokens[i], highest, at = token+first, max(highest, token), at+width
	}
	return highest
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
