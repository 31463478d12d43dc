package simplify

import (
	"slices"
	"strings"
)

// An aside is what brackets, commas or dashes set off.

// proposeBrackets offers to drop each pair of brackets. It needs no tree.
func (s *sentence) proposeBrackets() {
	for i := s.first + 1; i < s.stop; i++ {
		if t := s.at(i); t.text == "(" && !t.quoted && !s.at(i-1).bracketed {
			s.dropBrackets(i)
		}
	}
}

func (s *sentence) dropBrackets(open int) {
	end := open
	for s.at(end).bracketed {
		end++
	}
	// Brackets that touch a word, or hold one letter, are a formula or a list.
	if s.at(end-1).text != ")" || s.at(open-1).to == s.at(open).from || len(s.span(open, end)) <= len("(iii)") && !s.abbreviates(open) || s.at(open-1).is("a an and or , : ;") ||
		s.at(end).from == s.at(end-1).to && s.at(end).isWord() {
		return
	}
	// An abbreviation in brackets is defined there for later use, unless the text ends without using it.
	const longestSearch = 20_000
	if inside := s.span(open+1, end-1); end-open == 3 && inside == strings.ToUpper(inside) && s.at(open+1).XPOS != "CD" {
		if rest := s.text[s.at(end-1).to:]; len(rest) > longestSearch || strings.Contains(rest, inside) || s.at(open+1).isNumber() || !s.at(open+1).isCapital() {
			return
		}
	}
	// The dates after a name, and a measure in other units, are the numbers that any reader can spare.
	converts := s.at(open-2).isNumber() && s.at(open+1).isNumber() && s.at(open-1).isWord() && !s.has(open-1, open, "patients people cases")
	dates := s.at(open-1).isName() && slices.ContainsFunc(s.tokens[open:end], func(t token) bool { return len(t.text) == 4 && t.XPOS == "CD" })
	if p, ok := s.describeDrop(aside, "brackets", open, end); ok && (end < s.stop || !s.hasFinalStop(open-1)) && (converts || dates || !s.hasFigure(open, end) || !s.prescribes()) {
		s.proposeAfter(p, open, end, "")
	}
}

// abbreviates tells whether a bracket holds three capitals, the last of which starts the word before.
func (s *sentence) abbreviates(open int) bool {
	inside := s.at(open + 1).text
	return len(inside) == 3 && inside == strings.ToUpper(inside) && s.at(open+1).isCapital() && strings.HasPrefix(s.at(open-1).text, inside[2:])
}

const (
	examples = "including especially particularly notably mostly mainly usually typically often primarily"
	// qualifying open a phrase that limits or turns a claim, or says whose it is.
	qualifying = "although though whereas than of according depending assuming provided providing given subject compared regardless except excluding " +
		"barring based called named titled entitled respectively however so that to"
)

// dropAside handles the phrase of word i, which commas or dashes set off.
func (s *sentence) dropAside(i int) {
	t, marker := s.at(i), s.marker(i)
	opener := s.at(s.skipAdverbs(t.first, 1))
	closed := t.end == s.stop || s.at(t.end).is(", ; :") || s.at(t.end).isDash() || !t.plays("appos") && s.at(t.end).XPOS == "CC" && s.finiteVerb(s.at(t.end).head) >= 0
	alias := opener.is("known called") && opener != s.at(t.first) || s.at(t.first+1).is("known")
	if !closed || opener.is(qualifying) && !alias && marker != "so that" && s.at(t.first+1).XPOS != "WDT" || in(opener.Lemma, reporting) && opener.XPOS == "VBG" && s.child(i, "ccomp") < 0 ||
		s.startsDate(t.first) && t.end-t.first < 6 || s.isInList(i) {
		return
	}
	// In "Lee, with the drummer, Ann Ray, left", the comma opens a second aside and closes nothing.
	if t.first > s.subject(s.root) && i < s.root && s.at(t.end).text == "," && s.at(t.end+1).isName() {
		return
	}
	switch {
	case t.plays("conj"):
		if s.at(t.first).lower == "or" && s.isAlias(i) {
			s.dropPhrase(aside, "alias", i)
		}
	case t.plays("acl:relcl advcl:relcl"):
		if s.find(t.first, t.first+4, func(t *token) bool { return t.is("which who whose whom where when") }) >= 0 && s.finiteVerb(i) >= 0 {
			s.dropPhrase(aside, "relative", i)
		}
	case t.plays("appos") && marker == "":
		// A name after a description says which one is meant; a place after a place is one address.
		if s.isAlias(i) || i > t.head && s.nounStart(i) == t.first && (!t.isName() || s.at(t.first).is("a an") || s.at(t.first).lower == "the" && s.at(t.head).isName() && s.child(i, "nmod amod") >= 0) && !t.isNumber() && !s.isLight(t.head) &&
			(s.at(t.first).is("a an the one another his her its their") || s.at(t.head).isName()) {
			s.dropPhrase(aside, "apposition", i)
		}
	case s.at(t.first).is(examples+" e.g.") || opensExamples(marker):
		if i < t.head || s.standsWithout(i, t.end) {
			s.dropPhrase(aside, "examples", i)
		}
	case i > t.head && !s.standsWithout(i, t.end):
	case t.plays("acl advcl") && marker == "" && s.finiteVerb(i) < 0:
		if (t.end == s.stop && t.support >= likely && s.subject(i) >= 0 && s.has(t.first, t.end, "being") || opener.tagged("VBG VBN JJ") || alias) && !s.has(0, t.first, negations) {
			s.dropPhrase(aside, "participle", i)
		}
	case in(marker, "if unless when whenever until") && !s.happened(t.head), s.has(0, s.stop, negations+" if unless only"):
	case i < t.head && s.isPredicate(t.head) && in(marker, "in at on for among") && (!s.happened(t.head) || s.at(t.first-2).is("but yet")):
		// It limits a general claim, or is what the contrast is about: "But, in Asia, prices fell".
	case marker == "with", marker == "where":
		s.dropPhrase(aside, "afterthought "+marker, i)
	case marker != "" && !s.has(t.first, t.first+4, groups):
		s.dropPhrase(detail, "afterthought "+marker, i)
	}
}

// isAlias tells a second name between a subject and its verb, as in "Terrain, or relief, is".
func (s *sentence) isAlias(i int) bool {
	t := s.at(i)
	subject, verb := s.at(t.head), s.finiteVerb(s.root)
	return t.head == s.subject(s.root) && !s.has(0, t.first-1, ",") && s.at(t.end).text == "," && t.end+1 == verb && !s.at(verb).is("are were have") && !s.has(t.first, t.end, ", and") &&
		(subject.isName() && (!t.isName() || s.words(t.first, t.end) > 2 || s.words(subject.first, t.first) > 1 && s.hasChild(t.head, "the")) || t.plays("conj"))
}

// isInList tells whether a phrase between commas may be an item of a list that the tree has missed.
func (s *sentence) isInList(i int) bool {
	t := s.at(i)
	if !t.plays("appos nmod obl") || s.at(t.first).is(examples+" such") {
		return false
	}
	next := t.end
	if s.at(next).text == "," {
		next++
	}
	item := s.at(next)
	return item.XPOS == "CC" && s.finiteVerb(item.head) < 0 || t.plays("appos") && s.child(i, "conj") >= 0 && (!s.at(t.head).isName() || s.has(t.first, t.end, ",")) ||
		next > t.end && s.hasChild(t.head, "and or") || s.at(t.head).plays("conj appos") && !s.at(t.head).isName()
}

// dropCountry handles the last of three places, each in the next: "in Ames, Iowa, United States".
func (s *sentence) dropCountry(comma int) {
	if s.at(comma).text != "," || !s.at(comma+1).isName() {
		return
	}
	first, commas, end := comma, 0, comma+1
	for ; s.at(first).isName() || s.at(first).text == ","; first-- {
		if s.at(first).text == "," {
			commas++
		}
	}
	for s.at(end).isName() {
		end++
	}
	if commas > 1 && s.at(first).lower == "in" && end == s.stop && end <= comma+3 {
		s.dropWords("country", comma+1, end)
	}
}
