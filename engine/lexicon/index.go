package lexicon

import (
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"
)

// index finds a word's entry in two reads of memory that overlap, where a map takes three in turn.
// A slot holds the entry and 24 bits of the word's hash in place of the word,
// so about one unlisted word in 30 million is taken for a listed one.
type index struct {
	slots []uint64
	// acquisitions holds the byte that each slot has no room for.
	acquisitions []uint8
}

const entryBits = 40

// newIndex takes words, one to a line, and entrySize bytes for each.
func newIndex(words string, entries []byte) index {
	slots := make([]uint64, 2<<bits.Len(uint(len(entries)/entrySize)))
	acquisitions := make([]uint8, len(slots))
	for word := range strings.SplitSeq(words, "\n") {
		hash := xxh3.HashString(word)
		at := hash & uint64(len(slots)-1)
		for slots[at] != 0 {
			at = (at + 1) & uint64(len(slots)-1)
		}
		slots[at] = fingerprint(hash)<<entryBits | uint64(entries[0])<<32 |
			uint64(entries[1])<<24 | uint64(entries[2])<<16 | uint64(entries[3])<<8 | uint64(entries[4])
		acquisitions[at] = entries[5]
		entries = entries[entrySize:]
	}
	return index{slots, acquisitions}
}

// fingerprint is never 0, which marks an empty slot.
func fingerprint(hash uint64) uint64 { return max(hash>>entryBits, 1) }

// find takes the xxh3 hash of a word.
func (x *index) find(hash uint64) (entry, bool) {
	for at := hash; ; at++ {
		at &= uint64(len(x.slots) - 1)
		switch slot := x.slots[at]; slot >> entryBits {
		case fingerprint(hash):
			return entry{
				Class(slot >> 32 & 7), uint8(slot>>32) >> classBits, uint8(slot >> 24), uint8(slot >> 16), uint8(slot >> 8), int8(slot), x.acquisitions[at],
			}, true
		case 0:
			return entry{}, false
		}
	}
}
