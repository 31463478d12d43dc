package simplify

import "strings"

// An adjunct is a phrase or a clause that tells when, where, how or why, or
// adds to a noun. It goes whole, and only where what stays is complete.

const (
	// leastKept is the fewest words that a closing adjunct leaves before it.
	leastKept = 5
	// lightNouns say little without what follows them.
	lightNouns = "part role place effect impact influence interest increase decrease rise fall drop change difference need reason " +
		"basis name word term use way time one kind type form source cause result problem point position success support responsibility " +
		"demand contact connection relationship agreement access attention lot number amount thing factor element step member right " +
		"area region person people something someone anything condition process situation case period fact idea example focus emphasis " +
		"attack pressure control advantage ability attempt effort decision plan chance opportunity order home site location means " +
		"replacement substitute link similarity resemblance reputation presence involvement participation experience belief feature " +
		"love move variety range series group set level rate risk potential sense end side stake share figure method tool device system day year"
	// bindingVerbs are incomplete without a phrase after their object.
	bindingVerbs = "be put place set keep leave provide supply compare base replace combine associate connect link share spend " +
		"involve use find have hold make take give bring turn divide separate prevent protect remove derive distinguish describe " +
		"regard see treat blame accuse charge exchange mistake confuse fill cover present equip store locate situate contain include play " +
		"become remain get send throw lay insert move carry draw name credit thank stop ban extend stretch range invest impose focus " +
		"dissuade deter discourage prohibit bar exempt save spare"
	// controlVerbs take an infinitive that is no purpose.
	controlVerbs = "be have take ask allow cause force lead enable require tell want expect use help encourage persuade urge order permit " +
		"invite convince get make give find need prompt inspire believe consider think say know report intend design mean call try leave " +
		"choose select appoint hire commission advise teach compel show become estimate suppose claim agree work come go wait plan set " +
		"request elevate instruct direct command drive push press enlist motivate oblige challenge authorize authorise dare beg warn remind train lack lose pay"
	awaitingInfinitive = "permission desire offer proposal campaign bid request license licence capacity power intention tendency obligation " +
		"failure refusal promise threat authority motion petition vote bill contract deal mission option freedom courage invitation wish"
	circumstances = "following in at on during throughout within across through after before near along around via since despite amid outside alongside"
	pronouns      = "he she it they him her them his its their there this these those such"
	// groups are those whom a claim may be limited to.
	groups = "patients people children adults women men humans infants cases some certain many theory principle general fiction legend myth mythology"
)

func (t *token) isLight() bool { return !t.isName() && in(strings.ToLower(t.Lemma), lightNouns) }

// dropClosing offers [from, to), with any comma before it, if nothing after it points back into it.
func (s *sentence) dropClosing(pattern string, from, to int) {
	if s.at(from-1).text == "," {
		from--
	}
	if s.words(0, from) < leastKept || s.hasFinalStop(from-1) || s.pointsBack(to) || s.isPending(from) ||
		s.has(0, s.stop, "respectively") || s.has(from, to, ": — – -- said says") || s.holdsPredicate(from, to) {
		return
	}
	// What a comma sets off is outside the scope of all but a negation or a condition.
	if (s.at(from).text != "," || s.has(0, s.stop, negations+" if unless only")) && !s.isPlain(from) {
		return
	}
	if p, ok := s.asideAt(pattern, from, to); ok && !p.hasFigure {
		p.reason = detail
		s.proposeAfter(p, from, to, "")
	}
}

// holdsPredicate tells whether a finite verb follows a comma in [from, to). The
// words before that comma were then an insertion, and the verb's subject stays.
func (s *sentence) holdsPredicate(from, to int) bool {
	for i := from + 1; i < to; i++ {
		if s.at(i).text == "," && s.at(s.skipAdverbs(i+1, 1)).isFinite() {
			return true
		}
	}
	return false
}

// proposeAdjunct offers what starts at token i, after the main verb.
func (s *sentence) proposeAdjunct(i, verb int) {
	t, next := s.at(i), s.at(i+1)
	previous := s.wordBefore(i)
	if s.at(i-1).text == "," {
		previous = s.wordBefore(i - 1)
	}
	if t.lower == "of" && s.at(i-1).text != "," || !previous.isNoun() && !previous.isNumber() && !previous.quoted && !previous.tagged("VBN VBD RB JJ") || previous.is(formsOfBe+" "+degrees) {
		return
	}
	end := s.phraseEnd(i)
	if end <= i+1 {
		return
	}
	afterNoun, before := previous.isNoun() || previous.isNumber() || previous.quoted, s.verbBefore(i)
	linked := s.has(i, i+3, "of to with as than") && s.opensWith(i, "because of", "due to", "owing to", "thanks to", "as part of", "as well as",
		"along with", "together with", "in addition to", "in order to", "as a result of", "in response to", "in honor of", "in honour of", "instead of", "rather than")
	switch {
	case t.lower == "as" && !linked && s.at(i-1).text != "," && (s.has(before, i, "as") || in(s.at(before).Lemma, bindingVerbs+" view consider know refer recognize recognise define classify identify perceive")):
	case s.mainVerb(i, end) >= 0 && !t.is("because when after while as before since") || s.at(before).is("began started came happened occurred") && before == i-1:
	case linked && (afterNoun || t.is("because due owing in") && previous.XPOS != "RB") && !s.at(before).is(formsOfBe):
		if !s.resumes(i) {
			s.dropClosing("reason", i, end)
		}
	case t.is("because when after while as before since") && (next.XPOS == "VBG" && t.lower != "as" || s.isClause(i+1, end)):
		// In the present, "when" is a condition.
		past := s.at(verb).XPOS == "VBD"
		if (past || t.is("because as")) && (t.lower != "as" || s.at(i-1).text == ",") && (s.at(i-1).text == "," || s.isComplete(before, i) && !previous.isLight() && !previous.is(measures)) {
			s.dropClosing("clause", i, end)
		}
	case t.is("during throughout despite after following") && previous.tagged("VBN") && s.at(s.skipAdverbs(i-2, -1)).is("was were") && !in(previous.Lemma, bindingVerbs+" bear model pattern"):
		if s.isPhrase(i+1, end, false) {
			s.dropClosing("phrase "+t.lower, i, end)
		}
	case !afterNoun:
	case s.at(i-1).text == "," && (t.XPOS == "IN" && next.is("which whom") || next.lower == "of" && s.at(i+2).is("which whom")),
		t.lower == "where" && previous.isName() && s.isClause(i+1, end):
		if s.mainVerb(i, s.stop) < 0 && !s.has(i, s.stop, ";") && !s.resumes(i) {
			s.dropClosing("clause", i, s.stop)
		}
	case s.at(i-1).text == "," && (t.XPOS == "JJ" && next.tagged("IN TO") || t.XPOS == "IN" && !t.is("although though whereas while so that than of like unlike")):
		if s.isPhrase(i+1, end, true) && (!s.has(verb, i-1, ",") || s.isNamed(i-1)) && !s.startsDate(i) && s.isComplete(before, i-1) && !s.has(i, i+3, "reported said claimed told") {
			s.dropClosing("afterthought", i, end)
		}
	case t.lower == "including" || s.opensWith(i, "such as") || t.lower == "like" && previous.XPOS == "NNS" && next.isName():
		if !previous.isLight() && s.isPhrase(i+1, end, true) {
			s.dropClosing("examples", i, end)
		}
	case t.lower == "by" && next.XPOS == "VBG" && s.isComplete(before, i) && !previous.isLight():
		s.dropClosing("means", i, end)
	case t.XPOS == "TO" && next.XPOS == "VB":
		if !previous.isLight() && !in(s.at(before).Lemma, controlVerbs) && !in(previous.Lemma, awaitingInfinitive) && !s.has(before, i, "for on upon") &&
			(previous.isName() || s.hasPhrase(before, i) || s.at(before).XPOS == "VBD" && !s.at(before+1).is("it his her their its")) {
			s.dropClosing("purpose", i, end)
		}
	case t.XPOS == "IN" || t.lower == "following" && next.tagged("DT PRP$"):
		s.dropPhrase(i, before, end)
	case s.at(i-1).text != "," && !s.at(verb).is("include includes included") && (t.is("that which who") && t.tagged("WDT WP") && s.at(s.skipAdverbs(i+1, 1)).isFinite() || s.isReducedRelative(i)):
		// A bare noun, as in "under rules", says nothing without its description.
		if s.isIndefinite(i) && s.nounPhraseStart(i) < i-1 && !s.goesOn(i, end) && !s.at(s.nounPhraseStart(i)).isNumber() && !previous.isLight() && (s.hasPhrase(before, i) || !in(s.at(before).Lemma, bindingVerbs)) {
			s.dropClosing("description", i, end)
		}
	}
}

func (s *sentence) isReducedRelative(i int) bool {
	t := s.at(i)
	return t.Probability > 0.9 && (t.XPOS == "VBN" && s.at(i+1).tagged("IN TO") || t.XPOS == "VBG" && (s.at(i+1).tagged("IN DT") || s.at(i+1).isName()))
}

// dropPhrase handles a closing phrase of time, place or means after a complete clause.
func (s *sentence) dropPhrase(i, verb, end int) {
	t, previous := s.at(i), s.wordBefore(i)
	// These prepositions often complete a noun, though seldom a name.
	loose := t.is("for with from under by as against over") && (previous.isName() || previous.isNumber() || s.hasPhrase(verb, i)) && !s.has(i, i+6, "to") &&
		(s.hasPhrase(verb, i) || !t.is("as from against")) && !s.has(verb, i, "as") || t.is("for with") && !in(s.at(verb).Lemma, bindingVerbs) && s.words(verb, i) > 3
	if !t.is(circumstances) && !loose || t.UPOS == "SCONJ" && s.at(i+1).XPOS != "VBG" || previous.isLight() && !t.is("during after since despite") ||
		s.at(i+1).is("which whom it them him me us you this that order least all") || s.has(i, i+4, groups) || s.completesEarlierNoun(i) || s.countsSubject() || s.at(i-1).text == "," && s.has(verb, i-1, ",") {
		return
	}
	// A date stays, so the phrase may stop short of it.
	for j := i + 1; j < end; j++ {
		if t.is(circumstances+" by with") && s.startsDate(j) && !s.at(j).bracketed && s.at(j-1).isNoun() && s.find(i, j, (*token).isVerb) < 0 && s.find(0, i, (*token).isNumber) < 0 && !s.has(i, j, "and ,") {
			end = j
		}
	}
	name := previous.isCapital() && (s.at(i+1).isCapital() || t.lower == "from" && s.at(i+2).isCapital()) && (t.is("on for upon from") || previous.is("prize award medal"))
	// "The team" and "an engine" wait for what says which.
	if start := s.nounPhraseStart(i); loose && !previous.isName() && (s.at(start-1).lower == "the" || s.at(start-2).is("as "+formsOfBe)) || s.has(i, i+3, "most least time") ||
		t.is("in on") && !previous.isName() && s.at(i+1).tagged("NN NNS JJ RB VBG") && !s.at(s.nounPhraseEnd(i+1)-1).isName() && (previous.XPOS == "NN" || strings.HasSuffix(previous.lower, "ions")) ||
		t.lower == "for" && s.has(0, i, "reason reasons") {
		return
	}
	parallel := s.has(verb, i, "and or ,") && (s.has(verb, i, t.lower) || s.has(i, end, ",") || s.has(verb, i, ",") && s.has(i, end, "and or"))
	if end > i+1 && !s.startsDate(i) && !name && !parallel && s.isComplete(verb, i) && s.isPhrase(i+1, end, false) &&
		!s.has(verb, i, "between same different both") && (!s.has(verb, i, "from") || s.has(verb, i, "to") || !s.has(i, end, "to")) && !previous.is(measures) {
		s.dropClosing("phrase "+t.lower, i, end)
	}
}

// measures are the nouns that a preposition goes with: "two days after", "a mile from".
const measures = "moments seconds minutes hour hours day days week weeks month months year years mile miles km kilometres kilometers metres meters feet " +
	"north south east west northeast northwest southeast southwest times percent %"

// dropSetting handles what opens the sentence: "During the war," or "In addition,".
func (s *sentence) dropSetting(verb int) {
	comma := s.subjectStart(s.first, verb) - 1
	if s.first > 0 || comma < 1 || s.at(comma).text != "," || !s.isClause(comma+1, s.stop) || s.has(0, comma, ",") {
		return
	}
	// "A keen sailor, she ..."
	described := s.at(0).is("a an") && s.isNounPhrase(0, comma) && mayBePerson(s.at(s.nounPhraseEnd(0)-1).lower) && (s.at(comma+1).is("he she") || s.at(comma+1).isName())
	linking := comma == 1 && s.at(0).is("additionally furthermore moreover also thus hence therefore consequently accordingly likewise indeed then similarly later afterwards finally subsequently") ||
		comma <= 3 && s.opensWith(0, "in addition", "as a result", "in turn", "as such", "in particular", "in short", "in other words", "for example", "for instance")
	// A setting in the present tense is often a limit: "In Ohio, it is legal".
	setting := s.at(verb).XPOS == "VBD" && s.at(0).is("in at on during after following upon throughout with while when before prior over through to") ||
		s.at(0).is("despite unlike besides because due owing thanks") || s.opensWith(0, "in addition to", "in order to", "as a result of", "as part of", "in contrast to", "apart from", "aside from", "as well as", "along with")
	// The main clause may point back at what the opening names.
	named := s.has(comma, s.stop, "it its they them their there this these") && !s.has(1, comma, "its their") || s.at(comma+1).XPOS == "EX" ||
		s.find(1, comma, (*token).isName) >= 0 && s.has(comma, s.stop, pronouns) && !s.has(1, comma, "his her he she") && !s.at(0).is("in at during throughout")
	if linking || described || setting && !named && !s.has(0, comma, "time "+groups+" "+dayNames+" film story novel book episode version") && s.isPlain(s.clauseEnd(verb)) &&
		!s.startsDate(0) && !s.isDate(2) && !s.isDate(3) {
		s.dropDetail("setting", 0, comma)
	}
}

// dropInsertion handles what stands between commas after the main verb, where the sentence then goes on.
func (s *sentence) dropInsertion(open int) {
	closing := s.find(open+1, s.stop, func(t *token) bool { return t.text == "," })
	first, after := s.at(open+1), s.at(closing+1)
	if closing < 0 || !s.wordBefore(open).isNoun() || s.has(open, closing, "; :") {
		return
	}
	relative := first.is("which who whose where") && s.find(open+2, closing, (*token).isFinite) >= 0
	phrase := s.find(open+1, closing, (*token).isFinite) < 0 && (first.is(examples+" such") || first.XPOS == "VBN" && s.at(open+2).tagged("IN TO") ||
		first.is("a an") && s.wordBefore(open).isName() && !s.has(open-5, open, ","))
	p, ok := s.asideAt("insertion", open, closing)
	p.reason = detail
	switch {
	case !ok || p.hasFigure || !relative && !phrase || s.pointsBack(closing):
	case s.startsClause(closing) && (phrase || !s.at(s.skipAdverbs(closing+2, 1)).isFinite()):
		s.proposeAfter(p, open, closing, "")
	case after.tagged("IN TO") && !after.is("like including although though while whereas because") && s.at(closing-1).isNoun() && phrase:
		s.proposeAfter(p, open, closing+1, "")
	}
}

// dropApposition handles a closing noun phrase that says again what the last one is: ", head of the firm".
func (s *sentence) dropApposition(comma, verb int) {
	previous, first, head := s.wordBefore(comma), s.at(comma+1), s.nounPhraseEnd(comma+1)
	role := previous.isName() && head > comma+1 && s.at(head-1).XPOS == "NN" && mayBePerson(s.at(head-1).lower) && s.at(head).is("of at for")
	if (role || (first.is("a an") || first.lower == "the" && s.has(comma, head, "first largest highest oldest biggest only last")) && previous.isNoun() &&
		(!s.at(head).is("and or ,") || previous.isName() && s.at(head).lower == "and" && s.at(head+1).XPOS == "NN") || s.opensWith(comma+1, "one of")) && !s.has(verb, comma, ",") &&
		s.clauseEnd(comma+1) == s.stop && s.isPhrase(comma+1, s.stop, !s.has(comma+1, s.stop, ",") || previous.isName() && !role) && s.isComplete(s.verbBefore(comma), comma) {
		s.dropClosing("apposition", comma+1, s.stop)
	}
}

// isNamed tells whether the comma at i closes a place or a date that has a comma of its own: "in Bath, England,".
func (s *sentence) isNamed(i int) bool {
	start := i - 1
	for s.at(start).isName() || s.isDate(start) {
		start--
	}
	return start < i-1 && s.at(start).text == "," && (s.at(start-1).isName() || s.isDate(start-1)) && !s.has(s.verbBefore(start), start, ",")
}

// dropCountry handles the last of three places, each in the next: "in Ames, Iowa, United States".
func (s *sentence) dropCountry(comma int) {
	end, first := s.nounPhraseEnd(comma+1), comma-1
	for s.at(first).isName() || s.at(first).text == "," {
		first--
	}
	if s.isNamed(comma) && s.at(first).lower == "in" && end == s.stop && end <= comma+3 && s.at(comma+1).isName() && s.at(end-1).isName() {
		s.dropClosing("country", comma+1, end)
	}
}

// dropFromSubject handles "The church on the hill burned", where "the" already picks the subject out.
func (s *sentence) dropFromSubject(verb int) {
	start, end := s.subjectStart(s.first, verb), s.skipAdverbs(verb-1, -1)+1
	if !s.at(start).is(definite) || !s.isPlain(s.clauseEnd(verb)) || s.has(start, end, ", and or") || s.at(verb).is("is are") && !s.at(verb+1).isVerb() {
		return
	}
	for i := s.nounPhraseEnd(start); i > start && i < end-1; i++ {
		t, previous := s.at(i), s.at(i-1)
		if !t.bracketed && previous.isNoun() && !previous.isLight() && !previous.isName() && !s.completesEarlierNoun(i) && (t.is("in at on near during within across throughout") || s.isReducedRelative(i)) &&
			s.isPhrase(i+1, end, false) && !s.startsDate(i) && !s.has(verb, s.stop, pronouns) && s.find(verb, s.stop, (*token).isNumber) < 0 {
			s.dropDetail("subject", i, end)
			return
		}
	}
}
