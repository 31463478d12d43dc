package tagger

import (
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
	isAcronym := w.capitals == allUpper && len(w.form) <= 4
	return join(key(label)<<8|flag(isAcronym)<<4|key(w.capitals), hashText(lastChars(w.lower, chars)))
}

func (l *lemmatizer) find(model *Model, w *wordType, label int) string {
	upos := hashText(model.labels[label].upos)
	found := wordKeys(w, label, upos)
	l.words.Find(found[:])
	for level, i := range found {
		if i != 0 {
			// Under another label only an irregular form is a guide: "found" may be the base form too.
			e := l.edits[i-1]
			if lemma := e.apply(w); lemma != "" && (level < 2 || l.inflects(w, label)) {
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

// guess tries the edits of ever shorter endings. The first is the likeliest,
// but gives way to one that makes a much better known word.
func (l *lemmatizer) guess(w *wordType, label int, upos key, hints *table) string {
	const firstChoice, stray = 3, 100
	var lists [longestLemmaEnding + 1]key
	for i := range lists {
		lists[i] = lemmaEndingKey(w, label, longestLemmaEnding-i)
	}
	l.endings.index.Find(lists[:])
	best, bestMerit := w.form, -1
	consider := func(lemma string, e edit) {
		merit := l.merit(lemma, e, upos, hints)
		if merit > 0 && bestMerit < 0 {
			merit += firstChoice
		}
		if merit > bestMerit {
			best, bestMerit = lemma, merit
		}
	}
	for _, list := range lists {
		counts := l.endings.list(list)
		for _, c := range counts {
			if int(c.times)*stray < int(counts[0].times) {
				break
			}
			e := l.edits[c.item]
			lemma := e.apply(w)
			if lemma == "" || len(e.strip) >= len(w.lower) {
				continue
			}
			if bestMerit < 0 && e.strip == "" && !l.inflects(w, label) {
				return lemma
			}
			consider(lemma, e)
			// "deferred" and "hottest" double a letter.
			if n := len(lemma); n > 3 && len(e.strip) > 1 && e.add == "" && lemma[n-1] == lemma[n-2] && lemma[n-1] < utf8.RuneSelf {
				consider(lemma[:n-1], edit{strip: lemma[n-1:] + e.strip})
			}
		}
	}
	return best
}

// merit tells how well known a proposed lemma is, from 0.
func (l *lemmatizer) merit(lemma string, e edit, upos key, hints *table) int {
	const inCorpus, listed, mostlyCapitals = 20, 9, 5
	lower := strings.ToLower(lemma)
	merit := 0
	if l.words.get(lemmaKey(lemma, upos)) != 0 {
		merit = inCorpus
	} else if h := hint(hints.get(wordKey(lower))); e.strip != "" && h.common() != 0 && (h.capitals() < mostlyCapitals || lower != lemma) {
		merit = listed - int(h.common())
	}
	// If "starred" is a word, "stared" is not from "star".
	if merit > 0 && e.add == "" && len(e.strip) > 1 && hints.get(wordKey(lower+lastChars(lower, 1)+e.strip)) != 0 {
		return 1
	}
	return merit
}

// trainLemmas returns nil if no word has a lemma.
func trainLemmas(c *corpus, model *Model) *lemmatizer {
	var (
		l              lemmatizer
		keysSeen       [][3]key
		known          vocabulary
		words, endings = counter{}, counter{}
		shorter        = map[key]key{}
		numbers        = map[edit]int{}
		edits          = map[token]int{}
	)
	for token := range c.labelled {
		if token.lemma == "" || len(token.form) > longestForm {
			continue
		}
		w, isNew := known.find(token.form)
		if isNew {
			w.describe(token.form, model.lexicon, &model.hints)
		}
		upos := hashText(model.labels[token.label].upos)
		number, ok := edits[token]
		if !ok {
			e := editTo(w, token.lemma)
			if number, ok = numbers[e]; !ok {
				number, numbers[e], l.edits = len(l.edits), len(l.edits), append(l.edits, e)
			}
			edits[token] = number
			for chars := 0; chars <= longestLemmaEnding && chars < len(w.lower); chars++ {
				k := lemmaEndingKey(w, token.label, chars)
				if chars > 0 && k == lemmaEndingKey(w, token.label, chars-1) {
					break
				}
				if endings.add(k, number); chars > 0 {
					shorter[k] = lemmaEndingKey(w, token.label, chars-1)
				}
			}
			keysSeen = append(keysSeen, wordKeys(w, token.label, upos))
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
	// Keys that add nothing are left out, to keep the table in the cache.
	for _, keys := range keysSeen {
		if usual[keys[0]] == usual[keys[1]] {
			delete(usual, keys[0])
		}
		if i := usual[keys[2]]; i != 0 && l.edits[i-1].add == "" {
			delete(usual, keys[2])
		}
	}
	// An ending is no use if it was seen once, or says what the next shorter one does.
	useful := counter{}
	for k, counts := range endings {
		usual := slices.MinFunc(counts, byFrequency)
		if parent, ok := shorter[k]; !ok || usual.times > 1 && usual.item != slices.MinFunc(endings[parent], byFrequency).item {
			useful[k] = counts
		}
	}
	l.words, l.endings = tableOf(usual), useful.finish()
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
