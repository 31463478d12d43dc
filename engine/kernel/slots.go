package kernel

import (
	"math/bits"
	"slices"
)

const (
	slotValueBits = 24
	// SlotValueMask covers the value in a slot. The bits above it are those of a hash.
	SlotValueMask = 1<<slotValueBits - 1
	// probe is how many slots a search reads at once.
	probe = 4
)

// Slots is a fixed hash table from the top 40 bits of a hash to a value from 1
// to SlotValueMask. A slot holds both, so that a search costs one cache miss.
// The zero table is empty.
type Slots struct {
	slots []uint64 // ending with probe empty ones, at which every search stops
	shift int
}

// NewSlots places filled slots, which must be in rising order to be found.
func NewSlots(filled []uint64) Slots {
	if len(filled) == 0 {
		return Slots{}
	}
	size := bits.Len(uint(len(filled) + len(filled)/2 + 1))
	t := Slots{slots: make([]uint64, 1<<size+probe), shift: 64 - size}
	next := 0
	for _, s := range filled {
		next = max(next, int(s>>t.shift))
		for next+probe >= len(t.slots) {
			t.slots = append(t.slots, 0)
		}
		t.slots[next] = s
		next++
	}
	return t
}

// Empty reports whether the table holds nothing.
func (t *Slots) Empty() bool { return t.slots == nil }

// Filled returns what NewSlots was given.
func (t *Slots) Filled() []uint64 {
	return slices.DeleteFunc(slices.Clone(t.slots), func(s uint64) bool { return s == 0 })
}

// Find replaces each hash by its value, or by 0.
func (t *Slots) Find(hashes []uint64) {
	switch {
	case t.Empty():
		clear(hashes)
	case hasAVX2:
		findSlotsAVX2(t.slots, t.shift, hashes)
	default:
		findSlotsPortable(t.slots, t.shift, hashes)
	}
}

func findSlotsPortable(slots []uint64, shift int, hashes []uint64) {
	for n, hash := range hashes {
		hash &^= SlotValueMask
		i := hash >> (shift & 63)
		// Slots are in order, and an empty one wraps round to the greatest.
		for slots[i+probe-1]-1 < hash {
			i += probe
		}
		near := (*[probe]uint64)(slots[i:])
		nearest := min(near[0]^hash, near[1]^hash, near[2]^hash, near[3]^hash)
		hashes[n] = nearest & uint64(int64(nearest>>slotValueBits-1)>>63)
	}
}

// Prefetch starts to bring the slots of some hashes into the cache.
func (t *Slots) Prefetch(hashes []uint64) { PrefetchSlots(t.slots, t.shift, hashes) }
