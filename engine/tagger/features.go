package tagger

import (
	"math/bits"
	"strings"
)

// The features of the log-linear methods. Training and tagging both read them
// from here. A fit holds their hashes, so a change needs a new fit version.

// reach is how many words on each side have features of their own.
const reach = 1

// window is how many words those are, with the word itself.
const window = 2*reach + 1

// featureList collects keys. Each call of add is a template of its own.
type featureList struct {
	keys     []key
	template key
}

func (f *featureList) start(family int) { f.keys, f.template = f.keys[:0], key(family)<<8 }

func (f *featureList) add(value key) {
	f.template++
	f.keys = append(f.keys, join(f.template, value))
}

func (f *featureList) addIf(present bool, value key) {
	if f.add(value); !present {
		f.keys = f.keys[:len(f.keys)-1]
	}
}

// addLabels adds each of a word's commonest labels with its rough share.
func (f *featureList) addLabels(counts []count) {
	f.template++
	all := total(counts)
	for _, c := range counts[:min(len(counts), 4)] {
		share := min(bits.Len(uint(all*2/(3*int(c.times)))), 3)
		f.keys = append(f.keys, join(f.template, key(c.item)<<8|key(share)<<1|flag(all > 2)))
	}
}

func flag(b bool) key {
	if b {
		return 1
	}
	return 0
}

// ofType lists what a word says of the word that stands offset places before it.
func (f *featureList) ofType(w *wordType, offset int, lexicon *tally) []key {
	f.start(reach + offset)
	f.add(w.word)
	if offset == 0 {
		f.ofItself(w, lexicon)
		return f.keys
	}
	f.add(w.class)
	f.add(w.shape)
	f.add(hashText(lastChars(w.lower, 3)))
	f.add(w.hint.first())
	if offset > 0 {
		f.add(key(w.usual))
	}
	return f.keys
}

func (f *featureList) ofItself(w *wordType, lexicon *tally) {
	f.addIf(w.capitals > allLower && !w.hidden, hashText(w.form))
	f.add(w.shape)
	f.add(w.class)
	f.add(join(classOf(w.seen), key(w.capitals)))
	f.addLabels(w.asWritten)
	f.addLabels(w.seen)
	for n := 1; n <= 5; n++ {
		suffix, prefix := lastChars(w.lower, n), firstChars(w.lower, n)
		f.addIf(len(suffix) < len(w.lower), hashText(suffix))
		f.addIf(len(prefix) < len(w.lower) && n < 5, hashText(prefix))
	}
	f.add(join(hashText(lastChars(w.lower, 2)), key(w.capitals)))
	f.add(join(key(min(len(w.lower), 12)), key(w.capitals)))
	if w.hint != 0 {
		written := key(w.capitals)<<1 | flag(len(w.seen) > 0)
		f.add(w.hint.first()<<8 | flag(w.hint.evidence() > 0)<<4 | flag(w.capitals > allLower))
		f.add(w.hint.first()<<8 | w.hint.second())
		f.add(w.hint.second())
		f.add(w.hint.capitals()<<8 | w.hint.evidence()<<4 | written)
		f.add(w.hint.common()<<8 | written)
	} else {
		f.template += 5
	}
	f.addIf(w.hint == 0, key(w.capitals)<<1|flag(len(w.seen) > 0))
	f.ofRelatives(w, lexicon)
}

// ofRelatives adds which other forms of the word exist, and what its stem is.
func (f *featureList) ofRelatives(w *wordType, lexicon *tally) {
	const wellKnown = 50
	if w.capitals == noLetters || total(w.seen) > wellKnown {
		return
	}
	f.add(key(w.relatives))
	f.addIf(w.stem != 0, w.stem)
	if _, last, hyphenated := strings.Cut(w.lower, "-"); hyphenated {
		f.add(classOf(lexicon.get(join(anyCaseKey, hashText(last)))))
	}
}

// edge stands for the words beyond both ends of a sentence.
func edge() *wordType { return &wordType{index: -1, usual: -2} }

// history is the state of a pass over one sentence, from left to right.
type history struct {
	words []*wordType // with edges around them
	style key
	kinds []labelKind
	past
}

// past is what the features know of the words that have their labels.
type past struct {
	last, earlier key // the two labels before
	verb          key // the last verb's label, with its word if it is an auxiliary
	quoted        bool
}

// labelKind picks out the universal tags that matter at a distance.
type labelKind uint8

const (
	otherKind labelKind = iota
	verbKind
	auxiliaryKind
	nominalKind
	breakKind
)

func kindsOf(labels []label) []labelKind {
	kinds := make([]labelKind, len(labels))
	for i, l := range labels {
		switch l.upos {
		case "VERB":
			kinds[i] = verbKind
		case "AUX":
			kinds[i] = auxiliaryKind
		case "NOUN", "PROPN", "PRON":
			kinds[i] = nominalKind
		case "PUNCT", "SCONJ", "CCONJ", "ADP", "PART":
			kinds[i] = breakKind
		}
	}
	return kinds
}

// margin is how many edges stand on each side.
const margin = 3

func (h *history) start(words []*wordType, edge *wordType) {
	h.words = append(h.words[:0], edge, edge, edge)
	h.words = append(append(h.words, words...), edge, edge, edge)
	h.past = past{}
	// Capitals mean little in a title, and their lack little in careless text.
	var seen [mixedCase + 1]int
	for _, w := range words {
		seen[w.capitals]++
	}
	upper := seen[firstUpper] + seen[allUpper]
	h.style = flag(upper > seen[allLower]) | flag(2*seen[allUpper] > upper+seen[allLower])<<1 | flag(upper == 0)<<2 | flag(len(words) < 5)<<3
}

// around returns the words of the window around word i.
func (h *history) around(i int) []*wordType { return h.words[i+margin-reach:][:window] }

// advance records the label of word i.
func (h *history) advance(i, label int) {
	w := h.words[i+margin]
	h.earlier, h.last = h.last, key(label+1)
	switch h.kinds[label] {
	case verbKind:
		h.verb = h.last
	case auxiliaryKind:
		h.verb = join(h.last, w.word)
	}
	h.quoted = h.quoted != w.isQuote
}

// clauseAhead hashes the kinds of the words after word i, up to a verb or a break.
func (h *history) clauseAhead(i int) key {
	var nominals key
	for _, w := range h.words[i+margin+1 : min(len(h.words), i+margin+8)] {
		if w.usual < 0 {
			nominals |= flag(w.usual == -1)
			continue
		}
		switch h.kinds[w.usual] {
		case nominalKind:
			nominals = 1
		case verbKind, auxiliaryKind:
			return key(w.usual+2)<<1 | nominals
		case breakKind:
			return 2 | nominals
		}
	}
	return nominals
}

// inContext lists the features of word i that no single word gives.
func (f *featureList) inContext(h *history, i int) []key {
	near := h.words[i+margin-2:][:6]
	earlier, before, w, next, second, third := near[0], near[1], near[2], near[3], near[4], near[5]
	f.start(window)
	f.add(earlier.word)
	f.add(earlier.class)
	f.add(second.word)
	f.add(second.class)
	f.add(key(second.usual))
	f.add(h.last)
	f.add(h.last<<16 | h.earlier)
	f.add(join(h.last, w.word))
	f.add(join(h.last, w.class))
	f.add(join(before.word, w.word))
	f.add(join(w.word, next.word))
	f.add(join(w.word, key(next.usual)))
	f.add(join(w.class, next.word))
	f.add(h.last<<16 ^ key(next.usual))
	f.add(join(key(next.usual)<<16^key(second.usual), key(third.usual)))
	f.add(join(h.verb, w.class))
	f.add(join(w.word, h.clauseAhead(i)))
	f.add(h.style<<16 | flag(i == 0)<<12 | key(before.capitals)<<8 | key(w.capitals)<<4 | key(next.capitals))
	f.addIf(w.capitals == noLetters, join(w.word, flag(h.quoted)))
	return f.keys
}
