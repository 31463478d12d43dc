package complexity

import (
	"math/bits"

	"lsdb/engine/lexicon"
	"lsdb/engine/segment"
)

// Tally is all that the model needs of some sentences.
type Tally struct {
	Counts
	uses []use
}

// use is one content word of a text.
type use struct {
	id uint32
	at int32 // the words before it
	// common is the probability that it is no name.
	common float32
	// novel holds its value of each measure from novelty on.
	novel [MeasureCount - novelty]float32
}

// Measure tallies one sentence.
func Measure(words *lexicon.Lexicon, sentence *segment.Sentence) Tally {
	var t Tally
	t.uses = t.addSentence(make([]use, 0, len(sentence.Words)/2+2), 0, words, sentence)
	return t
}

// addSentence counts a sentence into empty counts, and appends its uses, given the number of words before it.
func (c *Counts) addSentence(uses []use, before int, words *lexicon.Lexicon, sentence *segment.Sentence) []use {
	var word lexicon.Word
	for i := range sentence.Words {
		words.DescribeInto(&word, sentence.Words[i].Text, c.words == 0)
		if isUse(&word) {
			uses = append(uses, newUse(&word, before+c.words))
		}
		c.addWord(&word)
	}
	c.endSentence()
	return uses
}

func isUse(word *lexicon.Word) bool { return isContent(word) && word.Name < 1 }

func newUse(word *lexicon.Word, at int) use {
	return use{word.ID, int32(at), 1 - word.Name, [...]float32{
		word.Difficulty - 1.5 + word.Unwritten/2, word.Age - readingAge, above(word.Age, 11), above(4, word.Frequency),
	}}
}

// Add counts the sentences that follow in.
func (t *Tally) Add(next *Tally) {
	first := len(t.uses)
	t.uses = append(t.uses, next.uses...)
	for i := first; i < len(t.uses); i++ {
		t.uses[i].at += int32(t.words)
	}
	t.Counts.Add(&next.Counts)
}

// Means returns the measures of the text, which are 0 if it has no word.
func (t *Tally) Means() Measures {
	means, _ := t.summary()
	return means
}

// summary returns the measures and the number of different content words.
func (t *Tally) summary() (means Measures, distinct int) {
	counts := t.Counts
	weights, distinct := t.novelties(make([]float64, 0, 32))
	for i, weight := range weights {
		for j, value := range t.uses[i].novel {
			counts.sums[novelty+j] += weight * float64(value)
		}
	}
	return counts.Means(), distinct
}

// novelties appends each use's weight to the empty weights, which then sum to the content words.
// It is the distance from the word's last use, since a word that was just read is no new burden.
// The text is read as a ring, so that repeating it changes no distance.
func (t *Tally) novelties(weights []float64) (_ []float64, distinct int) {
	const forgotten = 200 // words
	// last is a hash table of each word's latest use, counted from 1.
	size := 2 << bits.Len(uint(len(t.uses)))
	last := append(make([]int32, 0, 64), make([]int32, size)...)
	slotOf := func(id uint32) *int32 {
		for at := id; ; at++ {
			if slot := &last[at&uint32(size-1)]; *slot == 0 || t.uses[*slot-1].id == id {
				return slot
			}
		}
	}
	for i := range t.uses {
		*slotOf(t.uses[i].id) = int32(i + 1)
	}
	var total float64
	for i := range t.uses {
		u := &t.uses[i]
		slot := slotOf(u.id)
		distance := int(u.at - t.uses[*slot-1].at)
		if *slot = int32(i + 1); distance <= 0 {
			distance += t.words
			distinct++
		}
		weight := float64(u.common) * float64(min(distance, forgotten))
		weights = append(weights, weight)
		total += weight
	}
	for i := range weights {
		weights[i] *= t.content / total
	}
	return weights, distinct
}
