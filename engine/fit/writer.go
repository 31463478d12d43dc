package fit

import (
	"encoding/binary"
	"math"
)

// Fixed lists the element types that a payload stores as plain little-endian arrays.
type Fixed interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

// Writer builds a payload. The zero value is ready to use.
type Writer struct{ buf []byte }

// Payload returns what has been written.
func (w *Writer) Payload() []byte { return w.buf }

// Int writes a variable-length integer.
func (w *Writer) Int(v int) { w.buf = binary.AppendVarint(w.buf, int64(v)) }

// Bool writes a flag.
func (w *Writer) Bool(v bool) {
	if v {
		w.Int(1)
	} else {
		w.Int(0)
	}
}

// Float writes a float64 exactly.
func (w *Writer) Float(v float64) {
	w.buf = binary.LittleEndian.AppendUint64(w.buf, math.Float64bits(v))
}

// Bytes writes a byte string with its length.
func (w *Writer) Bytes(v []byte) {
	w.Int(len(v))
	w.buf = append(w.buf, v...)
}

// String writes a text with its length; Reader.Text reads it.
func (w *Writer) String(v string) {
	w.Int(len(v))
	w.buf = append(w.buf, v...)
}

// Strings writes a list of texts.
func (w *Writer) Strings(v []string) { WriteList(w, v, w.String) }

// Ints writes a list of variable-length integers.
func (w *Writer) Ints(v []int) { WriteList(w, v, w.Int) }

// WriteList writes a count, then each item with write.
func WriteList[T any](w *Writer, items []T, write func(T)) {
	w.Int(len(items))
	for _, item := range items {
		write(item)
	}
}

// WriteArray writes numbers of fixed size with their count.
func WriteArray[T Fixed](w *Writer, values []T) {
	w.Int(len(values))
	// Append fails only for types that Fixed rules out.
	w.buf, _ = binary.Append(w.buf, binary.LittleEndian, values)
}
