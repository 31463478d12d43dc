package dataset

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

// Checksum returns a hash of the column's cells.
func (c *Column) Checksum() [sha256.Size]byte {
	const flushAt = 1 << 15
	hash, buffer := sha256.New(), slices.Grow([]byte(nil), 2*flushAt)
	for row, kind := range c.kinds {
		buffer = append(buffer, byte(kind))
		if kind == Text || kind == Blob {
			text := c.texts[c.bits[row]]
			buffer = append(binary.AppendUvarint(buffer, uint64(len(text))), text...)
		} else {
			buffer = binary.AppendUvarint(buffer, c.bits[row])
		}
		if len(buffer) >= flushAt {
			hash.Write(buffer)
			buffer = buffer[:0]
		}
	}
	hash.Write(buffer)
	return [sha256.Size]byte(hash.Sum(nil))
}
