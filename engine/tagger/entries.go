package tagger

import "strings"

// Roots of the keys in the lexicon.
const (
	writtenKey key = iota + 1
	anyCaseKey
)

// relativeEndings make other forms of a word.
var relativeEndings = [...]string{"s", "ed", "ing", "ly", "er", "ness"}

// A word's stem lacks at most longestEndingCut of its bytes, and keeps at least shortestStem.
const longestEndingCut, shortestStem = 3, 3

// entries is the keys under which the lexicon and the hints know a word and its
// relatives. Asking and reading are two steps, so that other work can fill the wait.
type entries struct {
	lists [2 + longestEndingCut]key     // the word as written and in any case, then its stems
	hints [1 + len(relativeEndings)]key // the word, then its other forms
	stems int
}

// describe sets all that a model's tables say of a written word.
func (w *wordType) describe(written string, lexicon *tally, hints *table) {
	var e entries
	w.spell(written)
	e.ask(w, lexicon, hints)
	e.read(w, lexicon, hints)
}

// ask lists the keys of a word that has been spelled, and starts to fetch their slots.
func (e *entries) ask(w *wordType, lexicon *tally, hints *table) {
	e.lists[0], e.lists[1], e.hints[0] = join(writtenKey, hashText(w.form)), join(anyCaseKey, w.word), w.word
	if w.capitals != noLetters {
		e.askForRelatives(w, hints.Empty())
	}
	lexicon.index.Prefetch(e.lists[:2+e.stems])
	hints.Prefetch(e.hints[:])
}

// askForRelatives looks for other forms in the hints, or in the lexicon of a model that has none.
func (e *entries) askForRelatives(w *wordType, inLexicon bool) {
	var buffer [2 * longestForm]byte

	for i, ending := range relativeEndings {
		stem := w.lower
		if ending[0] == 'e' || ending[0] == 'i' {
			stem = strings.TrimSuffix(stem, "e")
		}
		relative := hashBytes(append(append(buffer[:0], stem...), ending...))
		if inLexicon {
			relative = join(anyCaseKey, relative)
		}
		e.hints[1+i] = relative
	}
	e.stems = max(0, min(longestEndingCut, len(w.lower)-shortestStem))
	for i := range e.stems {
		e.lists[2+i] = join(anyCaseKey, hashText(w.lower[:len(w.lower)-1-i]))
	}
}

// read completes the word. It uses the keys up.
func (e *entries) read(w *wordType, lexicon *tally, hints *table) {
	lexicon.index.Find(e.lists[:2+e.stems])
	if hints.Empty() {
		e.hints[0] = 0
		lexicon.index.Find(e.hints[1:])
	} else {
		hints.Find(e.hints[:])
	}
	w.hint, w.asWritten, w.seen = hint(e.hints[0]), lexicon.list(e.lists[0]), lexicon.list(e.lists[1])
	for _, value := range e.hints[1:] {
		w.relatives = w.relatives<<1 | uint8(flag(value != 0))
	}
	for i, list := range e.lists[2:][:e.stems] {
		if counts := lexicon.list(list); len(counts) > 0 {
			w.stem = join(hashText(w.lower[len(w.lower)-1-i:]), key(counts[0].item))
			break
		}
	}
	w.classify()
}
