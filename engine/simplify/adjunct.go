package simplify

import "strings"

// An adjunct is a phrase or a clause that tells when, where, how or why, or
// adds to a noun. It goes whole, and only where what stays is complete.

const (
	// lightNouns say little without what follows them.
	lightNouns = "part role place effect impact influence interest increase decrease rise fall drop change difference need reason " +
		"basis name word term use way time one kind type form source cause result problem point position success support responsibility " +
		"demand contact connection relationship agreement access attention lot number amount thing factor element step member right " +
		"area region person people something someone anything condition process situation case period fact idea example focus emphasis " +
		"attack pressure control advantage ability attempt effort decision plan chance opportunity order home site location means " +
		"replacement substitute link similarity resemblance reputation presence involvement participation experience belief feature " +
		"love move variety range series group set level rate risk potential sense end side stake share figure method tool device system day year " +
		"those that"
	// measures are the nouns that a preposition goes with: "two days after", "a mile from".
	measures = "moments seconds minutes hour hours day days week weeks month months year years mile miles km kilometres kilometers metres meters feet " +
		"north south east west northeast northwest southeast southwest times percent %"
	// placing are the verbs that need a phrase after their object.
	placing = "put place set keep leave lay insert base compare regard describe see view treat spend turn bring send throw get " +
		"dissuade deter discourage prevent protect stop accuse blame mistake confuse replace provide"
	circumstances = "following in at on during throughout within across through after before near along around via since despite amid outside alongside upon"
	companions    = "for with from under by as over"
	// groups are those whom a claim may be limited to.
	groups = "patients people children adults women men humans infants cases some certain many theory principle general fiction legend myth mythology"
)

func (s *sentence) isLight(noun int) bool {
	t := s.at(noun)
	return !t.isName() && in(strings.ToLower(t.Lemma), lightNouns)
}

// dropAdjunct handles the phrase of word i, which follows its head with no comma.
func (s *sentence) dropAdjunct(i int) {
	t, marker := s.at(i), s.marker(i)
	previous, end := s.wordBefore(t.first), s.tailEnd(i)
	if end < 0 || previous.is(degrees+" "+measures+" "+formsOfBe) || previous.tagged("IN TO CC DT") || s.startsDate(t.first) || !s.isPlain(i) || !s.standsWithout(i, end) ||
		s.isParallel(i) || s.countsSubject(s.mainOf(i)) || s.givesShare(i) || !s.mayWidenSubject(i) {
		return
	}
	past := s.happened(t.head)
	switch {
	case marker == "including" || marker == "such as" || marker == "like" && previous.XPOS == "NNS":
		// Without "many" or the like, the examples may be what narrows the noun down.
		if s.hasChild(t.head, "many several various some numerous different other") {
			s.dropThrough(aside, "examples", i, end)
		} else if !s.isLight(t.head) && s.inSubject(i) < 0 {
			s.dropThrough(detail, "examples", i, end)
		}
	case strings.Contains(marker, " "):
		if isLoose(marker) && s.child(t.head, "cop") < 0 {
			s.dropThrough(detail, "reason", i, end)
		}
	case t.plays("advcl"):
		// In the present, "when" is a condition.
		if marker == "because" || marker == "by" || past && in(marker, "when after while before since upon") {
			s.dropThrough(detail, "clause "+marker, i, end)
		} else if marker == "to" && s.at(t.head).isVerb() && previous.isNoun() && !previous.is("time order way place position") {
			s.dropThrough(detail, "purpose", i, end)
		} else if marker == "" && t.is("using") {
			s.dropThrough(detail, "means", i, end)
		}
	case t.plays("acl acl:relcl"):
		if (marker == "" || marker == "where") && !s.at(t.first).is("called named titled entitled known") && (t.plays("acl") || s.has(t.first, t.first+2, "that which who whose where")) &&
			s.isPickedOut(t.head, i) && !s.setsThreshold(i) {
			s.dropThrough(detail, "description", i, end)
		}
	case t.plays("obl nmod") && (in(marker, circumstances) || in(marker, companions)):
		// In the present, a bare noun is often a limit: "in infants", "at high speeds". So is what a quantity is found in: "500 tonnes in a cloud".
		general := (!past || marker == "in" && s.mayBePerson(t)) && !t.isName() && s.child(i, "det nmod:poss") < 0 || !past && s.hasFigure(t.first-2, t.first)
		inName := s.at(t.first).isCapital() || previous.isCapital() && s.at(t.first+1).isCapital() && (in(marker, "on for upon from") || previous.is("prize award medal"))
		inName = inName || marker == "following" && !s.at(t.first+1).startsNounPhrase()
		if !general && !inName && !s.has(t.first, t.first+4, groups) && t.XPOS != "PRP" && !s.hasFigure(t.first, end) && !t.is("time way order part fact") && (marker != "for" || !in(t.Lemma, "hour day week month year decade century")) {
			s.dropThrough(detail, "phrase "+marker, i, end)
		}
	}
}

// setsThreshold finds "households earning more than $250,000", where a figure says which of a kind are meant.
func (s *sentence) setsThreshold(i int) bool {
	t := s.at(i)
	return s.at(t.first-1).XPOS == "NNS" && s.hasFigure(t.first, t.end) && s.has(t.first, t.end, "than over under above below least")
}

// phraseAt returns the head of the largest phrase that starts at a token, or after its comma.
func (s *sentence) phraseAt(first int) int {
	if s.at(first).text == "," {
		first++
	}
	for t := s.at(first); t.head >= 0 && s.at(t.head).first == t.first; t = s.at(first) {
		first = t.head
	}
	return first
}

// tailEnd returns where the adjuncts end that run from word i's to the end of its clause, or to a date. It is -1
// if anything else follows them. They go together, since a later one may well belong to an earlier.
func (s *sentence) tailEnd(i int) int {
	for end := s.at(i).end; ; {
		at := s.phraseAt(end)
		next, comma := s.at(at), s.at(end).text == ","
		switch {
		case end == s.stop || s.at(end).text == ";" || s.at(end).isFinite() && s.inSubject(i) >= 0:
			return end
		case s.startsDate(end):
			if s.at(s.clauseOf(s.at(i).head)).isVerb() && !s.hasDate(0, end) && s.find(s.at(i).first, end, (*token).isVerb) < 0 && s.at(next.head).isVerb() && next.head < i {
				return end
			}
			return -1
		case next.plays("conj") && s.finiteVerb(at) >= 0 && next.support >= likely, comma && s.at(end+1).first == s.at(s.subject(s.root)).first && i < s.root,
			next.plays("advcl") && comma && (in(s.marker(at), "although though while whereas because so") || s.at(next.first).is(resultVerbs)):
			return end
		case next.plays("obl obl:agent advcl") && !comma && next.support >= certain && s.at(next.head).isVerb() && next.head < s.at(i).first && s.at(i).plays("nmod"):
			return end
		case !next.plays(attachments) || at < next.head || next.end <= end || next.plays("obl:agent") || s.at(next.first).is(qualifying):
			return -1
		}
		end = next.end
	}
}

// isParallel finds "cats in Rome and dogs in Paris", or "from Rome to Paris", where each phrase needs the other.
func (s *sentence) isParallel(i int) bool {
	t, marker := s.at(i), s.marker(i)
	from := s.clauseOf(t.head)
	if from > i {
		return false
	}
	return s.has(from, t.first, "and or ,") && s.has(from, t.first, marker) && s.has(s.find(from, t.first, func(t *token) bool { return t.lower == marker }), t.first, "and or ,") ||
		s.has(from, t.first, "between same different both rather instead") || s.has(from, t.first, "from") && !s.has(from, t.first, "to") && s.has(t.first, t.end, "to") ||
		marker == "as" && s.has(from-3, t.first, "as")
}

// mayWidenSubject tells whether a word can go from any subject that holds it. "The church on the hill burned" can
// lose the hill, but a general claim or a definition can lose nothing.
func (s *sentence) mayWidenSubject(i int) bool {
	clause := s.inSubject(i)
	if clause < 0 {
		return true
	}
	subject := s.subject(clause)
	return (s.isDefinite(subject) || s.at(subject).isName() || s.happened(clause)) && s.isPlain(clause) && !s.isLimited(clause, -1) &&
		(s.at(i).plays("amod") || s.at(clause).isVerb() && !s.hasFigure(clause, s.stop) && !s.isLight(subject))
}

// dropSetting handles what comes before its clause: "During the war," or "Founded by monks,".
func (s *sentence) dropSetting(i int) {
	t, marker := s.at(i), s.marker(i)
	opener, subject := s.at(s.skipAdverbs(t.first, 1)), s.at(s.subject(t.head))
	if !s.isMain(t.head) || t.support < likely || subject.first < t.end || t.end < subject.first-1 && s.at(t.end).text != "," || s.at(t.end).text != "," && subject.XPOS != "PRP" ||
		s.has(t.first, t.end, ",") || opener.is(qualifying) && marker != "to" || subject.isNumber() || subject.XPOS == "EX" {
		return
	}
	switch {
	case t.end-t.first <= 3 && s.opensWith(t.first, "in addition", "as a result", "in turn", "as such", "in particular", "in short", "in other words", "for example", "for instance"):
		s.dropPhrase(detail, "link", i)
	case s.find(t.first, t.end, (*token).isName) >= 0 && subject.XPOS == "PRP" && !in(marker, "in at during throughout") && !s.has(t.first, t.end, "his her he she its their"):
	case marker == "" && t.plays("advcl") && opener.tagged("VBN VBG") && !opener.is("using regarding concerning"), in(marker, "like despite besides") || marker == "as" && !t.isVerb() || marker == "along with":
		s.dropPhrase(aside, "opening", i)
	case s.startsDate(t.first) || s.hasDate(t.first, t.end) && t.end-t.first < 6 || s.isDate(t.first+2) || !s.isPlain(i) || s.countsSubject(t.head) || s.hasFigure(t.end, s.stop) ||
		marker == "in" && !t.isName() && s.mayBePerson(t) || s.has(t.first, t.end, "time film story novel book episode version "+groups+" "+dayNames):
	case isLoose(marker) || in(marker, "unlike because") || marker == "to" && t.isVerb(),
		// A setting in the present tense is often a limit: "In Ohio, it is legal".
		s.happened(t.head) && in(marker, "in at on during after following upon throughout with while when before over through by"):
		s.dropPhrase(detail, "setting", i)
	}
}
