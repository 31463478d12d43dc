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
	contentDifficulty
	rarity
	wordLength
	name
	rareName
	number
	preposition
	linker
	comma
	semicolon
	sentenceLength
	// WordChoice is the last measure, and the only one that was itself learned from pairs of texts.
	WordChoice
	// MeasureCount is the length of Measures.
	MeasureCount
)

// measureNames words each measure for an explanation. Neighbours that share a name are reported as one.
var measureNames = [MeasureCount]string{
	difficulty: "word difficulty", hardWord: "word difficulty", contentDifficulty: "word difficulty", rarity: "word rarity", wordLength: "word length", name: "name", rareName: "name",
	number: "number", preposition: "preposition", linker: "linking word", comma: "punctuation", semicolon: "punctuation",
	sentenceLength: "sentence length", WordChoice: "word choice",
}

// Measures holds a value of each measure.
type Measures [MeasureCount]float64

// Tally sums the measures over some words. Each is then divided by the number
// of words, so neither the length of a text nor repeating it changes anything.
type Tally struct {
	sums  Measures
	words int
	// content counts the words that are neither names nor among the commonest.
	content   float64
	english   float64
	ended     int // the words whose sentence has been measured
	afterName bool
}

// Words returns the number of words.
func (t *Tally) Words() int { return t.words }

// Foreign tells whether the words look less like English than like something else.
func (t *Tally) Foreign() bool {
	// One unknown word is more likely a rare one.
	return t.english < 0 && (t.words > 1 || t.english < -1)
}

// Means returns the measures of the text, which are 0 if it has no word.
func (t *Tally) Means() Measures {
	means := t.sums
	for i := range means {
		means[i] /= t.divisor(i)
	}
	return means
}

// divisor is what a measure is a mean over. Hard words in a text full of "of" and "the" are no easier for it.
func (t *Tally) divisor(measure int) float64 {
	words := float64(max(t.words, 1))
	if measure == contentDifficulty || measure == rarity {
		return t.content + 0.1*words
	}
	return words
}

// Add counts another tally in.
func (t *Tally) Add(other *Tally) {
	for i, sum := range other.sums {
		t.sums[i] += sum
	}
	t.words += other.words
	t.content += other.content
	t.english += other.english
}

// Measure tallies one sentence.
func Measure(words *lexicon.Lexicon, sentence *segment.Sentence) Tally {
	var t Tally
	for i := range sentence.Words {
		t.addWord(words.Describe(sentence.Words[i].Text, t.words == 0))
	}
	t.endSentence()
	return t
}

// addWord measures from an everyday word, so that the sign of a contribution
// says whether a word is harder or easier than that.
func (t *Tally) addWord(word lexicon.Word) {
	// The "de" of "Charles de Gaulle" is no sign of French.
	if word.Class != lexicon.Foreign || !t.afterName {
		t.english += float64(word.English)
	}
	t.afterName = word.Name >= 0.5
	if word.Class.IsWord() {
		t.words++
	}
	switch word.Class {
	case lexicon.Ignored:
		return
	case lexicon.Stop:
		// The splitter needs capitals to be sure of a stop, and a score must not.
		t.endSentence()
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
	if word.Frequency < 6 {
		t.content += float64(common)
		t.sums[contentDifficulty] += float64(common * (word.Difficulty - 1.5))
	}
	t.sums[WordChoice] += float64(common * word.Avoided)
	t.sums[rarity] += float64(common * above(5.5, word.Frequency))
	t.sums[wordLength] += float64(common * above(float32(word.Letters), 5))
	t.sums[name] += float64(word.Name)
	t.sums[rareName] += float64(word.Name * above(5, word.Frequency))
}

func above(value, level float32) float32 {
	if value > level {
		return value - level
	}
	return 0
}

// endSentence gives each word of a sentence the logarithm of its length over a
// usual one. Past the limits, a sentence is more likely a heading or a list.
func (t *Tally) endSentence() {
	const shortest, usual, longest = 3, 15, 60
	if words := t.words - t.ended; words > 0 {
		t.sums[sentenceLength] += float64(words) * math.Log(float64(min(max(words, shortest), longest))/usual)
		t.ended = t.words
	}
}

// MeasureName words one of the measures for the user.
func MeasureName(measure int) string { return measureNames[measure] }
