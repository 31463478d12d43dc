package complexity

import (
	"math"

	"lsdb/engine/lexicon"
	"lsdb/engine/segment"
)

// The measures of a text. Their order is stored.
const (
	difficulty = iota
	hardWord
	rarity
	name
	rareName
	number
	preposition
	linker
	comma
	semicolon
	sentenceLength
	// MeasureCount is the length of Measures.
	MeasureCount
)

// measureNames words each measure for an explanation. Neighbours that share a name are reported as one.
var measureNames = [MeasureCount]string{
	difficulty: "word difficulty", hardWord: "word difficulty", rarity: "word rarity", name: "name", rareName: "name",
	number: "number", preposition: "preposition", linker: "linking word", comma: "punctuation", semicolon: "punctuation",
	sentenceLength: "sentence length",
}

// Measures holds a value of each measure.
type Measures [MeasureCount]float64

// Tally sums the measures over some words. Each is then divided by the number
// of words, so neither the length of a text nor repeating it changes anything.
type Tally struct {
	sums    Measures
	words   int
	english float32
}

// Words returns the number of words.
func (t *Tally) Words() int { return t.words }

// Foreign tells whether the words look less like English than like something else.
func (t *Tally) Foreign() bool { return t.english < 0 }

// Means returns the measures of the text, which are 0 if it has no word.
func (t *Tally) Means() Measures {
	means := t.sums
	for i := range means {
		means[i] /= float64(max(t.words, 1))
	}
	return means
}

// Add counts another tally in.
func (t *Tally) Add(other *Tally) {
	for i, sum := range other.sums {
		t.sums[i] += sum
	}
	t.words += other.words
	t.english += other.english
}

// Measure tallies one sentence.
func Measure(words *lexicon.Lexicon, sentence *segment.Sentence) Tally {
	var t Tally
	for i := range sentence.Words {
		t.addWord(words.Describe(sentence.Words[i].Text, t.words == 0))
	}
	t.sums[sentenceLength] = lengthSum(t.words)
	return t
}

// addWord measures from an everyday word, so that the sign of a contribution
// says whether a word is harder or easier than that.
func (t *Tally) addWord(word lexicon.Word) {
	t.english += word.English
	if word.Class.IsWord() {
		t.words++
	}
	switch word.Class {
	case lexicon.Ignored:
		return
	case lexicon.Number:
		t.sums[number]++
		return
	case lexicon.Comma:
		t.sums[comma]++
		return
	case lexicon.Semicolon:
		t.sums[semicolon]++
		return
	case lexicon.Preposition:
		t.sums[preposition]++
	case lexicon.Linker:
		t.sums[linker]++
	}
	common := 1 - word.Name
	t.sums[difficulty] += float64(common * (word.Difficulty - 2))
	t.sums[hardWord] += float64(common * above(word.Difficulty, 2.5))
	t.sums[rarity] += float64(common * above(5.5, word.Frequency))
	t.sums[name] += float64(word.Name)
	t.sums[rareName] += float64(word.Name * above(5, word.Frequency))
}

func above(value, level float32) float32 {
	if value > level {
		return value - level
	}
	return 0
}

// lengthSum gives each word of a sentence the logarithm of its length over a
// usual one. Past the limits, a sentence is more likely a heading or a list.
func lengthSum(words int) float64 {
	const shortest, usual, longest = 3, 15, 60
	return float64(words) * math.Log(float64(min(max(words, shortest), longest))/usual)
}

// MeasureName words one of the measures for the user.
func MeasureName(measure int) string { return measureNames[measure] }
