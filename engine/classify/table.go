package classify

import "math/bits"

// gramTable maps grams to values. Scoring a text is mostly waiting for memory,
// and this table reads one place for a gram where a map reads two or three.
type gramTable[V any] struct {
	slots []gramSlot[V] // a key of 0 is free
	used  int
}

type gramSlot[V any] struct {
	key   gram
	value V
}

func newGramTable[V any](size int) *gramTable[V] {
	return &gramTable[V]{slots: make([]gramSlot[V], 2<<bits.Len(uint(size)))}
}

// find returns the slot that holds a gram, or the free one where it would go.
func (t *gramTable[V]) find(g gram) *gramSlot[V] {
	high, low := bits.Mul64(uint64(g), 0x9e3779b97f4a7c15)
	for at := high ^ low>>32; ; at++ {
		if slot := &t.slots[at&uint64(len(t.slots)-1)]; slot.key == g || slot.key == 0 {
			return slot
		}
	}
}

// add returns a gram's value, which is zero if it is new.
func (t *gramTable[V]) add(g gram) *V {
	if 2*t.used >= len(t.slots) {
		old := t.slots
		t.slots = make([]gramSlot[V], 2*len(old))
		for _, slot := range old {
			if slot.key != 0 {
				*t.find(slot.key) = slot
			}
		}
	}
	slot := t.find(g)
	if slot.key == 0 {
		slot.key = g
		t.used++
	}
	return &slot.value
}
