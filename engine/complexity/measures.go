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
	// WordChoice is the first of the measures that the classifier leaves out, as most were learned from pairs of texts.
	WordChoice
	rareWord
	writtenRarity
	wordAge
	contentAge
	lateWord
	abstractWord
	strangeName
	sentenceWords
	// The last measures weigh each use of a word by how new it is to the text.
	novelty
	novelAge
	novelLateWord
	novelRareWord
	// MeasureCount is the length of Measures.
	MeasureCount
)

// measureNames words each measure for an explanation. Those that share a name are reported as one.
var measureNames = [MeasureCount]string{
	difficulty: "word difficulty", hardWord: "word difficulty", contentDifficulty: "word difficulty",
	rarity: "word rarity", rareWord: "word rarity", wordLength: "word length", name: "name", rareName: "name",
	number: "number", preposition: "preposition", linker: "linking word", comma: "punctuation", semicolon: "punctuation",
	sentenceLength: "sentence length", WordChoice: "word choice", writtenRarity: "word rarity", novelty: "word novelty",
	wordAge: "word age", contentAge: "word age", lateWord: "word age", novelAge: "word age", novelLateWord: "word age",
	abstractWord: "word abstractness", strangeName: "name", sentenceWords: "sentence length", novelRareWord: "word rarity",
}

// Measures holds a value of each measure.
type Measures [MeasureCount]float64

// Counts sums the measures over some words. Each is then divided by the number
// of words, so neither the length of a text nor repeating it changes anything.
type Counts struct {
	sums  Measures
	words int
	// content counts the words that are neither names nor among the commonest.
	content   float64
	english   float64
	ended     int // the words whose sentence has been measured
	afterName bool
}

// Words returns the number of words.
func (c *Counts) Words() int { return c.words }

// Foreign tells whether the words look less like English than like something else.
func (c *Counts) Foreign() bool {
	// One unknown word is more likely a rare one.
	return c.english < 0 && (c.words > 1 || c.english < -1)
}

// Means returns the measures of the text, which are 0 if it has no word.
func (c *Counts) Means() Measures {
	means := c.sums
	for i := range means {
		means[i] /= c.divisor(i)
	}
	return means
}

// divisor is what a measure is a mean over. Hard words in a text full of "of" and "the" are no easier for it.
func (c *Counts) divisor(measure int) float64 {
	words := float64(max(c.words, 1))
	switch measure {
	case contentDifficulty, rarity, writtenRarity, contentAge, abstractWord, novelty, novelAge, novelLateWord, novelRareWord:
		return c.content + 0.1*words
	}
	return words
}

// Add counts more words in.
func (c *Counts) Add(other *Counts) {
	for i, sum := range other.sums {
		c.sums[i] += sum
	}
	c.words += other.words
	c.content += other.content
	c.english += other.english
}

// Count is Measure without the novel measures, which take memory for each word.
func Count(words *lexicon.Lexicon, sentence *segment.Sentence) Counts {
	var (
		c    Counts
		word lexicon.Word
	)
	for i := range sentence.Words {
		words.DescribeInto(&word, sentence.Words[i].Text, c.words == 0)
		c.addWord(&word)
	}
	c.endSentence()
	return c
}

// readingAge is when a child starts to read alone.
const readingAge = 7

// addWord measures from an everyday word, so that the sign of a contribution
// says whether a word is harder or easier than that.
func (c *Counts) addWord(word *lexicon.Word) {
	// The "de" of "Charles de Gaulle" is no sign of French.
	if word.Class != lexicon.Foreign || !c.afterName {
		c.english += float64(word.English)
	}
	c.afterName = word.Name >= 0.5
	if word.Class.IsWord() {
		c.words++
	}
	switch word.Class {
	case lexicon.Ignored:
		return
	case lexicon.Stop:
		// The splitter needs capitals to be sure of a stop, and a score must not.
		c.endSentence()
		return
	case lexicon.Number:
		c.sums[number]++
		return
	case lexicon.Comma:
		c.sums[comma]++
		return
	case lexicon.Semicolon:
		c.sums[semicolon]++
		return
	case lexicon.Preposition:
		c.sums[preposition]++
	case lexicon.Linker:
		c.sums[linker]++
	}
	common := 1 - word.Name
	c.sums[difficulty] += float64(common * (word.Difficulty - 2))
	c.sums[hardWord] += float64(common * above(word.Difficulty, 2.5))
	if isContent(word) {
		c.content += float64(common)
		c.sums[contentDifficulty] += float64(common * (word.Difficulty - 1.5))
		c.sums[contentAge] += float64(common * (word.Age - readingAge))
		c.sums[abstractWord] += float64(common * (word.Abstract - 0.5))
	}
	c.sums[wordAge] += float64(common * (word.Age - readingAge))
	c.sums[lateWord] += float64(common * above(word.Age, 9))
	c.sums[strangeName] += float64(word.Name * word.Unwritten)
	c.sums[WordChoice] += float64(common * word.Avoided)
	c.sums[rarity] += float64(common * above(5.5, word.Frequency))
	c.sums[rareWord] += float64(common * above(4, word.Frequency))
	c.sums[writtenRarity] += float64(common * word.Unwritten)
	c.sums[wordLength] += float64(common * above(float32(word.Letters), 5))
	c.sums[name] += float64(word.Name)
	c.sums[rareName] += float64(word.Name * above(5, word.Frequency))
}

func isContent(word *lexicon.Word) bool { return word.Class < lexicon.Number && word.Frequency < 6 }

func above(value, level float32) float32 {
	// Clearing a negative difference by its sign bit saves a branch that is hard to predict.
	difference := math.Float32bits(value - level)
	return math.Float32frombits(difference &^ uint32(int32(difference)>>31))
}

// endSentence gives each word of a sentence its length over a usual one, and the
// logarithm of that. Past the limits, a sentence is more likely a heading or a list.
func (c *Counts) endSentence() {
	const shortest, usual, longest = 3, 15, 60
	if words := c.words - c.ended; words > 0 {
		length := float64(min(max(words, shortest), longest)) / usual
		c.sums[sentenceLength] += float64(words) * math.Log(length)
		c.sums[sentenceWords] += float64(words) * (length - 1)
		c.ended = c.words
	}
}

// MeasureName words one of the measures for the user.
func MeasureName(measure int) string { return measureNames[measure] }
