package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/segment"
	"lsdb/engine/tagger"
)

// names numbers some strings from 0.
type names struct {
	list    []string
	numbers map[string]int32
}

func newNames(list []string) names {
	n := names{list, make(map[string]int32, len(list))}
	for i, name := range list {
		n.numbers[name] = int32(i)
	}
	return n
}

// find returns -1 for a name that is not listed.
func (n names) find(name string) int32 {
	if number, ok := n.numbers[name]; ok {
		return number
	}
	return -1
}

func joinTag(tag tagger.Tag) string { return tag.UPOS + " " + tag.XPOS }

func splitTag(joined string) (upos, xpos string) {
	upos, xpos, _ = strings.Cut(joined, " ")
	return upos, xpos
}

// token lists the features of a word, whose embeddings are summed. One that the model lacks is -1.
type token [5]int32

// root is the node, and the token, that stands before the first word.
const root = 0

// sentence is what the network sees of some words.
type sentence struct {
	tokens []token
	// nodes lists the tokens that take part in the tree.
	nodes []int
}

// describe takes new words, and numbers their features.
func (s *sentence) describe(words []Word, number func(feature string) int32) {
	s.tokens, s.nodes = append(s.tokens[:0], token{number("root"), -1, -1, -1, -1}), append(s.nodes[:0], root)
	for i, word := range words {
		form, doubt := plainForm(word), "sure "
		if word.Probability < 0.9 {
			doubt = "unsure "
		}
		const ending = 3
		s.tokens = append(s.tokens, token{
			number("=" + form), number("lemma " + strings.ToLower(word.Lemma)), number("-" + form[max(0, len(form)-ending):]),
			number(joinTag(word.Tag)), number(doubt + word.UPOS + " " + shape(word.Form)),
		})
		if !isMark(word) {
			s.nodes = append(s.nodes, i+1)
		}
	}
}

// isMark tells punctuation from words, and from signs that are read as words.
func isMark(word Word) bool {
	return word.XPOS != "POS" && !strings.ContainsFunc(word.Form, func(r rune) bool { return !unicode.IsPunct(r) && r != '`' || strings.ContainsRune("%&#@/§", r) })
}

// plainForm spells alike what is used alike: capitals, digits, dashes and quotation marks.
func plainForm(word Word) string {
	if word.Form == "—" || word.Form == "–" && word.XPOS != "SYM" {
		return "--"
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case r == '’' || r == '‘':
			return '\''
		case r == '“' || r == '”':
			return '"'
		case r == '–':
			return '-'
		}
		return unicode.ToLower(r)
	}, word.Form)
}

func shape(form string) string {
	switch first, _ := utf8.DecodeRuneInString(form); {
	case unicode.IsUpper(first):
		return "capital"
	case segment.IsWord(form):
		return "word"
	}
	return "sign"
}

// hide removes the features of a token's word, of its tag, or of both.
func (t *token) hide(word, tag bool) {
	if word {
		t[0], t[1] = -1, -1
	}
	if tag {
		t[3], t[4] = -1, -1
	}
}
