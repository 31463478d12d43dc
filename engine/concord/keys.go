package concord

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Key is a hash of something that a block holds, for an index of blocks. Keys
// are stored, so how they are made is part of the store's format. A collision
// only makes a scan read one more block.
type Key uint32

// Clue is a list of keys, of which every block with a hit has at least one.
type Clue []Key

// normal removes the differences that a reader does not see.
func normal(text string, matchCase bool) string {
	if !matchCase {
		text = strings.ToLower(text)
	}
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.Map(plainRune, text))
		}
	}
	return text
}

func plainRune(r rune) rune {
	switch {
	case r == '’':
		return '\''
	case r == 'ς':
		return 'σ'
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// keyOf is the 32-bit FNV-1a hash of a text in normal form.
func keyOf(text string) Key {
	key := Key(2166136261)
	for i := range len(text) {
		key = (key ^ Key(text[i])) * 16777619
	}
	return key
}

// seamKey stands for two words that meet between letters, as "do" and "n't" do.
func seamKey(both string) Key { return ^keyOf(both) }

// appendKeys adds the keys under which a type is found: one for each part,
// between spaces, of its word, its lemma and its written form.
func (t *Type) appendKeys(keys []Key) []Key {
	first := len(keys)
	for i, text := range [...]string{t.Word, t.Lemma, t.Written} {
		if i > 0 && text == t.Word {
			continue
		}
		for part := range strings.FieldsSeq(normal(text, false)) {
			if key := keyOf(part); !slices.Contains(keys[max(first, len(keys)-4):], key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// meetInLetters reports whether nothing marks the place where two texts meet.
func meetInLetters(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return isAlphanumeric(last) && isAlphanumeric(first)
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// seamOf returns the key of two written words that touch, if they need one.
func seamOf(left, right string) (Key, bool) {
	if !meetInLetters(left, right) {
		return 0, false
	}
	left = normal(left, false)
	right, _, _ = strings.Cut(normal(right, false), " ")
	return seamKey(left[strings.LastIndexByte(left, ' ')+1:] + right), true
}

// writtenClue finds a text without spaces, whether it is one word or several.
// Its first word ends at punctuation, or else makes a seam with its second.
func writtenClue(text string) Clue {
	text = normal(text, false)
	clue := Clue{keyOf(text), seamKey(text)}
	for end := range text {
		if end == 0 {
			continue
		}
		clue = append(clue, seamKey(text[:end]))
		if !meetInLetters(text[:end], text[end:]) {
			clue = append(clue, keyOf(text[:end]))
		}
	}
	return clue
}
