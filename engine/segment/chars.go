package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// charAt returns the character at byte i, or 0 past the end. It steps as
// SQLite's substr does, a lead byte with all the continuation bytes after it,
// so that offsets hold in text that is not valid UTF-8.
func charAt(text string, i int) (r rune, size int) {
	if i < len(text) && text[i] < utf8.RuneSelf {
		return rune(text[i]), 1
	}
	return wideCharAt(text, i)
}

func wideCharAt(text string, i int) (r rune, size int) {
	if i >= len(text) {
		return 0, 0
	}
	size = 1
	for text[i] >= 0xC0 && i+size < len(text) && !utf8.RuneStart(text[i+size]) {
		size++
	}
	r, used := utf8.DecodeRuneInString(text[i:])
	if used != size {
		r = utf8.RuneError
	}
	return r, size
}

func runeAt(text string, i int) rune {
	r, _ := charAt(text, i)
	return r
}

func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

// CountChars counts characters as SQLite's length and substr do.
func CountChars(text string) int {
	count := 0
	for i := 0; i < len(text); count++ {
		_, size := charAt(text, i)
		i += size
	}
	return count
}

// IsWord tells whether a token holds a letter or a digit, as opposed to being
// punctuation or a symbol.
func IsWord(token string) bool {
	return isASCIILetter(byteAt(token, 0)) ||
		strings.ContainsFunc(token, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func isASCIILetter(c byte) bool  { return (c|0x20)-'a' < 26 }
func isASCIIUpper(c byte) bool   { return c-'A' < 26 }
func isASCIILower(c byte) bool   { return c-'a' < 26 }
func isDigit(c byte) bool        { return c-'0' < 10 }
func isASCIIAlnum(c byte) bool   { return isASCIILetter(c) || isDigit(c) }
func isGraphicASCII(c byte) bool { return c-'!' <= '~'-'!' }
func isApostrophe(r rune) bool   { return r == '\'' || r == '’' || r == '`' || r == '´' }
func isHyphen(r rune) bool       { return r == '-' || r == '‐' || r == '‑' }

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// isSpace also takes control characters, zero-width spaces, marks of direction
// and the byte-order mark, none of which a reader sees.
func isSpace(r rune) bool {
	if r <= '\u00a0' {
		return r <= ' ' || r >= '\u007f'
	}
	return r >= '\u1680' && (unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || unicode.Is(unicode.Bidi_Control, r))
}

// inWord tells whether r continues a word. Ideographs do not: they are written
// without spaces, so each stands alone, as in Unicode's default word breaks.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIIAlnum(byte(r))
	}
	if r >= '\u3000' && unicode.Is(unicode.Ideographic, r) {
		return false
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) ||
		r == '²' || r == '³' || r == '\u00ad' || r == '\u200c' || r == '\u200d' || r == '\u2060'
}

// runEnd returns the end of the letters and digits that start at i.
func runEnd(text string, i int) int {
	for i < len(text) {
		r, size := charAt(text, i)
		if !inWord(r) {
			break
		}
		i += size
	}
	return i
}

func digitsEnd(text string, i int) int {
	for isDigit(byteAt(text, i)) {
		i++
	}
	return i
}

// longestKey is the most bytes in a word that any list can hold.
const longestKey = 32

// key is room for a word as the lists hold it.
type key [longestKey]byte

// fold returns word in lower case with plain apostrophes and hyphens, or
// nothing if it is too long to be listed.
func (k *key) fold(word string) []byte {
	if len(word) > longestKey {
		return nil
	}
	folded := k[:0]
	for _, r := range word {
		switch {
		case isApostrophe(r):
			folded = append(folded, '\'')
		case isHyphen(r):
			folded = append(folded, '-')
		default:
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
		}
	}
	return folded
}

func fold(word string) string {
	var k key
	return string(k.fold(word))
}
