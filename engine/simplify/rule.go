package simplify

import (
	"fmt"
	"slices"
	"strings"
)

// class says where a substitution applies. Classes are stored by name.
type class string

const (
	verbClass   class = "verb"
	transitive  class = "transitive" // a verb with an object, or in the passive
	nounClass   class = "noun"
	anyNoun     class = "any noun" // one that may or may not be counted
	massNoun    class = "mass"
	adjective   class = "adjective"
	attributive class = "attributive" // an adjective before its noun
	adverb      class = "adverb"
	leadIn      class = "lead-in" // a verb and its "to", before the verb that matters
	phrase      class = "phrase"  // matched as written, whatever its tags
)

// rule replaces one form of a word or phrase.
type rule struct {
	from []string
	to   string // empty to drop the words
	// family is the same for all the forms of a word.
	family string
	class  class
	tag    string // of a verb's or a noun's form
	// The words that may not come before or after, and those of which one must. In the
	// lists of what comes next, ">x" stands for the lemma x as the verb's subject, object or preposition.
	notAfter, notBefore, after, before []string
}

// forms inflects a rule that is in its dictionary form.
func (r rule) forms() (rules []rule) {
	r.family = strings.Join(r.from, " ")
	add := func(tag, from, to string) {
		form := r
		form.tag, form.from, form.to = tag, strings.Fields(from), to
		rules = append(rules, form)
	}
	switch r.class {
	case verbClass, transitive:
		for _, tag := range [...]string{"VB", "VBZ", "VBD", "VBN", "VBG"} {
			add(tag, conjugate(r.family, tag), conjugate(r.to, tag))
		}
	case leadIn:
		for _, tag := range [...]string{"VB", "VBZ", "VBD"} {
			add(tag, conjugate(r.family, tag), r.to)
		}
	case nounClass, anyNoun:
		add("NN", r.family, r.to)
		add("NNS", pluralize(r.family), pluralize(r.to))
	default:
		add("", r.family, r.to)
	}
	return rules
}

// parseList reads lines of "plain: hard, hard", each under a heading such as
// "[noun]". After a hard word, "!x" forbids x as the next word and "x!" as the
// one before; "+x" and "x+" require one of those. ">x" and "!>x" require and
// forbid x as a verb's subject, object or preposition. A plain word of "-" is none.
func parseList(list string) (rules []rule, err error) {
	var heading class
	for line := range strings.Lines(list) {
		line = strings.TrimSpace(line)
		plain, entries, isEntry := strings.Cut(line, ": ")
		switch {
		case line == "" || line[0] == '#':
			continue
		case line[0] == '[':
			heading = class(strings.Trim(line, "[]"))
			continue
		case !isEntry || !slices.Contains([]class{verbClass, transitive, nounClass, massNoun, adjective, attributive, adverb, leadIn, phrase}, heading):
			return nil, fmt.Errorf("%q is not a substitution under a known heading", line)
		}
		for entry := range strings.SplitSeq(entries, ", ") {
			r := rule{to: strings.TrimPrefix(plain, "-"), class: heading}
			for word := range strings.FieldsSeq(entry) {
				r.addListed(strings.ReplaceAll(word, "<comma>", ","))
			}
			rules = append(rules, r.forms()...)
		}
	}
	return rules, nil
}

func (r *rule) addListed(word string) {
	switch n := len(word) - 1; {
	case word[0] == '!':
		r.notBefore = append(r.notBefore, word[1:])
	case word[0] == '+':
		r.before = append(r.before, word[1:])
	case word[0] == '>':
		r.before = append(r.before, word)
	case word[n] == '!':
		r.notAfter = append(r.notAfter, word[:n])
	case word[n] == '+':
		r.after = append(r.after, word[:n])
	default:
		r.from = append(r.from, word)
	}
}

// ruleIndex finds the rules that start with a word, the longest and then the most particular first.
type ruleIndex map[string][]*rule

func indexRules(rules []rule) ruleIndex {
	index := make(ruleIndex, len(rules))
	for i := range rules {
		index[rules[i].from[0]] = append(index[rules[i].from[0]], &rules[i])
	}
	rank := func(r *rule) int { return 2*len(r.from) + min(1, len(r.before)+len(r.after)) }
	for _, list := range index {
		slices.SortStableFunc(list, func(a, b *rule) int { return rank(b) - rank(a) })
	}
	return index
}
