package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

const float32Size = 4

// ErrNotVector reports a cell that is neither form of vector.
var ErrNotVector = errors.New("a vector is a JSON array of numbers or a BLOB of little-endian float32")

// AppendVector decodes a cell and appends its entries to dst. A JSON null becomes NaN.
func AppendVector(dst []float64, cell Value) ([]float64, error) {
	switch raw := cell.Bytes; {
	case cell.Kind == Blob && len(raw)%float32Size == 0:
		start, count := len(dst), len(raw)/float32Size
		dst = slices.Grow(dst, count)[:start+count]
		for i := range dst[start:] {
			four := raw[i*float32Size:][:float32Size]
			bits := uint32(four[0]) | uint32(four[1])<<8 | uint32(four[2])<<16 | uint32(four[3])<<24
			dst[start+i] = float64(math.Float32frombits(bits))
		}
		return dst, nil
	case cell.Kind == Text:
		if entries, ok := appendJSONVector(dst, raw); ok {
			return entries, nil
		}
	}
	return dst, ErrNotVector
}

// VectorBlob encodes a vector as little-endian float32.
func VectorBlob(vector []float32) []byte {
	// Append fails only for types of no fixed size.
	blob, _ := binary.Append(nil, binary.LittleEndian, vector)
	return blob
}

// VectorWidth returns the length of the column's first vector, or 0 if its
// first cell that is not NULL is no vector.
func (c *Column) VectorWidth() int {
	for row, kind := range c.kinds {
		if kind != Null {
			entries, _ := AppendVector(nil, c.Value(row))
			return len(entries)
		}
	}
	return 0
}

// ElementName names one entry of a vector column.
func (c *Column) ElementName(index int) string {
	if index < len(c.Elements) {
		return c.Elements[index]
	}
	return fmt.Sprintf("%s[%d]", c.Name, index)
}

// ReadVector decodes one row of a vector column into dst, whose length is the
// column's width. A NULL gives NaNs.
func (t *Table) ReadVector(dst []float64, column *Column, row int) error {
	if column.Kind(row) == Null {
		for i := range dst {
			dst[i] = math.NaN()
		}
		return nil
	}
	entries, err := AppendVector(dst[:0:len(dst)], column.Value(row))
	if err == nil && len(entries) != len(dst) {
		err = fmt.Errorf("the vector has %d entries, but the first has %d", len(entries), len(dst))
	}
	if err != nil {
		return fmt.Errorf("column %q, row %d: %w", column.Name, t.RowNumber(row), err)
	}
	return nil
}

const maxUnpackedWidth, maxUnpackedCells = 100_000, 100_000_000

// Unpack turns a vector column into one numeric column for each entry.
func (t *Table) Unpack(column *Column) ([]*Column, error) {
	vector := make([]float64, column.VectorWidth())
	if len(vector) > maxUnpackedWidth || len(vector)*column.Len() > maxUnpackedCells {
		return nil, fmt.Errorf("column %q has %d vectors of %d entries, and this call takes at most %d entries, and %d in all rows",
			column.Name, column.Len(), len(vector), maxUnpackedWidth, maxUnpackedCells)
	}
	unpacked := make([]*Column, len(vector))
	for i := range unpacked {
		unpacked[i] = &Column{Name: column.ElementName(i)}
		unpacked[i].Grow(column.Len())
	}
	for row := range column.Len() {
		if err := t.ReadVector(vector, column, row); err != nil {
			return nil, err
		}
		for i, entry := range vector {
			if math.IsNaN(entry) {
				unpacked[i].Append(Value{})
			} else {
				unpacked[i].AppendReal(entry)
			}
		}
	}
	return unpacked, nil
}
