// Package lexicon tells how common and how hard an English word is, when it is
// learned, and whether it is a name. Complexity, the text classifier and the
// simplifier all read words through it.
package lexicon

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// Class is the part that a token plays in measuring a text.
type Class uint8

// The classes up to Number are words. They are stored, so their order is fixed.
const (
	Plain       Class = iota
	Preposition       // chains one phrase to another
	Linker            // opens a formal or subordinate clause: "whereas", "which"
	Foreign           // a very common word of another language
	Number
	Comma
	Semicolon // or a colon
	Ignored   // a clitic, a quote, or any other mark
	Stop      // ends a sentence; no listed word has this class
)

// IsWord tells whether tokens of the class count towards a text's length.
func (c Class) IsWord() bool { return c <= Number }

// Word describes one token where it stands.
type Word struct {
	Class Class
	// Letters is the word's length, up to that of a very long word.
	Letters uint8
	// Frequency is on the Zipf scale: log10 of uses in a billion words of
	// speech. It is that of the commonest word that this one inflects.
	Frequency float32
	// Unwritten runs from 0, for a word that is common in writing, to 2, for one that no training text holds.
	Unwritten float32
	// Difficulty runs from 1, for "dog", to 6.
	Difficulty float32
	// Age and Abstract are those of an Acquisition.
	Age, Abstract float32
	// Avoided is the log ratio of the word's uses before and after editors simplify a sentence.
	Avoided float32
	// Name is the probability that the word is a proper name.
	Name float32
	// English is above 0 for a sign that the text is English, and below for a sign against.
	English float32
	// ID is the same for each use of a word, whatever its case.
	ID uint32
}

// Lexicon is a trained word list. It is safe for concurrent use.
type Lexicon struct {
	words index
	// endings describes the rare words with each common ending.
	endings map[string]likeness
	unknown likeness // for a word with no such ending
}

// likeness is what an unlisted word takes from words like it.
type likeness struct{ difficulty, acquisition uint8 }

// entry holds frequency, difficulty and avoided in steps of 1/scale, name in percent,
// and unwritten in steps of 1/unwrittenScale.
type entry struct {
	class                       Class
	unwritten                   uint8
	frequency, difficulty, name uint8
	avoided                     int8
	acquisition                 uint8
}

const (
	scale        = 32
	unattested   = 255 // as a name: too few uses were seen to tell
	endingLength = 4
	// rarest is the frequency given to a word that the frequency list lacks.
	rarest         = 2 * scale
	unwrittenScale = 15
	neverWritten   = 2
	// longestWord bounds the keys; anything longer is described by its start.
	longestWord = 48
)

var straightApostrophes = strings.NewReplacer("’", "'", "‘", "'")

// Fold appends the form under which a word is listed: lower case, with a straight apostrophe.
func Fold(key []byte, word string) []byte {
	for i := range len(word) {
		c := word[i]
		if c >= utf8.RuneSelf {
			return append(key, strings.ToLower(straightApostrophes.Replace(word[i:]))...)
		}
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		key = append(key, c)
	}
	return key
}

// Describe looks up a token. Its capital counts only if the word is too rare to
// have a record, and for less if it is the first of its sentence.
func (l *Lexicon) Describe(token string, first bool) (word Word) {
	l.DescribeInto(&word, token, first)
	return word
}

// DescribeInto is Describe for hot loops. Copying a Word just after it is written stalls the processor.
func (l *Lexicon) DescribeInto(word *Word, token string, first bool) {
	initial := rune(token[0])
	if initial >= utf8.RuneSelf {
		initial, _ = utf8.DecodeRuneInString(token)
	}
	if !unicode.IsLetter(initial) {
		*word = Word{Class: markClass(token, initial)}
		return
	}
	var buffer [longestWord]byte
	key := Fold(buffer[:0], token[:min(len(token), longestWord)])
	hash := xxh3.Hash(key)
	found, known := l.words.find(hash)
	english := float32(0.2)
	if !known {
		found, english = l.guess(key, initial)
	}
	word.Class, word.Letters, word.ID = found.class, uint8(min(len(key), 14)), uint32(hash)
	word.Frequency = float32(found.frequency) / scale
	word.Unwritten = float32(found.unwritten) / unwrittenScale
	word.Difficulty = float32(found.difficulty) / scale
	word.Age = youngest + float32(found.acquisition>>abstractBits)/ageScale
	word.Abstract = float32(found.acquisition&(1<<abstractBits-1)) * (1.0 / abstractScale)
	word.Name = float32(found.name) / 100
	word.Avoided = float32(found.avoided) / scale
	capital := unicode.IsUpper(initial)
	if found.name == unattested {
		if word.Name = 0; capital && first {
			word.Name = 0.5
		} else if capital {
			word.Name = 1
		}
	}
	switch {
	case found.class == Foreign && (first || !capital):
		english = -1.5
	case !known && english < 0 && capital && initial < firstNonLatin:
		english = 0
	case known && word.Frequency < 4.3 && word.Name < 0.5 && (len(key) > 7 || len(key) > 3 && word.Frequency >= 3.3):
		english = 1
	case known && word.Frequency >= 4.3 && word.Name < 0.5 && found.class != Foreign:
		// Other languages share most of the very short words.
		if english = 2; len(key) <= 2 {
			english = 0.7
		}
	}
	word.English = english
}

func markClass(token string, initial rune) Class {
	switch {
	case unicode.IsDigit(initial):
		return Number
	case token == "." || initial == '!' || initial == '?':
		return Stop
	case initial == ',':
		return Comma
	case token == ";" || token == ":":
		return Semicolon
	}
	return Ignored
}

// firstNonLatin is where the Greek block starts; the scripts of most other languages follow.
const firstNonLatin = '\u0370'

// guess describes a word that is not listed, and says how English it looks.
func (l *Lexicon) guess(key []byte, initial rune) (guessed entry, english float32) {
	guessed = entry{unwritten: neverWritten * unwrittenScale, frequency: rarest, difficulty: l.unknown.difficulty, name: unattested, acquisition: l.unknown.acquisition}
	if initial >= firstNonLatin && !unicode.Is(unicode.Latin, initial) {
		// Scripts without spaces make a whole clause one word.
		return guessed, -float32(min(utf8.RuneCount(key), 8))
	}
	// "Mr." is as hard as "Mr", and "non-profit" as "profit".
	key = bytes.TrimRight(key, ".")
	key = key[bytes.LastIndexByte(key, '-')+1:]
	if found, ok := l.words.find(xxh3.Hash(key)); ok {
		return found, 0
	}
	if like, ok := l.endings[string(key[max(0, len(key)-endingLength):])]; ok {
		guessed.difficulty, guessed.acquisition = like.difficulty, like.acquisition
		return guessed, 0.4
	}
	return guessed, -1
}
