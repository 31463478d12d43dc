package simplify

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/lexicon"
	"lsdb/engine/parser"
	"lsdb/engine/segment"
	"lsdb/engine/tagger"
)

// token is a word with its Penn Treebank tag. The zero token stands past each end of a sentence.
type token struct {
	text, lower string
	tagger.Tag
	from, to int
	// quoted words are someone else's, or a title, and are never changed.
	quoted bool
	// bracketed words, brackets included, take no part in the sentence's grammar.
	bracketed bool
	// head is the word that this one depends on, or -1. Only words outside brackets have a relation.
	head     int
	relation string
	// first and end bound the word's phrase.
	first, end int
	// support is the probability of its head, and parsed counts the tokens before it that the parser saw.
	support float32
	parsed  int
}

// in tells whether item is one of the words of a list, which are separated by single spaces.
func in(item, list string) bool {
	for item != "" {
		at := strings.Index(list, item)
		if at < 0 {
			break
		}
		if end := at + len(item); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		_, list, _ = strings.Cut(list[at:], " ")
	}
	return false
}

const (
	formsOfBe   = "is are was were be been being am 're 'm"
	formsOfHave = "has have had having 've"
	negations   = "not n't no never nor neither none nothing nobody nowhere without cannot unable hardly scarcely barely"
)

func (t *token) is(words string) bool    { return in(t.lower, words) }
func (t *token) tagged(tags string) bool { return in(t.XPOS, tags) }
func (t *token) isWord() bool            { return segment.IsWord(t.text) }
func (t *token) isNoun() bool            { return strings.HasPrefix(t.XPOS, "NN") }
func (t *token) isName() bool            { return strings.HasPrefix(t.XPOS, "NNP") }
func (t *token) isVerb() bool            { return strings.HasPrefix(t.XPOS, "VB") }
func (t *token) isCapital() bool         { return startsUpper(t.text) }
func (t *token) isDash() bool            { return t.is("— – -- -") && t.XPOS != "HYPH" }
func (t *token) isNumber() bool {
	return t.XPOS == "CD" || strings.ContainsFunc(t.text, unicode.IsDigit)
}

func (t *token) isFinite() bool {
	return t.XPOS == "VBD" || t.XPOS == "VBZ" || t.XPOS == "VBP" || t.XPOS == "MD"
}

// isPast tells whether a finite verb is in the past.
func (t *token) isPast() bool { return t.XPOS == "VBD" || t.is("would could") }

func (t *token) isContent() bool {
	return t.isNoun() || t.UPOS == "VERB" || t.UPOS == "ADJ" || t.XPOS == "CD"
}

func (t *token) startsNounPhrase() bool {
	return t.isNoun() || t.tagged("DT PRP PRP$ JJ JJR JJS CD PDT $")
}

func startsUpper(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(r)
}

func mapFirst(text string, change func(rune) rune) string {
	r, size := utf8.DecodeRuneInString(text)
	if changed := change(r); changed != r {
		return string(changed) + text[size:]
	}
	return text
}

// capitalize leaves a word such as "iPhone" or "pH" as it is.
func capitalize(text string) string {
	if word, _, _ := strings.Cut(text, " "); strings.ContainsFunc(word, unicode.IsUpper) {
		return text
	}
	return mapFirst(text, unicode.ToUpper)
}

// sentence is a tagged sentence, and the edits proposed for it.
type sentence struct {
	text    string // the whole text, which the tokens' offsets refer to
	tokens  []token
	lexicon *lexicon.Lexicon
	usage   *Usage
	// first is the first word, and stop the closing punctuation or the end.
	first, stop int
	// root is the head of the tree, or -1.
	root int
	arcs []parser.Arc
	// inQuote carries an open quotation from one sentence to the next.
	inQuote  bool
	outside  token
	proposed []proposal
}

func (s *sentence) at(i int) *token {
	if i < 0 || i >= len(s.tokens) {
		return &s.outside
	}
	return &s.tokens[i]
}

// load takes the next sentence of a text.
func (s *sentence) load(words []segment.Word, tags []tagger.Tag) {
	if n := len(s.tokens); n > 0 && strings.Count(s.text[s.tokens[n-1].to:words[0].From], "\n") > 1 {
		s.inQuote = false // a quotation that is never closed ends with its paragraph
	}
	s.tokens, s.proposed = s.tokens[:0], s.proposed[:0]
	s.outside.head = -1
	depth := 0
	for i, word := range words {
		t := token{text: word.Text, lower: strings.ToLower(strings.ReplaceAll(word.Text, "’", "'")), Tag: tags[i], from: word.From, to: word.To, head: -1}
		t.quoted = s.inQuote
		switch word.Text {
		case "(", "[":
			depth++
		case "“", "‘", "``", "«":
			s.inQuote = true
		case "”", "’", "''", "»":
			s.inQuote = s.inQuote && t.XPOS == "POS"
		case `"`:
			s.inQuote = !s.inQuote && word.To < len(s.text) && (word.From == 0 || !segment.IsWord(s.text[word.From-1:word.From]))
		case "'":
			opens := (word.From == 0 || s.text[word.From-1] <= ' ') && word.To < len(s.text) && s.text[word.To] > ' '
			s.inQuote = opens || s.inQuote && t.XPOS == "POS"
		}
		t.quoted, t.bracketed = t.quoted || s.inQuote, depth > 0
		if depth > 0 && (word.Text == ")" || word.Text == "]") {
			depth--
		}
		s.tokens = append(s.tokens, t)
	}
	for s.first = 0; s.first < len(s.tokens) && !s.at(s.first).isWord(); {
		s.first++
	}
	if s.stop = len(s.tokens); strings.Trim(s.at(s.stop-1).text, ".!?…") == "" {
		s.stop--
	}
}

// span returns the text of tokens [from, to).
func (s *sentence) span(from, to int) string {
	if from >= to {
		return ""
	}
	return s.text[s.tokens[from].from:s.tokens[to-1].to]
}

// find returns the first token in [from, to) outside brackets and quotes that passes a test, or -1.
func (s *sentence) find(from, to int, test func(*token) bool) int {
	for i := max(from, 0); i < min(to, len(s.tokens)); i++ {
		if t := &s.tokens[i]; !t.bracketed && !t.quoted && test(t) {
			return i
		}
	}
	return -1
}

// has tells whether [from, to) holds one of some words, outside brackets and quotes.
func (s *sentence) has(from, to int, words string) bool {
	return s.find(from, to, func(t *token) bool { return t.is(words) }) >= 0
}

// words counts the words in [from, to) outside brackets.
func (s *sentence) words(from, to int) (count int) {
	for i := from; i < to; i++ {
		if t := s.at(i); !t.bracketed && t.isWord() {
			count++
		}
	}
	return count
}

// skipAdverbs returns the first token from i, in a direction, that is no adverb.
func (s *sentence) skipAdverbs(i, direction int) int {
	for s.at(i).XPOS == "RB" || s.at(i).is("later earlier") && s.at(i).plays("advmod") {
		i += direction
	}
	return i
}

// joined tells whether token i touches the next by a hyphen, a slash or the like.
func (s *sentence) joined(i int) bool {
	a, b := s.at(i), s.at(i+1)
	return a.to == b.from && (a.is("- / – _ @ # \\ = < ` *") || b.is("- / – _ @ \\ = ( > ` *") || a.isWord() && b.isWord() && b.XPOS != "POS")
}

// lowerOpening takes the capital off the sentence's opening words, unless they are a name.
func (s *sentence) lowerOpening(text string) string {
	t := s.at(s.first)
	if t.isName() || t.text == "I" || t.text != mapFirst(t.lower, unicode.ToUpper) || s.lexicon.Describe(t.text, true).Name >= 0.5 {
		return text
	}
	return mapFirst(text, unicode.ToLower)
}

// wordBefore returns the token before i, brackets aside.
func (s *sentence) wordBefore(i int) *token {
	for i--; s.at(i).bracketed; {
		i--
	}
	return s.at(i)
}

func (s *sentence) opensWith(i int, phrases ...string) bool {
	for _, words := range phrases {
		if n := strings.Count(words, " ") + 1; i+n <= s.stop && strings.EqualFold(s.span(i, i+n), words) {
			return true
		}
	}
	return false
}
