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
	common, hardness float32
}

// Measure tallies one sentence.
func Measure(words *lexicon.Lexicon, sentence *segment.Sentence) Tally {
	t := Tally{uses: make([]use, 0, len(sentence.Words)/2+2)}
	for i := range sentence.Words {
		t.addWord(words.Describe(sentence.Words[i].Text, t.words == 0))
	}
	t.endSentence()
	return t
}

func (t *Tally) addWord(word lexicon.Word) {
	if isContent(word) && word.Name < 1 {
		t.uses = append(t.uses, use{word.ID, int32(t.words), 1 - word.Name, word.Difficulty - 1.5 + word.Unwritten/2})
	}
	t.Counts.addWord(word)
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
	means := t.Counts.Means()
	for _, part := range t.novelties(make([]float64, 0, 32)) {
		means[novelty] += part
	}
	means[novelty] /= t.divisor(novelty)
	return means
}

// novelties appends to the empty parts each use's hardness, weighted by the
// distance from the word's last use, since a word that was just read is no new burden.
// The text is read as a ring, so that repeating it changes no distance.
func (t *Tally) novelties(parts []float64) []float64 {
	const forgotten = 200 // words
	// last is a hash table of each word's latest use, counted from 1.
	last := make([]int32, 2<<bits.Len(uint(len(t.uses))))
	slotOf := func(id uint32) *int32 {
		for at := id; ; at++ {
			if slot := &last[at&uint32(len(last)-1)]; *slot == 0 || t.uses[*slot-1].id == id {
				return slot
			}
		}
	}
	for i, u := range t.uses {
		*slotOf(u.id) = int32(i + 1)
	}
	var total float64
	for i, u := range t.uses {
		slot := slotOf(u.id)
		distance := int(u.at - t.uses[*slot-1].at)
		if *slot = int32(i + 1); distance <= 0 {
			distance += t.words
		}
		weight := float64(u.common) * float64(min(distance, forgotten))
		parts = append(parts, weight*float64(u.hardness))
		total += weight
	}
	for i := range parts {
		parts[i] *= t.content / total
	}
	return parts
}
