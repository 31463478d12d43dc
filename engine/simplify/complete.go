package simplify

import "strings"

// This file tells whether what stays of a clause is complete, by the habits of its words.

// standsWithout tells whether the words before a phrase are complete without it, and all up
// to token end. It asks each word that the phrase could belong to, as the tree may pick the wrong one.
func (s *sentence) standsWithout(i, end int) bool {
	marker, first := s.marker(i), s.at(i).first
	// A comma frees a phrase from the words before, unless it closes an insertion.
	if s.isSetOff(i) && !s.has(s.clauseOf(s.at(i).head), first-1, ",") {
		marker = ""
	}
	head := first - 1
	for head > 0 && s.at(head).relation == "" {
		head--
	}
	for ; head >= 0; head = s.at(head).head {
		t := s.at(head)
		if head > first {
			return true // the phrase ends a subject
		}
		if s.needs(head, marker, first) {
			return false
		}
		if s.isPredicate(head) && (head <= s.at(i).head || t.isFinite()) {
			// A later preposition may be the verb's, as in "gave the land in Kent to his son".
			return (s.isComplete(head, first) || s.addsToPart(i, head)) && s.find(first+1, end, func(later *token) bool {
				return t.isVerb() && later.plays("case") && later.is("to into as from with against on") && s.needs(head, later.lower, first)
			}) < 0
		}
	}
	return false
}

// addsToPart tells whether the phrase at i surely belongs to a noun inside a clause, which then keeps its shape.
func (s *sentence) addsToPart(i, clause int) bool {
	t := s.at(i)
	noun := s.at(t.head)
	if t.head <= clause || !noun.isNoun() || t.support < likely || noun.plays("conj") && noun.head == clause || in(s.at(clause).Lemma, placing) && t.plays("nmod") {
		return false
	}
	if s.at(clause).isVerb() {
		return !s.isLight(t.head) && (s.nounStart(t.head) < t.head || noun.isName())
	}
	return noun.isName() || s.hasChild(t.head, "a an")
}

// needs tells whether a word is in the habit of taking a preposition, and has had none before token end.
func (s *sentence) needs(head int, marker string, end int) bool {
	t, others := s.at(head), 0
	for i, d := range s.dependants(head) {
		if i > head && d.end <= end && d.plays(attachments) {
			if s.marker(i) == marker {
				return false
			}
			others++
		}
	}
	if marker == "" || t.isName() || t.isNumber() || t.plays("flat") {
		return false
	}
	share, known := s.usage.share(s.frame(head), marker)
	switch {
	case in(marker, "in at"):
		return share > 0.3 && others == 0 || t.isNoun() && s.isLight(head) && share > 0.1
	case in(marker, circumstances):
		return share > 0.12
	}
	if t.isNoun() && !s.isLight(head) {
		return share > 0.12 || !known && strings.HasSuffix(t.lower, "ness")
	}
	return share > 0.06 || !known
}

// isComplete tells whether a clause has all that it needs before token end.
func (s *sentence) isComplete(clause, end int) bool {
	t, object, phrases := s.at(clause), -1, 0
	for i, d := range s.dependants(clause) {
		if i > clause && d.first < end && d.plays(objects) {
			object = i
		} else if i > clause && d.first < end && d.plays(attachments) {
			phrases++
		}
	}
	share, _ := s.usage.share(s.frame(clause), bare)
	switch {
	case !t.isVerb():
		// "Head of the party in Wales" is not head of the party, and "a town" says too little.
		return t.isNoun() && (s.hasChild(clause, "a an") || t.XPOS == "NNS" && !s.isDefinite(clause)) && (phrases > 0 || s.words(s.nounStart(clause), clause) > 2 && !s.isLight(clause)) ||
			s.at(end-1).text == "," || t.UPOS == "ADJ" && phrases > 0
	case phrases > 0:
		return true
	case object >= 0:
		return !in(t.Lemma, placing) && share > 0.25 && (!s.isLight(object) || s.at(object).end > s.nounEnd(object) && s.nounEnd(object) < end)
	}
	return share > 0.3 && t.Lemma != "be"
}

// isPickedOut tells whether a noun says enough without its description at i: "the man" and "rules" do not.
func (s *sentence) isPickedOut(noun, i int) bool {
	t := s.at(noun)
	for _, pick := range [...]int{noun, s.at(i).first - 1} {
		if s.isLight(pick) && s.nounEnd(pick) == s.at(i).first {
			return false
		}
	}
	if t.plays("conj") && s.nounStart(noun) == noun {
		noun = t.head
	}
	described := s.nounEnd(noun) < s.at(i).first || s.child(noun, "amod compound") >= 0
	return t.isName() || t.isNoun() && s.child(noun, "nummod") < 0 && (described && (!s.hasChild(noun, "the those") || s.words(s.nounStart(noun), s.at(i).first) > 3 && !s.isPredicate(noun)) || s.hasChild(noun, "a an") && t.plays("obj obl nmod"))
}
