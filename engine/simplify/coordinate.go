package simplify

// This file splits at "and" and "but", where the second part may have to borrow the first one's subject.

// splitClauses parts two main clauses, or two verbs of one subject.
func (s *sentence) splitClauses(i int) {
	t := s.at(i)
	mark, conjunction, opening := s.at(t.first-1), s.at(t.first), ""
	after := t.first
	if conjunction.XPOS == "CC" {
		after++
	}
	switch {
	case !s.isMain(i) || !s.isPredicate(i) || t.support < likely || s.lacksConjunction(t.first-1) && mark.text != ";" || s.isReported(t.first) && mark.text != ";":
		return
	case conjunction.is("but yet"):
		after, opening = t.first+1, capitalize(conjunction.lower)
	case conjunction.lower == "however" && (mark.text == ";" || s.at(after+1).text != ","):
		if after, opening = after+1, "But"; s.at(after).text == "," {
			after++
		}
	case conjunction.lower == "so" && mark.text == ",":
		after, opening = after+1, "So"
	case mark.text == "," && after == t.first && t.plays("conj") && s.startsLastTwo(i):
		if subject := s.sharedSubject(i, after); subject != "" {
			s.breakAt("three verbs", t.first, after, subject)
		}
		return
	case conjunction.lower != "and" && (after > t.first || mark.text != ";" && (mark.text != ":" || t.end < s.stop)):
		return
	case mark.text == ":" && conjunction.XPOS == "VBG":
		return // "one goal: helping prisoners find work" may pass for a clause
	}
	// What follows must be able to go with it: not a third verb of the first subject, nor the rest of a list.
	if next := s.at(t.end); t.end < s.stop && next.text != ";" && !s.isStatement(i) || s.has(0, t.first, ":") && mark.text != ":" || !s.isWhole(t.first) {
		return
	}
	if s.isStatement(i) {
		if subject := s.at(s.subject(i)); mark.is(", ; :") || subject.tagged("PRP EX") && !s.hasSubordinate(t.head, t.first) || s.cohesion(t.first, t.end) >= likely && t.support >= certain && !s.hasSubordinate(t.head, t.first) {
			s.breakAt("two clauses", t.first, after, opening)
		}
		return
	}
	if subject := s.sharedSubject(i, after); subject != "" && mark.text != ";" && opening != "So" {
		if opening != "" {
			subject = opening + " " + uncapitalized(subject)
		}
		s.breakAt("two verbs", t.first, after, subject)
	}
}

// startsLastTwo finds the second verb of "He came, saw the town, and left".
func (s *sentence) startsLastTwo(i int) bool {
	last := s.phraseAt(s.at(i).end)
	t := s.at(last)
	return t.plays("conj") && s.hasChild(last, "and") && t.XPOS == s.at(i).XPOS && t.isFinite() && s.subject(last) < 0 && t.end == s.stop
}

// isWhole tells whether the words before a token could end a sentence.
func (s *sentence) isWhole(end int) bool {
	last := s.wordBefore(end)
	if last.is(", ; :") {
		last = s.wordBefore(end - 1)
	}
	return !last.tagged("IN TO DT CC MD") && !last.is(formsOfBe) && (!s.has(s.root, end, "both between") || s.has(s.root, end, "and"))
}

// hasSubordinate tells whether a finite clause that is no main one starts between a main clause and token end.
func (s *sentence) hasSubordinate(main, end int) bool {
	for i := main + 1; i < end; i++ {
		if !s.at(i).plays(auxiliaries) && s.finiteVerb(i) >= 0 && !s.isMain(i) {
			return true
		}
	}
	return false
}

// sharedSubject returns what the second verb of a subject, at i, needs before token after to be a sentence, or "".
func (s *sentence) sharedSubject(i, after int) string {
	t := s.at(i)
	first, verb, own := t.head, s.at(s.finiteVerb(t.head)), s.child(i, auxiliaries)
	start := s.skipAdverbs(after, 1)
	if s.subject(i) >= 0 || start != i && start != own || s.has(after, start, "so yet thus hence therefore here there "+particles) || s.hasSubordinate(first, t.first) ||
		s.words(first, t.first) < 2 || s.at(t.first-1).isVerb() || s.has(s.at(first).first, t.first, negations) && own < 0 {
		return ""
	}
	subject := s.referTo(first, s.at(start))
	switch passive := s.isPassive(first) || !s.at(first).isVerb(); {
	case subject == "":
	case own >= 0 && s.at(own).isFinite():
		return subject
	case own >= 0:
	case t.tagged("VBD VBN") && passive:
		// In "was born and raised", the second verb is a participle too.
		active, isSure := s.isActive(i)
		if isSure && active && verb.isPast() && conjugate(t.Lemma, "VBD") == t.text {
			return subject
		}
		if isSure && !active && verb.is("is are was were") && conjugate(t.Lemma, "VBN") == t.text {
			return subject + " " + verb.text
		}
	case t.tagged("VB VBP") && verb.XPOS == "MD" && s.at(first).XPOS == "VB" && t.support >= certain && s.find(first+1, t.first, (*token).isVerb) < 0:
		return subject + " " + verb.text
	case t.isFinite() && (t.Probability >= 0.9 || t.Probability >= sureEnough && t.support >= certain) && (t.XPOS == verb.XPOS || t.XPOS == "VBZ") && (t.XPOS != "VBP" || !s.has(first, t.first, "to")) && !s.hasChild(first, formsOfHave):
		return subject
	}
	return ""
}

// isActive tells a past tense from a participle of the same spelling, by its object or by its habits.
func (s *sentence) isActive(verb int) (active, isSure bool) {
	if s.child(verb, "obl:agent") >= 0 || s.at(verb+1).lower == "by" {
		return false, true
	}
	lemma := s.at(verb).Lemma
	if s.at(s.at(verb).head).lower == "born" && !in(lemma, "raise educate bring name baptize baptise train adopt") && s.at(verb).XPOS == "VBD" {
		return true, true
	}
	if s.child(verb, objects) >= 0 {
		return true, !in(lemma, "name call give award consider appoint elect make declare crown rename grant title dub nickname")
	}
	const clearly = 3
	actives, passives := s.usage.counts[habit{lemma + " verb", anything}], s.usage.counts[habit{lemma + " passive", anything}]
	return actives > passives, max(actives, passives) > clearly*(min(actives, passives)+1)
}
