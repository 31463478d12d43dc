package classify

import (
	"context"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
	"lsdb/engine/segment"
)

// Features names a way to describe a text. It is stored in fits.
type Features string

const (
	// Full is Issouani's features: n-grams of words and of word shapes, and measures of length and rarity.
	Full Features = "full"
	// TFIDF weighs words and pairs of words by tf-idf.
	TFIDF Features = "tfidf"
	// BagOfWords says only which words are present.
	BagOfWords Features = "bow"
)

// A unit is a word of the vocabulary or, below firstWord, a stand-in for one.
// Zero is an unknown word. The numbers are stored.
type unit uint32

const (
	edge unit = iota + 1
	numberShape
	capitalShape
	plainShape
	opening
	closing
	// A mark is apart from both neighbours, or touches the one before, the one after, or both.
	markApart
	_
	_
	_
	firstEnding
	firstWord = firstEnding + unit(len(endings))

	unitBits = 20
	// frequentWords is how many of the commonest words are their own shape.
	frequentWords = 200
)

// endings stand in for part-of-speech tags, at a fraction of their cost.
var endings = [...]string{"ed", "ing", "ly", "al", "ic", "on", "s"}

func shapeOf(token string, word unit) unit {
	initial, _ := utf8.DecodeRuneInString(token)
	switch {
	case word != 0 && word < firstWord+frequentWords:
		return word
	case unicode.IsDigit(initial):
		return numberShape
	case unicode.IsUpper(initial):
		return capitalShape
	}
	for i, ending := range endings {
		if strings.HasSuffix(token, ending) {
			return firstEnding + unit(i)
		}
	}
	return plainShape
}

// A gram packs up to three units, the last in the low bits, and its block.
type gram uint64

// The blocks of grams. Each is scaled to its own length.
const (
	ofWords gram = iota << blockShift
	ofShapes
	ofLayout
	ofOutline

	blockShift = 3 * unitBits
	unitsMask  = 1<<blockShift - 1
)

func pack(a, b, c unit) gram { return gram(a)<<(2*unitBits) | gram(b)<<unitBits | gram(c) }

func (g gram) isSingle() bool { return g&unitsMask < 1<<unitBits }

// digest is all that the features need of a text.
type digest struct {
	words, shapes []unit
	// spacing has markApart, or one of the three units after it, for each mark, and 0 for a word.
	spacing    []unit
	tally      complexity.Counts
	sentences  int
	characters int
}

// reading is a digest, with space that is used again.
type reading struct {
	digest
	key   []byte
	spans []segment.Span
	grams []gram

	counts   []int32 // of each feature; all zero between texts
	features []int32
	values   []float32
}

var readings = sync.Pool{New: func() any { return new(reading) }}

// read looks the words of a text up in the model's vocabulary.
func (r *reading) read(ctx context.Context, m *linear, text string) error {
	r.words, r.shapes, r.spacing, r.spans = r.words[:0], r.shapes[:0], r.spacing[:0], r.spans[:0]
	r.tally, r.sentences, r.characters = complexity.Counts{}, 0, 0
	return complexity.EachSentence(ctx, text, func(sentence *segment.Sentence) {
		for i := range sentence.Words {
			token := &sentence.Words[i]
			r.key = lexicon.Fold(r.key[:0], token.Text)
			word := m.units[string(r.key)]
			r.words, r.spans = append(r.words, word), append(r.spans, token.Span)
			r.shapes = append(r.shapes, shapeOf(token.Text, word))
			r.spacing = append(r.spacing, spacingOf(text, token))
			r.characters += token.Length
		}
		if r.sentences++; m.features == Full {
			tally := complexity.Count(m.lexicon, sentence)
			r.tally.Add(&tally)
		}
	})
}

func spacingOf(text string, token *segment.Word) unit {
	if token.Length > 1 || segment.IsWord(token.Text) {
		return 0
	}
	spacing := markApart
	if token.From > 0 && text[token.From-1] > ' ' {
		spacing++
	}
	if token.To < len(text) && text[token.To] > ' ' {
		spacing += 2
	}
	return spacing
}

// eachGram visits the n-grams of the text, with the index of their first and last word.
func (r *reading) eachGram(features Features, visit func(g gram, first, last int)) {
	for i, word := range r.words {
		if word == 0 {
			continue
		}
		if visit(gram(word), i, i); features != BagOfWords && i > 0 && r.words[i-1] != 0 {
			visit(gram(r.words[i-1])<<unitBits|gram(word), i-1, i)
		}
	}
	if features != Full || len(r.shapes) == 0 {
		return
	}
	const mask = 1<<(2*unitBits) - 1
	two, end := gram(edge), len(r.shapes)-1
	for i := range len(r.shapes) + 1 {
		shape := gram(edge)
		if i <= end {
			shape = gram(r.shapes[i])
			visit(ofShapes|shape, i, i)
		}
		three := two<<unitBits | shape
		two = three & mask
		if visit(ofShapes|two, max(i-1, 0), min(i, end)); i > 0 {
			visit(ofShapes|three, max(i-2, 0), min(i, end))
		}
	}
	r.eachLayoutGram(visit)
	r.eachOutlineGram(visit)
}

// eachLayoutGram visits how the marks are spaced, and the shapes that open and close the text.
func (r *reading) eachLayoutGram(visit func(g gram, first, last int)) {
	const openingWords, closingWords = 15, 8
	for i, shape := range r.shapes {
		if r.spacing[i] != 0 {
			visit(ofLayout|pack(0, r.spacing[i], shape), i, i)
		}
		place := opening
		if i >= len(r.shapes)-closingWords {
			place = closing
		} else if i >= openingWords {
			continue
		}
		if visit(ofLayout|pack(0, place, shape), i, i); i > 0 {
			visit(ofLayout|pack(place, r.shapes[i-1], shape), i-1, i)
		}
	}
}

// listGrams returns the n-grams together, so that their look-ups can overlap.
func (r *reading) listGrams(features Features) []gram {
	r.grams = r.grams[:0]
	r.eachGram(features, func(g gram, _, _ int) { r.grams = append(r.grams, g) })
	return r.grams
}

// describe words a gram for the user, as in "word: dog" or "shape: was -ed by".
func (m *linear) describe(g gram) string {
	if g&^unitsMask == ofOutline {
		return m.describeOutline(g)
	}
	var text string
	for rest := g & unitsMask; rest != 0; rest >>= unitBits {
		text = " " + m.describeUnit(unit(rest&(1<<unitBits-1))) + text
	}
	return [...]string{"word:", "shape:", "layout:", "?"}[g>>blockShift&3] + text
}

func (m *linear) describeUnit(u unit) string {
	standIns := [...]string{"?", "<edge>", "<number>", "<Capital>", "<word>", "<opening>", "<closing>", "<apart>", "<joined left>", "<joined right>", "<joined>"}
	switch {
	case u < firstEnding:
		return standIns[u]
	case u < firstWord:
		return "-" + endings[u-firstEnding]
	case int(u-firstWord) < len(m.vocabulary):
		return m.vocabulary[u-firstWord]
	}
	return "?"
}
