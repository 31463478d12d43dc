package simplify

import "strings"

// This file reads a little grammar from the tags. Each function would rather
// find nothing than guess, since a missed edit costs less than a broken sentence.

func (s *sentence) opensClause(i int) bool {
	t := s.at(i)
	if t.tagged("WDT WP WP$ WRB") {
		return s.at(i+1).XPOS != "TO"
	}
	return (t.UPOS == "SCONJ" || t.is("although though whereas unless if") || t.lower == "because" && s.at(i+1).lower != "of") &&
		!s.at(s.skipAdverbs(i+1, 1)).tagged("VBG VBN TO")
}

// mainVerb returns the first finite verb in [from, to) that no subordinate clause claims, or -1.
func (s *sentence) mainVerb(from, to int) int {
	open := 0
	for i := from; i < to; i++ {
		switch t := s.at(i); {
		case t.bracketed || t.quoted:
		case s.opensClause(i):
			open++
		case !t.isFinite() || i > from && s.at(s.skipAdverbs(i-1, -1)).XPOS == "CC":
		case open > 0:
			open--
		case t.XPOS == "VBD" && s.at(i+1).lower == "by", !s.isSureVerb(i, sureEnough):
			return -1 // perhaps a participle or a noun
		default:
			return i
		}
	}
	return -1
}

// settleVerb removes the tagger's doubt where grammar leaves none: a statement
// has a finite verb, and so has a pronoun such as "she".
func (s *sentence) settleVerb() {
	const sure = 0.95
	for i := range s.tokens {
		if t := s.at(i); t.isFinite() && s.at(s.skipAdverbs(i-1, -1)).is("he she they we i who") {
			t.Probability = max(t.Probability, sure)
		}
	}
	if s.at(s.stop).text != "." {
		return
	}
	// The main verb is the first, if the subject has no clause in it, and no later verb is left to be the main one.
	first := s.find(s.first+1, s.stop, (*token).isFinite)
	if first < 0 {
		first = s.find(s.first+1, s.stop, func(t *token) bool { return t.XPOS == "VBN" && conjugate(t.Lemma, "VBD") == t.text })
		if first < 0 || s.at(first+1).lower == "by" || !s.at(s.skipAdverbs(first-1, -1)).isNoun() || !s.at(first+1).startsNounPhrase() {
			return
		}
		s.at(first).XPOS = "VBD"
	}
	if s.hasSubordinate(0, first) || s.at(first+1).lower == "by" {
		return
	}
	// After a past tense, with no participle to pair with, "and moved" is another.
	for i := first + 1; s.at(first).XPOS == "VBD" && i < s.stop; i++ {
		t := s.at(i)
		if t.tagged("VBD VBN") && s.at(s.skipAdverbs(i-1, -1)).is("and but") && conjugate(t.Lemma, "VBD") == t.text && s.at(i+1).lower != "by" &&
			!s.at(s.skipAdverbs(i-1, -1)-1).tagged("JJ") && (t.XPOS == "VBD" || s.at(i+1).tagged("DT PRP$ TO")) {
			t.XPOS, t.Probability = "VBD", max(t.Probability, sure)
		} else if t.XPOS == "VBN" {
			break
		}
	}
	if s.mainVerb(first+1, s.clauseEnd(first+1)) < 0 && (s.find(first+1, s.clauseEnd(first+1), (*token).isFinite) < 0 || s.at(first).XPOS == "VBD" && s.at(first+1).startsNounPhrase()) {
		s.at(first).Probability = max(s.at(first).Probability, sure)
	}
}

// isSureVerb tells whether a finite verb's tag can be trusted. A noun or a participle would have no object.
func (s *sentence) isSureVerb(i int, least float64) bool {
	return s.at(i).Probability >= least || s.at(i+1).tagged("DT PRP$") && s.at(i+1).lower != "that"
}

// hasSubordinate tells whether a clause opens in [from, to).
func (s *sentence) hasSubordinate(from, to int) bool {
	for i := from; i < to; i++ {
		if !s.at(i).bracketed && s.opensClause(i) {
			return true
		}
	}
	return false
}

// isClause tells whether [from, to) could be a sentence, with a subject near its start.
func (s *sentence) isClause(from, to int) bool {
	verb := s.mainVerb(from, to)
	if verb < 0 {
		return false
	}
	subject := s.subjectStart(from, verb)
	return subject < verb && (s.at(subject).startsNounPhrase() || s.at(subject).XPOS == "EX") && s.words(subject, verb) <= 12 &&
		!s.has(subject, verb, ", ; :") && s.at(s.skipAdverbs(verb-1, -1)).XPOS != "IN"
}

// subjectStart skips what introduces a clause, such as "In 1990," or "Later".
func (s *sentence) subjectStart(from, verb int) int {
	for s.at(from).tagged("IN RB TO VBG VBN WRB CC") || s.at(from+1).text == "," && s.at(from).is("today yesterday") {
		comma := s.find(from, verb, func(t *token) bool { return t.text == "," })
		switch {
		case s.at(from).tagged("RB CC") && comma != from+1:
			from++
		case comma >= 0 && s.at(comma+1).isNumber() && s.at(comma+2).text == ",": // "On May 5, 1990,"
			from = comma + 3
		case comma >= 0:
			from = comma + 1
		case s.at(from).XPOS == "IN" && s.at(from+1).isNumber():
			from += 2
		case s.at(s.skipAdverbs(verb-1, -1)).XPOS == "PRP":
			return s.skipAdverbs(verb-1, -1)
		default:
			return verb
		}
	}
	return from
}

// nounPhraseEnd returns the end of the determiners, adjectives and nouns that
// start at from. The last is its head; it is from if there is none.
func (s *sentence) nounPhraseEnd(from int) int {
	if s.at(from).XPOS == "PRP" {
		return from + 1
	}
	end := from
	for i := from; !s.at(i).quoted; i++ {
		switch t := s.at(i); {
		case t.isNoun():
			end = i + 1
		case t.tagged("POS HYPH"), s.at(i-1).XPOS == "HYPH", t.tagged("DT PRP$") && i == from:
		case t.tagged("JJ JJR JJS CD RBS VBN") && (end != i || i == from):
		default:
			return end
		}
	}
	return end
}

// nounPhraseStart returns the first word, after any determiner, of the noun phrase that ends at end.
func (s *sentence) nounPhraseStart(end int) int {
	start := end - 1
	for s.at(start - 1).tagged("NN NNP JJ HYPH CD VBN RB") {
		start--
	}
	return start
}

// isNounPhrase tells whether [from, to) is a noun phrase, with any prepositional phrases and brackets after it.
func (s *sentence) isNounPhrase(from, to int) bool {
	return s.nounPhraseEnd(from) > from && s.nounPhraseEnd(from) <= to && !s.hasSubordinate(from, to) &&
		s.find(from, to, func(t *token) bool { return t.isFinite() || t.is(", ; :") }) < 0
}

const (
	quantifiers = "no some many most few each every all any only several both neither either half other others such one more less"
	people      = "man woman boy girl child baby person king queen prince princess president father mother son daughter wife husband " +
		"friend student patient chief judge poet pilot chef coach nurse priest bishop pope lord lady actress athlete architect author " +
		"aunt uncle boss captain general guard host monk saint wizard witch hero spokesperson official criminal victim suspect model " +
		"star executive candidate diplomat critic mechanic employee witness cousin parent adult expert activist head member cook"
)

// mayBePerson tells a noun that cannot safely become "it".
func mayBePerson(noun string) bool {
	for _, ending := range [...]string{"er", "or", "ist", "ian", "man", "ant", "ent", "ess", "ee"} {
		if strings.HasSuffix(noun, ending) {
			return !in(noun, "river water number computer paper matter order center tower chapter quarter winter summer weather power "+
				"cancer disorder plant event process business list color") && !strings.HasSuffix(noun, "ment")
		}
	}
	return in(noun, people)
}

// referTo returns words that stand for the subject [from, to) in the next
// sentence, or "". The verb that it governs there, and the main verb here, tell
// its number and perhaps what it is.
func (s *sentence) referTo(from, to, verb, nextVerb int) string {
	end := s.nounPhraseEnd(from)
	head := s.at(end - 1)
	if s.at(from).is("this these") && to == from+1 {
		return capitalize(s.at(from).lower)
	}
	if !s.isNounPhrase(from, to) || s.has(from, end, quantifiers) || s.has(from, to, "or") {
		return ""
	}
	plural := s.at(verb).is("are were have") || s.at(nextVerb).is("are were") || s.at(nextVerb).XPOS == "VBP"
	singular := s.at(verb).is("is was") || s.at(nextVerb).lower == "was" || s.at(nextVerb).XPOS == "VBZ"
	switch {
	case head.XPOS == "PRP":
		return capitalize(head.text)
	case plural && singular:
		return ""
	case plural || head.XPOS == "NNS" && !singular:
		return "They"
	case s.has(from, to, "and") || head.XPOS == "NNS":
		return ""
	case !head.isName() && !mayBePerson(head.lower) && !head.isCapital(), head.isName() && s.isThing(from, end, verb):
		return "It"
	case !head.isName() && !head.isCapital():
		return "The " + head.text
	case s.words(end, to) == 0 && end-from <= 4 && !s.at(from).is("a an") && s.find(from, end, (*token).isNumber) < 0:
		return capitalize(s.span(from, end))
	}
	return ""
}

// isThing tells whether the name [from, to) is that of no person, as in "Oslo is a city".
func (s *sentence) isThing(from, to, verb int) bool {
	if end := s.nounPhraseEnd(verb + 1); s.at(verb).is("is was") && s.at(verb+1).is("a an the") && end > verb+1 {
		return !s.at(end-1).isName() && !mayBePerson(s.at(end-1).lower) && !s.at(end).is("and , one")
	}
	return s.at(from).lower == "the" && s.find(from, to, func(t *token) bool { return t.XPOS == "NN" && mayBePerson(t.lower) }) < 0 && !mayBePerson(s.at(to-1).lower) && s.at(to-1).XPOS == "NNP"
}

// isPast tells whether a finite verb is in the past.
func (t *token) isPast() bool { return t.XPOS == "VBD" || t.is("would could") }

// formOfBe returns the form of "be" for a subject that referTo named, in a tense.
func formOfBe(subject string, past bool) string {
	plural := in(subject, "They These We You")
	switch {
	case past && plural:
		return "were"
	case past:
		return "was"
	case plural:
		return "are"
	case subject == "I":
		return "am"
	}
	return "is"
}
