package simplify

import "strings"

const (
	// A split leaves at least so many words on each side.
	leastWords = 4
	// reporting holds the verbs whose scope may reach over what follows.
	reporting = "say tell claim argue believe think suggest report state allege add warn insist hope fear feel deny suppose " +
		"assume imagine wish explain note write ask doubt suspect expect seem"
	resultVerbs = "making causing leading resulting allowing giving creating leaving forcing meaning bringing enabling producing " +
		"reducing increasing prompting preventing suggesting indicating ensuring helping raising providing triggering sparking killing"
	// lasting holds the participles that describe a state rather than a past event.
	lasting = "known called located situated based used found characterized characterised spoken owned composed surrounded " +
		"considered recognized recognised credited regarded noted bordered associated related caused headquartered operated served played distributed consisting referred separated connected bounded"
	places = "town city village commune municipality district county suburb parish island lake mountain park station airport school museum castle church " +
		"department province region state community township settlement borough neighborhood neighbourhood hamlet river building stadium university college"
)

// proposeSplits offers each place where a statement can become two.
func (s *sentence) proposeSplits() {
	if s.at(s.stop).text != "." && s.stop < len(s.tokens) || s.has(0, s.stop, "according") || s.isAttributed() {
		return
	}
	for i := s.first; i < s.stop; i++ {
		switch t := s.at(i); {
		case t.head < 0 || t.quoted || !t.plays(attachments+" conj parataxis appos advcl:relcl") || s.cohesion(t.first, t.end) < cohesive:
		case s.has(0, t.first, conditions+" either neither"), s.has(t.first, s.stop, conditions) && !s.isSetOff(i):
		case i < t.head && t.head == s.root && t.first == s.first:
			s.splitOpening(i)
		case t.head == s.subject(s.root) && s.isSetOff(i):
			s.splitInsertion(i)
		case i < s.root || s.words(0, t.first) < leastWords || s.words(t.first, t.end) < leastWords-1:
		case t.plays("conj parataxis"):
			s.splitClauses(i)
		case t.end != s.stop && s.at(t.end).text != ";" || s.isReported(t.first) || s.holdsPredicate(t.first, t.end):
		case t.plays("acl:relcl advcl:relcl"):
			s.splitRelative(i)
		case t.plays("acl advcl") && s.marker(i) == "":
			s.splitParticiple(i)
		case t.plays("advcl"):
			s.splitAdverbial(i)
		case t.plays("appos"):
			s.splitApposition(i)
		case t.plays("nmod obl"):
			s.splitPhrase(i)
		}
	}
}

// isAttributed finds ", she said.", which covers the whole sentence.
func (s *sentence) isAttributed() bool {
	for i := s.first; i < s.stop; i++ {
		if t := s.at(i); t.isFinite() && in(t.Lemma, reporting) && s.has(i-6, i, ",") && (i != s.root || s.child(i, "ccomp") < i) && s.find(0, i, (*token).isFinite) >= 0 {
			return true
		}
	}
	return false
}

// isReported tells whether what starts at a token may belong to a clause under the main verb.
func (s *sentence) isReported(first int) bool {
	for i := s.root; i < first; i++ {
		if t := s.at(i); t.plays("ccomp") || t.plays("xcomp") && in(s.at(t.head).Lemma, reporting) || t.lower == "only" && !t.bracketed && s.at(first-1).text != "," {
			return true
		}
	}
	return false
}

// breakAt offers to end the sentence before token first, and its comma, and to put opening in place of the tokens up to end.
func (s *sentence) breakAt(pattern string, first, end int, opening string) bool {
	if s.at(first - 1).is(", ; :") {
		first--
	}
	if before := s.at(first - 1); strings.HasSuffix(before.text, ".") || before.is("! ? ,") || before.isDash() || s.at(first).quoted {
		return false
	}
	p := proposal{reason: split, pattern: pattern, core: [2]int{first, end}}
	if opening == "" {
		if !s.at(end).isWord() || strings.ContainsAny(s.at(end).text, "._/@") && !s.at(end).isCapital() {
			return false
		}
		opening = capitalize(s.at(end).text)
		end++
	}
	return s.proposeAfter(p, first, end, ". "+opening)
}

// splitRelative handles a closing clause with "which", "who", "that" or "where".
func (s *sentence) splitRelative(i int) {
	t := s.at(i)
	pronoun, verb := s.at(t.first), s.finiteVerb(i)
	switch {
	case verb < 0:
	case pronoun.lower == "where" && s.isSetOff(i) && s.isStatement(i) && s.at(t.head).isName() && s.at(t.first+1).XPOS != "EX":
		s.breakAt("where", t.first, t.first+1, "There,")
	case s.subject(i) != t.first || s.skipAdverbs(t.first+1, 1) != verb:
	case pronoun.is("which who") && s.isSetOff(i):
		if subject := s.antecedent(i, s.at(verb)); subject != "" && (subject != "It" || pronoun.lower != "who") {
			s.breakAt(pronoun.lower, t.first, t.first+1, subject)
		}
	case pronoun.is("that which who") && s.isIntroduced(i):
		if subject := s.antecedent(i, s.at(verb)); subject != "" && (subject != "It" || pronoun.lower != "who") {
			s.breakAt("definition", t.first, t.first+1, subject)
		}
	}
}

// describesSubject tells whether the phrase at i describes what the sentence says its subject is,
// as in "It is an album by Lordi released in May". A name between them takes no such phrase.
func (s *sentence) describesSubject(i int) bool {
	t := s.at(i)
	return s.at(s.root).isNoun() && (t.head == s.root && t.support >= likely ||
		s.find(s.nounEnd(s.root), t.first, func(t *token) bool { return t.isVerb() || t.isNoun() && !t.isName() && !t.plays("compound nmod:desc") }) < 0 && !s.isSetOff(i))
}

// isIntroduced tells whether the phrase at i describes a noun that a main clause brings
// in with "a", and that is worth a sentence without it: "is a French film", "built a small boat".
func (s *sentence) isIntroduced(i int) bool {
	t, defines := s.at(i), s.describesSubject(i)
	head := t.head
	if defines {
		head = s.root
	}
	noun := s.at(head)
	described := s.child(head, "amod compound") >= 0 || s.nounEnd(head) < t.first
	if !s.hasChild(head, "a an") && (noun.XPOS != "NNS" || s.child(head, "det nmod:poss") >= 0) || !s.isPlain(i) || !described && (s.isLight(head) || noun.XPOS == "NNS") {
		return false
	}
	if defines {
		return !s.at(s.subject(s.root)).is("there this that") && (described || !s.hasChild(s.subject(s.root), "a an"))
	}
	return t.support >= certain && noun.plays("obj obl") && noun.head == s.root && (s.happened(s.root) || in(s.at(s.root).Lemma, "have contain")) &&
		s.nounEnd(head) == t.first && !s.mayBePerson(noun) && noun.XPOS == "NN"
}

// splitParticiple makes ", causing a flood" into ". This caused a flood", and "a film made in Rome" into "a film. It was made in Rome".
func (s *sentence) splitParticiple(i int) {
	t, main := s.at(i), s.mainOf(i)
	verb, tense := s.skipAdverbs(t.first, 1), s.tense(main)
	if verb != i || t.Probability < 0.8 || tense.XPOS == "MD" || s.has(s.at(main).first, t.first, negations) || s.child(i, "conj") >= 0 && t.XPOS == "VBG" {
		return
	}
	subject := ""
	switch {
	case s.describesSubject(i) && (s.isSetOff(i) && s.hasChild(s.root, "a an the") || s.isIntroduced(i)):
		subject = s.referTo(s.root, tense)
	case t.plays("acl") && s.isIntroduced(i):
		subject = s.antecedent(i, &s.outside)
	case t.XPOS != "VBG" || !s.isSetOff(i) || !t.plays("advcl") || s.hasSubordinate(main, t.first):
	case t.is(resultVerbs):
		subject = "This"
	case t.head == main && t.support >= likely && !s.hasChild(main, formsOfHave):
		subject = s.referTo(main, tense)
	}
	switch {
	case subject == "":
	case t.XPOS == "VBN" && (s.at(i+1).tagged("IN TO") || s.at(i+1).is("and ,") && s.at(i+2).XPOS == "VBN"):
		// The edit stops short of the participle, which may get a plainer word.
		if s.breakAt("past participle", t.first, i+1, subject+" "+s.passiveBe(subject, main, i)+" ") {
			s.proposed[len(s.proposed)-1].to = s.at(t.first).from
		}
	case t.XPOS == "VBG" && conjugate(t.Lemma, "VBG") == t.text && !s.has(t.first, i, "thus thereby") &&
		!t.is("including following according depending having regarding concerning excluding using ranging involving starting beginning"):
		s.breakAt("participle", t.first, i+1, strings.Join(strings.Fields(subject+" "+s.span(t.first, i)+" "+tensed(t.Lemma, subject, tense)), " "))
	}
}

// passiveBe returns the form of "be" for a participle that is said of a clause's subject.
func (s *sentence) passiveBe(subject string, clause, participle int) string {
	return formOfBe(subject, s.tense(clause).isPast() || !s.at(participle).is(lasting) || s.hasDate(participle, s.at(participle).end) && !s.at(participle).is("located situated") || s.hasChild(participle, "originally formerly once previously first"))
}

// splitAdverbial handles a closing clause of contrast, cause or time.
func (s *sentence) splitAdverbial(i int) {
	t := s.at(i)
	marker := s.at(t.first).lower
	if !s.isStatement(i) || !s.isMain(t.head) || t.support < likely || s.at(t.first+1).lower == "that" || !s.isWhole(t.first) {
		return
	}
	switch setOff, long := s.isSetOff(i), s.words(s.at(t.head).first, t.first) >= 2*leastWords; {
	case setOff && in(marker, "although though whereas"):
		s.breakAt("contrast", t.first, t.first+1, "But")
	case setOff && marker == "while":
		s.breakAt("while", t.first, t.first+1, "")
	case setOff && marker == "so":
		s.breakAt("two clauses", t.first, t.first+1, "So")
	case setOff && marker == "when" && s.happened(t.head) && s.isDate(t.first-2):
		s.breakAt("time", t.first, t.first+1, "At that time,")
	case !long || !s.isPlain(i) || s.hasSubordinate(t.head, t.first) || s.at(t.first-1).XPOS == "RB" || s.wordBefore(t.first).is(measures):
	case marker == "because" || setOff && in(marker, "since as") && !s.tense(i).isPast():
		s.breakAt("because", t.first, t.first+1, "This "+formOfBe("This", s.tense(t.head).isPast())+" because")
	case in(marker, "after when before") && s.happened(t.head) && s.happened(i) && s.isComplete(t.head, t.first):
		s.breakAt("time", t.first, t.first+1, "This was "+marker)
	}
}

// splitApposition makes "in Rye, a port in Sussex" into "in Rye. Rye is a port in Sussex".
func (s *sentence) splitApposition(i int) {
	t := s.at(i)
	if s.at(t.first-1).text != "," || !s.at(t.first).is("a an the one") || t.isName() || !s.isNounPhrase(i) || s.isInList(i) || s.at(t.head).is(dayNames) || !s.at(t.head).isName() {
		return
	}
	subject := ""
	if s.nounEnd(t.head) == t.first-1 && t.support >= certain {
		subject = s.nameOf(t.head)
	}
	if subject == "" && t.XPOS == "NN" && !s.mayBePerson(t) {
		subject = "This"
	}
	if subject != "" && t.XPOS != "NNS" {
		s.breakAt("apposition", t.first, t.first+1, subject+" "+formOfBe(subject, s.tense(t.head).isPast())+" "+s.at(t.first).text)
	}
}

// splitPhrase handles ", including oak and ash", and "is a town in the north of Peru".
func (s *sentence) splitPhrase(i int) {
	t := s.at(i)
	switch marker := s.at(t.first); {
	case marker.lower == "including" && s.isSetOff(i) && s.at(t.first-2).XPOS == "NNS" && s.isPlain(i):
		s.breakAt("including", t.first, t.first+1, "These "+tensed("include", "These", s.tense(t.head)))
	case marker.is("in on near") && t.head == s.root && t.first == s.root+1 && s.at(s.root).is(places) && s.hasChild(s.root, "a an") && s.words(t.first, t.end) > leastWords &&
		s.find(t.first, t.end, (*token).isVerb) < 0 && !s.has(t.first, t.end, "and with") && s.referTo(s.root, s.tense(s.root)) == "It":
		s.breakAt("definition", t.first, t.first+1, "It "+s.tense(s.root).text+" "+marker.text)
	}
}

// splitInsertion gives a sentence to what stands between commas after the subject, as in "Oslo, the capital, is cold".
func (s *sentence) splitInsertion(i int) {
	t, verb := s.at(i), s.finiteVerb(s.root)
	subject, opener := s.referTo(s.root, s.at(verb)), s.at(s.skipAdverbs(t.first, 1))
	if s.at(t.first-1).text != "," || s.at(t.end).text != "," || s.skipAdverbs(t.end+1, 1) != verb || s.at(t.head).first != s.first || s.has(0, t.first-1, ",") ||
		s.words(t.first, t.end) < 3 || s.at(t.end-1).quoted || s.hasFinalStop(t.end-1) {
		return
	}
	var (
		pattern   string
		statement piece
	)
	switch {
	case t.plays("acl:relcl") && opener.is("which who") && s.subject(i) == t.first:
		pattern, statement = "relative", s.piece(" ", t.first+1, t.end)
		if opener.lower == "who" && subject == "It" {
			return
		} else if opener.lower == "which" && !in(subject, "They These") && subject != "" {
			subject = "It"
		}
	case t.plays("appos") && (opener.is("a an one") || opener.lower == "the" && s.child(i, "nmod") >= 0) && s.isNounPhrase(i) && s.at(t.head).isName() && !in(s.at(s.root).Lemma, reporting):
		pattern, statement = "apposition", s.piece(" "+formOfBe(subject, s.at(verb).isPast() || s.at(s.root).lower == "died")+" ", t.first, t.end)
	case t.plays("acl") && opener == t && t.XPOS == "VBN" && !t.is("called named titled entitled"):
		pattern, statement = "participle", s.piece(" "+s.passiveBe(subject, s.root, i)+" ", t.first, t.end)
	}
	if pattern != "" && subject != "" {
		p := proposal{reason: split, pattern: "inserted " + pattern, core: [2]int{t.end, t.end + 1}, pieces: []piece{statement, {before: ". " + subject}}}
		s.proposeAfter(p, t.first-1, t.end+1, s.join(&p, nil))
	}
}

// splitOpening handles what comes before the subject: "Although A, B" and "Born in Ohio, Smith left".
func (s *sentence) splitOpening(i int) {
	t, subject, verb := s.at(i), s.at(s.subject(s.root)), s.finiteVerb(s.root)
	if !t.plays("advcl") || s.at(t.end).text != "," || subject.first != t.end+1 || s.at(t.end-1).quoted || s.hasFinalStop(t.end-1) {
		return
	}
	p := proposal{reason: split, pattern: "opening", core: [2]int{t.end, t.end + 1}}
	// A pronoun in the opening may stand for the subject that follows.
	statement := s.isStatement(i) && s.words(0, t.end) > leastWords && (!s.has(t.first, t.end, pronouns) || subject.XPOS == "PRP")
	switch opener := s.at(t.first); {
	case opener.is("although though whereas") && statement:
		s.proposeOrder(p, t.end+1, s.piece("", t.first+1, t.end), piece{before: ". But"})
	case opener.lower == "because" && statement:
		s.proposeOrder(p, t.end+1, s.piece("", t.first+1, t.end), piece{before: ". So"})
	case s.skipAdverbs(t.first, 1) == i && t.XPOS == "VBN" && !t.is("given compared based taken provided granted combined asked") && s.words(0, t.end) >= 3 && s.child(s.subject(s.root), "nmod:poss") < 0 && s.at(verb).XPOS != "MD":
		if again := s.referTo(s.root, s.at(verb)); again != "" && s.isNounPhrase(s.subject(s.root)) && s.skipAdverbs(subject.end, 1) == verb && !s.at(subject.end-1).bracketed {
			s.proposeOrder(p, subject.end, s.piece("", subject.first, subject.end), s.piece(" "+s.passiveBe(again, s.root, i)+" ", t.first, t.end), piece{before: ". " + again})
		}
	}
}
