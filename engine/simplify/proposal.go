package simplify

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
	// head is the word that a dropped phrase depends on, and the others tell what the phrase holds.
	head               int
	hasName, hasNumber bool
	// pieces are the stretches that a change of order or a split copies, in their new order.
	pieces      []piece
	probability float64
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
