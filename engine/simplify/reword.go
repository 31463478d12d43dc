package simplify

import "strings"

// This file holds the edits that reword a sentence, and neither split it nor drop what it says.

// shortenRelatives makes "a law that was passed in May" into "a law passed in May".
func (s *sentence) shortenRelatives() {
	for i := s.root + 1; i < s.stop; i++ {
		t := s.at(i)
		if first := t.first; t.plays("acl:relcl") && t.XPOS == "VBN" && s.skipAdverbs(first+2, 1) == i && s.at(first).is("which that who") && s.at(first-1).isNoun() &&
			s.at(first+1).is("is are was were") && !s.has(first, i, negations) && s.at(i+1).tagged("IN TO") && s.find(i, s.stop, (*token).isFinite) < 0 {
			s.proposeAfter(proposal{reason: needlessWord, pattern: "which is", core: [2]int{first, first + 2}}, first, first+2, "")
		}
	}
}

// moveContrast makes "However, it failed" and "It, however, failed" start with "But".
func (s *sentence) moveContrast() {
	at := s.find(s.first, s.finiteVerb(s.root)+3, func(t *token) bool { return t.is("however nevertheless nonetheless") })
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
	verb, subject, end := s.finiteVerb(s.root), s.at(s.subject(s.root)), s.ownEnd(s.root)
	at := s.child(s.root, "obl advcl")
	opening, marker, dated := s.at(at), s.marker(at), s.startsDate(0)
	if s.first > 0 || opening.first > 0 || opening.end != subject.first && (opening.end != subject.first-1 || s.at(opening.end).text != ",") || !dated && s.cohesion(0, opening.end) < likely ||
		!in(marker, "in on at during after before since from throughout following upon by for between around due because despite when until under within over") && marker != "due to" && marker != "because of" ||
		s.at(s.stop).text != "." || end < s.stop && !dated || s.words(0, opening.end) < 2 {
		return
	}
	// It must have nothing else to attach to where it lands, and be no idiom that links sentences.
	end = s.landing(end, dated)
	if end < 0 || s.at(end-1).quoted || s.hasFinalStop(end-1) || s.has(0, end, negations+" only all every each if") || s.has(verb, end, marker) && !dated || dated && s.hasDate(verb, s.ownEnd(s.root)) ||
		s.has(0, opening.end, "example instance addition fact contrast general particular turn hand words principle theory practice short result reason case cases others some many most") ||
		s.at(subject.first).isNumber() || s.at(subject.first).is(dayNames) || marker == "at" && s.at(1).isNumber() || in(marker, "by for") && !s.at(1).isNumber() ||
		s.at(end-1).isNumber() && !s.at(1).isNumber() || s.at(s.root).isNoun() && !dated {
		return
	}
	// No pronoun may come before what it stands for.
	if !dated && s.has(subject.first, end, pronouns) && (s.find(0, opening.end, (*token).isName) >= 0 && !in(marker, "in at during") || s.has(subject.first, end, "it its they their them this these") && !s.has(0, opening.end, "its their")) {
		return
	}
	p := proposal{reason: reordered, pattern: "main clause first", core: [2]int{opening.end, subject.first}}
	s.proposeOrder(p, end, s.piece("", subject.first, end), s.piece(" ", 0, opening.end))
}

// landing returns where a phrase can follow the main verb with no other verb or
// clause between them: at token end, or before the verb's last adjuncts. It is -1 for nowhere.
func (s *sentence) landing(end int, dated bool) int {
	const farthest = 16
	isClear := func(end int) bool {
		return s.find(s.root+1, end, func(t *token) bool { return t.isVerb() && !t.plays("amod") && (!t.plays("xcomp") || !dated) }) < 0 &&
			!s.has(s.root, end, "; : - – — that which who") && !s.hasCommaOutsideNames(s.root, end) && s.words(s.root, end) <= farthest
	}
	if isClear(end) && !s.at(end).isVerb() {
		return end
	}
	for i := end - 1; i > s.root; i-- {
		t := s.at(i)
		first := t.first
		if s.at(first-1).text == "," {
			first--
		}
		if t.head == s.root && t.plays("obl obl:agent advcl") && t.support >= certain && (dated || s.isSetOff(i)) && isClear(first) &&
			(s.at(s.root).XPOS == "VBN" && !s.needs(s.root, s.marker(i), first) || s.isComplete(s.root, first) && s.standsWithout(i, t.end)) {
			return first
		}
	}
	return -1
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

const quantifiers = "no some many most few each every all any only several both neither either half other others such one more less"

// proposeActive makes "The hall was designed in 1890 by Ann Lee" into "Ann Lee designed the hall in 1890".
func (s *sentence) proposeActive() {
	const longestPart = 9
	participle, verb, at := s.at(s.root), s.finiteVerb(s.root), s.child(s.root, "obl:agent")
	subject, agent := s.at(s.subject(s.root)), s.at(at)
	first, end := agent.first+1, agent.end
	if subject.first > 0 || subject.end != verb || verb > longestPart || !s.isNounPhrase(s.subject(s.root)) || !s.at(verb).is("was were is are") || participle.XPOS != "VBN" ||
		s.skipAdverbs(verb+1, 1) != s.root || s.at(agent.first).lower != "by" || s.at(s.stop).text != "." || s.child(s.root, objects+" iobj compound:prt") >= 0 ||
		conjugate(participle.Lemma, "VBN") != participle.text || participle.is("born known gone finished completed done") || s.has(verb, s.root, "well much best better") {
		return
	}
	// A date or a place after the agent is the verb's, wherever the tree puts it.
	if next := s.find(s.nounEnd(at), end, func(t *token) bool { return t.is("in on at during for") }); s.startsDate(next) || next >= 0 && s.at(next-1).isName() && s.at(next).lower != "for" {
		end = next
	}
	// All else that follows must be the verb's too, and the subject must read the same as an object.
	next := s.at(s.phraseAt(end))
	follows := end < agent.end || next.head == s.root && next.support >= likely && (next.plays("obl advcl") && s.at(end).text != "," || s.isStatement(s.phraseAt(end)) || s.at(end).text == ";")
	middle := agent.first > s.root+1
	if end < s.stop && !follows || s.at(end).text != ";" && s.child(s.root, "conj") >= 0 && !s.isStatement(s.child(s.root, "conj")) ||
		middle && (s.at(s.root+1).lower != "in" && !s.startsDate(s.root+1) || s.has(s.root, first, ",") && !s.startsDate(s.root+1)) ||
		s.find(s.root+1, end, (*token).isVerb) >= 0 || s.has(0, end, quantifiers+" "+negations) || s.words(first, end) > longestPart || s.hasCommaOutsideNames(first, end) ||
		s.has(first, end, pronouns+" time end morning night noon century means way use hand "+dayNames) || s.hasFigure(first, end) || s.isDate(first) || s.at(0).isNumber() ||
		!agent.isName() && s.at(first).XPOS != "DT" && agent.XPOS != "NNS" || s.hasFinalStop(end-1) || s.at(first).quoted ||
		!s.at(0).isName() && s.at(0).text != "I" && s.lowerOpening(s.at(0).text) == s.at(0).text {
		return
	}
	form := "VBD"
	if !s.at(verb).isPast() {
		// In the present, a passive is often the state that a past act left: "is written by".
		if agent.XPOS == "NNPS" || s.has(first, end, "or") ||
			!participle.is("caused bordered surrounded owned used run operated governed served controlled inhabited managed followed led hosted spoken eaten transmitted spread carried") {
			return
		}
		if form = "VBZ"; agent.XPOS == "NNS" || s.has(first, end, "and") {
			form = "VBP"
		}
	}
	pieces := []piece{s.piece("", first, end), s.piece(" "+strings.TrimSpace(s.span(verb+1, s.root)+" "+conjugate(participle.Lemma, form))+" ", 0, verb)}
	if object, ok := map[string]string{"he": "him", "she": "her", "they": "them", "we": "us", "i": "me"}[subject.lower]; ok {
		pieces[1].text = object
	}
	if middle {
		pieces = append(pieces, s.piece(" ", s.root+1, agent.first))
		pieces[2].text = strings.TrimSuffix(pieces[2].text, ",")
	}
	s.proposeOrder(proposal{reason: reordered, pattern: "active", core: [2]int{verb, first}}, end, pieces...)
}

// proposePossessives makes "the death of Alexander" into "Alexander's death".
func (s *sentence) proposePossessives() {
	const owned = "death birth life reign career son daughter wife husband widow father mother brother sister nephew grandson " +
		"population capital economy history climate coast government army work works writings arrival murder marriage success " +
		"body grave tomb children family ideas music novels poems paintings teachings followers leader leadership president " +
		"culture flag independence border borders mayor residents inhabitants headquarters founder owner members rise fall surface orbit atmosphere"
	for i := s.first + 1; i+2 < s.stop; i++ {
		t, first := s.at(i), s.nounStart(i)
		owner := s.at(i + 1).head
		end := s.at(owner).end
		if !t.is(owned) || t.isCapital() || s.at(first).lower != "the" || i-first > 2 || s.at(i+1).lower != "of" || s.at(first).isCapital() && first > s.first ||
			s.at(first-1).text == "," || s.at(owner).head != i || end != s.nounEnd(owner) || end > i+5 || s.at(i).end != end && !s.startsDate(end) {
			continue
		}
		// The owner is a name, or a group or a place that is known already. Whatever follows must not belong to it.
		named := s.at(owner).XPOS == "NNP" && s.find(i+2, end, func(t *token) bool { return !t.isName() || !t.isCapital() }) < 0
		known := s.at(i+2).lower == "the" && end == i+4 && s.at(owner).is(places+" country company band group club team nation king queen planet")
		if next := s.at(end); (named || known) && (end == s.stop || next.isFinite() || s.startsDate(end)) && !s.hasFinalStop(end-1) && !strings.HasSuffix(s.at(end-1).text, "s") {
			apostrophe := "'s "
			if strings.ContainsAny(s.span(0, len(s.tokens)), "’“") {
				apostrophe = "’s "
			}
			text := s.span(i+2, end) + apostrophe + s.span(first+1, i+1)
			if first == s.first {
				text = capitalize(text)
			}
			s.propose(proposal{reason: simplerWord, pattern: "possessive", core: [2]int{first, i + 2}}, first, end, text)
		}
	}
}

// proposeSmallWords replaces the small words whose sense only the tree tells.
func (s *sentence) proposeSmallWords() {
	const settings = " area place country room house situation condition case process system game disorder disease state method technique form event contest world society"
	for i := s.first; i < s.stop; i++ {
		t, next := s.at(i), s.at(i+1)
		var plain string
		end := i + 1
		switch counts := t.plays("advmod") && t.head > i && (next.isNumber() && !s.isDate(i+1) || next.XPOS == "$"); {
		case t.is("in at") && next.lower == "which" && s.at(i+2).XPOS != "TO" && in(s.wordBefore(i).Lemma, places+settings):
			plain, end = "where", i+2
		case counts && t.lower == "over" && !s.at(i-1).is("just well little slightly at aged") && !s.at(i-1).isNoun() &&
			(!s.at(s.at(t.head).head).is(measures) || s.at(i-1).XPOS == "IN"):
			plain = "more than"
		case counts && t.is("around some"):
			plain = "about"
		case t.is("since as") && t.plays("mark") && s.at(i-1).lower != "because" && s.at(t.head).plays("advcl") && s.givesCause(t.head):
			plain = "because"
		default:
			continue
		}
		if t.isCapital() {
			plain = capitalize(plain)
		}
		s.propose(proposal{reason: simplerWord, pattern: strings.ToLower(plain), core: [2]int{i, end}}, i, end, plain)
	}
}

// givesCause tells a clause with "since" or "as" that can be about neither time nor likeness, as it gives a state.
func (s *sentence) givesCause(clause int) bool {
	t, first := s.at(clause), s.at(clause).first
	state := s.child(clause, "cop") >= 0 && !s.tense(clause).isPast() || s.tense(clause).is("can could cannot") || s.has(first, clause, negations)
	return state && s.isStatement(clause) && (s.isSetOff(clause) || first == s.first && s.at(t.end).text == ",") && !s.hasChild(t.head, formsOfHave) &&
		!s.has(0, first, "as such same so just") && !s.has(first, t.end, "case see seen")
}

// proposePast makes "after she had left" into "after she left". Other words tell which came first.
func (s *sentence) proposePast() {
	for i := s.first + 1; i < s.stop; i++ {
		verb := s.at(i).head
		t := s.at(verb)
		if s.at(i).lower != "had" || !s.at(i).plays("aux") || t.XPOS != "VBN" || t.lower == "been" || s.child(verb, "conj") >= 0 || s.skipAdverbs(i+1, 1) != verb || t.is("had") ||
			s.has(0, s.stop, conditions+" wish by already never ever yet just since for until "+negations) || conjugate(t.Lemma, "VBN") != t.text ||
			!in(s.marker(verb), "after because") && !s.has(i, verb, "previously earlier originally once") && !s.hasDate(verb, t.end) {
			continue
		}
		s.propose(proposal{reason: simplerWord, pattern: "past", core: [2]int{i, i + 1}}, i, verb+1, strings.TrimSpace(s.span(i+1, verb)+" "+conjugate(t.Lemma, "VBD")))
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
			needless = t.plays("cc:preconj") && (previous.XPOS == "IN" || previous.isVerb()) && s.child(t.head, "conj") >= 0 && !s.has(0, i, negations)
		case "different":
			needless = (previous.is("many several various") || previous.XPOS == "CD") && next.XPOS == "NNS" && !s.at(i+2).is("from than")
		}
		if needless && !t.quoted && !s.joined(i) {
			s.proposeAfter(proposal{reason: needlessWord, pattern: t.text, core: [2]int{i, i + 1}}, i, i+1, "")
		}
	}
}
