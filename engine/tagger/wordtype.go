package tagger

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"lsdb/engine/segment"
)

// wordType is what can be said of a written word without its context. What
// every occurrence reads comes first, to share a cache line.
type wordType struct {
	word     key   // of lower
	class    key   // of the labels that it usually has
	index    int32 // in its vocabulary
	usual    int16 // its most frequent label, or -1
	capitals capitals
	isQuote  bool
	// The first lemma asked for and the latest other, with their labels counted from 1.
	lemma                  string
	lemmaLabel, otherLabel uint16
	// The log-linear decoder sets the labels that the word may take.
	choices    uint8
	candidates [mostCandidates]uint16
	otherLemma string

	form, lower     string
	asWritten, seen []count // its labels in the lexicon: as written, and in any case
	shape           key
	hint            hint
	hidden          bool
	relatives       uint8 // a bit for each ending that makes another known word of it
	stem            key   // of a known word that it starts with: that word's label, and the rest; or 0
}

// capitals is how a word is capitalised.
type capitals uint8

const (
	noLetters capitals = iota
	allLower
	firstUpper
	allUpper
	mixedCase
)

// longestForm is the most bytes of a word that are read: its two ends.
const longestForm = 64

// spell sets what the word's letters alone say.
func (w *wordType) spell(written string) {
	w.form = normalize(written)
	w.lower = strings.ToLower(w.form)
	w.word = wordKey(w.lower)
	w.shape, w.capitals = shapeOf(w.form)
	w.isQuote = w.form == `"` || w.form == "“" || w.form == "”"
}

// hide makes the word unknown.
func (w *wordType) hide() {
	w.hidden, w.word, w.asWritten, w.seen = true, 0, nil, nil
	w.classify()
}

func (w *wordType) classify() {
	counts := w.labels()
	w.class, w.usual = classOf(counts), -1
	if len(counts) > 0 {
		w.usual = int16(counts[0].item)
	} else if w.hint.first() != 0 {
		w.class, w.usual = join(w.hint.first(), key(w.capitals)), int16(w.hint.first())-1
	} else {
		w.class = join(w.shape, hashText(lastChars(w.lower, 1)))
	}
}

// labels returns the best evidence of the word's labels.
func (w *wordType) labels() []count {
	if len(w.asWritten) > 0 {
		return w.asWritten
	}
	return w.seen
}

// classOf hashes the set of labels that make up more than a stray share.
func classOf(counts []count) key {
	var class key
	all := total(counts)
	for _, c := range counts {
		if int(c.times)*20 >= all {
			class += join(1, key(c.item))
		}
	}
	return class
}

// wordKey treats all digits alike, so that 1987 is as well known as 2004.
func wordKey(lower string) key {
	var zeroed [2 * longestForm]byte
	digits := 0
	n := copy(zeroed[:], lower)
	for i, c := range zeroed[:n] {
		if c-'0' < 10 {
			zeroed[i] = '0'
			digits++
		}
	}
	if digits < 2 {
		return hashText(lower)
	}
	return hashText(string(zeroed[:n]))
}

// normalize returns a copy of the word with one spelling for what looks alike.
func normalize(written string) string {
	if len(written) > longestForm {
		written = written[:longestForm/2] + written[len(written)-longestForm/2:]
	}
	if !strings.ContainsFunc(written, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.Clone(written)
	}
	switch written {
	case "‘", "’":
		return strings.Clone(written)
	case "—", "―":
		return "--"
	case "…":
		return "..."
	}
	// Only before a word, as in "‘tis", does an opening quote stand for an apostrophe.
	if rest, ok := strings.CutPrefix(written, "‘"); ok && segment.IsWord(rest) {
		written = "'" + rest
	}
	return strings.Map(func(r rune) rune {
		switch r {
		case '’', '´':
			return '\''
		case '‐', '‑', '–', '−':
			return '-'
		case '\u00ad':
			return -1
		}
		return r
	}, norm.NFC.String(strings.Clone(written)))
}

// curl returns the straight quotation mark at text[at] as the curly one that
// its spacing calls for. Any other form is returned as it is.
func curl(form, text string, at int) string {
	if form != `"` && form != "'" || at >= len(text) {
		return form
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at+1:])
	opens := at == 0 || unicode.In(before, unicode.White_Space, unicode.Ps)
	closes := at+1 == len(text) || unicode.IsSpace(after) || strings.ContainsRune(".,;:?!)", after)
	switch {
	case opens == closes:
		return form
	case opens && form == `"`:
		return "“"
	case opens:
		return "‘"
	case form == `"`:
		return "”"
	}
	return "’"
}

// shapeOf hashes the kinds of a word's characters, with runs cut to one: "Xx-0".
func shapeOf(form string) (shape key, kind capitals) {
	var last rune
	upper, lower := 0, 0
	for _, r := range form {
		switch {
		case unicode.IsUpper(r):
			r = 'X'
			upper++
		case unicode.IsLetter(r) || unicode.IsMark(r) && lower+upper > 0:
			r = 'x'
			lower++
		case unicode.IsDigit(r):
			r = '0'
		case r > unicode.MaxASCII && unicode.Is(unicode.Sc, r):
			r = '$'
		case r > unicode.MaxASCII && unicode.IsPunct(r):
			r = '·'
		case r > unicode.MaxASCII:
			r = '☺'
		}
		if r != last {
			shape, last = join(shape, key(r)), r
		}
	}
	first, _ := utf8.DecodeRuneInString(form)
	switch {
	case upper+lower == 0:
		return shape, noLetters
	case upper == 0:
		return shape, allLower
	case upper == 1 && unicode.IsUpper(first):
		return shape, firstUpper
	case lower == 0:
		return shape, allUpper
	}
	return shape, mixedCase
}

func lastChars(text string, n int) string {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return text[start:]
}

func firstChars(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}
