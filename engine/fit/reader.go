package fit

import (
	"encoding/binary"
	"math"
)

// Reader decodes what a Writer wrote. It never reads or allocates past the
// size of its input: after the first fault every call returns a zero value,
// so a decoder checks Err or Close once, before it uses what it read.
type Reader struct {
	rest    []byte
	damaged bool
}

// NewReader reads a payload that has no envelope, such as a cached record.
func NewReader(payload []byte) *Reader { return &Reader{rest: payload} }

// Require marks the payload as damaged unless ok. A checksum cannot vouch for
// a crafted fit, so decoders check their sizes and indexes with this.
func (r *Reader) Require(ok bool) {
	if !ok {
		r.damaged, r.rest = true, nil
	}
}

// Err returns ErrDamaged once any read or requirement has failed.
func (r *Reader) Err() error {
	if r.damaged {
		return ErrDamaged
	}
	return nil
}

// Close is Err, and also requires that nothing is left unread.
func (r *Reader) Close() error {
	r.Require(len(r.rest) == 0)
	return r.Err()
}

// Int reads a variable-length integer.
func (r *Reader) Int() int {
	v, size := binary.Varint(r.rest)
	if r.Require(size > 0); r.damaged {
		return 0
	}
	r.rest = r.rest[size:]
	return int(v)
}

// Index reads an integer that must lie in [0, limit).
func (r *Reader) Index(limit int) int {
	v := r.Int()
	if r.Require(v >= 0 && v < limit); r.damaged {
		return 0
	}
	return v
}

// Bool reads a flag.
func (r *Reader) Bool() bool { return r.Index(2) == 1 }

// Float reads a float64.
func (r *Reader) Float() float64 {
	raw := r.take(8)
	if r.damaged {
		return 0
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(raw))
}

// Bytes reads a byte string that shares the payload's memory.
func (r *Reader) Bytes() []byte { return r.take(r.Int()) }

// Text reads what Writer.String wrote.
func (r *Reader) Text() string { return string(r.Bytes()) }

// Strings reads a list of texts.
func (r *Reader) Strings() []string { return ReadList(r, r.Text) }

// Ints reads a list of variable-length integers.
func (r *Reader) Ints() []int { return ReadList(r, r.Int) }

// ReadList reads a count, then each item with read. An item takes at least one byte.
func ReadList[T any](r *Reader, read func() T) []T {
	items := make([]T, r.Index(len(r.rest)+1))
	for i := range items {
		if items[i] = read(); r.damaged {
			return nil
		}
	}
	return items
}

// ReadArray reads what WriteArray wrote.
func ReadArray[T Fixed](r *Reader) []T {
	size := binary.Size(T(0))
	values := make([]T, r.Index(len(r.rest)/size+1))
	_, err := binary.Decode(r.take(len(values)*size), binary.LittleEndian, values)
	r.Require(err == nil)
	return values
}

func (r *Reader) take(size int) []byte {
	if r.Require(size >= 0 && size <= len(r.rest)); r.damaged {
		return nil
	}
	taken := r.rest[:size:size]
	r.rest = r.rest[size:]
	return taken
}
