package tagger

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/fit"
)

// edit turns a word into its lemma: a change of case, then of ending.
type edit struct {
	casing     casing
	strip, add string
}

type casing uint8

const (
	toLower casing = iota
	toSame
	toTitle
	casings
)

func (c casing) apply(w *wordType) string {
	switch c {
	case toLower:
		return w.lower
	case toTitle:
		first, size := utf8.DecodeRuneInString(w.lower)
		return string(unicode.ToTitle(first)) + w.lower[size:]
	}
	return w.form
}

// editTo finds the edit that keeps the most of the word.
func editTo(w *wordType, lemma string) edit {
	best, most := edit{}, -1
	for c := range casings {
		cased, same := c.apply(w), 0
		for same < min(len(cased), len(lemma)) && cased[same] == lemma[same] {
			same++
		}
		for same < len(cased) && same > 0 && !utf8.RuneStart(cased[same]) {
			same--
		}
		if same > most {
			best, most = edit{c, cased[same:], lemma[same:]}, same
		}
	}
	return best
}

// apply returns the lemma, or "" if the edit does not suit the word.
func (e edit) apply(w *wordType) string {
	stem, ok := strings.CutSuffix(e.casing.apply(w), e.strip)
	if !ok {
		return ""
	}
	return stem + e.add
}

// lemmatizer remembers the edit of each word that it was shown with a label,
// and gives another word an edit of words with the same label and ending.
type lemmatizer struct {
	edits   []edit
	words   table  // to an edit, from 1; and the lemmas themselves, to 1
	endings *tally // edits
}

// Roots of the keys in lemmatizer.words.
const (
	formAndLabel key = iota + 1
	lowerAndLabel
	lowerAndUPOS
	lemmaAndUPOS
)

const longestLemmaEnding = 5

// wordKeys lists the keys of a word from the most to the least exact.
func wordKeys(w *wordType, label int, upos key) [3]key {
	lower := hashText(w.lower)
	return [...]key{
		join(join(formAndLabel, key(label)), hashText(w.form)),
		join(join(lowerAndLabel, key(label)), lower),
		join(join(lowerAndUPOS, upos), lower),
	}
}

func lemmaKey(lemma string, upos key) key { return join(join(lemmaAndUPOS, upos), hashText(lemma)) }

func lemmaEndingKey(w *wordType, label, chars int) key {
	return join(key(label)<<8|key(w.capitals), hashText(lastChars(w.lower, chars)))
}

func (l *lemmatizer) find(model *Model, w *wordType, label int) string {
	upos := hashText(model.labels[label].upos)
	for level, k := range wordKeys(w, label, upos) {
		if i := l.words.get(k); i != 0 {
			// Under another label only an irregular form is a guide: "found" may be the base form too.
			e := l.edits[i-1]
			if lemma := e.apply(w); lemma != "" && (level < 2 || e.add != "" && l.inflects(w, label)) {
				return lemma
			}
		}
	}
	return l.guess(w, label, upos, &model.hints)
}

// inflects tells whether words with this label mostly differ from their lemmas.
func (l *lemmatizer) inflects(w *wordType, label int) bool {
	counts := l.endings.get(lemmaEndingKey(w, label, 0))
	return len(counts) > 0 && l.edits[counts[0].item].strip != ""
}

// guess tries the usual edits of ever shorter endings. It prefers one that
// gives a lemma of the corpus, then one that gives any known word.
func (l *lemmatizer) guess(w *wordType, label int, upos key, hints *table) string {
	best, bestRank := w.form, 0
	for chars := longestLemmaEnding; chars >= 0; chars-- {
		counts := l.endings.get(lemmaEndingKey(w, label, chars))
		for _, c := range counts {
			if int(c.times)*25 < int(counts[0].times) {
				break
			}
			e := l.edits[c.item]
			lemma := e.apply(w)
			unchanged := e.strip == "" && e.add == ""
			rank := 1
			switch {
			case lemma == "" || len(e.strip) >= len(w.lower):
				continue
			case unchanged && bestRank == 0 && !l.inflects(w, label), l.words.get(lemmaKey(lemma, upos)) != 0:
				return lemma
			case !unchanged && hints.get(wordKey(strings.ToLower(lemma))) != 0:
				rank = 2
			}
			if rank > bestRank {
				best, bestRank = lemma, rank
			}
		}
	}
	return best
}

// trainLemmas returns nil if no word has a lemma.
func trainLemmas(c *corpus, model *Model) *lemmatizer {
	type sighting struct {
		form, lemma string
		label       int
	}
	var (
		l              lemmatizer
		known          vocabulary
		words, endings = counter{}, counter{}
		numbers        = map[edit]int{}
		edits          = map[sighting]int{}
	)
	for token := range c.labelled {
		if token.lemma == "" || len(token.form) > longestForm {
			continue
		}
		w, isNew := known.find(token.form)
		if isNew {
			w.describe(token.form, model.lexicon, &model.hints)
		}
		upos, seen := hashText(model.labels[token.label].upos), sighting{token.form, token.lemma, token.label}
		number, ok := edits[seen]
		if !ok {
			e := editTo(w, token.lemma)
			if number, ok = numbers[e]; !ok {
				number, numbers[e], l.edits = len(l.edits), len(l.edits), append(l.edits, e)
			}
			edits[seen] = number
			for chars := 0; chars <= longestLemmaEnding && chars < len(w.lower); chars++ {
				endings.add(lemmaEndingKey(w, token.label, chars), number)
			}
			words.add(lemmaKey(token.lemma, upos), 0)
		}
		for _, k := range wordKeys(w, token.label, upos) {
			words.add(k, number)
		}
	}
	if len(l.edits) == 0 {
		return nil
	}
	usual := make(map[key]int, len(words))
	for k, counts := range words {
		usual[k] = int(slices.MinFunc(counts, byFrequency).item) + 1
	}
	// An ending seen once says more about that word's slip than about the language.
	maps.DeleteFunc(endings, func(_ key, counts []count) bool { return total(counts) < 2 })
	l.words, l.endings = tableOf(usual), endings.finish()
	return &l
}

func (l *lemmatizer) encode(w *fit.Writer) {
	if w.Bool(l != nil); l == nil {
		return
	}
	fit.WriteList(w, l.edits, func(e edit) {
		w.Int(int(e.casing))
		w.String(e.strip)
		w.String(e.add)
	})
	l.words.encode(w)
	l.endings.encode(w)
}

func decodeLemmas(r *fit.Reader) *lemmatizer {
	if !r.Bool() {
		return nil
	}
	edits := fit.ReadList(r, func() edit { return edit{casing(r.Index(int(casings))), r.Text(), r.Text()} })
	return &lemmatizer{edits, decodeTable(r, len(edits)), decodeTally(r, len(edits))}
}
