package wordform

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"lsdb/engine/fit"
)

// Syllables counts syllables by rules of spelling, and by a list of the words
// of a pronouncing dictionary that break them. It is safe for concurrent use.
type Syllables struct{ exceptions map[string]uint8 }

// LearnSyllables keeps what the rules miss of a dictionary of lower-case words.
func LearnSyllables(dictionary map[string]int) *Syllables {
	s := &Syllables{map[string]uint8{}}
	// A word can lean on a shorter one, so those are settled first.
	words := slices.SortedFunc(maps.Keys(dictionary), func(a, b string) int { return len(a) - len(b) })
	for _, word := range words {
		if count := dictionary[word]; count > 0 && !strings.ContainsAny(word, "-.") && s.Count(word) != count {
			s.exceptions[word] = uint8(count)
		}
	}
	return s
}

// Count returns the syllables of a word, or of all the parts of a compound or
// a phrase. A number counts as one, and punctuation as none.
func (s *Syllables) Count(word string) int {
	var buffer [32]byte
	count, part, digits := 0, buffer[:0], false
	for _, r := range word {
		switch {
		case r < utf8.RuneSelf && (r|0x20)-'a' < 26 && r >= 'A':
			part = append(part, byte(r|0x20))
		case r == '\'' || r == '’':
			part = append(part, '\'')
		case unicode.IsLetter(r):
			// The dictionary has "cafe" and "naive" without their accents.
			part = append(part, norm.NFD.String(string(unicode.ToLower(r)))[0])
		case !unicode.IsMark(r) && r != '\u00ad':
			count, part, digits = count+s.countPart(part), part[:0], digits || unicode.IsDigit(r)
		}
	}
	if count += s.countPart(part); count == 0 && digits {
		return 1
	}
	return count
}

func (s *Syllables) countPart(word []byte) int {
	if count, ok := s.exceptions[string(word)]; ok {
		return int(count)
	}
	n := len(word)
	switch {
	case n == 0:
		return 0
	case n > longestWord:
		// No word is so long, and each ending taken off below costs a call.
	case word[n-1] == '\'':
		return s.countPart(bytes.TrimRight(word, "'"))
	case n > 2 && hasSuffix(word, "'s"):
		return s.countPart(word[:n-2]) + ifSo(isSibilant(word[:n-2]))
	case n > 3 && word[n-1] == 's' && word[n-2] != 's':
		if count, ok := s.exceptions[string(word[:n-1])]; ok {
			return int(count) + ifSo(isSibilant(word[:n-1]))
		}
	}
	return max(1, bySpelling(word))
}

// bySpelling counts groups of vowels, less silent e's, plus pairs spoken apart.
func bySpelling(word []byte) int {
	count := 0
	for i := range word {
		if isVowel(word, i) && (i == 0 || !isVowel(word, i-1) || spokenApart(word, i)) {
			count++
		}
	}
	stem := word
	for _, ending := range [...]string{"s", "d", "ly", "ment", "ments", "ful", "fully", "less", "ness"} {
		if e := len(word) - len(ending) - 1; e > 1 && word[e] == 'e' && hasSuffix(word, ending) {
			stem = word[:e+1]
			if ending == "s" && isSibilant(stem) || ending == "d" && (word[e-1] == 't' || word[e-1] == 'd') {
				return count
			}
		}
	}
	return count - ifSo(endsInSilentE(stem)) + ifSo(hasSuffix(word, "sm") || hasSuffix(word, "sms") || bytes.HasPrefix(word, []byte("mc")))
}

func isVowel(word []byte, i int) bool {
	switch word[i] {
	case 'a', 'e', 'i', 'o', 'u':
		return true
	case 'y': // but not in "yes" or "player"
		return i+1 == len(word) || !isIn(word[i+1], "aeiou") || i > 0 && !isIn(word[i-1], "aeiou")
	}
	return false
}

// spokenApart tells whether the vowel at i starts a syllable, though it follows another.
func spokenApart(word []byte, i int) bool {
	var before byte
	if i >= 2 {
		before = word[i-2]
	}
	rest := word[i:]
	if len(rest) <= 4 && bytes.HasPrefix(rest, []byte("ing")) {
		return true
	}
	switch string(word[i-1 : i+1]) {
	case "ia", "io":
		return !isIn(before, "cstgx") || len(rest) == 1 || bytes.HasPrefix(rest, []byte("at"))
	case "ua", "uo":
		return !isIn(before, "qg")
	case "ie":
		return string(rest) == "er" || string(rest) == "ers" || string(rest) == "est" || string(rest) == "ety"
	case "iu", "eo", "ya", "yo", "ii":
		return true
	}
	return false
}

func endsInSilentE(word []byte) bool {
	e := len(word) - 1
	if e < 2 || word[e] != 'e' {
		return false
	}
	if hasSuffix(word, "que") || hasSuffix(word, "gue") {
		return true
	}
	// "table" and "acre" sound it; "belle" does not.
	sounded := isIn(word[e-1], "lr") && !isVowel(word, e-2) && !isIn(word[e-2], "lrw")
	return !isVowel(word, e-1) && !sounded
}

func isSibilant(word []byte) bool {
	for _, ending := range [...]string{"s", "x", "z", "ch", "sh", "se", "xe", "ze", "ce", "ge", "che", "she"} {
		if hasSuffix(word, ending) {
			return true
		}
	}
	return false
}

func hasSuffix(word []byte, ending string) bool {
	return len(word) >= len(ending) && string(word[len(word)-len(ending):]) == ending
}

func isIn(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func ifSo(b bool) int {
	if b {
		return 1
	}
	return 0
}

const syllablesKind fit.Kind = "syllable counter"

// Encode returns the counter as a fit.
func (s *Syllables) Encode() []byte {
	var w fit.Writer
	fit.WriteList(&w, slices.Sorted(maps.Keys(s.exceptions)), func(word string) {
		w.String(word)
		w.Int(int(s.exceptions[word]))
	})
	return fit.Seal(syllablesKind, 1, w.Payload())
}

// DecodeSyllables reads a fit.
func DecodeSyllables(blob []byte) (*Syllables, error) {
	r, _, err := fit.Open(blob, syllablesKind, 1)
	if err != nil {
		return nil, err
	}
	size := r.Index(len(blob))
	s := &Syllables{make(map[string]uint8, size)}
	for range size {
		s.exceptions[r.Text()] = uint8(r.Index(256))
	}
	return s, r.Close()
}
