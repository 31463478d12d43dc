package simplify

import "strings"

// The reasons for edits, as users see them.
const (
	simplerWord  = "simpler word"
	needlessWord = "needless word"
	aside        = "aside dropped"
	split        = "sentence split"
	reordered    = "plainer order"
	detail       = "detail dropped"
)

// proposal is an edit that is grammatical, and that the model may or may not want.
type proposal struct {
	// from and to are bytes of the text.
	from, to    int
	replacement string
	reason      string
	// rule is set for a substitution, and pattern names any other edit.
	rule    *rule
	pattern string
	// core is the tokens that are replaced or dropped, or that a split falls on.
	core [2]int
	// These tell what an aside holds. A figure is a number that must stay.
	hasName, hasNumber, hasFigure bool
	// pieces are the two stretches that a change of order puts either side of its replacement.
	pieces      []piece
	probability float64
}

// piece is a stretch of the text, and what it has become.
type piece struct {
	from, to int
	text     string
}

// proposeSwap offers to write tokens [second, end), then between, then the opening tokens up to first.
func (s *sentence) proposeSwap(p proposal, first, second, end int, between string) {
	p.pieces = []piece{{s.at(second).from, s.at(end - 1).to, s.span(second, end)}, {s.at(s.first).from, s.at(first - 1).to, s.span(s.first, first)}}
	s.propose(p, s.first, end, between)
}

// propose offers to put text in place of tokens [from, to).
func (s *sentence) propose(p proposal, from, to int, text string) bool {
	if s.at(from).quoted || s.at(to-1).quoted {
		return false
	}
	p.from, p.to, p.replacement = s.at(from).from, s.at(to-1).to, text
	s.proposed = append(s.proposed, p)
	return true
}

// proposeAfter is propose for text that attaches to the token before, such as a full stop.
func (s *sentence) proposeAfter(p proposal, from, to int, text string) bool {
	if from == 0 || !s.propose(p, from, to, text) {
		return false
	}
	s.proposed[len(s.proposed)-1].from = s.at(from - 1).to
	return true
}

// proposeDrop offers to remove [from, to), and mends the commas, the capital and the article round it.
func (s *sentence) proposeDrop(p proposal, from, to int) bool {
	previous, next := s.at(from-1), s.at(to)
	switch {
	case from == s.first:
		if next.text == "," {
			to++
		}
		return s.at(to).isWord() && s.words(to, s.stop) >= 3 && s.propose(p, from, to+1, capitalize(s.at(to).text))
	case previous.is("a an"):
		a := article(next.text)
		if previous.isCapital() {
			a = capitalize(a)
		}
		if a == previous.text {
			return s.proposeAfter(p, from, to, "")
		}
		return a != "" && s.propose(p, from-1, to+1, a+" "+next.text)
	case previous.text == "," && next.text == ",":
		// Between a subject and its verb, or after "and", both commas go.
		if s.at(s.skipAdverbs(to+1, 1)).isVerb() || s.at(from-2).XPOS == "CC" || s.at(from-2).is(formsOfBe) {
			to++
		}
		return s.proposeAfter(p, from-1, to, "")
	case previous.text == "," && to == s.stop:
		return s.proposeAfter(p, from-1, to, "")
	case !previous.isWord() && !previous.quoted && !previous.is(", ) %") || next.text == "," && (previous.XPOS == "CC" || previous.UPOS == "SCONJ"):
		return false
	}
	return s.proposeAfter(p, from, to, "")
}

// proposeBreak offers to end the sentence before [from, to), and to put opening in their place.
func (s *sentence) proposeBreak(pattern string, from, to int, opening string) {
	if s.at(from-1).text == "," || strings.HasSuffix(s.at(from-1).text, ".") || s.at(from-1).is("! ?") {
		return
	}
	p := proposal{reason: split, pattern: pattern, core: [2]int{from, to}}
	if opening == "" {
		opening = capitalize(s.at(to).text)
		to++
	}
	s.proposeAfter(p, from, to, ". "+opening)
}
