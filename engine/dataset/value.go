package dataset

import (
	"cmp"
	"math"
	"strconv"
)

// Kind is the storage class of a cell.
type Kind uint8

// The five storage classes.
const (
	Null Kind = iota
	Integer
	Real
	Text
	Blob
)

// Value is one cell. It is comparable, so it can key a map; use Canonical
// first where 1 and 1.0 must be one key.
type Value struct {
	Kind  Kind
	Int   int64   // of an Integer
	Float float64 // of a Real
	Bytes string  // of a Text or a Blob
}

// IntValue makes an Integer cell.
func IntValue(v int64) Value { return Value{Kind: Integer, Int: v} }

// RealValue makes a Real cell.
func RealValue(v float64) Value { return Value{Kind: Real, Float: v} }

// TextValue makes a Text cell.
func TextValue(v string) Value { return Value{Kind: Text, Bytes: v} }

// BlobValue makes a Blob cell.
func BlobValue(v []byte) Value { return Value{Kind: Blob, Bytes: string(v)} }

// Number returns the value of a numeric cell.
func (v Value) Number() (number float64, ok bool) {
	if v.Kind == Integer {
		return float64(v.Int), true
	}
	return v.Float, v.Kind == Real
}

// Canonical turns a whole Real into the Integer that it equals.
func (v Value) Canonical() Value {
	if v.Kind == Real && v.Float == math.Trunc(v.Float) && math.Abs(v.Float) < 1<<63 {
		return IntValue(int64(v.Float))
	}
	return v
}

// String gives the cell as a user would write it, without quotes.
func (v Value) String() string {
	switch v.Kind {
	case Null:
		return "NULL"
	case Integer:
		return strconv.FormatInt(v.Int, 10)
	case Real:
		return strconv.FormatFloat(v.Float, 'g', -1, 64)
	default:
		return v.Bytes
	}
}

// Compare orders cells as ORDER BY does: NULL, numbers, text, then blobs.
func Compare(a, b Value) int {
	x, aNumeric := a.Number()
	y, bNumeric := b.Number()
	switch {
	case a.Kind == Integer && b.Kind == Integer:
		return cmp.Compare(a.Int, b.Int)
	case aNumeric && bNumeric:
		return cmp.Compare(x, y)
	}
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Bytes, b.Bytes))
}
