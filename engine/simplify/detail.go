package simplify

import "strings"

// A detail is a modifier whose loss leaves the sentence true, and less exact.
// That holds only in a plain statement: "no old bridge" does not imply "no bridge".

const (
	// hedges are the adverbs that limit a claim, or that are its point.
	hedges = "only nearly mostly mainly partly partially usually probably possibly allegedly reportedly apparently supposedly rarely " +
		"approximately roughly likely unlikely falsely wrongly mistakenly unsuccessfully previously formerly originally initially largely " +
		"generally typically potentially presumably arguably virtually practically slightly early poorly badly illegally accidentally " +
		"occasionally temporarily seemingly fatally incorrectly erroneously primarily chiefly commonly frequently normally " +
		"ostensibly purportedly reputedly theoretically nominally narrowly briefly solely exclusively merely equally " +
		"differently negatively positively adversely secretly deliberately intentionally loosely traditionally predominantly " +
		"artificially tentatively provisionally unofficially improperly unfairly unlawfully indirectly increasingly mortally critically naturally"
	// restricting are the adjectives without which a noun may name something else.
	restricting = "former late future false fake alleged so-called possible potential proposed supposed apparent would-be fictional " +
		"imaginary artificial virtual first second third last next other same only own more most less least few many much several such " +
		"main maximum minimum average previous upper lower northern southern eastern western central left right opposite different " +
		"rough black white red blue green yellow brown purple grey gray pink orange golden good bad high low similar new old non half likely certain negative positive wrong early middle top bottom inner outer free equal double final"
	definite = "the his her its their this these"
	// wideScope are the words under which a detail may be what makes a statement true.
	wideScope = negations + " if unless whether only all every each any most few than least first last must should too enough " +
		"ban banned prohibits prohibited prevent prevents avoid lack lacks refused denied failed required requires means defined " +
		"prohibiting banning preventing leading top main chief principal sole"
)

func (s *sentence) proposeDetails() {
	verb := s.mainVerb(0, s.stop)
	guessed := verb < 0
	if guessed {
		// What follows any finite verb is as safe to drop as what follows the main one.
		verb = s.find(s.first+1, s.stop, func(t *token) bool { return t.isFinite() && t.Probability > 0.5 })
	}
	if verb < 0 || s.at(s.stop).text == "?" {
		return
	}
	s.dropSetting(verb)
	s.dropFromSubject(verb)
	for i := s.first; i < s.stop; i++ {
		switch t := s.at(i); {
		case t.quoted || t.bracketed || s.joined(i-1):
		case s.joined(i):
			s.dropCompound(i, verb)
		case t.text == "," && i > verb:
			s.dropInsertion(i)
			s.dropApposition(i, verb)
			s.dropCountry(i)
			if offered := len(s.proposed); guessed && !s.has(i+1, s.stop, ",") && !s.opensClause(s.first) {
				if s.dropAfterComma(i); len(s.proposed) > offered {
					s.proposed[offered].reason = detail
				}
			}
		case s.dropLabel(i), t.isCapital() && i != s.first:
		case t.XPOS == "RB" && t.Probability >= sureEnough && !t.is("as rather instead along together"):
			s.dropAdverb(i)
		case t.XPOS == "JJ" && t.Probability >= sureEnough && !s.at(i+1).tagged("IN TO"):
			offered := len(s.proposed)
			// The scope is checked last, since that is the slow part.
			if s.dropAdjective(i, verb); len(s.proposed) > offered && (!s.isPlain(i) || i < verb && !s.at(i-1).is(definite) && !s.isPlain(s.clauseEnd(verb))) {
				s.proposed = s.proposed[:offered]
			}
		case i > verb && (t.tagged("IN TO WDT WP WRB VBG VBN RB JJ") || s.at(i+1).lower == "of" && t.is(quantifiers)):
			s.proposeAdjunct(i, verb)
		}
	}
}

func (s *sentence) dropDetail(pattern string, from, to int) {
	if p, ok := s.asideAt(pattern, from, to); ok && !p.hasFigure {
		p.reason = detail
		s.proposeDrop(p, from, to)
	}
}

// dropLabel handles the words that introduce a name: "the town of Rye", "by the young poet Ann Lee".
func (s *sentence) dropLabel(i int) bool {
	if s.at(i).lower == "the" && s.at(i+1).is("city town village island") && !s.at(i+1).isCapital() && s.at(i+2).lower == "of" && s.at(i+3).isName() && s.at(i-1).XPOS == "IN" && !s.at(i-1).is("on") {
		s.dropDetail("label", i, i+3)
		return true
	}
	if !s.at(i-1).is("by with from to against alongside featuring starring") && (s.at(i-1).text != "," || i != s.subjectStart(s.first, s.mainVerb(0, s.stop))) {
		return false
	}
	name := i
	for s.at(name).tagged("JJ NN HYPH") || name == i && s.at(i).lower == "the" {
		name++
	}
	if name == i || s.at(name-1).XPOS != "NN" || !mayBePerson(s.at(name-1).lower) || !s.at(name).isName() || !s.at(name+1).isName() || s.has(i, name, restricting) || s.has(name, name+5, "and , 's") {
		return false
	}
	s.dropDetail("label", i, name)
	return true
}

const degrees = "very so too as quite less least more most how rather almost nearly fairly well just only even shortly soon long immediately right"

// takesDegree tells whether the word before i would be left hanging without it.
func (s *sentence) takesDegree(i int) bool {
	return s.at(i-1).is(degrees) ||
		s.at(i-1).XPOS == "CC" && s.at(i-2).tagged("JJ RB") || s.at(i-1).XPOS == "RB" && strings.HasSuffix(s.at(i-1).lower, "ly")
}

func (s *sentence) dropAdverb(i int) {
	t, next := s.at(i), s.at(i+1)
	if t.is(hedges) || !strings.HasSuffix(t.lower, "ly") && !t.is("then already even just thus also now ever soon later further therefore") || s.takesDegree(i) || s.at(i-1).text == "," || s.has(i-4, i+3, negations) || s.at(i-1).is("but") && t.lower == "also" {
		return
	}
	// "Genetically modified" is a term, and "highly unlikely" more than "unlikely", but no less true.
	beforeVerb := next.isVerb() && !strings.HasSuffix(t.lower, "ically") && !s.at(i-1).tagged("DT IN PRP$ JJ") && !s.at(i+2).tagged("NN NNS")
	beforeComplement := s.at(i-1).is(formsOfBe) && next.tagged("DT IN") && !t.is("just even soon later")
	afterVerb := s.at(i-1).tagged("VBN VBD") && !s.at(i-1).is(formsOfBe+" treated behaved did done") && next.tagged("IN TO") && !next.is("after before") && strings.HasSuffix(t.lower, "ly")
	closing := i+1 == s.stop && s.wordBefore(i).isNoun() && strings.HasSuffix(t.lower, "ly") && !t.is("respectively daily weekly monthly yearly annually seriously lightly") && s.isPlain(i)
	if beforeVerb || closing || beforeComplement || afterVerb || next.XPOS == "JJ" && t.is("highly extremely particularly especially completely entirely totally deeply "+
		"fully widely closely strongly heavily truly remarkably exceptionally internationally") {
		s.dropDetail("adverb", i, i+1)
	}
}

// describing holds the adjectives that can go even where they are a noun's only one.
const describing = "famous notable prominent renowned distinctive distinct major significant various numerous entire whole complete " +
	"total specific particular individual unique typical basic actual popular successful important influential extensive " +
	"considerable substantial remarkable legendary acclaimed celebrated overall large huge massive enormous vast tiny brief " +
	"current existing respective resulting corresponding additional formal official detailed elaborate " +
	"small big little long short wide broad beautiful powerful strong rich wealthy busy quiet simple complex " +
	"historic historical classic nearby neighboring neighbouring recent special serious severe intense heavy " +
	"dramatic rapid sudden steady gradual constant regular frequent widespread diverse lengthy longtime noted " +
	"leading key primary principal essential crucial vital fundamental direct immediate exact precise clear obvious " +
	"excellent outstanding impressive spectacular ambitious innovative sophisticated prestigious controversial professional " +
	"subsequent eventual ongoing annual personal comprehensive permanent fierce bitter violent dense thick tall deep bright " +
	"local traditional ancient common standard independent commercial international fellow consecutive narrow extreme giant thin flat " +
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
	"league leagues key scale cost costs fraction function functions isotope isotopes object objects sugar sugars sentence wrestling wrestler debut suspects sclerosis air"

func (s *sentence) dropAdjective(i, verb int) {
	t, previous, next, end := s.at(i), s.at(i-1), s.at(i+1), s.nounPhraseEnd(i)
	// An indefinite subject in the present may be a general claim: "An untreated wound is fatal".
	if t.is(restricting) || t.isCapital() || next.text == "-" || s.takesDegree(i) || i < verb && !previous.is(definite) && !s.at(verb).isPast() || i == s.first ||
		s.isContrasted(i, end) || s.has(i-3, i, "all every each most") {
		return
	}
	switch {
	case previous.tagged("DT PRP$") && next.is("and ,") && s.at(i+2).XPOS == "JJ" && s.at(i+3).XPOS == "NN" && t.is(describing):
		s.dropDetail("first adjective", i, i+2)
	case previous.tagged("DT PRP$") && next.text == "," && s.at(i+2).XPOS == "JJ" && s.at(i+3).isNoun() && !classifies(t.lower):
		s.dropDetail("first adjective", i, i+2)
	case end <= i+1 || !previous.tagged("DT PRP$ POS IN TO CD") && !previous.isVerb() && !previous.is("many several some") || s.at(end-1).is(graded) || next.is(fixedTerms) ||
		next.isCapital() && (next.isNoun() || t.is("ancient modern")) || previous.is("of") && t.is("ancient modern traditional local"):
	case next.XPOS == "JJ" && previous.tagged("DT PRP$") && !classifies(t.lower):
		s.dropDetail("first adjective", i, i+1)
	case (t.is(describing) || describes(t.lower)) && !previous.is(formsOfBe) && (!s.at(s.skipAdverbs(i-2, -1)).is(formsOfBe+" became become remains") || s.at(end).tagged("IN VBN WDT WP") || end > i+2):
		s.dropDetail("adjective", i, i+1)
	}
}

// graded holds the nouns whose adjective is the point: "a small number", "a major role".
const graded = "part role effect impact influence interest increase decrease rise fall drop change difference number amount amounts time way " +
	"range size scale degree extent level rate share proportion percentage portion quantity quantities distance term basis manner " +
	"fashion nature one ones thing things place area areas factor chance risk importance value sense case cases people contact " +
	"version days weeks months years decades centuries times reasons reason purposes life attention support success condition conditions form shape speed variety majority minority lead"

// classifies tells, by its ending, an adjective that may name a kind of thing: "nuclear", "digestive".
func classifies(adjective string) bool {
	for _, ending := range [...]string{"al", "ic", "ar", "ary", "ory", "ive", "an", "ine", "ern"} {
		if strings.HasSuffix(adjective, ending) {
			return true
		}
	}
	return false
}

// describes tells, by its ending, an adjective that gives a quality: "graceful", "enormous".
func describes(adjective string) bool {
	for _, ending := range [...]string{"ful", "ious", "rous", "mous", "some", "esque", "ish"} {
		if strings.HasSuffix(adjective, ending) {
			return !startsUpper(adjective) && !in(adjective, "religious infectious contagious unconscious conscious harmful unlawful lawful wrongful ferrous nitrous "+
				"anhydrous carnivorous herbivorous coniferous cancerous autonomous anonymous dangerous")
		}
	}
	return false
}

// isContrasted tells whether the adjective at i tells its noun from another use of it, as in "big dogs and small dogs".
func (s *sentence) isContrasted(i, end int) bool {
	head := s.at(end - 1).lower
	return s.has(0, i, head) || s.find(0, i, func(t *token) bool {
		return t.isNoun() && len(t.lower) > 6 && strings.HasPrefix(t.lower, s.at(i).lower)
	}) >= 0 || s.has(end, s.stop, head) || s.has(end, end+3, "than but rather") || s.at(end).is("and or") && s.at(end+1).XPOS == "JJ"
}

// dropCompound handles a hyphenated modifier: "a well-known poet", "the Leeds-based firm".
func (s *sentence) dropCompound(i, verb int) {
	last := s.at(i + 2)
	if s.at(i+1).text == "-" && !s.joined(i+2) && s.at(i-1).tagged("DT PRP$ POS") && !s.at(i).is("so non ex self ill would half") && !s.at(i+3).is(graded) && !s.at(i+3).isLight() &&
		(last.is("based known winning running standing time class scale profile famous acclaimed selling term") && !s.at(i).is("best top part full short")) &&
		s.nounPhraseEnd(i+3) > i+3 && s.isPlain(max(i, s.clauseEnd(verb))) {
		s.dropDetail("compound", i, i+3)
	}
}
