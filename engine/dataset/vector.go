package dataset

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
)

const float32Size = 4

// ErrNotVector reports a cell that is neither form of vector.
var ErrNotVector = errors.New("a vector is a JSON array of numbers or a BLOB of little-endian float32")

// AppendVector decodes a cell and appends its entries to dst. A JSON null becomes NaN.
func AppendVector(dst []float64, cell Value) ([]float64, error) {
	if raw := cell.Bytes; cell.Kind == Blob && len(raw)%float32Size == 0 {
		for ; len(raw) >= float32Size; raw = raw[float32Size:] {
			bits := uint32(raw[0]) | uint32(raw[1])<<8 | uint32(raw[2])<<16 | uint32(raw[3])<<24
			dst = append(dst, float64(math.Float32frombits(bits)))
		}
		return dst, nil
	}
	var entries []*float64
	if !looksLikeArray(cell) || json.Unmarshal([]byte(cell.Bytes), &entries) != nil {
		return dst, ErrNotVector
	}
	for _, entry := range entries {
		if entry == nil {
			dst = append(dst, math.NaN())
		} else {
			dst = append(dst, *entry)
		}
	}
	return dst, nil
}

func looksLikeArray(cell Value) bool {
	return cell.Kind == Text && strings.HasPrefix(strings.TrimSpace(cell.Bytes), "[")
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

// Unpack turns a vector column into one numeric column for each entry.
func (t *Table) Unpack(column *Column) ([]*Column, error) {
	vector := make([]float64, column.VectorWidth())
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
