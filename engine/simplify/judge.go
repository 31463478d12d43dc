package simplify

import (
	"math/bits"
	"strconv"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
)

// feature is a kind of edit, and something about where it is proposed. Both are stored.
type feature struct{ edit, context string }

// leastProbability is how often editors must make an edit for it to be made here.
// The bar is low because they leave most of a text as it is.
const leastProbability = 0.05

func (s *sentence) features(p *proposal) []feature {
	size := func(words int) string { return strconv.Itoa(bits.Len(uint(words * words))) }
	from, to := p.core[0], p.core[1]
	if p.rule != nil {
		family := p.rule.family
		return []feature{{p.reason, ""}, {p.reason, string(p.rule.class)}, {family, ""}, {family, "<" + s.at(from-1).lower}, {family, ">" + s.at(to).lower}}
	}
	if p.reason == detail {
		return []feature{
			{detail, ""}, {detail, p.pattern}, {detail, "=" + s.at(from).lower}, {detail, "size " + size(to-from)},
			{detail, s.at(from-1).lower + " " + s.at(from).lower}, {detail, s.at(from).lower + " " + s.at(from+1).lower}, {detail, "last " + s.at(to-1).lower},
		}
	}
	edit := p.reason + ": " + p.pattern
	return []feature{
		{p.reason, ""}, {edit, ""}, {edit, ">" + s.at(from+1).lower}, {p.reason, "size " + size(to-from)},
		{p.reason, "holds " + strconv.FormatBool(p.hasName) + " " + strconv.FormatBool(p.hasNumber)},
		{p.reason, "before " + size(from)}, {p.reason, "after " + size(s.stop-to)},
	}
}

// probability is the chance that an editor would make the edit.
func (m *Model) probability(s *sentence, p *proposal) float64 {
	// Nothing is dropped unless the training gave editors the chance to drop it.
	if _, seen := m.weights[feature{edit: p.reason}]; !seen && (p.reason == aside || p.reason == detail) {
		return 0
	}
	var logOdds float32
	for _, f := range s.features(p) {
		logOdds += m.weights[f]
	}
	return complexity.Probability(float64(logOdds))
}

// taken tells whether the simple version of a sentence made a proposed edit,
// and whether it kept enough of the sentence to tell. place gives the sentence
// of that version in which each of its words stands, from 1.
func (s *sentence) taken(p *proposal, place map[string]int) (made, known bool) {
	// nearest finds the place of the closest content word that was kept.
	nearest := func(i, direction int) int {
		for ; i >= 0 && i < s.stop; i += direction {
			if t := s.at(i); t.isContent() && place[t.lower] > 0 {
				return place[t.lower]
			}
		}
		return 0
	}
	from, to := p.core[0], p.core[1]
	before, after := nearest(from-1, -1), nearest(to, 1)
	if p.reason == split {
		return before != after, before > 0 && after > 0
	}
	words, kept := 0, 0
	for _, t := range s.tokens[from:to] {
		if to-from < 3 || p.rule != nil || t.isContent() {
			words, kept = words+1, kept+min(place[t.lower], 1)
		}
	}
	if p.reason == aside || p.reason == detail {
		return 2*kept < words, before > 0 && words > 0
	}
	return kept < words, (before > 0 || from <= s.first+1) && (after > 0 || to >= s.stop-1)
}

// hardest returns the difficulty of the hardest of some words, and 0 for none.
func hardest(words *lexicon.Lexicon, list []string) (difficulty float32) {
	for _, word := range list {
		difficulty = max(difficulty, words.Describe(word, false).Difficulty)
	}
	return difficulty
}
