package tagger

// vocabulary holds the word types that a tagger has met, by a 64-bit hash of
// how they are written.
type vocabulary struct {
	slots   []vocabularySlot
	blocks  [][]wordType
	size    int
	touched key // keeps the compiler from dropping the reads of touch
}

type vocabularySlot struct {
	hash key
	word *wordType
}

const (
	// mostTypes bounds a tagger's memory, at about 500 bytes for each.
	mostTypes = 60_000
	blockSize = 256
)

// trim forgets the later half of a full vocabulary. Common words are met early, or soon return.
func (v *vocabulary) trim() {
	if v.size >= mostTypes {
		v.size = mostTypes / 2
		v.rehash(len(v.slots))
	}
}

// find returns the type of a word. A new one has only its index.
func (v *vocabulary) find(written string) (word *wordType, isNew bool) {
	return v.findHash(hashText(written))
}

// touch starts to bring a word's slot into the cache.
func (v *vocabulary) touch(hash key) {
	if len(v.slots) > 0 {
		v.touched += v.slots[hash&uint64(len(v.slots)-1)].hash
	}
}

func (v *vocabulary) findHash(hash key) (word *wordType, isNew bool) {
	if 2*v.size >= len(v.slots) {
		v.rehash(max(blockSize, 2*len(v.slots)))
	}
	slot := v.slotOf(hash)
	if slot.word != nil {
		return slot.word, false
	}
	if v.size == len(v.blocks)*blockSize {
		v.blocks = append(v.blocks, make([]wordType, blockSize))
	}
	word = &v.blocks[v.size/blockSize][v.size%blockSize]
	*word, *slot = wordType{index: int32(v.size)}, vocabularySlot{hash, word}
	v.size++
	return word, true
}

func (v *vocabulary) slotOf(hash key) *vocabularySlot {
	for i := hash; ; i++ {
		if slot := &v.slots[i&uint64(len(v.slots)-1)]; slot.hash == hash || slot.word == nil {
			return slot
		}
	}
}

func (v *vocabulary) rehash(slots int) {
	old := v.slots
	v.slots = make([]vocabularySlot, slots)
	for _, slot := range old {
		if slot.word != nil && int(slot.word.index) < v.size {
			*v.slotOf(slot.hash) = slot
		}
	}
}
