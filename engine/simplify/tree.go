package simplify

import (
	"iter"
	"strings"
)

// This file reads a sentence's grammar from its dependency tree. A word's
// phrase is the word with all that depends on it.

// Support is the parser's probability. An edit rests only on what has this much,
// since a missed edit costs less than a broken sentence.
const (
	likely  = 0.5
	certain = 0.8
	// cohesive is the least cohesion of a phrase, which is lower as it is a product over many words.
	cohesive = 0.35
)

const (
	subjects    = "nsubj nsubj:pass nsubj:outer expl csubj csubj:pass"
	auxiliaries = "aux aux:pass cop"
	objects     = "obj xcomp ccomp"
	// attachments are the relations of the phrases that a word may do without.
	attachments = "obl obl:agent obl:unmarked nmod advcl acl acl:relcl"
)

// plays tells whether the token has one of some relations to its head.
func (t *token) plays(relations string) bool { return in(t.relation, relations) }

// dependants yields the words that depend on a word, in order.
func (s *sentence) dependants(head int) iter.Seq2[int, *token] {
	return func(yield func(int, *token) bool) {
		for i := s.at(head).first; i < s.at(head).end; i++ {
			if t := s.at(i); t.head == head && !yield(i, t) {
				return
			}
		}
	}
}

// child returns the first dependant with one of some relations, or -1.
func (s *sentence) child(head int, relations string) int {
	for i, t := range s.dependants(head) {
		if t.plays(relations) {
			return i
		}
	}
	return -1
}

// hasChild tells whether one of some words depends on head.
func (s *sentence) hasChild(head int, words string) bool {
	for _, t := range s.dependants(head) {
		if t.is(words) {
			return true
		}
	}
	return false
}

func (s *sentence) subject(clause int) int { return s.child(clause, subjects) }

// finiteVerb returns the word that gives a clause its tense, or -1.
func (s *sentence) finiteVerb(clause int) int {
	verb := s.child(clause, auxiliaries)
	if verb < 0 {
		verb = clause
	}
	if !s.at(verb).isFinite() {
		return -1
	}
	return verb
}

// isStatement tells whether a clause could be a sentence, with its subject before its verb.
func (s *sentence) isStatement(clause int) bool {
	subject, verb := s.subject(clause), s.finiteVerb(clause)
	if s.at(subject).lower == "that" && s.at(subject-1).is("to before after") {
		return false // "and before that was president"
	}
	return subject >= 0 && subject < verb && s.at(verb).Probability >= sureEnough && s.at(subject).XPOS != "WDT" && s.at(subject).XPOS != "WP"
}

// isCleft finds "It is in Ohio that the crisis runs deepest", whose first clause is nothing without the second.
func (s *sentence) isCleft() bool {
	verb := s.finiteVerb(s.root)
	return s.at(s.subject(s.root)).lower == "it" && s.at(verb).is("is was") && s.at(s.skipAdverbs(verb+1, 1)).XPOS == "IN" &&
		s.find(verb, s.stop, func(t *token) bool { return t.is("that where") && t.XPOS != "WDT" }) >= 0
}

// isPredicate tells a word that heads a clause.
func (s *sentence) isPredicate(i int) bool { return s.at(i).isVerb() || s.child(i, "cop") >= 0 }

// clauseOf returns the nearest word from i up that heads a clause, or -1.
func (s *sentence) clauseOf(i int) int {
	for i >= 0 && !s.isPredicate(i) {
		i = s.at(i).head
	}
	return i
}

// isMain tells whether a clause is the sentence's first, or is joined to it as an equal.
func (s *sentence) isMain(clause int) bool {
	for s.at(clause).plays("conj parataxis") {
		clause = s.at(clause).head
	}
	return clause == s.root
}

// mainOf returns the main clause that holds a word.
func (s *sentence) mainOf(i int) int {
	for s.at(i).head >= 0 && (!s.isMain(i) || s.finiteVerb(i) < 0) {
		i = s.at(i).head
	}
	return i
}

// ownEnd returns where a clause ends, without the clauses that are joined to it.
func (s *sentence) ownEnd(clause int) int {
	for i, t := range s.dependants(clause) {
		if i > clause && t.plays("conj parataxis") && s.isPredicate(i) {
			if s.at(t.first - 1).is(", ; :") {
				return t.first - 1
			}
			return t.first
		}
	}
	return s.at(clause).end
}

// tense returns the finite verb that rules a word: that of the nearest clause with one.
func (s *sentence) tense(i int) *token {
	for i >= 0 && s.finiteVerb(i) < 0 {
		i = s.at(i).head
	}
	return s.at(s.finiteVerb(i))
}

// isPassive tells a participle that no "have" makes active.
func (s *sentence) isPassive(verb int) bool {
	return s.at(verb).XPOS == "VBN" && (s.hasChild(verb, formsOfBe) || !s.hasChild(verb, formsOfHave))
}

// compoundMarkers are the prepositions of several words, which the tree may show as nested phrases.
const (
	// A claim holds without a phrase that one of these opens.
	looseMarkers = "because of,due to,owing to,thanks to,as part of,along with,together with,in addition to,in order to,as a result of," +
		"in response to,in honor of,in honour of,instead of,rather than,in spite of,in contrast to,as opposed to,on behalf of,prior to,so that"
	compoundMarkers = looseMarkers + ",as well as,such as,according to,apart from,aside from,in terms of,up to,out of,as of,at least,at all," +
		"as if,as though,as long as,as soon as,even though"
)

func isLoose(marker string) bool { return strings.Contains(","+looseMarkers+",", ","+marker+",") }

func opensExamples(marker string) bool { return in(marker, "including like") || marker == "such as" }

// marker returns the preposition or conjunction that opens a phrase, or "".
func (s *sentence) marker(i int) string {
	first := s.at(i).first
	for s.at(first).XPOS == "RB" && first < i && !s.at(first).is("as so rather instead along together apart aside prior even") {
		first++
	}
	if s.at(first).isWord() && s.at(first+1).isWord() {
		for marker := range strings.SplitSeq(compoundMarkers, ",") {
			if strings.HasPrefix(marker, s.at(first).lower) && s.opensWith(first, marker) {
				return marker
			}
		}
	}
	if t := s.at(first); t.plays("case mark") || t.XPOS == "WRB" {
		return t.lower
	}
	return ""
}

// isSetOff tells whether a comma or a dash parts a phrase from the word that it adds to.
func (s *sentence) isSetOff(i int) bool {
	t := s.at(i)
	before := s.at(t.first - 1)
	return t.first > s.first && (before.text == "," || before.isDash() && !s.joined(t.first-1) || before.text == "—") &&
		(i > t.head || s.at(t.end).text == before.text)
}

// isNounPhrase tells whether a word heads a noun phrase with no clause or comma in it.
func (s *sentence) isNounPhrase(i int) bool {
	t := s.at(i)
	return (t.isNoun() || t.tagged("PRP CD")) && s.find(t.first, t.end, func(t *token) bool { return t.isFinite() || t.is(", ; :") }) < 0
}

// nounEnd returns the end of a noun with its name or number, but without the phrases after it.
func (s *sentence) nounEnd(noun int) int {
	end := noun + 1
	for i, t := range s.dependants(noun) {
		if i > noun && t.plays("flat compound nummod") && t.first == end {
			end = t.end
		}
	}
	return end
}

// nounStart returns the first word of a noun's phrase, after any preposition, conjunction, subject or verb.
func (s *sentence) nounStart(noun int) int {
	for i, t := range s.dependants(noun) {
		if i < noun && t.plays("det det:predet amod compound nummod nmod:poss nmod:desc") {
			return t.first
		}
	}
	return noun
}

// isDefinite tells whether a noun has "the", "her" or the like.
func (s *sentence) isDefinite(noun int) bool {
	return s.hasChild(noun, "the this these that those") || s.child(noun, "nmod:poss") >= 0
}
