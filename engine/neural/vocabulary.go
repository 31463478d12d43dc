package neural

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/segment"
)

const (
	// MaxVocabulary counts the embeddings: those of the commonest words, and of the shapes.
	MaxVocabulary = 10_000
	// MaxWords is how many words and marks of a text the network reads.
	MaxWords = 400
)

// The first embeddings are shapes, which stand for words outside the vocabulary. Their numbers are stored.
const (
	numberShape = iota
	capitalShape
	symbolShape
	shortShape
	mediumShape
	longShape
	shapes
)

// standIn returns the shape that stands for a word.
func (v vocabulary) standIn(word string) int32 {
	initial, _ := utf8.DecodeRuneInString(word)
	switch {
	case !v.useShapes:
		return 0
	case unicode.IsDigit(initial):
		return numberShape
	case unicode.IsUpper(initial):
		return capitalShape
	case !unicode.IsLetter(initial):
		return symbolShape
	}
	return min(shortShape+int32(max(utf8.RuneCountInString(word)-3, 0))/3, longShape)
}

// vocabulary numbers lower-case words, from shapes on.
type vocabulary struct {
	words   []string
	numbers map[string]int32
	// Without useShapes, one embedding stands for every other word.
	useShapes bool
}

func newVocabulary(words []string, useShapes bool) vocabulary {
	v := vocabulary{words, make(map[string]int32, len(words)), useShapes}
	for i, word := range words {
		v.numbers[word] = int32(shapes + i)
	}
	return v
}

// commonest makes the vocabulary of the words seen at least twice.
func commonest(counts map[string]int, useShapes bool) vocabulary {
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count < 2 })
	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return newVocabulary(words[:min(len(words), MaxVocabulary-shapes)], useShapes)
}

func (v vocabulary) size() int { return shapes + len(v.words) }

func (v vocabulary) number(word string) int32 {
	if number, known := v.numbers[strings.ToLower(word)]; known {
		return number
	}
	return v.standIn(word)
}

// eachWord visits the words that the network reads, and reports whether they are all of the text.
func eachWord(splitter *segment.Splitter, text string, visit func(*segment.Word)) (whole bool) {
	left := MaxWords
	for sentence := range splitter.Sentences(text) {
		for i := range sentence.Words {
			if left--; left < 0 {
				return false
			}
			visit(&sentence.Words[i])
		}
	}
	return true
}
