package simplify

import (
	"slices"
	"strings"
)

// sureEnough is the least probability of a tag that an edit may rest on.
const sureEnough = 0.7

// proposeSubstitutions offers the first rule that fits at each word.
func (s *sentence) proposeSubstitutions(rules ruleIndex) {
	for i := range s.tokens {
		for _, r := range rules[s.tokens[i].lower] {
			if end := i + len(r.from); s.matches(r, i, end) && s.suits(r, i, end) && s.substitute(r, i, end) {
				break
			}
		}
	}
}

// matches checks the words of [from, to) and their neighbours against a rule.
func (s *sentence) matches(r *rule, from, to int) bool {
	for i, word := range r.from {
		t := s.at(from + i)
		if t.lower != word || t.quoted || t.isCapital() && (from+i != s.first || t.isName() || t.text != capitalize(t.lower)) {
			return false
		}
	}
	previous, next := s.at(from-1).lower, s.at(to).lower
	switch {
	case s.joined(from-1) || s.joined(to-1), slices.Contains(r.notAfter, previous), slices.Contains(r.notBefore, next), s.hasPartner(from, r.notBefore):
		return false
	case r.class != phrase && from == s.first && s.at(to).isCapital() && r.class != adverb:
		return false // the start of a name
	case s.at(from-1).isCapital() && s.at(to).isCapital() && from-1 != s.first && r.class != phrase && r.tag == "":
		return false // the middle of one
	}
	return len(r.before)+len(r.after) == 0 || slices.Contains(r.before, next) || slices.Contains(r.after, previous) || s.hasPartner(from, r.before)
}

// hasPartner tells whether a list names a verb's subject, its object, a preposition after it, or the noun that it describes.
// For a preposition, that is its noun.
func (s *sentence) hasPartner(verb int, list []string) bool {
	listed := func(t *token) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			return entry != "" && entry[0] == '>' && strings.EqualFold(entry[1:], t.Lemma)
		})
	}
	for i, t := range s.dependants(verb) {
		if t.plays("obj nsubj nsubj:pass") && listed(t) || i > verb && listed(s.at(s.child(i, "case mark"))) {
			return true
		}
	}
	t := s.at(verb)
	return t.plays("acl acl:relcl case") && listed(s.at(t.head)) || t.plays("conj") && s.child(verb, "obj") < 0 && s.hasPartner(t.head, list)
}

// suits checks the grammar round [from, to), and that the new word does not repeat one nearby.
func (s *sentence) suits(r *rule, from, to int) bool {
	const nearby = 5
	t, previous, next := s.at(from), s.at(from-1), s.at(to)
	if s.at(to-1).lower == "as" && to < s.stop && strings.Contains(s.span(to, s.stop), " and as ") {
		return false // "known as York, and as Jorvik"
	}
	if strings.HasSuffix(r.to, " "+next.lower) {
		return false // "stepped in in May"
	}
	if r.class == phrase {
		return s.suitsPhrase(r, from, to)
	}
	if t.Probability < sureEnough && r.tag != "VBD" && r.tag != "VBN" || len(r.to) > 0 && s.has(from-nearby, to+nearby, r.to) && !strings.Contains(r.to, " ") {
		return false
	}
	switch r.class {
	case verbClass, transitive:
		return s.suitsVerb(r, from, to)
	case leadIn:
		return s.at(to).XPOS == "VB" && s.at(to).head == from && s.formOf(from) == r.tag && t.isFinite() && s.child(to, "conj") < 0 && s.at(to).lower != "be"
	case nounClass, anyNoun, massNoun:
		// A noun beside another is usually part of a term, and one that is being defined must stay.
		if r.class == massNoun && (t.XPOS == "NNS") != isPlural(r.to) && (t.plays(subjects) || s.hasChild(from, "this that these those much many little few less") || s.child(from, "acl:relcl") >= 0) {
			return false // its verb would not agree
		}
		// What a person is needs no article in a list or before a name: "poet and author Ann Lee".
		calling := t.XPOS == "NN" && s.mayBePerson(t) && (next.isName() && !s.hasDeterminer(from) || !next.isNoun() && next.XPOS != "TO" && t.plays("conj appos") || next.is(", and"))
		return (s.at(to-1).XPOS == r.tag || r.class == massNoun && t.tagged("NN NNS") && !previous.is("a an")) &&
			(!next.isNoun() || calling && next.isName()) && !previous.tagged("NN NNS") && !s.has(from-2, from, "called term word named") && next.text != "(" &&
			(r.tag != "NN" || r.class == anyNoun || calling || s.hasDeterminer(from))
	case adverb:
		return s.suitsAdverb(r, from, to)
	}
	if in(r.to, "many some enough more too little") && (!previous.tagged("IN TO CC ,") && (r.to != "many" || previous.XPOS != "PRP$") && !previous.isVerb() && from != s.first || next.text == ",") {
		return false
	}
	if in(r.to, "first last next only same best highest lowest") && !s.at(from-1).tagged("POS PRP$") && previous.lower != "the" {
		return false
	}
	beforeNoun := next.isNoun() || next.XPOS == "JJ"
	return t.tagged("JJ") && (r.class == adjective || beforeNoun && !previous.tagged("RB RBR RBS") && (previous.XPOS != "CC" || in(r.to, "many some") && !s.at(from-2).tagged("JJ CD"))) ||
		t.tagged("VBN VBG") && beforeNoun && previous.tagged("DT PRP$")
}

func isPlural(noun string) bool {
	return strings.HasSuffix(noun, "s") && !strings.HasSuffix(noun, "ss") || noun == "people"
}

// hasDeterminer tells a noun that is counted, as in "a loss", from one that is not, as in "in defeat".
func (s *sentence) hasDeterminer(noun int) bool {
	for noun--; s.at(noun).tagged("JJ JJR JJS RB RBS VBN VBG HYPH NNP NN"); {
		noun--
	}
	return s.at(noun).tagged("DT PRP$ POS CD WP$")
}

func (s *sentence) suitsPhrase(r *rule, from, to int) bool {
	switch {
	case in(r.to, formsOfBe) && (!s.at(to).isWord() && !s.at(to).quoted || s.at(to).XPOS == "CC"), r.to == s.at(to).lower, r.to == s.at(from-1).lower:
		return false
	case s.at(from-1).is("more most less least very") && s.at(from).tagged("RB JJ VBN"):
		return false
	case s.at(from).isVerb() && in(strings.TrimSuffix(r.to, " not"), "can cannot could must should") && (!s.at(from).isFinite() || s.at(s.skipAdverbs(from-1, -1)).is("do does did to")):
		return false // a modal verb cannot follow another verb: "we do have the ability to"
	case r.to == "with" && s.at(from).isVerb() && s.child(from, auxiliaries) >= 0:
		return false
	case s.at(from).is(formsOfBe) && s.at(from+1).XPOS == "VBN" && !strings.HasPrefix(r.to, r.from[0]+" ") && !in(r.to, "is are was were") &&
		(s.child(from+1, "conj obl:agent") >= 0 || s.has(from, s.at(from+1).end, "by")):
		return false // "was released in May by the firm, and sold" needs its "was"
	case r.family == "due to" && (s.at(to).XPOS == "VB" || s.at(to).is("open start begin close end finish go be take")):
		return false // "due to open"
	case r.from[len(r.from)-1] == "as" && in(r.to, "is was are") && s.has(to, s.stop, "as"):
		return false // "served as mayor and as judge"
	case r.family == "which":
		return s.at(from-1).tagged("NN NNS") && s.at(to).isFinite() && !s.has(from-6, to+6, "that") && s.child(from-1, "nmod:poss") < 0
	case r.family == "including":
		return s.wordBefore(from-1).XPOS == "NNS" && s.at(from-1).text == "," && s.has(from-5, from, "many several various some numerous other")
	case r.to == "about" && from == s.first:
		return false
	case r.from[0] == "within":
		// "Within ten days" is a limit, and no place.
		return s.find(to, to+5, func(t *token) bool {
			return t.isNumber() || in(t.Lemma, "minute hour day week month year decade time period limit range")
		}) < 0
	case in(r.to, "many some most") || strings.HasPrefix(r.to, "a "):
		// "A number of cases was found" would lose its agreement.
		return !s.at(s.finiteVerb(s.inSubject(from))).is("is was has") && !s.has(from-2, from, "is was quite") &&
			!s.at(to).tagged("DT PRP PRP$ WDT CD") && (r.to != "many" || s.at(s.at(to-1).head).XPOS == "NNS")
	case r.to == "in the end" || r.to == "at first":
		return from == s.first
	case r.to == "and":
		return s.at(to).XPOS != "VBG" && s.root >= 0 && s.root < from && !s.has(from-6, to+6, "and")
	case len(r.from) == 1 && s.at(from).tagged("VBG VBN VBD"):
		// "Featuring" becomes "with" only after a noun.
		return !s.at(from-1).is(formsOfBe+" "+formsOfHave+" by of and") && s.at(from).XPOS != "VBD" || s.at(from-1).is(formsOfBe) && s.at(from).XPOS == "VBN"
	}
	return true
}

const (
	intransitive = "go come stay happen seem live die fall rise work talk appear depend differ last agree argue look walk hurry disappear fade wander dive"
	// activeOnly holds the other verbs that have no passive, or an odd one.
	activeOnly = "get have lead add deal want grow try quit shrink stand bear suit win like"
	particles  = "up out off back over away down apart"
)

func (s *sentence) suitsVerb(r *rule, from, to int) bool {
	t, next, auxiliary := s.at(from), s.at(to), s.at(s.skipAdverbs(from-1, -1))
	if !t.isVerb() || t.plays("amod compound") || auxiliary.tagged("DT JJ PRP$ POS") && !auxiliary.is("this these") || next.XPOS == "RP" || s.formOf(from) != r.tag {
		return false
	}
	passive := r.tag == "VBN" && !auxiliary.is(formsOfHave)
	if r.tag == "VBG" && (r.to == "having" || next.lower == "of" || next.isNoun() && (s.child(from, "obj") < 0 || strings.Contains(r.to, " "))) ||
		passive && (next.isNoun() && !next.isName() && r.to != "named" || r.isFormOf(intransitive+" "+activeOnly)) {
		return false
	}
	// The "place" of "took place" is no object of the new verb.
	if object := s.child(from, "obj"); r.class == verbClass && object >= 0 && (object < from || object >= to) && r.isFormOf(intransitive) && !strings.Contains(r.to, " ") {
		return false
	}
	if _, last, isPhrasal := strings.Cut(r.to, " "); isPhrasal && in(last, particles) && next.XPOS == "PRP" {
		return false // "gave up it"
	}
	if after := s.at(s.skipAdverbs(to, 1)); after.tagged("CC ,") && strings.Contains(r.to, " ") {
		return false
	}
	return r.class == verbClass || passive && next.lower != "to" || s.child(from, "obj") > from && next.lower != "that" && (next.startsNounPhrase() || s.at(s.child(from, "obj")).first == to)
}

// isFormOf tells whether a rule's new verb is one of some verbs.
func (r *rule) isFormOf(verbs string) bool {
	verb, _, _ := strings.Cut(r.to, " ")
	for base := range strings.FieldsSeq(verbs) {
		if (base[0] == verb[0] || base == "go") && conjugate(base, r.tag) == verb {
			return true
		}
	}
	return false
}

// formOf returns a verb's tag, or "" if it may be either a past tense or a participle.
func (s *sentence) formOf(verb int) string {
	t, previous := s.at(verb), s.at(s.skipAdverbs(verb-1, -1))
	switch {
	case t.XPOS == "VBP":
		return "VB"
	case t.XPOS != "VBD" && t.XPOS != "VBN":
		return t.XPOS
	case previous.is(formsOfBe) || previous.is(formsOfHave):
		return "VBN"
	case t.XPOS == "VBN" && s.at(verb+1).lower == "by" && s.at(verb+2).isNumber():
		return "" // "decreased by 21%" has no agent
	case t.support >= certain && t.XPOS == "VBN" && t.plays("acl") && s.child(verb, "obj") < 0, t.support >= certain && t.XPOS == "VBD" && s.child(verb, "nsubj") >= 0:
	case t.Probability < 0.9 && (t.XPOS == "VBN" || !s.at(verb+1).tagged("DT PRP$") || s.at(verb+1).lower == "that") || t.XPOS == "VBD" && s.at(verb+1).lower == "by":
		return ""
	}
	return t.XPOS
}

func (s *sentence) suitsAdverb(r *rule, from, to int) bool {
	previous, next := s.at(from-1), s.at(to)
	if !s.at(from).tagged("RB IN") || previous.is("very so too as quite less least how rather") || previous.XPOS == "CC" && s.at(from-2).XPOS == "RB" ||
		next.XPOS == "CC" || previous.is("more most") && !in(r.to, "often quickly slowly clearly easily carefully strongly widely") {
		return false
	}
	switch r.to {
	case "usually":
		return previous.XPOS != "DT" && (next.XPOS != "JJ" || previous.is(formsOfBe))
	case "":
		return !s.has(from-3, from, negations) && !next.is(negations) && !s.at(from-1).is("but")
	case "very", "fairly":
		return next.tagged("JJ RB")
	case "greatly":
		return next.isVerb() || previous.isVerb() && !next.tagged("JJ JJR RBR RB")
	case "so", "still":
		return from == s.first || previous.is("and ;") && r.to == "so"
	case "about":
		return (next.isNumber() || next.is("a an half $ £ €")) && !previous.is("a an")
	case "first", "once", "earlier":
		return next.isVerb() && (r.to != "earlier" || !previous.tagged("DT IN")) || r.to == "once" && next.is("a an the")
	case "together", "enough":
		return !next.tagged("JJ VBN VBD VB VBZ VBP")
	}
	return !previous.tagged("DT") || strings.HasSuffix(r.to, "ly")
}

// substitute proposes a rule's edit, with the changes that it forces on its neighbours.
func (s *sentence) substitute(r *rule, from, to int) bool {
	p := proposal{rule: r, reason: simplerWord, core: [2]int{from, to}}
	if r.class == leadIn {
		return s.propose(p, from, to+1, strings.TrimSpace(r.to+" "+conjugate(s.at(to).lower, r.tag)))
	}
	if r.to == "" {
		p.reason = needlessWord
		return s.proposeDrop(p, from, to)
	}
	text := r.to
	if previous := s.at(from - 1); previous.is("more most") && (r.class == adjective || r.class == adverb) {
		// "More difficult problems" may be harder ones, or more of them.
		if s.at(to).isNoun() && !s.at(from-2).tagged("DT PRP$ POS") && compare(previous.lower, text) != previous.lower+" "+text {
			return false
		}
		from, text = from-1, compare(previous.lower, text)
	}
	if from == s.first && s.at(to).text == "," && in(text, "but so") {
		to++
	}
	if s.at(from - 1).is("a an") {
		if s.at(from-1).isCapital() && from-1 != s.first || article(text) == "" {
			return false
		}
		if s.at(from-1).lower != article(text) {
			from, text = from-1, article(text)+" "+text
		}
	}
	if s.at(from).isCapital() {
		text = capitalize(text)
	}
	return s.propose(p, from, to, text)
}
