package kernel

import "runtime"

// Each of these is only a hint, which cannot fail. Go has no prefetch, so the
// portable forms of those on lists read the memory.

// Prefetch starts to bring a byte's line into the cache.
func Prefetch(address *byte) {
	if hasAVX2 {
		prefetchAVX2(address)
	}
}

// PrefetchByteRows starts to bring the first line of each listed row into the cache.
func PrefetchByteRows(table []byte, width int, rows []uint64) {
	if hasAVX2 {
		prefetchByteRowsAVX2(table, width, rows)
	} else {
		touchByteRows(table, width, rows)
	}
}

func touchByteRows(table []byte, width int, rows []uint64) {
	var read byte
	for _, row := range rows {
		if at := row * uint64(width); at < uint64(len(table)) {
			read += table[at]
		}
	}
	runtime.KeepAlive(read)
}

// PrefetchSlots starts to bring slots[hash>>shift] and the next few into the cache, for each hash.
func PrefetchSlots(slots []uint64, shift int, hashes []uint64) {
	if hasAVX2 {
		prefetchSlotsAVX2(slots, shift, hashes)
	} else {
		touchSlots(slots, shift, hashes)
	}
}

func touchSlots(slots []uint64, shift int, hashes []uint64) {
	var read uint64
	for _, hash := range hashes {
		if i := hash >> (shift & 63); i < uint64(len(slots)) {
			read += slots[i]
		}
	}
	runtime.KeepAlive(read)
}
