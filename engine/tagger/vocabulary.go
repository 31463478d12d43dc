package tagger

// vocabulary holds the word types that a tagger has met, by a 64-bit hash of
// how they are written.
type vocabulary struct {
	slots  []vocabularySlot
	blocks [][]wordType
	size   int
}

type vocabularySlot struct {
	hash key
	word *wordType
}

const (
	// mostTypes bounds a tagger's memory, at about 1 kB for each.
	mostTypes = 40_000
	blockSize = 256
)

// trim forgets everything once the vocabulary is full. Common words soon return.
func (v *vocabulary) trim() {
	if v.size >= mostTypes {
		clear(v.slots)
		v.size = 0
	}
}

// find returns the type of a word. A new one has only its index.
func (v *vocabulary) find(written string) (word *wordType, isNew bool) {
	if 2*v.size >= len(v.slots) {
		v.grow()
	}
	hash := hashText(written)
	slot := v.slotOf(hash)
	if slot.word != nil {
		return slot.word, false
	}
	if v.size == len(v.blocks)*blockSize {
		v.blocks = append(v.blocks, make([]wordType, blockSize))
	}
	word = &v.blocks[v.size/blockSize][v.size%blockSize]
	*word, *slot = wordType{index: v.size}, vocabularySlot{hash, word}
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

func (v *vocabulary) grow() {
	old := v.slots
	v.slots = make([]vocabularySlot, max(blockSize, 2*len(old)))
	for _, slot := range old {
		if slot.word != nil {
			*v.slotOf(slot.hash) = slot
		}
	}
}
