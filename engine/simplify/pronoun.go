package simplify

import "strings"

// This file finds the subject of a new sentence.

const people = "man woman boy girl child baby person king queen prince princess president father mother son daughter wife husband " +
	"friend student patient chief judge poet pilot chef coach nurse priest bishop pope lord lady actress athlete architect author " +
	"aunt uncle boss captain general guard host monk saint wizard witch hero spokesperson official criminal victim suspect model " +
	"star executive candidate diplomat critic mechanic employee witness cousin parent adult expert activist head member cook he she"

// bodies are things, though writers often give them "who".
const bodies = "club band team group company country nation party family army"

// personShare returns how many of the pronouns seen with a frame are a person's. known is false if they are few.
func (u *Usage) personShare(frame string) (share float32, known bool) {
	persons, things := u.counts[habit{frame, person}], u.counts[habit{frame, thing}]
	return float32(persons) / float32(max(1, persons+things)), persons+things >= 3
}

// mayBePerson tells a noun that cannot safely become "it".
func (s *sentence) mayBePerson(noun *token) bool {
	lemma := strings.ToLower(noun.Lemma)
	if !noun.isNoun() || in(lemma, people+" "+bodies) {
		return in(lemma, people)
	}
	if share, known := s.usage.personShare(lemma + " noun"); known {
		return share > 0.5
	}
	for _, ending := range [...]string{"er", "or", "ist", "ian", "man", "ant", "ent", "ess", "ee"} {
		if strings.HasSuffix(lemma, ending) && !noun.isName() {
			return !strings.HasSuffix(lemma, "ment") && !strings.HasSuffix(lemma, "ness") && !in(lemma, "number paper matter order center tower chapter quarter winter summer weather power plant color")
		}
	}
	return noun.isName()
}

// isThing tells whether a name is that of no person, by what is said of it: "Oslo is a city", "Oslo lies".
func (s *sentence) isThing(name int) bool {
	t := s.at(name)
	if t.plays(subjects) {
		if head := s.at(t.head); head.XPOS == "NN" {
			return !s.mayBePerson(head) && !s.mayBePerson(s.at(s.child(t.head, "conj")))
		}
		if share, known := s.usage.personShare(s.frame(t.head)); known && share < 0.1 {
			return true
		}
	}
	return s.hasChild(name, "the") && !in(t.lower, people+" duke earl emperor minister") && s.child(name, "appos nmod:desc") < 0 || s.marker(name) == "in"
}

// referTo returns words that stand for the subject of a clause in the next sentence, or "".
// The verb that it will govern there helps to tell its number.
func (s *sentence) referTo(clause int, next *token) string {
	at := s.subject(clause)
	subject, verb := s.at(at), s.at(s.finiteVerb(clause))
	switch {
	case subject.support < likely || subject.plays("expl") || strings.Contains(subject.lower, "sel") && subject.XPOS == "PRP" || s.has(subject.first, subject.end, "no few each every any only neither either or none other others such one"):
		return ""
	case subject.XPOS == "PRP" && s.at(at+1).isCapital():
		return "" // a title: "I Am Legend is"
	case subject.XPOS == "PRP" && s.child(at, "conj") < 0 || subject.is("this these"):
		return capitalize(subject.lower)
	case !subject.isNoun() && subject.XPOS != "JJ":
		return ""
	}
	plural := verb.is("are were have") || next.is("are were") || verb.XPOS == "VBP" || next.XPOS == "VBP"
	singular := verb.lower == "was" || next.lower == "was" || verb.XPOS == "VBZ" || next.XPOS == "VBZ"
	several := subject.XPOS == "NNS" || s.child(at, "conj") >= 0 && !subject.isName()
	switch {
	case plural && singular:
		return ""
	case plural || several && !singular:
		return "They"
	case s.child(at, "conj") >= 0 && !singular, subject.XPOS == "NNPS" && !singular:
		return ""
	case subject.isCapital() && at != s.first || subject.isName():
		if s.isThing(at) {
			return "It"
		}
		return s.nameOf(at)
	case s.child(at, "appos flat") < 0 && (!s.mayBePerson(subject) || s.at(clause).XPOS == "NN" && s.isThing(at)):
		return "It"
	case s.nounEnd(at) == at+1 && s.child(at, "appos") < 0 && subject.XPOS == "NN" && s.child(at, "det nmod:poss") >= 0:
		return "The " + subject.lower
	}
	return ""
}

// nameOf returns the whole of a short name, or "" if it is part of a longer phrase.
func (s *sentence) nameOf(name int) string {
	const longest = 4
	first, end := s.nounStart(name), s.nounEnd(name)
	for s.at(end - 1).bracketed {
		end--
	}
	// The tree may take a first name for a title.
	for t := s.at(first); t.plays("nmod:desc") && (!t.isName() || s.isTitle(t)) || s.at(t.head).plays("nmod:desc"); t = s.at(first) {
		first++
	}
	if !s.at(name).isName() || end-first > longest || s.at(end).is("of and de van von -") || s.at(end).isName() || s.at(first-1).isName() && !s.at(first-1).plays("nmod:desc") ||
		s.find(first, end, func(t *token) bool { return !t.isName() && t.lower != "the" }) >= 0 || s.at(first).quoted {
		return ""
	}
	return capitalize(s.span(first, end))
}

func (s *sentence) isTitle(t *token) bool {
	return t.is(people) || s.lexicon.Describe(t.text, true).Name < 0.5
}

// antecedent returns a subject for a clause that describes its head, or "". Its verb is that of a relative clause.
func (s *sentence) antecedent(clause int, verb *token) string {
	t := s.at(clause)
	noun := s.at(t.head)
	// With another noun between them, the tree may have picked the wrong one.
	adjacent := s.find(s.nounEnd(t.head), t.first, (*token).isNoun) < 0 && t.support >= certain
	plural := verb.XPOS == "VBP" || verb.lower == "were"
	switch {
	case plural || noun.XPOS == "NNS" && adjacent && verb.XPOS != "VBZ" && verb.lower != "was":
		if s.at(t.first).lower == "who" || !s.at(s.subject(s.root)).tagged("NNS NNPS") && s.at(s.subject(s.root)).lower != "they" {
			return "They"
		}
		return "These"
	case s.describesSubject(clause):
		return s.referTo(s.root, verb)
	case s.at(t.first).lower == "who":
		if !adjacent || noun.plays("conj") {
			return ""
		}
		return s.nameOf(t.head)
	case s.has(t.first, t.end, "are were") && verb.XPOS == "VBD", noun.XPOS == "NNPS" && verb.XPOS == "VBD":
		return "" // a past tense hides its number
	case in(verb.Lemma, "mean make cause lead result allow help give explain suggest"):
		return "This"
	case noun.isName() && adjacent && s.mayBePerson(s.at(s.subject(s.root))):
		return "It"
	case noun.XPOS == "NN" && !noun.isCapital() && adjacent && s.nounEnd(t.head) == t.head+1 && !noun.plays("conj") && s.child(t.head, "conj") < 0:
		return "This " + noun.text
	}
	return "This"
}

// uncapitalized puts what referTo returned in the middle of a sentence.
func uncapitalized(subject string) string {
	if first, _, _ := strings.Cut(subject, " "); in(first, "It They He She We You This These The") {
		return strings.ToLower(first) + subject[len(first):]
	}
	return subject
}

// formOfBe returns the form of "be" for a subject that referTo named, in a tense.
func formOfBe(subject string, past bool) string {
	plural := in(subject, "They These We You")
	switch {
	case past && plural:
		return "were"
	case past:
		return "was"
	case plural:
		return "are"
	case subject == "I":
		return "am"
	}
	return "is"
}

// tensed conjugates a verb for such a subject, in the tense of another.
func tensed(verb, subject string, like *token) string {
	switch {
	case verb == "be":
		return formOfBe(subject, like.isPast())
	case like.isPast():
		return conjugate(verb, "VBD")
	case in(subject, "They These We You I"):
		return verb
	}
	return conjugate(verb, "VBZ")
}
