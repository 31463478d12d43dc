package simplify

import "strings"

// This file tells how far a clause reaches, and whether a part of it can go and leave it true.

// isPlain tells whether the clause that reaches token i asserts all that it says up to there.
func (s *sentence) isPlain(i int) bool {
	from := i
	for from > 0 && !s.startsClause(from-1) {
		from--
	}
	// What ranks or counts the subject has no hold on the predicate.
	predicate := max(from, s.mainVerb(from, i))
	return !s.has(0, s.stop, "if unless whether") && (s.at(predicate).isPast() || !s.has(predicate, i, "when whenever")) && !s.has(from, i, negations+" only few any") &&
		s.find(predicate, i, func(t *token) bool {
			return !t.isCapital() && !strings.HasPrefix(s.text[t.to:], "-") && (t.is(wideScope) || t.tagged("JJS RBS JJR RBR") && !t.is("later earlier further"))
		}) < 0
}

// startsClause tells whether token i is the mark or the conjunction before another main verb.
func (s *sentence) startsClause(i int) bool {
	t := s.at(i)
	if t.XPOS != "CC" && t.text != "," && t.text != ";" {
		return false
	}
	if t.text == "," && s.at(i+1).XPOS == "CC" {
		i++
	}
	next := s.skipAdverbs(i+1, 1)
	return !t.bracketed && (t.text == ";" || s.at(i).is("and but") && (s.at(next).isFinite() || (t.text == "," || s.at(next).XPOS == "PRP") && s.isClause(i+1, s.stop)))
}

// clauseEnd returns where the clause that holds token i ends.
func (s *sentence) clauseEnd(i int) int {
	for i < s.stop && !s.startsClause(i) {
		i++
	}
	return i
}

// phraseEnd is clauseEnd, or an earlier comma that opens a comment on the whole clause.
func (s *sentence) phraseEnd(i int) int {
	end := s.clauseEnd(i)
	for ; i < end; i++ {
		next := s.at(i + 1)
		if s.at(i).text == "," && !s.at(i).bracketed && !s.at(i).quoted && (next.is("although though while whereas because so") || next.is(resultVerbs)) {
			break
		}
	}
	return i
}

// verbBefore returns the verb that a phrase at i would depend on.
func (s *sentence) verbBefore(i int) int {
	for i--; i > 0 && (!s.at(i).isVerb() || s.at(i).bracketed || s.at(i).quoted || s.at(i-1).tagged("DT JJ PRP$ POS HYPH") && !s.at(i).isFinite()); {
		i--
	}
	return i
}

// pointsBack tells whether a word from i on may stand for something dropped before it.
// A pronoun that is the sentence's own subject does not.
func (s *sentence) pointsBack(i int) bool {
	subject := s.at(s.subjectStart(s.first, s.mainVerb(0, s.stop)))
	return s.find(i, s.stop, func(t *token) bool {
		return t.is(pronouns) && t.lower != subject.lower && (!t.is("he his him she her") || !subject.is("he she his her"))
	}) >= 0
}

// isIndefinite tells whether the noun phrase that ends at end needs nothing more to pick it out.
func (s *sentence) isIndefinite(end int) bool {
	start := s.nounPhraseStart(end)
	return s.at(start-1).is("a an") && s.at(start-2).text != "," && (end-start > 1 || s.at(start-2).isVerb()) || s.at(end-1).tagged("NNS NNP") && !s.at(start-1).is(definite+" those")
}

// goesOn tells whether a comma in [from, to) may hand back to the main clause.
func (s *sentence) goesOn(from, to int) bool {
	for i := from; i < to; i++ {
		if s.at(i).text == "," && !s.at(i).bracketed && s.has(i, i+3, "before after but to") {
			return true
		}
	}
	return false
}

// hasPhrase tells whether a prepositional phrase already follows the verb, before i.
func (s *sentence) hasPhrase(verb, i int) bool {
	return s.find(verb+1, i-1, func(t *token) bool { return t.tagged("IN TO") && t.lower != "of" }) >= 0
}

// isComplete tells whether a verb has all that it needs before i.
func (s *sentence) isComplete(verb, i int) bool {
	switch {
	case s.hasPhrase(verb, i):
		return true
	case in(s.at(verb).Lemma, "be become remain"):
		// "Head of the party in Wales" is not head of the party.
		return s.words(verb+1, i) >= 4 && s.at(s.skipAdverbs(verb+1, 1)).is("a an one")
	case in(s.at(verb).Lemma, "have include contain use make hold play"):
		return s.words(verb+1, i) >= 4
	}
	return !in(s.at(verb).Lemma, bindingVerbs) && verb < i-1
}

// isPhrase tells whether [from, to) holds no clause, and no item of a list that began before it.
func (s *sentence) isPhrase(from, to int, list bool) bool {
	for i := from; i < to; i++ {
		switch t := s.at(i); {
		case t.bracketed || t.quoted:
		case t.isFinite() || t.tagged("WDT WP WP$ WRB :") || t.UPOS == "SCONJ":
			// A relative clause goes with the noun that it follows.
			return t.is("which who that where whose whom") && (t.UPOS != "SCONJ" || t.lower == "where") && s.mainVerb(i, to) < 0 && !s.has(i, to, ",")
		case t.XPOS == "TO" && s.at(i+1).XPOS == "VB", t.text == "," && s.at(i+1).tagged("VBG IN RB") && !s.at(i+1).is(examples):
			return false
		case list || t.XPOS != "CC" && t.text != "," || s.at(i+1).tagged("CC WDT WP WRB VBN") && t.text == "," || s.at(i+1).is(examples+" such") || s.isDate(i+1):
		case s.at(i+1).lower == "the" && s.at(i+2).isName() && s.at(i-1).isName():
		case t.text == "," && s.at(i+1).tagged("DT NNP") && s.at(i-1).isNoun() && !s.has(i, to, "and or"): // an apposition
		case !s.at(i + 1).tagged("NN NNS NNP NNPS JJ"), s.at(i-1).text != "," && s.at(i-1).isName() != s.at(i+1).isName():
			return false
		}
	}
	return true
}

// completesEarlierNoun finds "the role of banks in the crisis", where the phrase at i belongs to "role".
func (s *sentence) completesEarlierNoun(i int) bool {
	of := s.nounPhraseStart(i) - 1
	if s.at(of).tagged("DT PRP$") {
		of--
	}
	return s.at(of).lower == "of" && s.at(of-1).is("role participation involvement effect effects impact influence presence use interest share")
}

// countsSubject finds "900 birds died", which may be true of one place alone.
func (s *sentence) countsSubject() bool {
	verb := s.mainVerb(0, s.stop)
	for i := s.subjectStart(s.first, verb); i < verb; i++ {
		if s.at(i).XPOS == "CD" && !s.at(i).bracketed && !s.isDate(i) && s.at(s.nounPhraseEnd(i)-1).XPOS == "NNS" {
			return true
		}
	}
	return false
}
