package tagger

import (
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"lsdb/engine/fit"
	"lsdb/engine/kernel"
)

// A key is a hash, of which tables keep the top 40 bits. Fits hold keys, so
// hashText, join and every constant given to join are part of the format.
type key = uint64

const valueMask = kernel.SlotValueMask

func hashText(text string) key { return xxh3.HashString(text) }

func hashBytes(text []byte) key { return xxh3.Hash(text) }

// join hashes an ordered pair.
func join(a, b key) key {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// table maps keys to values from 1 to valueMask. The zero table is empty.
type table struct{ kernel.Slots }

func slot(k key, value int) uint64 { return k&^valueMask | uint64(value) }

func newTable(filled []uint64) table { return table{kernel.NewSlots(filled)} }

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
	t.Find(keys[:])
	return int(keys[0])
}

func (t *table) encode(w *fit.Writer) { fit.WriteArray(w, t.Filled()) }

// decodeTable reads a table whose values are at most limit.
func decodeTable(r *fit.Reader, limit int) table {
	filled := fit.ReadArray[uint64](r)
	for _, s := range filled {
		r.Require(int(s&valueMask) <= limit)
	}
	return newTable(filled)
}
