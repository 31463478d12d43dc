package simplify

import "strings"

// This file drops the single words whose loss leaves a sentence true, and less exact.

const (
	// hedges are the adverbs that limit a claim, or that are its point.
	hedges = "only nearly mostly mainly partly partially usually probably possibly allegedly reportedly apparently supposedly rarely " +
		"excessively approximately roughly likely unlikely falsely wrongly mistakenly unsuccessfully previously formerly originally initially largely " +
		"generally typically potentially presumably arguably virtually practically slightly early poorly badly illegally accidentally " +
		"occasionally temporarily seemingly fatally incorrectly erroneously primarily chiefly commonly frequently normally " +
		"ostensibly purportedly reputedly theoretically nominally narrowly briefly solely exclusively merely equally " +
		"differently negatively positively adversely secretly deliberately intentionally loosely traditionally predominantly " +
		"artificially tentatively provisionally unofficially improperly unfairly unlawfully indirectly increasingly mortally critically naturally " +
		"correctly accurately properly"
	// restricting are the adjectives without which a noun may name something else.
	restricting = "former late future false fake alleged so-called possible potential proposed supposed apparent would-be fictional " +
		"imaginary artificial virtual first second third last next other same only own more most less least few many much several such " +
		"main maximum minimum average previous upper lower northern southern eastern western central left right opposite different " +
		"little limited enough minimal poor weak independent gross rough black white red blue green yellow brown purple grey gray pink orange golden good bad high low similar new old non half likely certain negative positive wrong early middle top bottom inner outer free equal double final"
	degrees = "very so too as quite less least more most how rather almost nearly fairly well just only even shortly soon long immediately right"
	// dimensions are the adjectives that are often a noun's whole point: "a man with a small brain".
	dimensions = "small big large long short wide broad narrow thin thick tall deep heavy strong tiny huge massive dense flat sharp slow quick loud"
	// linking are the adverbs that only tie a sentence to the one before.
	linking = "additionally furthermore moreover also thus hence therefore consequently accordingly likewise indeed then similarly later afterwards " +
		"afterward finally subsequently historically importantly interestingly notably meanwhile eventually ultimately overall specifically thereafter thereby"
)

// proposeModifiers offers each adjective, adverb and label that the sentence can do without.
func (s *sentence) proposeModifiers() {
	for i := s.first; i < s.stop; i++ {
		switch t := s.at(i); {
		case t.quoted || t.support < likely || s.joined(t.first-1) || s.joined(t.end-1):
		case t.plays("amod"):
			s.dropAdjective(i)
		case t.plays("advmod"):
			s.dropAdverb(i)
		}
		s.dropLabel(i)
	}
}

func (s *sentence) dropAdverb(i int) {
	t, previous, next := s.at(i), s.at(i-1), s.at(i+1)
	head, manner := s.at(t.head), strings.HasSuffix(t.lower, "ly")
	if t.first != i || t.end != i+1 || t.XPOS != "RB" || t.Probability < sureEnough || t.isCapital() && i != s.first || t.is(hedges) || previous.is(degrees) ||
		s.has(i-4, i+3, negations) || next.XPOS == "CC" || previous.XPOS == "CC" && s.at(i-2).tagged("JJ RB") {
		return
	}
	var needless bool
	switch {
	case i == s.first || previous.text == ",":
		needless = t.is(linking) && (next.text == "," || i == s.first && next.startsNounPhrase())
	case head.UPOS == "ADJ" && t.head == i+1:
		// "Highly unlikely" is more than "unlikely", but no less true.
		needless = t.is("highly extremely particularly especially completely entirely totally deeply fully widely closely strongly heavily truly " +
			"remarkably exceptionally internationally considerably significantly substantially much far also")
	case !s.isPredicate(t.head) || head.plays("amod") || t.is("respectively daily weekly monthly yearly annually seriously lightly early"):
	case i < t.head:
		// "Genetically modified" is a term.
		needless = t.is(linking+" already even just now soon further still") && !next.is("after before as") || manner && head.isVerb() && !strings.HasSuffix(t.lower, "ically")
	default:
		// Some verbs are nothing without their manner.
		needless = (manner || t.is("also")) && !s.givesShare(i) && !in(head.Lemma, "be treat behave do act fare perform react vary") && !next.is("after before") && s.isPlain(i) &&
			(next.tagged("IN TO") && previous.isVerb() && next.head != i || s.tailEnd(i) == i+1 && s.isComplete(t.head, i))
	}
	if needless {
		s.dropWords("adverb", i, i+1)
	}
}

// describing holds the adjectives that can go even where they are a noun's only one.
const describing = "famous notable prominent renowned distinctive distinct major significant various numerous entire whole complete " +
	"total specific particular individual unique typical basic actual popular successful important influential extensive " +
	"considerable substantial remarkable legendary acclaimed celebrated overall large huge massive enormous vast tiny brief " +
	"current existing respective resulting corresponding additional formal official detailed elaborate " +
	"small big long short wide broad beautiful powerful strong rich wealthy busy quiet simple complex " +
	"historic historical classic nearby neighboring neighbouring recent special serious severe intense heavy " +
	"dramatic rapid sudden steady gradual constant regular frequent widespread diverse lengthy longtime noted " +
	"leading key primary principal essential crucial vital fundamental direct immediate exact precise clear obvious " +
	"excellent outstanding impressive spectacular ambitious innovative sophisticated prestigious controversial professional " +
	"subsequent eventual ongoing annual personal comprehensive permanent fierce bitter violent dense thick tall deep bright " +
	"local traditional ancient common standard commercial international fellow consecutive narrow extreme giant thin flat " +
	"effective continuous proper strange quick occasional appropriate surprising amazing charming valuable usual talented shallow rocky sharp relevant " +
	"useful slow slight expensive dedicated compact stable remote reliable prolific loud pale interesting intensive fertile fresh " +
	"characteristic prime grand fine sheer mysterious elegant colorful colourful lively lavish modest steep rugged scenic stunning " +
	"notorious infamous veteran experienced distinguished eminent iconic sizable abundant extra further initial ultimate brilliant " +
	"striking tremendous immense keen careful thorough close active massive tragic brutal deadly devastating global worldwide modern"

// fixedTerms are the nouns that make a term with a plain adjective: "small intestine", "short story".
const fixedTerms = "intestine story stories film films business businesses school schools time times run scale arms metal water rain " +
	"force forces effects needs education government governments authority authorities election elections relativity computer " +
	"anesthetic anaesthetic history art music medicine care colors colours oils acids acid wave distance jump vowel vowels bang " +
	"deal majority toe finger brother sister sea space public secretary manager hospital strike assembly number numbers matter " +
	"cold law sense ancestor name names deviation variable variables minister jury piano slam prize print cheese cells cell " +
	"anesthesia warming language languages world era age ages period dance state states country countries label labels ingredient " +
	"league leagues key scale cost costs fraction function functions isotope isotopes object objects sugar sugars sentence wrestling wrestler debut suspects sclerosis air ground"

func (s *sentence) dropAdjective(i int) {
	t := s.at(i)
	previous, noun := s.at(t.first-1), s.at(t.head)
	if i > t.head || !noun.isNoun() || noun.isCapital() || s.at(t.end).isCapital() && s.at(t.end).isNoun() || t.is(restricting) || s.has(t.first, t.end, restricting+" "+hedges) ||
		s.find(t.first, t.end, func(t *token) bool { return t.isCapital() || t.tagged("JJS JJR RBS RBR") }) >= 0 || previous.isNoun() || previous.XPOS == "PRP" || t.first == s.first || previous.is(degrees+" and or , all every each") || s.at(t.first-2).is("such what") || s.at(t.end).is("and or but -") ||
		noun.is(measured) || s.isTerm(i) || s.isContrasted(i) || !s.isPlain(i) || !s.mayWidenSubject(i) {
		return
	}
	// A predicate's only modifier is its point, as is one that is stressed: "It is a famous bridge", "the key group for", "a highly gifted poet who".
	alone := t.end == t.head && s.ownEnd(t.head) == t.head+1
	stressed := previous.lower == "the" && t.end == t.head || s.at(i-1).head == i && s.at(i-1).plays("advmod")
	if stressed && s.isPredicate(t.head) || s.mayBeSubject(i) || alone && (t.is(dimensions) && s.inSubject(i) < 0 || s.isPredicate(t.head) || noun.plays("xcomp conj") || in(s.at(noun.head).Lemma, "have be")) {
		return
	}
	end, pattern := t.end, "adjective"
	if s.at(end).text == "," {
		end++
	}
	switch share, known := s.usage.share(s.frame(i), graded); {
	case s.joined(i - 1):
		pattern = "compound"
		if !t.is("based known winning running standing famous acclaimed selling") || s.at(t.first).is("so non ex self ill best top") {
			return
		}
	case t.XPOS != "JJ" || t.Probability < sureEnough:
		return
	case t.is(describing) || describes(t.lower):
	case isPrivative(t.lower):
		return
	case s.at(end).XPOS == "JJ" && !classifies(t.lower) && previous.tagged("DT PRP$"):
		pattern = "first adjective"
	case known && share > 0.1 && (s.child(t.head, "det nmod:poss") >= 0 || !alone) && !classifies(t.lower):
		pattern = "graded adjective"
	default:
		return
	}
	for at, d := range s.dependants(i) {
		if d.plays("conj") && !d.is(describing) && !describes(d.lower) || at > i && !d.plays("conj") {
			return
		}
	}
	s.dropWords(pattern, t.first, end)
}

// mayBeSubject tells an adjective that may stand for people, with a verb after it that passes for a noun: "the rich hold".
func (s *sentence) mayBeSubject(i int) bool {
	previous := s.at(i - 1)
	return (previous.lower == "the" || previous.XPOS == "POS") && s.at(i).is("rich wealthy elderly faithful") && s.at(i+1).XPOS != "NNS"
}

// isTerm tells whether an adjective and its noun are one name for a thing.
func (s *sentence) isTerm(i int) bool {
	const leastShare = 0.04
	t := s.at(i)
	next := s.at(i + 1)
	share, _ := s.usage.share(strings.ToLower(next.Lemma)+" noun", t.lower)
	return next.is(fixedTerms) || share > leastShare && s.usage.counts[habit{strings.ToLower(next.Lemma) + " noun", t.lower}] > 2
}

// measured holds the nouns whose adjective is the point: "a small number", "a major role".
const measured = "part role effect impact influence interest increase decrease rise fall drop change difference number amount amounts time way " +
	"range size scale degree extent level rate share proportion percentage portion quantity quantities distance term basis manner " +
	"fashion nature one ones thing things place area areas factor chance risk importance value sense case cases people contact " +
	"gain gains loss losses version days weeks months years decades centuries times reasons reason purposes life attention support success condition conditions form shape speed variety majority minority lead circumstances surroundings terms ways situations " +
	"response responses reaction reactions reception reply answer step weight"

// classifies tells, by its ending, an adjective that may name a kind of thing: "nuclear", "digestive".
func classifies(adjective string) bool {
	for _, ending := range [...]string{"al", "ic", "ar", "ary", "ory", "ive", "an", "ine", "ern"} {
		if strings.HasSuffix(adjective, ending) {
			return true
		}
	}
	return false
}

// isPrivative tells, by its spelling, an adjective that may be a negation: "unsafe", "harmless".
func isPrivative(adjective string) bool {
	for _, start := range [...]string{"un", "in", "im", "il", "ir", "non", "anti", "dis"} {
		if strings.HasPrefix(adjective, start) {
			return true
		}
	}
	return strings.HasSuffix(adjective, "less") || strings.HasSuffix(adjective, "free")
}

// describes tells, by its ending, an adjective that gives a quality: "graceful", "enormous".
func describes(adjective string) bool {
	for _, ending := range [...]string{"ful", "ious", "rous", "mous", "some", "esque", "ish"} {
		if strings.HasSuffix(adjective, ending) {
			return !startsUpper(adjective) && !in(adjective, "religious infectious contagious unconscious conscious harmful unlawful lawful wrongful ferrous nitrous viviparous oviparous deciduous venomous poisonous porous fibrous "+
				"anhydrous carnivorous herbivorous coniferous cancerous autonomous anonymous dangerous")
		}
	}
	return false
}

// isContrasted tells whether the adjective at i tells its noun from another use of it, as in "big dogs and small dogs".
func (s *sentence) isContrasted(i int) bool {
	t := s.at(i)
	noun, end := s.at(t.head), t.head+1
	return s.has(0, i, noun.lower) || s.find(0, i, func(other *token) bool {
		return other.isNoun() && len(other.lower) > 6 && strings.HasPrefix(other.lower, t.lower)
	}) >= 0 || s.has(end, s.stop, noun.lower) || s.has(end, end+3, "than but rather") || s.at(end).is("and or") && s.at(end+1).XPOS == "JJ"
}

// dropLabel handles the words that introduce a name: "the town of Rye", "the young poet Ann Lee".
func (s *sentence) dropLabel(i int) {
	t := s.at(i)
	if t.lower == "the" && s.at(i+1).is("city town village island state") && !s.at(i+1).isCapital() && s.at(i+2).lower == "of" && s.at(i+3).isName() && s.at(i-1).XPOS == "IN" && !s.at(i-1).is("on") {
		s.dropWords("label", i, i+3)
	}
	name := s.at(i + 1)
	if t.XPOS != "NN" || t.isCapital() && i != s.first || !name.isName() || !s.at(i+2).isName() || !s.mayBePerson(t) && !t.is("band group company") || t.is(relatives) {
		return
	}
	// The tree makes either of them the head.
	label := i
	for s.at(label).plays("conj") {
		label = s.at(label).head
	}
	first := s.nounStart(label)
	switch {
	case s.at(label).plays("nmod:desc compound") && s.at(label).head > i:
		first = s.nounStart(s.at(label).head)
		if s.cohesion(first, i+1) < cohesive/2 {
			return
		}
	case label != i || s.at(s.phraseAt(i+1)).head != i || s.isPredicate(i):
		return
	}
	for s.at(first).tagged("IN TO") {
		first++ // the tree may give the name's preposition to its label
	}
	if !s.has(first, i, restricting+" a an 's his her its their") && !s.at(first-1).tagged("CC VBG JJ NN NNP") && !s.has(i+1, i+6, "and or 's") && !s.joined(first-1) {
		s.dropWords("label", first, i+1)
	}
}

const relatives = "father mother son daughter wife husband brother sister uncle aunt cousin friend partner successor predecessor rival"
