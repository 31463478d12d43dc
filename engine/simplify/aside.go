package simplify

import (
	"slices"
	"strings"
)

// proposeAsides offers to drop what the sentence can do without, or to give it a sentence of its own.
func (s *sentence) proposeAsides() {
	verb := s.mainVerb(0, s.stop)
	for i := s.first; i < s.stop; i++ {
		switch t := s.at(i); {
		case t.quoted:
		case t.text == "(" && i > s.first && !s.at(i-1).bracketed:
			s.dropBrackets(i)
		case t.bracketed:
		case t.is("— – --"):
			s.dropDashes(i, verb)
		case t.text == "," && i < verb:
			s.moveInsertion(i, verb)
		case t.text == "," && verb >= 0:
			s.dropAfterComma(i)
		case verb >= 0 && (t.lower == "including" || t.lower == "such" && s.at(i+1).lower == "as") && s.at(i-1).XPOS == "NNS":
			s.dropExamples(i, verb)
		case t.tagged("WDT WP"):
			s.shortenRelative(i, verb)
		}
	}
	if verb >= 0 {
		s.dropOpening(verb)
		s.moveContrast(verb)
	}
}

const (
	instructing = "must should shall may can will need needs you your"
	doses       = "mg ml mcg g iu dose doses dosage tablet tablets units"
)

// asideAt describes [from, to) as an aside. ok is false if it holds a negation
// or a condition, or is most of the sentence, and so must stay.
func (s *sentence) asideAt(pattern string, from, to int) (p proposal, ok bool) {
	p = proposal{reason: aside, pattern: pattern, core: [2]int{from, to}}
	open := 0
	for i := from; i < to; i++ {
		t := s.at(i)
		if t.is(negations) || t.is("if unless except only but until must although though") || t.XPOS == "." && !t.bracketed {
			return p, false
		}
		p.hasName = p.hasName || t.isName() || t.isCapital() && i != s.first
		p.hasNumber = p.hasNumber || t.isNumber()
		p.hasFigure = p.hasFigure || t.isNumber() && !s.isDate(i) && (t.lower != "one" || s.at(i+1).lower != "of")
		open += strings.Count(t.text, "(") - strings.Count(t.text, ")")
	}
	// A quantity may go with a whole aside, but never from an instruction or a dose.
	if p.hasFigure && (s.at(from).is(", ( — – --") || pattern == "phrase with" || in(pattern, "setting clause reason examples description purpose means")) {
		verb := s.mainVerb(0, s.stop)
		p.hasFigure = verb <= s.first || s.has(0, s.stop, instructing) || slices.ContainsFunc(s.tokens, func(t token) bool { return t.is(doses) })
	}
	return p, open == 0 && (to-from <= s.spare(DropDetails) || s.at(from).bracketed) && (!s.at(from-1).quoted || !s.at(from).quoted)
}

func (s *sentence) dropAside(pattern string, from, to int) {
	if p, ok := s.asideAt(pattern, from, to); ok && (to < s.stop || !s.hasFinalStop(from-1)) {
		s.proposeAfter(p, from, to, "")
	}
}

func (s *sentence) hasFinalStop(i int) bool { return strings.HasSuffix(s.at(i).text, ".") }

func (s *sentence) dropBrackets(open int) {
	end := open
	for s.at(end).bracketed {
		end++
	}
	// Brackets that touch a word, or hold one letter, are a formula or a list.
	if s.at(end-1).text != ")" || s.at(open-1).to == s.at(open).from || len(s.span(open, end)) <= len("(iii)") && !s.abbreviates(open) || s.at(open-1).is("a an , : ;") ||
		s.at(end).from == s.at(end-1).to && s.at(end).isWord() {
		return
	}
	// An abbreviation in brackets is defined there for later use, unless the text ends without using it.
	const longestSearch = 20_000
	if inside := s.span(open+1, end-1); end-open == 3 && inside == strings.ToUpper(inside) && s.at(open+1).XPOS != "CD" {
		if rest := s.text[s.at(end-1).to:]; len(rest) > longestSearch || strings.Contains(rest, inside) || s.at(open+1).isNumber() || !s.at(open+1).isCapital() {
			return
		}
	}
	if p, ok := s.asideAt("brackets", open, end); ok && (end < s.stop || !s.hasFinalStop(open-1)) {
		// The dates after a name, and a measure in other units, are the numbers that a reader can spare.
		converts := s.at(open-2).isNumber() && s.at(open+1).isNumber() && s.at(open-1).isWord() && !s.has(open-1, open, "patients people cases")
		dates := s.at(open-1).isName() && slices.ContainsFunc(s.tokens[open:end], func(t token) bool { return len(t.text) == 4 && t.XPOS == "CD" })
		p.hasFigure = p.hasFigure && !converts && !dates
		s.proposeAfter(p, open, end, "")
	}
}

// abbreviates tells whether a bracket holds three capitals, the last of which starts the word before.
func (s *sentence) abbreviates(open int) bool {
	inside := s.at(open + 1).text
	return len(inside) == 3 && inside == strings.ToUpper(inside) && s.at(open+1).isCapital() && strings.HasPrefix(s.at(open-1).text, inside[2:])
}

func (s *sentence) dropDashes(open, verb int) {
	isDash := func(t *token) bool { return t.text == s.at(open).text }
	closing := s.find(open+1, s.stop, isDash)
	if verb < 0 || open == s.first || s.find(0, open, isDash) >= 0 || s.at(open).text == "–" && (s.joined(open) || s.at(open+1).isNumber()) {
		return
	}
	if closing < 0 {
		if verb < open && s.at(open-1).isNoun() && s.at(open+1).is(examples+" a an which such") {
			s.dropAside("dash", open, s.stop)
		}
		return
	}
	if p, ok := s.asideAt("dashes", open, closing+1); ok && s.find(closing+1, s.stop, isDash) < 0 && s.at(closing+1).isWord() && (verb < open || verb > closing) {
		s.proposeAfter(p, open, closing+2, " "+s.at(closing+1).text)
	}
}

const examples = "including especially particularly notably mostly mainly usually typically often primarily"

// moveInsertion handles what stands between commas after the subject, as in "Oslo, the capital, is cold".
func (s *sentence) moveInsertion(open, verb int) {
	closing, start := s.skipAdverbs(verb-1, -1), s.subjectStart(s.first, verb)
	if s.at(closing).text != "," || closing <= open+1 || start >= open || !s.isNounPhrase(start, open) {
		return
	}
	first, second := s.at(s.skipAdverbs(open+1, 1)), s.at(s.skipAdverbs(open+2, 1))
	subject := s.referTo(start, open, verb, verb)
	be := formOfBe(subject, s.at(verb).isPast())
	var pattern, statement string
	switch {
	case s.at(open+1).is("which who") && second.isFinite():
		pattern, statement = "relative", s.span(open+2, closing)
		if first.lower == "who" && subject == "It" {
			subject = ""
		} else if first.lower == "which" && !in(subject, "They These") && subject != "" {
			subject = "It"
		}
	case first.is("which who whose where whom"):
		pattern, subject = "relative", ""
	case s.find(open+1, closing, (*token).isFinite) >= 0:
		return
	case s.at(open+1).is("a an the one") && !s.has(open+1, closing, ","):
		pattern, statement = "apposition", be+" "+s.span(open+1, closing)
		if !s.at(open-1).isName() && !s.at(open-1).bracketed || in(s.at(verb).Lemma, reporting) {
			subject = ""
		}
	case s.at(open + 1).is("called named titled entitled however nevertheless nonetheless"):
		return
	case first.XPOS == "VBN":
		pattern, statement = "participle", s.passiveBe(subject, verb, open+1)+" "+s.span(open+1, closing)
	case s.at(open+1).is(examples) || s.at(open+1).is("such like or") || s.at(open+1).tagged("VBG RB"):
		pattern, subject = "example", ""
	case s.at(open+1).XPOS == "JJ" && s.at(open+2).tagged("IN TO") && !s.at(open+1).is("subject due"):
		if p, ok := s.asideAt("insertion", open, closing+1); ok {
			p.reason = detail
			s.proposeAfter(p, open, closing+1, "")
		}
		return
	default:
		return
	}
	s.dropAside("inserted "+pattern, open, closing+1)
	// A split would take the insertion out from under a condition or a quantifier.
	if subject != "" && s.canSplit() && s.words(open, closing) >= 3 && start == s.first && !s.at(closing-1).quoted && !s.hasFinalStop(closing-1) {
		s.proposeAfter(proposal{reason: split, pattern: "inserted " + pattern, core: [2]int{closing, closing + 1}}, open, closing+1, " "+statement+". "+subject)
	}
}

// dropAfterComma handles what a comma adds after the main verb: ", such as oak and ash".
func (s *sentence) dropAfterComma(comma int) {
	next, head := s.at(comma+1), s.at(s.skipAdverbs(comma+1, 1))
	if s.words(0, comma) < 6 || s.mainVerb(comma+1, s.stop) >= 0 || s.resumes(comma) || s.has(comma, s.stop, "; :") || s.isPending(comma) {
		return
	}
	switch {
	case next.is(examples) && !head.isVerb() || next.lower == "including" || next.lower == "such" && s.at(comma+2).lower == "as":
		s.dropAside("examples", comma, s.stop)
	case next.is("which who where whose"):
		s.dropAside("relative", comma, s.stop)
	case s.has(comma-6, comma, ",") && s.has(comma, s.stop, "and or"): // a list
	case head.tagged("VBG VBN") && head.Probability > 0.9 && !in(head.Lemma, reporting) && !head.is("according depending called named titled entitled"):
		s.dropAside("participle", comma, s.stop)
	case next.lower == "with" || s.isApposition(comma):
		s.dropAside("apposition", comma, s.stop)
	}
}

// isPending tells whether a clause has opened before i and not yet had its verb.
func (s *sentence) isPending(i int) bool {
	for i--; i >= 0 && (!s.at(i).isFinite() || s.at(i).bracketed); i-- {
		if !s.at(i).bracketed && (s.opensClause(i) || s.at(i).is("; :") || s.at(i).XPOS == "CC" && s.at(i-1).text == "," && s.mainVerb(i, s.stop) >= 0) {
			return true
		}
	}
	return false
}

// isApposition tells whether the sentence ends, after a name and this comma, with "a port in Wales".
func (s *sentence) isApposition(comma int) bool {
	return s.at(comma-1).XPOS == "NNP" && s.at(comma+1).is("a an the one") && !s.has(comma+1, s.stop, ",") &&
		!s.has(comma+1, s.nounPhraseEnd(comma+1)+1, "and or") && (s.at(comma+1).lower != "the" || !s.at(comma+2).isCapital())
}

// dropExamples handles "trees such as oak and ash", at the end or before the verb.
func (s *sentence) dropExamples(from, verb int) {
	to := s.stop
	if from < verb {
		to = s.skipAdverbs(verb-1, -1) + 1
	}
	// Without "many" or the like, the examples may be what narrows the noun down.
	hedged := s.has(from-4, from, "many several various some numerous different other")
	if hedged && s.find(from+1, to, func(t *token) bool { return t.isVerb() || t.tagged("TO MD WDT WP :") }) < 0 && !s.isPending(from) && !s.resumes(from) {
		s.dropAside("examples", from, to)
	}
}

// dropOpening handles "Founded by monks, the town grew".
func (s *sentence) dropOpening(verb int) {
	comma := s.find(s.first, verb, func(t *token) bool { return t.text == "," })
	opener := s.at(s.skipAdverbs(s.first, 1))
	if comma < 0 || s.first > 0 || !s.isClause(comma+1, s.stop) || s.has(comma+1, verb, ",") || s.at(comma+1).isNumber() {
		return
	}
	participle := opener.tagged("VBN VBG") && !opener.is("given compared based according depending following provided assuming using regarding concerning")
	if p, ok := s.asideAt("opening", s.first, comma); ok && (participle || opener.is("like despite as besides along") && !s.opensWith(0, "as of") && !s.has(0, comma, ":") && !s.hasSubordinate(0, comma) ||
		comma == 1 && s.at(0).is("historically importantly interestingly notably similarly meanwhile eventually ultimately overall specifically")) {
		s.proposeDrop(p, s.first, comma)
	}
}
