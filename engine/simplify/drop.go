package simplify

import (
	"slices"
	"strings"
)

// This file holds what all drops share: what may never go, and the mending of the gap.

const (
	// leastKept is the fewest words that a dropped phrase leaves in its sentence.
	leastKept   = 5
	instructing = "must should shall need needs you your"
	doses       = "mg ml mcg g iu dose doses dosage tablet tablets units"
)

// proposeDrops offers each phrase that the sentence can do without.
func (s *sentence) proposeDrops() {
	// A bare "is" or "has" shows that the tree has missed the predicate.
	if in(s.at(s.root).Lemma, "be have") && s.child(s.root, objects+" expl") < 0 {
		return
	}
	for i := s.first; i < s.stop; i++ {
		switch t := s.at(i); {
		case t.quoted || t.head < 0 || t.end > s.stop || s.joined(t.first-1) && !s.isSetOff(i) || s.joined(t.end-1) && !s.at(t.end).isDash():
		case s.completesWith(i):
		case t.plays(attachments+" appos advcl:relcl conj") && s.isSetOff(i):
			s.dropAside(i)
		case !t.plays(attachments):
		case i < t.head:
			s.dropSetting(i)
		default:
			s.dropAdjunct(i)
		}
		s.dropCountry(i)
	}
}

// completesWith tells whether the phrase at i may be the predicate of a clause with no verb, as in ", with Italy in second place".
func (s *sentence) completesWith(i int) bool {
	t := s.at(i)
	if !t.plays("obl nmod acl advcl") || opensExamples(s.marker(i)) {
		return false
	}
	opening := s.find(s.root, t.first, func(other *token) bool { return other.lower == "with" && s.at(other.first-1).text == "," })
	return opening >= 0 && (!t.isVerb() || !s.isSetOff(i)) && s.find(opening, t.first, (*token).isVerb) < 0
}

// holdsPredicate tells whether [from, to) seems to have swallowed a part of the clause round it, or to be cut off from its own.
func (s *sentence) holdsPredicate(from, to int) bool {
	for at := from; at < to; at++ {
		t := s.at(at)
		switch {
		case t.bracketed || t.quoted:
		case t.is("; :"), t.text == "," && s.at(s.skipAdverbs(at+1, 1)).isFinite(), t.plays("parataxis"), t.is("said says"),
			t.lower == "that" && t.plays("mark") && !s.at(s.at(t.head).head).isVerb():
			return true
		case t.plays("conj") && s.finiteVerb(at) >= 0 && (s.finiteVerb(t.head) < 0 || s.subject(at) >= 0 && s.isSetOff(at)):
			return true
		case t.plays("conj") && s.finiteVerb(at) >= 0 && s.subject(at) < 0 && s.at(t.head).plays("advcl") && s.child(t.head, "cop") >= 0 && s.child(at, auxiliaries) < 0:
			return true // "she left when she was 18 and found work"
		case t.plays("cc") && s.lacksConjunction(from-1), t.is("as than") && t.plays("mark") && s.has(0, from, "as more less rather other"):
			return true
		}
	}
	// "Stocking cups, and offering refills" is one phrase.
	next := s.skipAdverbs(to+2, 1)
	return s.at(to).text == "," && s.at(to+1).XPOS == "CC" && s.at(next).XPOS == "VBG"
}

// lacksConjunction tells whether the words before i end in a list that has not had its "and".
func (s *sentence) lacksConjunction(i int) bool {
	if s.at(i).text == "," {
		i--
	}
	for ; i >= 0; i = s.at(i).head {
		if t := s.at(i); t.plays("conj") && s.child(i, "cc") < 0 && (!t.isName() || s.at(t.end).text == "," && s.marker(s.firstConjunct(i)) != "in") || t.plays("appos") && !t.isName() && s.isSetOff(i) {
			return true
		}
	}
	return false
}

func (s *sentence) firstConjunct(i int) int {
	for s.at(i).plays("conj appos") {
		i = s.at(i).head
	}
	return i
}

// describeDrop makes a proposal of [from, to). ok is false if that holds a
// negation, a condition or a dose, or is most of the sentence, and so must stay.
func (s *sentence) describeDrop(reason, pattern string, from, to int) (p proposal, ok bool) {
	p = proposal{reason: reason, pattern: pattern, core: [2]int{from, to}}
	open := 0
	for i := from; i < to; i++ {
		t := s.at(i)
		if t.is(negations) || t.is(conditions+" except only but until must although though") || t.XPOS == "." && !t.bracketed {
			return p, false
		}
		p.hasName = p.hasName || t.isName() || t.isCapital() && i != s.first
		p.hasNumber = p.hasNumber || t.isNumber()
		open += strings.Count(t.text, "(") - strings.Count(t.text, ")")
	}
	inQuotation := s.at(from-1).quoted && s.at(from).quoted || s.at(to-1).quoted && s.at(to).quoted
	return p, open == 0 && !inQuotation && !s.introduces(from, to) && (s.at(from).bracketed || to-from <= s.spare(DropDetails) && s.words(0, s.stop)-s.words(from, to) >= leastKept)
}

// prescribes tells a sentence whose every quantity matters: an instruction, or one that gives a dose.
func (s *sentence) prescribes() bool {
	return s.root < 0 || s.subject(s.root) < 0 || s.has(0, s.stop, instructing) || slices.ContainsFunc(s.tokens, func(t token) bool { return t.is(doses) })
}

// dropPhrase offers to drop the whole phrase of word i.
func (s *sentence) dropPhrase(reason, pattern string, i int) {
	s.dropThrough(reason, pattern, i, s.at(i).end)
}

// dropThrough is dropPhrase with the phrases that follow, up to token end.
func (s *sentence) dropThrough(reason, pattern string, i, end int) {
	t := s.at(i)
	if p, ok := s.describeDrop(reason, pattern, t.first, end); ok && (!s.hasFigure(t.first, end) || !s.prescribes()) &&
		!s.pointsBack(i, end) && !s.holdsPredicate(t.first, end) && s.cohesion(t.first, end) >= cohesive {
		p.head = t.head
		s.proposeDrop(p, t.first, end)
	}
}

// dropWords offers to drop [from, to), which holds no quantity.
func (s *sentence) dropWords(pattern string, from, to int) {
	if p, ok := s.describeDrop(detail, pattern, from, to); ok && !s.hasFigure(from, to) {
		s.proposeDrop(p, from, to)
	}
}

// proposeDrop offers to remove [from, to), and mends the commas, the capital and the article round it.
func (s *sentence) proposeDrop(p proposal, from, to int) bool {
	previous, next := s.at(from-1), s.at(to)
	closes := to == s.stop || next.is("; :")
	switch {
	case to == from+1 && s.at(from).lower == "also" && (previous.lower == "but" || s.has(0, from, "only") && s.has(from-3, from, "but")):
		return false // "not only ... but is also"
	case from == s.first:
		if next.text == "," {
			to++
		}
		return s.at(to).isWord() && !s.at(to).isNumber() && s.words(to, s.stop) >= 3 && s.propose(p, from, to+1, capitalize(s.at(to).text))
	case previous.is("a an"):
		a := article(next.text)
		if previous.isCapital() {
			a = capitalize(a)
		}
		if a == previous.text {
			return s.proposeAfter(p, from, to, "")
		}
		return a != "" && s.propose(p, from-1, to+1, a+" "+next.text)
	case previous.isDash() && next.text == previous.text:
		return s.at(to+1).isWord() && s.proposeAfter(p, from-1, to+2, " "+s.at(to+1).text)
	case previous.text == "," && next.text == ",":
		if !s.keepsComma(from-1, to) {
			to++
		}
		from--
	case (previous.text == "," || previous.isDash() && s.find(0, from-1, (*token).isDash) < 0) && closes, previous.text == "," && next.XPOS == "CC":
		from--
	case next.text == "," && (previous.XPOS == "CC" || previous.UPOS == "SCONJ" || previous.text == ";"):
		to++
	case previous.text == "," && p.reason == aside, !previous.isWord() && !previous.quoted && !previous.is(", ) %"):
		return false
	}
	return (to < s.stop || !s.hasFinalStop(from-1)) && s.proposeAfter(p, from, to, "")
}

// keepsComma tells whether either of the commas round a phrase has a second job.
func (s *sentence) keepsComma(open, closing int) bool {
	if before := s.at(open - 1); before.plays(auxiliaries) || before.tagged("CC WRB") || before.UPOS == "SCONJ" || before.lower == "that" && s.at(open-2).isVerb() && s.at(closing+1).startsNounPhrase() {
		return false
	}
	for i := s.first; i < s.stop; i++ {
		t := s.at(i)
		switch {
		case t.relation == "":
		case t.end == open && s.isSetOff(i) && !t.plays("conj"): // it closes another insertion
			return true
		case t.end == open && t.first == s.first && i < t.head && !t.plays(subjects): // it follows an opening word
			return true
		case t.end == closing && t.first < open && i < t.head && !t.plays(subjects): // it ends an opening phrase
			return true
		case t.end == closing && t.first < open && i > t.head && s.isSetOff(i) && !t.plays("conj"): // it closes an insertion round this one
			return true
		case t.first == closing+1 && i > t.head && t.head >= 0 && t.plays("conj parataxis appos advcl acl acl:relcl advcl:relcl") && s.marker(i) != "to":
			return true
		}
	}
	return s.at(closing + 1).is("including such like with")
}

func (s *sentence) hasFinalStop(i int) bool { return strings.HasSuffix(s.at(i).text, ".") }
