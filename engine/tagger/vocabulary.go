package tagger

import (
	"math/bits"

	"lsdb/engine/kernel"
)

// vocabulary holds the word types that a tagger has met, by a 64-bit hash of
// how they are written.
type vocabulary struct {
	// A hash's top bits say where the search for it starts. Its slot holds the
	// low bits, above the index of its type counted from 1.
	slots  []uint64
	shift  int
	hashes []key // by index
	blocks []*[blockSize]wordType
}

const (
	// mostTypes bounds a tagger's memory, at about 400 bytes for each.
	mostTypes = 60_000
	blockSize = 256
	indexBits = 26
	indexMask = 1<<indexBits - 1
)

// trim forgets the later half of a full vocabulary. Common words are met early, or soon return.
func (v *vocabulary) trim() {
	if len(v.hashes) >= mostTypes {
		v.hashes = v.hashes[:mostTypes/2]
		clear(v.slots)
		v.place()
	}
}

// find returns the type of a word. A new one has only its index.
func (v *vocabulary) find(written string) (word *wordType, isNew bool) {
	return v.findHash(hashText(written))
}

func (v *vocabulary) prefetch(hashes []key) { kernel.PrefetchSlots(v.slots, v.shift, hashes) }

func (v *vocabulary) findHash(hash key) (word *wordType, isNew bool) {
	size := len(v.hashes)
	if 2*size >= len(v.slots) {
		v.slots = make([]uint64, max(2*blockSize, 4*len(v.slots)))
		v.shift = bits.LeadingZeros64(uint64(len(v.slots) - 1))
		v.place()
	}
	slot := v.slotOf(hash)
	if *slot != 0 {
		return v.at(*slot&indexMask - 1), false
	}
	if size == len(v.blocks)*blockSize {
		v.blocks = append(v.blocks, new([blockSize]wordType))
	}
	word, v.hashes = v.at(uint64(size)), append(v.hashes, hash)
	*word, *slot = wordType{index: int32(size)}, hash<<indexBits|uint64(size+1)
	return word, true
}

func (v *vocabulary) at(index uint64) *wordType { return &v.blocks[index/blockSize][index%blockSize] }

func (v *vocabulary) slotOf(hash key) *uint64 {
	for i := hash >> (v.shift & 63); ; i++ {
		if slot := &v.slots[i&uint64(len(v.slots)-1)]; *slot&^indexMask == hash<<indexBits || *slot == 0 {
			return slot
		}
	}
}

// place fills empty slots.
func (v *vocabulary) place() {
	for index, hash := range v.hashes {
		*v.slotOf(hash) = hash<<indexBits | uint64(index+1)
	}
}
