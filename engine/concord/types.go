package concord

import (
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"
)

// Type is a distinct word with its tags.
type Type struct {
	Word, Lemma, UPOS, XPOS string
	// Written is the text of the word's span where that is not the word: "du" for "de".
	Written string
}

// TypeFields is how many fields a Type has.
const TypeFields = 5

func (t *Type) fields() [TypeFields]string {
	return [...]string{t.Word, t.Lemma, t.UPOS, t.XPOS, t.Written}
}

// Surface returns the word as the text has it.
func (t *Type) Surface() string {
	if t.Written != "" {
		return t.Written
	}
	return t.Word
}

// TypeHash tells types apart in less memory than their text takes.
type TypeHash xxh3.Uint128

// Hash returns the type's hash. It reuses a buffer.
func (t *Type) Hash(scratch *[]byte) TypeHash {
	text := (*scratch)[:0]
	for _, field := range t.fields() {
		text = append(append(text, field...), 0xFF)
	}
	*scratch = text
	return TypeHash(xxh3.Hash128(text))
}

// Types is a list of types, left packed as a store holds them: a large corpus
// has too many to unpack for each question. A copy is a snapshot, which another
// goroutine may read while the original grows.
type Types struct {
	runs   []string
	starts []typeStart
}

type typeStart struct{ run, offset uint32 }

// AppendField packs the next of a type's fields: its length as a varint, and its text.
func AppendField[Text string | []byte](packed []byte, field Text) []byte {
	return append(binary.AppendUvarint(packed, uint64(len(field))), field...)
}

// fieldAt returns where the text of the field at an offset lies. It ends beyond packed if that is damaged.
func fieldAt(packed string, offset int) (from, to int) {
	rest := packed[min(offset, len(packed)):]
	length, size := binary.Uvarint([]byte(rest[:min(len(rest), binary.MaxVarintLen32)]))
	if size <= 0 || length > uint64(len(rest)) {
		return offset, len(packed) + 1
	}
	return offset + size, offset + size + int(length)
}

// AddPacked adds a run of packed types, and reports whether it was sound.
func (t *Types) AddPacked(packed string) bool {
	t.runs = append(t.runs, packed)
	for offset := 0; offset < len(packed); {
		start := typeStart{uint32(len(t.runs) - 1), uint32(offset)}
		for range TypeFields {
			if offset < len(packed) && packed[offset] < 0x80 {
				offset += 1 + int(packed[offset])
			} else {
				_, offset = fieldAt(packed, offset)
			}
		}
		if offset > len(packed) {
			return false
		}
		t.starts = append(t.starts, start)
	}
	return true
}

// Add adds some types.
func (t *Types) Add(kinds ...Type) {
	var packed []byte
	for i := range kinds {
		for _, field := range kinds[i].fields() {
			packed = AppendField(packed, field)
		}
	}
	t.AddPacked(string(packed))
}

// Grow makes room for n more types.
func (t *Types) Grow(n int) { t.starts = slices.Grow(t.starts, n) }

// Len counts the types.
func (t *Types) Len() int { return len(t.starts) }

// expected is about how many types there will be.
func (t *Types) expected() int { return cap(t.starts) }

// Unpack sets kind to the type with an id.
func (t *Types) Unpack(id int, kind *Type) {
	start := t.starts[id]
	packed, to := t.runs[start.run], int(start.offset)
	var fields [TypeFields]string
	for i := range fields {
		from := to + 1
		// The common case is written out, as the call would double the cost.
		if length := packed[to]; length < 0x80 {
			to = from + int(length)
		} else {
			from, to = fieldAt(packed, to)
		}
		fields[i] = packed[from:to]
	}
	kind.Word, kind.Lemma, kind.UPOS, kind.XPOS, kind.Written = fields[0], fields[1], fields[2], fields[3], fields[4]
}
