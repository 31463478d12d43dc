package simplify

import "strings"

// A detail is a modifier whose loss leaves the sentence true, and less exact.
// That holds only in a plain statement: "no old bridge" does not imply "no bridge".

const (
	// hedges are the adverbs that limit a claim, or that are its point.
	hedges = "only nearly mostly mainly partly partially usually probably possibly allegedly reportedly apparently supposedly rarely " +
		"approximately roughly likely unlikely falsely wrongly mistakenly unsuccessfully previously formerly originally initially largely " +
		"generally typically potentially presumably arguably virtually practically slightly early poorly badly illegally accidentally " +
		"occasionally temporarily seemingly fatally incorrectly erroneously newly primarily chiefly commonly frequently normally " +
		"ostensibly purportedly reputedly theoretically nominally narrowly briefly recently solely exclusively merely equally " +
		"differently negatively positively adversely secretly deliberately intentionally loosely traditionally predominantly " +
		"tentatively provisionally unofficially improperly unfairly unlawfully indirectly increasingly mortally critically naturally"
	// restricting are the adjectives without which a noun may name something else.
	restricting = "former late future false fake alleged so-called possible potential proposed supposed apparent would-be fictional " +
		"imaginary artificial virtual first second third last next other same only own more most less least few many much several such " +
		"main maximum minimum average previous upper lower northern southern eastern western central left right opposite different " +
		"similar new old non half likely certain negative positive wrong early middle top bottom inner outer free equal double final"
	// lightNouns say little without what follows them.
	lightNouns = "part role place effect impact influence interest increase decrease rise fall drop change difference need reason " +
		"basis name word term use way time one kind type form source cause result problem point position success support responsibility " +
		"demand contact connection relationship agreement access attention lot number amount thing factor element step member right"
	// bindingVerbs are incomplete without a phrase after their object.
	bindingVerbs = "be put place set keep leave provide supply compare base replace combine associate connect link share spend " +
		"involve use find have hold make take give bring turn divide separate prevent protect remove derive distinguish describe " +
		"regard see treat blame accuse charge exchange mistake confuse fill cover present equip store locate situate contain include play"
	// wideScope are the words under which a detail may be what makes a statement true.
	wideScope = negations + " if unless whether only all every each any most few than least first last must should too enough " +
		"ban banned prohibits prohibited prevent prevents avoid lack lacks refused denied failed required requires means defined"
)

func (s *sentence) proposeDetails() {
	verb := s.mainVerb(0, s.stop)
	if verb < 0 || s.at(s.stop).text == "?" {
		return
	}
	narrow := !s.has(0, s.stop, wideScope) && s.find(0, s.stop, func(t *token) bool { return t.tagged("JJS RBS") }) < 0
	for i := s.first; i < s.stop; i++ {
		switch t := s.at(i); {
		case t.quoted || t.bracketed || t.isCapital() && i != s.first || s.joined(i-1) || s.joined(i) || t.Probability < sureEnough:
		case t.XPOS == "RB":
			s.dropAdverb(i)
		case !narrow:
		case t.XPOS == "JJ":
			s.dropAdjective(i, verb)
		case t.XPOS == "IN" && i > verb:
			s.dropPhrase(i)
		}
	}
}

func (s *sentence) dropDetail(pattern string, from, to int) {
	if p, ok := s.asideAt(pattern, from, to); ok && !p.hasName && !p.hasNumber {
		p.reason = detail
		s.proposeDrop(p, from, to)
	}
}

// takesDegree tells whether the word before i would be left hanging without it.
func (s *sentence) takesDegree(i int) bool {
	return s.at(i-1).is("very so too as quite less least more most how rather almost nearly fairly well") ||
		s.at(i-1).XPOS == "CC" && s.at(i-2).tagged("JJ RB") || s.at(i-1).XPOS == "RB" && strings.HasSuffix(s.at(i-1).lower, "ly")
}

func (s *sentence) dropAdverb(i int) {
	t, next := s.at(i), s.at(i+1)
	if t.is(hedges) || !strings.HasSuffix(t.lower, "ly") && !t.is("then already even just thus") || s.takesDegree(i) || s.at(i-1).text == "," || s.has(i-4, i+3, negations) {
		return
	}
	// "Genetically modified" is a term, and "highly unlikely" more than "unlikely", but no less true.
	beforeVerb := next.isVerb() && !strings.HasSuffix(t.lower, "ically") && !s.at(i-1).tagged("DT IN PRP$ JJ") && !s.at(i+2).tagged("NN NNS")
	if beforeVerb || next.XPOS == "JJ" && t.is("highly extremely particularly especially completely entirely totally deeply") {
		s.dropDetail("adverb", i, i+1)
	}
}

// describing holds the adjectives that can go even where they are a noun's only one.
const describing = "famous notable prominent renowned distinctive distinct major significant various numerous entire whole complete " +
	"total specific particular individual unique typical basic actual popular successful important influential extensive " +
	"considerable substantial remarkable legendary acclaimed celebrated overall large huge massive enormous vast tiny brief " +
	"current existing respective resulting corresponding additional separate formal official detailed elaborate"

func (s *sentence) dropAdjective(i, verb int) {
	t, previous, next, end := s.at(i), s.at(i-1), s.at(i+1), s.nounPhraseEnd(i)
	// An indefinite subject may be a general claim: "An untreated wound is fatal".
	if t.is(restricting) || s.takesDegree(i) || i < verb && !previous.is("the his her its their this") || i == s.first {
		return
	}
	switch {
	case end <= i+1 || !previous.tagged("DT PRP$ POS IN") && !previous.isVerb() || s.at(end-1).is(lightNouns):
	case next.XPOS == "JJ" && previous.tagged("DT PRP$") && !strings.HasSuffix(t.lower, "al") && !strings.HasSuffix(t.lower, "ic"):
		s.dropDetail("first adjective", i, i+1)
	case t.is(describing) && !s.at(s.skipAdverbs(i-2, -1)).is(formsOfBe+" became become remains") && !previous.is(formsOfBe) && !s.at(end).is("of"):
		s.dropDetail("adjective", i, i+1)
	}
}

// dropPhrase handles a closing phrase of time, place or means after a complete clause.
func (s *sentence) dropPhrase(i int) {
	t, previous := s.at(i), s.at(i-1)
	if !t.is("in at on during throughout within across over through after near along around via") || t.UPOS != "ADP" ||
		!previous.isNoun() || previous.is(lightNouns) || s.words(0, i) < 7 || s.isPending(i) || s.at(i+1).is("which whom it them this that order") {
		return
	}
	end := i + 1
	for end < s.stop && !s.at(end).is(", ;") {
		if next := s.at(end); next.quoted || next.isVerb() || next.tagged("MD TO WDT WP WRB CC :") || next.UPOS == "SCONJ" {
			return
		}
		end++
	}
	verb := i
	for verb > 0 && !s.at(verb).isVerb() {
		verb--
	}
	// The verb has what it needs if another phrase already follows it.
	complete := s.find(verb+1, i, func(t *token) bool { return t.tagged("IN TO") && t.lower != "of" }) >= 0 || !in(s.at(verb).Lemma, bindingVerbs)
	if complete && (end == s.stop || s.at(end).text == ";") && !s.has(verb, i, "between from same different") && !s.hasFinalStop(i-1) {
		s.dropDetail("phrase "+t.lower, i, end)
	}
}
