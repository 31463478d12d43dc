package simplify

import (
	"maps"
	"slices"
	"strings"

	"lsdb/engine/lexicon"
)

// longestSubstitution is in words, on either side.
const longestSubstitution = 3

// change is a substitution seen in a pair, in its dictionary form.
type change struct {
	from, to string
	class    class
}

// evidence counts a change, and keeps the words that followed it.
type evidence struct {
	count  int
	before []string
}

// discoverer finds substitutions in aligned sentences.
type discoverer struct {
	changes map[change]*evidence
	// kept counts the times that each word was left as it was.
	kept map[string]int
}

// observe takes the stretches that differ between words that two versions share.
func (d *discoverer) observe(hard, easy []token) {
	i, j := 0, 0
	for _, anchor := range append(commonSubsequence(hard, easy), [2]int{len(hard), len(easy)}) {
		if from, to := hard[i:anchor[0]], easy[j:anchor[1]]; isSubstitution(from, to) && anchor[0] < len(hard) {
			next := &hard[anchor[0]]
			c := describeChange(from, to, next)
			if d.changes[c] == nil {
				d.changes[c] = &evidence{}
			}
			d.changes[c].count++
			d.changes[c].before = append(d.changes[c].before, next.lower)
		}
		if i, j = anchor[0]+1, anchor[1]+1; anchor[0] < len(hard) {
			d.kept[strings.ToLower(hard[anchor[0]].Lemma)]++
		}
	}
}

// commonSubsequence returns the index in a and b of each word of their longest one.
func commonSubsequence(a, b []token) (pairs [][2]int) {
	width := len(b) + 1
	length := make([]int16, (len(a)+1)*width)
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if at := i*width + j; a[i].lower == b[j].lower {
				length[at] = length[at+width+1] + 1
			} else {
				length[at] = max(length[at+width], length[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i].lower == b[j].lower:
			pairs = append(pairs, [2]int{i, j})
			i, j = i+1, j+1
		case length[at+width] >= length[at+1]:
			i++
		default:
			j++
		}
	}
	return pairs
}

// isSubstitution refuses what could change a name, a number, a negation or the grammar.
func isSubstitution(from, to []token) bool {
	if len(from) == 0 || len(to) == 0 || max(len(from), len(to)) > longestSubstitution {
		return false
	}
	for _, side := range [...][]token{from, to} {
		for i := range side {
			if t := &side[i]; !t.isWord() || t.isName() || t.isNumber() || t.is(negations) || t.is("a an the") || t.UPOS == "PRON" || t.UPOS == "AUX" ||
				t.isVerb() && conjugate(strings.ToLower(t.Lemma), t.XPOS) != t.lower || t.XPOS == "NNS" && pluralize(strings.ToLower(t.Lemma)) != t.lower {
				return false
			}
		}
	}
	first, last := &from[0], &from[len(from)-1]
	if last.isNoun() && last.XPOS != to[len(to)-1].XPOS {
		return false
	}
	if strings.EqualFold(first.Lemma, to[0].Lemma) && len(from) == len(to) && len(from) == 1 {
		return false
	}
	return first.isVerb() && first.XPOS == to[0].XPOS ||
		last.XPOS == to[len(to)-1].XPOS && (last.isNoun() || last.tagged("JJ RB")) && !first.isVerb()
}

func describeChange(from, to []token, next *token) change {
	join := func(side []token, lemmaAt int) string {
		words := make([]string, len(side))
		for i := range side {
			if words[i] = side[i].lower; i == lemmaAt && side[i].Lemma != "" {
				words[i] = strings.ToLower(side[i].Lemma)
			}
		}
		return strings.Join(words, " ")
	}
	last := &from[len(from)-1]
	switch {
	case from[0].isVerb() && next.startsNounPhrase():
		return change{join(from, 0), join(to, 0), transitive}
	case from[0].isVerb():
		return change{join(from, 0), join(to, 0), verbClass}
	case len(from) > 1 || len(to) > 1:
		return change{join(from, -1), join(to, -1), phrase}
	case last.isNoun():
		return change{join(from, 0), join(to, 0), anyNoun}
	case last.XPOS == "JJ" && next.isNoun():
		return change{last.lower, to[0].lower, attributive}
	case last.XPOS == "JJ":
		return change{last.lower, to[0].lower, adjective}
	}
	return change{last.lower, to[0].lower, adverb}
}

// rules returns, for each word, its commonest change if that was seen often enough.
func (d *discoverer) rules(leastCount int, leastShare float64) (rules []rule) {
	changes := slices.SortedFunc(maps.Keys(d.changes), func(a, b change) int {
		if x, y := d.changes[a].count, d.changes[b].count; x != y {
			return y - x
		}
		return strings.Compare(a.from+"/"+a.to+"/"+string(a.class), b.from+"/"+b.to+"/"+string(b.class))
	})
	done := map[change]bool{}
	for _, c := range changes {
		seen, source := d.changes[c], change{from: c.from, class: c.class}
		if seen.count < leastCount || done[source] || float64(seen.count) < leastShare*float64(seen.count+d.kept[c.from]) {
			continue
		}
		done[source] = true
		r := rule{from: strings.Fields(c.from), to: c.to, class: c.class}
		if c.class == verbClass {
			// Verbs take different words after them, so only those that were seen are trusted.
			r.before = slices.Compact(slices.Sorted(slices.Values(seen.before)))
		}
		rules = append(rules, r.forms()...)
	}
	return rules
}

// isEasier tells whether a rule gives easier words, or fewer that are no harder.
// Its new words are given the benefit of some doubt, in points of difficulty.
func (r *rule) isEasier(words *lexicon.Lexicon, doubt float32) bool {
	const noise = 0.25 // of a rating
	to := strings.Fields(r.to)
	gain := hardest(words, r.from) - hardest(words, to) + doubt
	return gain > 0 || gain > -noise && len(r.to) < len(strings.Join(r.from, " "))
}

// LeastShare is the default for Training.LeastShare.
const LeastShare = 0.2
