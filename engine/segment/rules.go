package segment

import (
	"maps"
	"slices"
	"unicode"

	"lsdb/engine/fit"
)

// Rules holds what a corpus does differently from the English rules. All its
// words are folded. It is read-only, so splitters can share it.
type Rules struct {
	keepHyphens   bool // "peut-être" is one word
	keepClitics   bool // Dutch "auto's" is one word
	spacedNumbers bool // "10 000" is one word

	whole        wordSet // words that no other rule may cut: "aujourd'hui", "env."
	prefixes     wordSet // words that lean on the next: "l'"
	suffixes     wordSet // words that lean on the last: "-il"
	contractions map[string]contraction
}

type wordSet map[string]bool

func (set wordSet) has(word string) bool {
	var k key
	return set[string(k.fold(word))]
}

// contraction is a token that stands for several words.
type contraction struct {
	parts []string
	// usual is whether it mostly does; after the words in exceptions, it is the other way.
	usual      bool
	exceptions wordSet
}

func (r *Rules) keepsWhole(word string) bool { return r != nil && r.whole.has(word) }

// emitByRules adds the word that ends at end as the corpus would have cut it.
func (s *Splitter) emitByRules(end int) {
	rules, text := s.Rules, s.text
	if mark, size := charAt(text, end); isApostrophe(mark) && rules.prefixes.has(text[s.pos:end+size]) {
		end += size // as in l'« idée »
	}
	for range 3 {
		cut := s.pos + rules.prefixEnd(text[s.pos:end])
		if cut == s.pos {
			break
		}
		s.emit(cut)
	}
	stem := s.pos + rules.suffixStart(text[s.pos:end])
	switch {
	case s.emitContraction(stem):
	case rules.keepClitics || rules.whole.has(text[s.pos:stem]):
		s.emit(stem)
	default:
		s.emitEnglish(stem)
	}
	if stem < end {
		s.emit(end)
	}
}

func (r *Rules) prefixEnd(word string) int {
	for i := 0; i < min(len(word), longestKey); {
		mark, size := charAt(word, i)
		if i += size; isApostrophe(mark) && i < len(word) && r.prefixes.has(word[:i]) && !r.whole.has(word) {
			return i
		}
	}
	return 0
}

func (r *Rules) suffixStart(word string) int {
	for i := 0; i < len(word); {
		mark, size := charAt(word, i)
		if i > 0 && (isHyphen(mark) || isApostrophe(mark)) && r.suffixes.has(word[i:]) && !r.whole.has(word) {
			return i
		}
		i += size
	}
	return len(word)
}

// emitContraction adds the parts of the token that ends at end, if it has any.
func (s *Splitter) emitContraction(end int) bool {
	var k key
	token := s.text[s.pos:end]
	found, ok := s.Rules.contractions[string(k.fold(token))]
	if !ok || found.usual == found.exceptions.has(s.back(1)) {
		return false
	}
	s.emit(end)
	last := len(s.sentence.Words) - 1
	span := s.sentence.Words[last].Span
	s.sentence.Words = s.sentence.Words[:last]
	for i, part := range found.parts {
		if first, size := charAt(part, 0); i == 0 && unicode.IsUpper(runeAt(token, 0)) {
			part = string(unicode.ToTitle(first)) + part[size:]
		}
		s.sentence.Words = append(s.sentence.Words, Word{part, span})
	}
	return true
}

// Encode writes the rules, which may be nil, into a fit.
func (r *Rules) Encode(w *fit.Writer) {
	if w.Bool(r != nil); r == nil {
		return
	}
	writeSet := func(set wordSet) { w.Strings(slices.Sorted(maps.Keys(set))) }
	w.Bool(r.keepHyphens)
	w.Bool(r.keepClitics)
	w.Bool(r.spacedNumbers)
	writeSet(r.whole)
	writeSet(r.prefixes)
	writeSet(r.suffixes)
	fit.WriteList(w, slices.Sorted(maps.Keys(r.contractions)), func(token string) {
		w.String(token)
		w.Strings(r.contractions[token].parts)
		w.Bool(r.contractions[token].usual)
		writeSet(r.contractions[token].exceptions)
	})
}

// DecodeRules reads what Encode wrote.
func DecodeRules(r *fit.Reader) *Rules {
	if !r.Bool() {
		return nil
	}
	readSet := func() wordSet {
		set := wordSet{}
		for _, word := range r.Strings() {
			set[word] = true
		}
		return set
	}
	rules := &Rules{
		keepHyphens: r.Bool(), keepClitics: r.Bool(), spacedNumbers: r.Bool(),
		whole: readSet(), prefixes: readSet(), suffixes: readSet(),
		contractions: map[string]contraction{},
	}
	fit.ReadList(r, func() string {
		token := r.Text()
		found := contraction{parts: r.Strings(), usual: r.Bool(), exceptions: readSet()}
		r.Require(len(found.parts) > 0 && !slices.Contains(found.parts, ""))
		rules.contractions[token] = found
		return token
	})
	return rules
}
