package simplify

import "strings"

const (
	// A split leaves at least so many words on each side.
	leastWords = 4
	// reporting holds the verbs whose scope may reach over what follows.
	reporting = "say tell claim argue believe think suggest report state allege add warn insist hope fear feel deny suppose " +
		"assume imagine wish explain note write ask doubt suspect expect seem"
	resultVerbs = "making causing leading resulting allowing giving creating leaving forcing meaning bringing enabling producing " +
		"reducing increasing prompting preventing suggesting indicating ensuring helping raising providing triggering sparking killing"
	dayNames = "january february march april may june july august september october november december " +
		"monday tuesday wednesday thursday friday saturday sunday"
)

// proposeSplits offers each place where a statement can become two.
func (s *sentence) proposeSplits() {
	if !s.canSplit() {
		return
	}
	s.splitOpening()
	verb := s.mainVerb(0, s.stop)
	if verb < 0 || verb == s.first {
		return
	}
	for i := verb + 1; i < s.stop; i++ {
		t := s.at(i)
		if t.bracketed || t.quoted || t.isWord() && !t.tagged("CC WDT WP VBN") && !t.is("because in on near") ||
			s.words(0, i) < leastWords || s.words(i+1, s.stop) < leastWords-1 || s.isPending(i) {
			continue
		}
		switch {
		case t.is("; :"):
			s.splitAtMark(i)
		case s.reports(verb, i) || s.at(i-1).text == ",":
		case t.XPOS == "CC":
			s.splitAtConjunction(verb, i, i)
		case t.text == "," && s.at(i+1).XPOS == "CC":
			s.splitAtConjunction(verb, i, i+1)
		case t.text == ",":
			s.splitAtComma(verb, i)
		case t.lower == "because":
			s.splitAtCause(verb, i)
		default:
			s.splitDefinition(verb, i)
		}
	}
}

// canSplit tells a plain statement, all of which is asserted.
func (s *sentence) canSplit() bool {
	return (s.at(s.stop).text == "." || s.stop == len(s.tokens)) && !s.has(0, s.stop, "if unless whether either neither") && !s.endsInAttribution() && !s.hasLateMainClause()
}

// hasLateMainClause finds "The day it rained and we left, I was ill", whose first verbs only look like main ones.
func (s *sentence) hasLateMainClause() bool {
	for i := s.mainVerb(0, s.stop) + 1; i > 0 && i < s.stop; i++ {
		if s.at(i).text == "," && !s.at(i).bracketed && s.at(i+1).tagged("PRP EX") && s.at(i+2).isFinite() && !s.isPending(i) {
			return true
		}
	}
	return false
}

// endsInAttribution finds ", she said.", which covers the whole sentence.
func (s *sentence) endsInAttribution() bool {
	for i := s.stop - 1; i > 0; i-- {
		if t := s.at(i); t.isFinite() && in(t.Lemma, reporting) && s.has(i-6, i, ",") && i > s.mainVerb(0, s.stop) || t.lower == "according" {
			return true
		}
	}
	return s.at(0).lower == "according"
}

// reports tells whether what comes at i may belong to a clause under the main verb.
func (s *sentence) reports(verb, i int) bool {
	said := s.find(verb, i, func(t *token) bool { return t.isVerb() && in(t.Lemma, reporting) })
	return said >= 0 && (!in(s.at(said).Lemma, "write add") || s.find(said+1, i, (*token).isFinite) >= 0) ||
		s.find(verb, i, func(t *token) bool { return t.UPOS == "SCONJ" && t.is("that when because so") }) >= 0 || s.has(verb, i, "only") ||
		s.has(verb, i, "both between") && !s.has(verb, i, "and")
}

func (s *sentence) splitAtMark(mark int) {
	end := s.find(mark+1, s.stop, func(t *token) bool { return t.text == ";" })
	if end < 0 {
		end = s.stop
	}
	switch next := s.at(mark + 1); {
	case s.at(mark).text == ":" && (end < s.stop || s.at(mark-1).isVerb() || s.at(mark-1).tagged("IN")), s.has(0, mark, ":"), !next.isWord():
	case next.lower == "however" && s.at(mark+2).text == "," && s.isClause(mark+3, end):
		s.proposeBreak("semicolon", mark, mark+3, "But")
	case next.lower == "and" && s.isClause(mark+2, end):
		s.proposeBreak("semicolon", mark, mark+2, "")
	case s.isClause(mark+1, end):
		s.proposeBreak("semicolon", mark, mark+1, "")
	}
}

// splitAtConjunction parts two clauses, or two verbs of one subject. from is the conjunction or its comma.
func (s *sentence) splitAtConjunction(verb, from, conjunction int) {
	opening := capitalize(s.at(conjunction).lower)
	if !in(opening, "And But Yet") {
		return
	}
	next := s.skipAdverbs(conjunction+1, 1)
	if s.at(next).XPOS == "VBN" {
		s.splitPassives(verb, from, conjunction, next)
		return
	}
	if !s.at(next).isFinite() {
		pronoun := s.at(next).is("he she they we i there it") && s.at(s.skipAdverbs(next+1, 1)).isFinite()
		// With no comma, the verb must be beyond doubt, and this the only "and" that it could follow.
		second := s.mainVerb(conjunction+1, s.stop)
		plain := second >= 0 && (s.at(second).UPOS == "AUX" || s.at(second).Probability > 0.98) && s.at(next).tagged("DT PRP$ NNP") &&
			!s.has(conjunction-6, conjunction, "and ,") && !s.has(conjunction+1, second, "and") && s.find(verb+1, from, (*token).isFinite) < 0
		if (from < conjunction || pronoun || plain || opening == "But") && s.isClause(conjunction+1, s.stop) && (from < conjunction || !s.hasSubordinate(verb, from)) {
			s.proposeBreak("two clauses", from, conjunction+1, strings.TrimPrefix(opening, "And"))
		}
		return
	}
	subject := s.subjectOf(verb, next)
	if subject == "" || s.has(conjunction+1, next, "so yet") || !s.sharesSubject(verb, from, next) {
		return
	}
	if opening != "And" {
		subject = opening + " " + s.uncapitalized(subject)
	}
	s.proposeBreak("two verbs", from, conjunction+1, subject)
}

// splitPassives parts "It was built in 1890 and restored by the town".
func (s *sentence) splitPassives(verb, from, conjunction, second int) {
	first, subject := s.skipAdverbs(verb+1, 1), s.subjectOf(verb, verb)
	passive := s.at(second+1).lower == "by" || s.at(second+1).XPOS == "IN" && s.at(second).is("released published named used built placed buried sold made held known")
	if passive && subject != "" && s.at(conjunction).lower == "and" && s.at(verb).is("is are was were") && s.at(first).XPOS == "VBN" && s.words(first, from) >= 3 &&
		s.find(first+1, from, (*token).isVerb) < 0 && !s.has(verb, from, negations+" ,") {
		s.proposeBreak("two verbs", from, conjunction+1, subject+" "+s.at(verb).text)
	}
}

// uncapitalized puts what referTo returned in the middle of a sentence.
func (s *sentence) uncapitalized(subject string) string {
	if first, _, _ := strings.Cut(subject, " "); in(first, "It They He She We You This These The") {
		return strings.ToLower(first) + subject[len(first):]
	}
	return subject
}

// sharesSubject tells whether second, after the conjunction at from, is a main verb like the first.
func (s *sentence) sharesSubject(first, from, second int) bool {
	t, afterFirst := s.at(second), s.at(s.skipAdverbs(first+1, 1))
	switch {
	case s.hasSubordinate(first, from), s.has(first-1, from, negations) && t.UPOS != "AUX", !s.isSureVerb(second, 0.9), s.words(first, from) < 3:
		return false
	case s.find(first+1, from, (*token).isFinite) >= 0, s.at(from - 1).isVerb(), s.at(from - 1).is("before after around to of in on for with"):
		return false
	case t.UPOS == "AUX" || t.is("has have had"):
		return true
	case t.XPOS == "VBD" && afterFirst.XPOS == "VBN":
		// In "was born and raised", the second verb is a participle too.
		return s.at(first).is("was were") && (s.at(second+1).tagged("DT PRP$ PRP") || s.at(from).text == "," && s.at(from+1).lower == "but" && s.at(second+1).isNoun() ||
			t.is("died became went came grew began took lived remained served returned played worked joined ran won graduated retired lasted"))
	}
	return t.XPOS == s.at(first).XPOS && (t.XPOS != "VBP" || !s.has(first, from, "to"))
}

func (s *sentence) splitAtComma(verb, comma int) {
	next, after := s.at(comma+1), s.at(s.skipAdverbs(comma+2, 1))
	closes := s.mainVerb(comma+1, s.stop) >= 0 // a main verb follows, so this is an insertion
	switch {
	case next.is("although though whereas") && s.isClause(comma+2, s.stop) && !closes:
		s.proposeBreak("contrast", comma, comma+2, "But")
	case next.lower == "while" && s.isClause(comma+2, s.stop) && !closes:
		s.proposeBreak("while", comma, comma+2, "")
	case next.lower == "so" && s.at(comma+2).lower != "that" && s.isClause(comma+2, s.stop):
		s.proposeBreak("two clauses", comma, comma+2, "So")
	case next.lower == "however" && s.at(comma+2).text != "," && s.isClause(comma+2, s.stop):
		s.proposeBreak("contrast", comma, comma+2, "But")
	case next.lower == "because":
		s.splitAtCause(verb, comma)
	case closes || s.resumes(comma):
	case next.lower == "where" && s.isClause(comma+2, s.stop) && s.at(comma-1).isName() && s.at(comma+2).XPOS != "EX":
		s.proposeBreak("where", comma, comma+2, "There,")
	case next.is("which who") && after.isFinite():
		if subject := s.antecedent(comma, after); subject != "" {
			s.proposeBreak(next.lower, comma, comma+2, subject)
		}
	case next.lower == "including" && s.at(comma-1).XPOS == "NNS":
		s.proposeBreak("including", comma, comma+2, "These "+tensed("include", "These", s.at(verb)))
	case next.XPOS == "VBG" && next.Probability > 0.9:
		s.splitAtParticiple(verb, comma)
	case s.at(s.skipAdverbs(comma+1, 1)).XPOS == "VBN" && s.defines(verb) && s.find(verb+1, comma, (*token).isVerb) < 0:
		subject := s.subjectOf(verb, verb)
		if subject != "" && s.at(s.skipAdverbs(comma+1, 1)+1).tagged("IN TO") && !s.has(verb, comma, ",") {
			s.proposeBreak("past participle", comma, comma+1, subject+" "+s.passiveBe(subject, verb, comma+1))
		}
	case s.isApposition(comma) && s.isNounPhrase(comma+1, s.stop) && !s.has(verb, comma, ","):
		subject := s.nameBefore(comma)
		if end := s.nounPhraseEnd(comma + 1); s.at(end-1).XPOS == "NN" && !mayBePerson(s.at(end-1).lower) && subject == "" {
			subject = "This"
		}
		if subject != "" && !s.at(comma-1).is(dayNames) {
			s.proposeBreak("apposition", comma, comma+1, subject+" "+formOfBe(subject, s.at(verb).isPast()))
		}
	}
}

// resumes tells whether the outer sentence may go on after the phrase that a comma opens.
func (s *sentence) resumes(comma int) bool {
	for i := comma + 1; i < s.stop; i++ {
		if t := s.at(i); !t.bracketed && t.text == "," && (s.at(i+1).tagged("CC TO IN") || s.at(i+1).isFinite()) && !s.at(i+1).is("such including") {
			return true
		}
	}
	return false
}

// antecedent returns a subject for the relative clause after a comma, or "".
func (s *sentence) antecedent(comma int, verb *token) string {
	last := comma - 1
	for s.at(last).bracketed {
		last--
	}
	noun := s.at(last)
	plural := verb.XPOS == "VBP" || verb.lower == "were"
	switch {
	case plural:
		return "They"
	case s.at(comma+1).lower == "who":
		return s.nameBefore(last + 1)
	case in(verb.Lemma, "mean make cause lead result allow help give explain suggest"):
		return "This"
	case noun.XPOS == "NNS" && verb.XPOS != "VBZ" && verb.lower != "was":
		return "These"
	case noun.isName() || noun.isCapital():
		return "It"
	}
	return "This"
}

// nameBefore returns the whole name that ends at end, or "" if it may be part of a longer phrase.
func (s *sentence) nameBefore(end int) string {
	first := end
	for s.at(first - 1).isName() {
		first--
	}
	if before := s.at(first - 1); s.at(end-1).XPOS != "NNP" || end-first > 3 || before.is("of in from at the and , de van von") || before.tagged("HYPH POS JJ") {
		return ""
	}
	return s.span(first, end)
}

// subjectOf returns words for the subject of the main verb, to go with nextVerb.
func (s *sentence) subjectOf(verb, nextVerb int) string {
	start, end := s.subjectStart(s.first, verb), s.skipAdverbs(verb-1, -1)+1
	// What stands between commas before the verb is no part of the subject.
	if s.at(end-1).text == "," && s.at(start).isName() {
		if end = s.find(start, end, func(t *token) bool { return t.text == "," }); !s.at(end + 1).tagged("RB VBN WDT WP DT") {
			return ""
		}
	}
	return s.referTo(start, end, verb, nextVerb)
}

// defines tells whether the main verb starts "is a".
func (s *sentence) defines(verb int) bool {
	return s.at(verb).is("is was") && s.at(verb+1).is("a an the") && !s.at(s.first).is("there this that") && !s.has(verb, s.stop, "first last only most")
}

// passiveBe returns the form of "be" for the participle, or its adverb, at i.
func (s *sentence) passiveBe(subject string, verb, i int) string {
	return formOfBe(subject, s.at(verb).isPast() || !s.at(s.skipAdverbs(i, 1)).is(lasting) || s.has(i, i+2, "originally formerly once previously first"))
}

// splitAtParticiple makes ", causing a flood" into ". This caused a flood".
func (s *sentence) splitAtParticiple(verb, comma int) {
	participle, main := s.at(comma+1), s.at(verb)
	another := s.find(comma+2, s.stop, func(t *token) bool { return t.XPOS == "VBG" })
	if main.XPOS == "MD" || s.hasSubordinate(verb, comma) || s.has(verb, comma, negations) || another >= 0 && s.has(comma+2, another, "and , or but") ||
		s.find(verb, comma, func(t *token) bool { return t.XPOS == "VBG" || t.XPOS == "VB" }) >= 0 || conjugate(participle.Lemma, "VBG") != participle.text ||
		participle.is("including following according depending being having regarding concerning excluding using ranging involving featuring containing consisting comprising starting beginning") {
		return
	}
	subject := "This"
	if !participle.is(resultVerbs) {
		subject = s.subjectOf(verb, verb)
	}
	if subject != "" && (subject == "This" || !main.is(formsOfBe)) && !main.is("has have") {
		s.proposeBreak("participle", comma, comma+2, subject+" "+tensed(participle.Lemma, subject, main))
	}
}

// tensed conjugates a verb for a subject, in the tense of another.
func tensed(verb, subject string, like *token) string {
	switch {
	case like.isPast():
		return conjugate(verb, "VBD")
	case in(subject, "They These We You I"):
		return verb
	}
	return conjugate(verb, "VBZ")
}

// splitAtCause starts "This is because" at the word or its comma.
func (s *sentence) splitAtCause(verb, from int) {
	to := from + 1
	if s.at(from).text == "," {
		to++
	}
	if s.words(0, from) >= 2*leastWords && s.isClause(to, s.stop) && !s.has(0, from, negations) && !s.hasSubordinate(verb, from) &&
		!s.at(from-1).tagged("RB CC") && !s.at(from-1).is(formsOfBe) {
		last := from
		for last > verb && !s.at(last).isFinite() {
			last--
		}
		s.proposeBreak("because", from, to, "This "+formOfBe("This", s.at(last).isPast())+" because")
	}
}

// splitDefinition parts "X is a film directed by Y" and "X is a tool that cuts wood" at i.
func (s *sentence) splitDefinition(verb, i int) {
	t, next := s.at(i), s.at(s.skipAdverbs(i+1, 1))
	end := s.nounPhraseEnd(verb + 1)
	for s.at(end).is("and ,") && s.nounPhraseEnd(end+1) > end+1 {
		end = s.nounPhraseEnd(end + 1) // "an actor and singer"
	}
	place := s.at(i-1).is(places) && (t.is("in on near") || t.is("located situated")) && s.words(i, s.stop) >= 2*leastWords && s.find(i+1, s.stop, (*token).isVerb) < 0 && !s.has(i, s.stop, "and with")
	if !s.defines(verb) || s.at(verb+1).lower == "the" || end != i || s.words(verb+2, i) < 2 && !place || s.mainVerb(i, s.stop) >= 0 {
		return
	}
	subject := s.subjectOf(verb, verb)
	switch {
	case subject == "", subject == "It" && t.lower == "who":
	case t.is("that which who") && next.isFinite():
		s.proposeBreak("definition", i, i+1, subject)
	case t.XPOS == "IN":
		if place && subject == "It" {
			s.proposeBreak("definition", i, i+1, "It "+s.at(verb).text+" "+t.text)
		}
	case t.is("located situated") && next.XPOS == "IN":
		s.proposeBreak("definition", i, i+1, subject+" "+s.passiveBe(subject, verb, i))
	case t.XPOS == "VBN" && next.tagged("IN TO"):
		s.proposeBreak("definition", i, i+1, subject+" "+s.passiveBe(subject, verb, i)+" "+t.text)
	}
}

const places = "town city village commune municipality district county suburb parish island lake mountain park station airport school museum castle church"

// lasting holds the participles that describe a state rather than a past event.
const lasting = "known called located situated based used found characterized characterised spoken owned composed surrounded " +
	"considered bordered associated related caused headquartered operated served played distributed consisting referred"

// splitOpening handles what comes before the subject: "Although A, B" and "Born in Ohio, Smith left".
func (s *sentence) splitOpening() {
	verb := s.mainVerb(s.first, s.stop)
	comma := s.find(s.first, verb, func(t *token) bool { return t.text == "," })
	if comma < 0 || !s.isClause(comma+1, s.stop) || s.has(comma+1, verb, ",") || s.at(comma-1).quoted {
		return
	}
	p := proposal{reason: split, pattern: "opening", core: [2]int{comma, comma + 1}}
	switch opener := s.at(s.skipAdverbs(s.first, 1)); {
	case s.at(s.first).is("although though whereas") && s.isClause(s.first+1, comma) && s.words(0, comma) > leastWords:
		s.propose(p, s.first, comma+1, capitalize(s.span(s.first+1, comma))+". But")
	case opener.XPOS == "VBN" && !opener.is("given compared based taken provided granted combined asked") && s.words(0, comma) >= 3:
		end := s.skipAdverbs(verb-1, -1) + 1
		if subject := s.referTo(comma+1, end, verb, verb); subject != "" && !s.at(end-1).bracketed {
			be := s.passiveBe(subject, verb, s.first)
			s.propose(p, s.first, end, capitalize(s.span(comma+1, end))+" "+be+" "+s.lowerOpening(s.span(s.first, comma))+". "+subject)
		}
	}
}
