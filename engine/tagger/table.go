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
	// probe is how many slots a search reads at once.
	probe     = 4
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
	if len(filled) == 0 {
		return table{}
	}
	size := bits.Len(uint(len(filled) + len(filled)/2 + 1))
	t := table{slots: make([]uint64, 1<<size+probe), shift: uint8(64 - size)}
	next := 0
	for _, s := range filled {
		next = max(next, int(s>>t.shift))
		if next+probe >= len(t.slots) {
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

// get returns the value of k, or 0.
func (t *table) get(k key) int {
	keys := [1]key{k}
	t.getAll(keys[:])
	return int(keys[0])
}

// getAll replaces each key by its value, or by 0.
func (t *table) getAll(keys []key) {
	slots, shift := t.slots, t.shift&63
	if slots == nil {
		clear(keys)
		return
	}
	// This pass has no branch that depends on a slot, so its cache misses all
	// overlap. It leaves the rare key that may lie beyond its first slots.
	for n, k := range keys {
		k &^= valueMask
		first := (*[probe]uint64)(slots[k>>shift:])
		_, beyond := bits.Sub64(first[probe-1]-1, k, 0)
		keys[n] = valueAmong(first, k) | k&-beyond
	}
	for n, k := range keys {
		if k > valueMask {
			k &^= valueMask
			i := k >> shift
			// Slots are in order, and an empty one wraps round to the greatest.
			for slots[i+probe-1]-1 < k {
				i += probe
			}
			keys[n] = valueAmong((*[probe]uint64)(slots[i:]), k)
		}
	}
}

// touch starts to bring the slots of some keys into the cache. The caller must keep the result.
func (t *table) touch(keys []key) (read byte) {
	for _, k := range keys {
		if i := k >> (t.shift & 63); i+probe <= uint64(len(t.slots)) {
			read += byte(t.slots[i] + t.slots[i+probe-1])
		}
	}
	return read
}

func valueAmong(slots *[probe]uint64, k key) uint64 {
	nearest := min(slots[0]^k, slots[1]^k, slots[2]^k, slots[3]^k)
	return nearest & uint64(int64(nearest>>valueBits-1)>>63)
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
