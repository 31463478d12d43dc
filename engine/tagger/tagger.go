// Package tagger gives words their parts of speech and lemmas, and learns to
// do so from any tagged corpus (Issouani 2023, 2.4 and 2.5).
package tagger

import (
	"iter"
	"strings"
	"sync"

	"lsdb/engine/fit"
	"lsdb/engine/kernel"
	"lsdb/engine/segment"
)

// Tag is what a model says of one word. What its corpus lacked is empty.
type Tag struct {
	UPOS, XPOS, Lemma string
	// Probability is that of this UPOS and XPOS together.
	Probability float64
}

// Sentence is a sentence with a tag for each of its words.
type Sentence struct {
	segment.Sentence
	Tags []Tag
}

// label is a pair of tags that the corpus used together.
type label struct{ upos, xpos string }

// Model is a trained tagger. It is safe for concurrent use.
type Model struct {
	labels  []label
	rules   *segment.Rules
	lexicon *tally      // the labels that each word was seen with
	hints   table       // what untagged text says of each word
	lemmas  *lemmatizer // nil if the corpus had no lemmas
	scorer  scorer

	idle sync.Pool
}

// scorer is the part of a model that depends on its method.
type scorer interface {
	newDecoder(*Model) decoder
	encode(*fit.Writer)
}

// decoder chooses labels. It may remember what it works out about a word type.
type decoder interface {
	// meet prepares new word types, in the order of their indexes. Each replaces any other of the same index.
	meet(words []*wordType)
	decode(words []*wordType, choices []choice)
}

type choice struct {
	label       int
	probability float32
}

// Rules returns the rules by which the model splits text; nil means English.
func (m *Model) Rules() *segment.Rules { return m.rules }

// Labels counts the distinct pairs of UPOS and XPOS that the model can give.
func (m *Model) Labels() int { return len(m.labels) }

// Tagger applies a model. It gets faster as it meets the same words again, and
// its answers never depend on what it has met. It is not safe for concurrent
// use: give each goroutine its own.
type Tagger struct {
	// Tokenized takes each line as a sentence whose words lie between spaces.
	Tokenized bool

	model    *Model
	decoder  decoder
	splitter segment.Splitter
	text     string
	known    vocabulary
	hides    func(*wordType) bool // nil but while hints are gathered

	hashes   []key
	words    []*wordType
	fresh    []*wordType // those of words that are new
	entries  []entries   // of fresh
	choices  []choice
	sentence Sentence
}

// NewTagger returns a tagger, warm if one has been released.
func (m *Model) NewTagger() *Tagger {
	if t, ok := m.idle.Get().(*Tagger); ok {
		return t
	}
	return &Tagger{model: m, decoder: m.scorer.newDecoder(m)}
}

// Release offers the tagger to a later NewTagger, and ends its use. It is optional.
func (t *Tagger) Release() {
	t.Tokenized = false
	t.Reset("")
	t.model.idle.Put(t)
}

// Reset starts on a new text.
func (t *Tagger) Reset(text string) {
	t.text = text
	t.splitter.Rules, t.splitter.Tokenized = t.model.rules, t.Tokenized
	t.splitter.Reset(text)
}

// Next returns the next sentence of the text, or nil after the last. The
// sentence and its slices are overwritten by the next call; strings stay valid.
func (t *Tagger) Next() *Sentence {
	split := t.splitter.Next()
	if split == nil {
		return nil
	}
	t.sentence.Sentence = *split
	t.TagIn(t.text, split.Words)
	return &t.sentence
}

// Sentences is Reset, then Next until the text ends.
func (t *Tagger) Sentences(text string) iter.Seq[*Sentence] {
	return func(yield func(*Sentence) bool) {
		t.Reset(text)
		for sentence := t.Next(); sentence != nil && yield(sentence); {
			sentence = t.Next()
		}
	}
}

// Tag tags the words of one sentence, of which it reads only the Text. The
// result is overwritten by the next call.
func (t *Tagger) Tag(words []segment.Word) []Tag { return t.TagIn("", words) }

// TagIn is Tag for words whose spans lie in text, where spacing shows which
// quotation marks open and which close.
func (t *Tagger) TagIn(text string, words []segment.Word) []Tag {
	t.findTypes(text, words)
	t.choices = kernel.Resized(t.choices, len(words))
	t.decoder.decode(t.words, t.choices)
	tags := t.sentence.Tags[:0]
	for i, chosen := range t.choices {
		label := &t.model.labels[chosen.label]
		tags = append(tags, Tag{label.upos, label.xpos, t.lemma(t.words[i], words[i].Text, chosen.label), float64(chosen.probability)})
	}
	t.sentence.Tags = tags
	return tags
}

// findTypes sets t.words. Each step asks for the memory that the next will
// read, for all the words at once, as fetching it is most of the cost.
func (t *Tagger) findTypes(text string, words []segment.Word) {
	t.known.trim()
	t.words, t.fresh, t.entries, t.hashes = t.words[:0], t.fresh[:0], t.entries[:0], t.hashes[:0]
	formOf := func(word *segment.Word) string {
		if len(word.Text) == 1 && text != "" {
			return curl(word.Text, text, word.From)
		}
		return word.Text
	}
	for i := range words {
		t.hashes = append(t.hashes, hashText(formOf(&words[i])))
	}
	t.known.prefetch(t.hashes)
	lexicon, hints := t.model.lexicon, &t.model.hints
	for i, hash := range t.hashes {
		word, isNew := t.known.findHash(hash)
		if t.words = append(t.words, word); isNew {
			word.spell(formOf(&words[i]))
			t.fresh, t.entries = append(t.fresh, word), append(t.entries, entries{})
			t.entries[len(t.entries)-1].ask(word, lexicon, hints)
		} else {
			kernel.Prefetch(&word.choices)
		}
	}
	for i, word := range t.fresh {
		t.entries[i].read(word, lexicon, hints)
		if t.hides != nil && t.hides(word) {
			word.hide()
		}
	}
	t.decoder.meet(t.fresh)
}

func (t *Tagger) lemma(word *wordType, written string, label int) string {
	switch {
	case t.model.lemmas == nil:
		return ""
	case len(written) > longestForm:
		return written
	}
	wanted := uint16(label + 1)
	if word.lemmaLabel == 0 {
		word.lemmaLabel, word.lemma = wanted, t.findLemma(word, written, label)
	}
	if word.lemmaLabel == wanted {
		return word.lemma
	}
	if word.otherLabel != wanted {
		word.otherLabel, word.otherLemma = wanted, t.findLemma(word, written, label)
	}
	return word.otherLemma
}

func (t *Tagger) findLemma(word *wordType, written string, label int) string {
	lemma := t.model.lemmas.find(t.model, word, label)
	// A dash is its own lemma, however it was normalised. A lone byte may be a curled quote.
	if lemma == word.form && lemma != written && word.capitals == noLetters && len(written) > 1 {
		return strings.Clone(written)
	}
	return lemma
}
