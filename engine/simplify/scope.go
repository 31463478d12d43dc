package simplify

import "strings"

// This file tells whether a phrase can go and leave its sentence true, and its text whole.
// The first holds only in a plain statement: "no old bridge" does not imply "no bridge".

const (
	conditions = "if unless whether"
	// limiters rank or bound what they depend on, so that any detail of it may be what makes a claim true.
	limiters = "only solely exclusively all every each any most few first second third last sole leading top main chief principal " +
		"too enough same must should shall rarely seldom"
	// excluding are the words under which more detail makes a weaker claim.
	excluding = "ban prohibit prevent avoid lack refuse deny fail require mean define forbid stop oppose restrict limit exclude " +
		"refer need oblige obligate compel allow permit except than without against unable unlikely impossible illegal rare number amount percentage proportion share rate " +
		"outside consist similar equivalent associate"
	pronouns = "he she it they him her them his its their there this these those such"
)

// happened tells whether a word's clause reports the past. Any other, even with "could" or "would", may be a general claim.
func (s *sentence) happened(i int) bool { return s.tense(i).XPOS == "VBD" }

// isPlain tells whether the sentence asserts all that it says of the word at i.
func (s *sentence) isPlain(i int) bool {
	main := s.mainOf(i)
	// A negation's reach is read from the order of the words, as a wrong tree must not shorten it.
	reach := max(s.at(i).first, s.finiteVerb(main)+2)
	if s.has(0, s.stop, conditions+" respectively") || s.has(s.at(main).first, reach, negations+" only few") {
		return false
	}
	for below, head := i, s.at(i).head; head >= 0; below, head = head, s.at(head).head {
		t := s.at(head)
		if s.at(below).plays("conj parataxis") && s.finiteVerb(below) >= 0 {
			continue
		}
		if in(strings.ToLower(t.Lemma), excluding) || t.lower == "forced" || t.tagged("JJS JJR") || s.isLimited(head, below) || in(s.marker(head), "when whenever where until") && !s.happened(head) {
			return false
		}
		if s.isSetOff(head) && t.plays("appos acl:relcl acl") {
			break
		}
	}
	return true
}

// isLimited tells whether a word is ranked, compared or bounded by a dependant other than one.
func (s *sentence) isLimited(head, except int) bool {
	for i, t := range s.dependants(head) {
		if i == except || t.isCapital() && i != s.first || t.plays("conj parataxis "+attachments) {
			continue
		}
		if t.is("first best better") && t.plays("advmod") && s.at(head).isVerb() && (t.lower != "first" || s.at(except).plays("obj")) {
			continue
		}
		if t.is(limiters) || t.is(excluding) || t.tagged("JJS RBS JJR RBR") && !t.is("later earlier further") ||
			t.plays("amod obj advmod xcomp") && s.isLimited(i, except) {
			return true
		}
	}
	return false
}

// countsSubject finds "900 birds died", which may be true of one place alone.
func (s *sentence) countsSubject(clause int) bool {
	subject := s.at(s.subject(clause))
	return s.hasFigure(subject.first, subject.end) || s.has(subject.first, subject.end, "most majority half")
}

// givesShare tells whether a word follows a verb whose clause holds a percentage, as in "they spend 20% of
// their time on clips from friends". Any detail there may be part of what is measured.
func (s *sentence) givesShare(i int) bool {
	main := s.mainOf(i)
	return i > main && s.find(main, s.ownEnd(main), func(t *token) bool { return t.is("% percent cent") && !t.bracketed }) >= 0
}

// inSubject returns the clause whose subject holds a word, or -1.
func (s *sentence) inSubject(i int) int {
	for ; i >= 0; i = s.at(i).head {
		if s.at(i).plays(subjects) {
			return s.at(i).head
		}
	}
	return -1
}

// pointsBack tells whether a word from token end on may stand for something dropped, from the phrase at i up to there.
// A pronoun that is the sentence's own subject does not.
func (s *sentence) pointsBack(i, end int) bool {
	phrase, subject := s.at(i), s.at(s.subject(s.root))
	if s.find(phrase.first, end, (*token).isNoun) < 0 || s.inSubject(i) >= 0 && s.isSetOff(i) {
		return false
	}
	return s.find(end, s.stop, func(t *token) bool {
		switch {
		case !t.is(pronouns+" latter other") || t.plays("expl") || t.lower == "such" && t.plays("case"):
			return false
		case t.is("he his him she her"):
			return !subject.is("he she") && s.find(phrase.first, end, s.mayBePerson) >= 0 && (i < s.root || !s.mayBePerson(subject))
		case t.is("it its"):
			return subject.lower != "it" && (i < s.root && t.lower == "it" || s.mayBePerson(subject) || subject.XPOS == "NNS")
		case t.is("they their them"):
			return subject.lower != "they" && (i < s.root && t.lower == "they" || !subject.tagged("NNS NNPS"))
		}
		return true
	}) >= 0
}

// introduces tells whether [from, to) holds the first use of a name that a later sentence needs.
func (s *sentence) introduces(from, to int) bool {
	const reach = 5000 // bytes
	start, end := s.at(from).from, s.at(len(s.tokens)-1).to
	before, after := s.text[max(0, start-reach):start], s.text[end:min(len(s.text), end+reach)]
	return s.find(from, to, func(t *token) bool {
		return t.isName() && !t.is(dayNames) && strings.Contains(after, t.text) && !strings.Contains(before, t.text)
	}) >= 0
}

// hasFigure tells whether [from, to) holds a number that is no date.
func (s *sentence) hasFigure(from, to int) bool {
	for i := from; i < to; i++ {
		if t := s.at(i); t.isNumber() && !s.isDate(i) && (t.lower != "one" || s.at(i+1).lower != "of") {
			return true
		}
	}
	return false
}
