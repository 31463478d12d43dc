package simplify

import "strings"

// This file holds the edits that reword a sentence, and neither split it nor drop what it says.

// shortenRelative makes "a law that was passed in May" into "a law passed in May".
func (s *sentence) shortenRelative(i, verb int) {
	if s.at(i).is("which that who") && s.at(i-1).isNoun() && s.at(i+1).is("is are was were") && s.at(i+2).XPOS == "VBN" &&
		s.at(i+3).tagged("IN TO") && verb >= 0 && verb < i && s.find(i+3, s.stop, (*token).isFinite) < 0 {
		s.proposeAfter(proposal{reason: needlessWord, pattern: "which is", core: [2]int{i, i + 2}}, i, i+2, "")
	}
}

// moveContrast makes "However, it failed" and "It, however, failed" start with "But".
func (s *sentence) moveContrast(verb int) {
	at := s.find(s.first, verb+3, func(t *token) bool { return t.is("however nevertheless nonetheless") })
	p := proposal{reason: simplerWord, pattern: "however", core: [2]int{at, at + 1}}
	switch {
	case at < 0 || s.at(at+1).text != "," || s.has(s.first, s.stop, "but") || s.first > 0:
	case at == s.first:
		s.propose(p, at, at+2, "But")
	case s.at(at-1).text == "," && at <= 8 && !s.has(0, at-1, ", ;"):
		comma := ""
		if s.at(0).tagged("IN RB") {
			comma = ","
		}
		s.propose(p, 0, at+2, "But "+s.lowerOpening(s.span(0, at-1))+comma)
	}
}

// proposeMainFirst makes "After the war, she taught in Lyon" into "She taught in Lyon after the war".
func (s *sentence) proposeMainFirst() {
	verb := s.mainVerb(0, s.stop)
	subject := s.subjectStart(0, verb)
	opening, end := subject, s.clauseEnd(verb+1)
	if s.at(subject-1).text == "," {
		opening--
	} else if !s.at(0).is("in by since") || len(s.at(1).text) != len("1990") || !s.isDate(1) || subject != 2 || s.at(2).is(dayNames) {
		return
	}
	if verb < 0 || !s.at(0).is("in on at during after before since from throughout following upon by for between around due despite because when while") ||
		s.at(s.stop).text != "." || s.words(0, opening) < 2 || !s.isClause(subject, end) || s.at(end-1).quoted || s.hasFinalStop(end-1) || end < s.stop && !s.startsDate(0) {
		return
	}
	// The phrase must have nothing else to attach to where it lands, and be no idiom that links sentences.
	last := verb
	for s.at(s.skipAdverbs(last+1, 1)).XPOS == "VBN" {
		last = s.skipAdverbs(last+1, 1)
	}
	if s.find(last+1, end, func(t *token) bool { return t.isFinite() || t.tagged("VBG VB VBN") }) >= 0 ||
		s.has(verb, end, "; : - – — that which who") || s.hasCommaOutsideNames(verb, end) || s.has(0, end, negations+" only all every each if") || s.has(verb, end, s.at(0).lower) && !s.startsDate(0) ||
		s.has(0, opening, "his her their its this these example instance addition fact contrast general particular turn hand words short result reason") ||
		s.startsDate(0) && s.hasDate(verb, end) || s.at(subject).isNumber() || s.at(subject).is(dayNames) || s.at(0).lower == "at" && s.at(1).isNumber() || s.at(1).is("others some many most") || s.at(0).is("by for") && !s.at(1).isNumber() || s.at(end-1).isNumber() && !s.at(1).isNumber() || s.at(subject).XPOS == "EX" ||
		s.at(0).is("because when while") && s.has(0, opening, pronouns) || s.has(subject, end, pronouns) && !s.startsDate(0) && !s.at(0).is("in at during") &&
		(s.find(0, opening, (*token).isName) >= 0 || s.has(subject, end, "it its they their them this these")) {
		return
	}
	p := proposal{reason: reordered, pattern: "main clause first", core: [2]int{opening, subject}}
	s.proposeSwap(p, opening, subject, end, " ")
}

// hasCommaOutsideNames overlooks the commas of "Lyon, France" and of a list of names.
func (s *sentence) hasCommaOutsideNames(from, to int) bool {
	for i := from; i < to; i++ {
		if s.at(i).text == "," && !s.at(i).bracketed && (!s.at(i-1).isName() || !s.at(i+1).isName() && s.at(i+1).lower != "and") {
			return true
		}
	}
	return false
}

// proposeActive makes "The hall was designed by Ann Lee" into "Ann Lee designed the hall".
func (s *sentence) proposeActive() {
	verb := s.mainVerb(0, s.stop)
	at := s.skipAdverbs(verb+1, 1)
	participle, agent := s.at(at), at+2
	if verb < 1 || s.first > 0 || !s.at(verb).is("was were") || participle.XPOS != "VBN" || s.at(at+1).lower != "by" || s.at(s.stop).text != "." || at > verb+2 ||
		conjugate(participle.Lemma, "VBN") != participle.text || participle.is("born known gone finished completed done surrounded") || s.has(verb, at, "well much best better") {
		return
	}
	end := s.nounPhraseEnd(agent)
	for s.at(end).is("of and") && (s.at(end+1).isName() || s.at(end).lower == "of" && s.nounPhraseEnd(end+1) > end+1) {
		end = s.nounPhraseEnd(end + 1)
	}
	// What follows must belong to the verb, and the subject must read the same as an object.
	follows := (s.startsDate(end) || s.at(end).is("in at on during for") && s.at(end-1).isName()) && s.clauseEnd(end) == s.stop && s.find(end, s.stop, (*token).isVerb) < 0
	if end == agent || end < s.stop && !follows || !s.isNounPhrase(0, verb) || verb > 8 || s.at(verb-1).XPOS == "RB" || s.has(0, end, quantifiers+" "+negations) ||
		s.has(agent, end, pronouns+" time end morning night noon century means way use "+dayNames) || s.find(agent, end, (*token).isNumber) >= 0 || s.at(0).isNumber() ||
		!s.at(end-1).isName() && s.at(agent).XPOS != "DT" && s.at(end-1).XPOS != "NNS" || s.hasFinalStop(end-1) {
		return
	}
	p := proposal{reason: reordered, pattern: "active", core: [2]int{verb, agent}}
	between := strings.TrimSpace(s.span(verb+1, at) + " " + conjugate(participle.Lemma, "VBD"))
	offered := len(s.proposed)
	s.proposeSwap(p, verb, agent, end, " "+between+" ")
	if object, ok := map[string]string{"he": "him", "she": "her", "they": "them", "we": "us", "i": "me"}[s.at(0).lower]; ok && len(s.proposed) > offered {
		s.proposed[offered].pieces[1].text = object
	}
}

// proposePossessives makes "the death of Alexander" into "Alexander's death".
func (s *sentence) proposePossessives() {
	const owned = "death birth life reign career son daughter wife husband widow father mother brother sister nephew grandson " +
		"population capital economy history climate coast government army work works writings arrival murder marriage success"
	for i := s.first; i+3 < s.stop; i++ {
		if s.at(i).lower != "the" || !s.at(i+1).is(owned) || s.at(i+1).isCapital() || s.at(i+2).lower != "of" || s.at(i).isCapital() && i > s.first || s.at(i-1).text == "," {
			continue
		}
		end := i + 3
		for s.at(end).XPOS == "NNP" && s.at(end).isCapital() && !s.joined(end) {
			end++
		}
		// Whatever follows must not belong to the name.
		if next := s.at(end); end > i+3 && end <= i+6 && (end == s.stop || next.isFinite() || s.startsDate(end)) && !s.hasFinalStop(end-1) && !strings.HasSuffix(s.at(end-1).text, "s") {
			apostrophe := "'s "
			if strings.ContainsAny(s.span(0, len(s.tokens)), "’“") {
				apostrophe = "’s "
			}
			s.propose(proposal{reason: simplerWord, pattern: "possessive", core: [2]int{i, i + 3}}, i, end, s.span(i+3, end)+apostrophe+s.at(i+1).text)
		}
	}
}

// proposeTrims drops the small words that add nothing: "said that he", "her own car", "both cats and dogs".
func (s *sentence) proposeTrims() {
	for i := s.first + 1; i < s.stop; i++ {
		t, previous, next := s.at(i), s.at(i-1), s.at(i+1)
		var needless bool
		switch t.text {
		case "that":
			needless = previous.isVerb() && in(previous.Lemma, "say think believe feel hope know claim") && t.UPOS == "SCONJ" && next.tagged("PRP EX DT PRP$ NNP") && !s.has(i+1, s.stop, "that")
		case "both":
			end := s.nounPhraseEnd(i + 1)
			needless = previous.XPOS == "IN" && end > i+1 && s.at(end).lower == "and" && s.nounPhraseEnd(end+1) > end+1 && !s.has(0, i, negations)
		case "different":
			needless = (previous.is("many several various") || previous.XPOS == "CD") && next.XPOS == "NNS" && !s.at(i+2).is("from than")
		}
		if needless && !t.quoted && !s.joined(i) {
			s.proposeAfter(proposal{reason: needlessWord, pattern: t.text, core: [2]int{i, i + 1}}, i, i+1, "")
		}
	}
}
