package tagger

import (
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"lsdb/engine/fit"
)

// A key is a hash, of which tables keep the top 40 bits. Fits hold keys, so
// hashText, join and every constant given to join are part of the format.
type key = uint64

const (
	valueBits = 24
	valueMask = 1<<valueBits - 1
)

func hashText(text string) key { return xxh3.HashString(text) }

func hashBytes(text []byte) key { return xxh3.Hash(text) }

// join hashes an ordered pair.
func join(a, b key) key {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// table maps keys to values from 1 to valueMask. A slot holds both, so that
// a search costs one cache miss. The zero table is empty.
type table struct {
	slots []uint64
	shift uint8
}

func slot(k key, value int) uint64 { return k&^valueMask | uint64(value) }

// newTable places filled slots. Sorted, they are written in memory order.
func newTable(filled []uint64) table {
	size := bits.Len(uint(len(filled) + len(filled)/2 + 1))
	t := table{slots: make([]uint64, 1<<size), shift: uint8(64 - size)}
	next := 0
	for _, s := range filled {
		next = max(next, int(s>>t.shift))
		if next == len(t.slots) {
			t.slots = append(t.slots, 0)
		}
		t.slots[next] = s
		next++
	}
	return t
}

func tableOf(values map[key]int) table {
	filled := make([]uint64, 0, len(values))
	for k, value := range values {
		filled = append(filled, slot(k, value))
	}
	slices.Sort(filled)
	return newTable(filled)
}

// get returns the value of k, or 0. Slots are in order, so it can stop at a greater key.
func (t *table) get(k key) int {
	for i := k >> (t.shift & 63); i < uint64(len(t.slots)); i++ {
		s := t.slots[i]
		if s-1 >= k&^valueMask {
			if s^k > valueMask {
				return 0
			}
			return int(s & valueMask)
		}
	}
	return 0
}

func (t *table) filled() []uint64 {
	return slices.DeleteFunc(slices.Clone(t.slots), func(s uint64) bool { return s == 0 })
}

func (t *table) encode(w *fit.Writer) { fit.WriteArray(w, t.filled()) }

// decodeTable reads a table whose values are at most limit.
func decodeTable(r *fit.Reader, limit int) table {
	filled := fit.ReadArray[uint64](r)
	for _, s := range filled {
		r.Require(int(s&valueMask) <= limit)
	}
	return newTable(filled)
}
