package simplify

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
	"lsdb/engine/segment"
)

// isSimple tells a sentence that needs no help. The longer it is, the easier its words must be.
func isSimple(logOdds float64, words int) bool {
	const limit, short, perWord = -1.2, 8, 0.15
	return logOdds < limit-perWord*float64(max(0, words-short))
}

// isHard tells a rule whose words are worth replacing even in a simple sentence.
func (r *rule) isHard(words *lexicon.Lexicon) bool {
	const wordy, hard = 3, 2.1
	return len(r.from) >= wordy || hardest(words, r.from) >= hard
}

func (s *sentence) holdsHardWords(rules ruleIndex) bool {
	for i := range s.tokens {
		for _, r := range rules[s.tokens[i].lower] {
			if s.at(i+len(r.from)-1).lower == r.from[len(r.from)-1] && r.isHard(s.lexicon) {
				return true
			}
		}
	}
	return false
}

// wanted returns the likely proposals that the options allow, the most wanted first.
func (m *Model) wanted(s *sentence, simple bool, options Options) []proposal {
	wanted := slices.DeleteFunc(s.proposed, func(p proposal) bool {
		switch p.reason {
		case split:
			return simple || options.KeepSentences || s.words(0, s.stop) < leastSplit
		case aside:
			return simple || options.Drop == DropNothing || options.Drop == DropAsides && (p.hasName || p.hasNumber)
		case detail:
			return simple || options.Drop != DropDetails
		case reordered:
			return simple || options.KeepSentences
		}
		return options.KeepWords || options.Drop == DropNothing && (in(p.pattern, "both different") || p.rule != nil && p.rule.to == "" && p.rule.class != phrase && p.rule.class != leadIn) ||
			simple && (p.rule == nil || !p.rule.isHard(s.lexicon))
	})
	for i := range wanted {
		wanted[i].probability = m.probability(s, &wanted[i])
	}
	// Changes of structure go first, since they gain more than the words that
	// they displace. A split beats a drop, since it loses nothing, unless it has to guess its subject.
	slices.SortStableFunc(wanted, func(a, b proposal) int {
		return cmp.Or(cmp.Compare(b.rank(options.Drop), a.rank(options.Drop)), cmp.Compare(b.probability, a.probability))
	})
	return slices.DeleteFunc(wanted, func(p proposal) bool { return p.probability < leastProbability && p.reason != reordered })
}

// choose takes each wanted edit that clashes with no earlier one, and returns them in the order of the text.
func (s *sentence) choose(wanted []proposal, drop Drop) (chosen []proposal) {
	spare := s.spare(drop)
	for _, p := range wanted {
		if p.reason == reordered {
			chosen = s.absorb(p, chosen)
			continue
		}
		dropped := 0
		if (p.reason == aside || p.reason == detail) && !s.at(p.core[0]).bracketed {
			dropped = p.core[1] - p.core[0]
		}
		if dropped <= spare && !slices.ContainsFunc(chosen, func(other proposal) bool { return s.clash(&p, &other) }) {
			chosen, spare = append(chosen, p), spare-dropped
		}
	}
	chosen = s.foldIntoSplits(chosen)
	slices.SortFunc(chosen, func(a, b proposal) int { return a.from - b.from })
	return chosen
}

// spare is how many tokens may go, brackets aside, however many asides there are.
func (s *sentence) spare(drop Drop) int {
	const leastLeft = 7
	if drop == DropDetails {
		return max(s.stop/2, min(s.stop*3/5, s.stop-leastLeft))
	}
	return s.stop / 2
}

func (p *proposal) rank(drop Drop) int {
	switch {
	case p.reason == split && drop == DropDetails && (in(p.pattern, "which who where participle including apposition") || strings.HasPrefix(p.pattern, "inserted")):
		return longestSentence - 1
	case p.reason == split:
		return longestSentence + 1
	case p.reason == aside:
		return longestSentence
	case p.reason == reordered:
		return 0
	case p.reason == detail && p.core[1]-p.core[0] == 1:
		return 1 // a plainer word is better than none
	case p.rule == nil:
		return min(p.core[1]-p.core[0]+2, longestSentence-2)
	}
	return min(len(p.rule.from)+1, 9)
}

// clash tells whether two edits overlap, or would each be sound only without the other.
func (s *sentence) clash(a, b *proposal) bool {
	if a.from > b.from {
		a, b = b, a
	}
	switch {
	case a.takesIn(b) || b.takesIn(a):
		return false
	case b.from < a.to:
		return true
	case a.rule != nil && b.reason == split && in(s.at(a.core[0]).text, b.replacement):
		return true // the new sentence repeats the word as its subject
	case a.reason == split && (b.reason == split || (b.reason == aside || b.reason == detail) && b.core[1] == s.stop):
		return s.words(a.core[1], b.core[0]) < leastWords || strings.Contains(a.replacement, ". But") && strings.Contains(b.replacement, ". But") ||
			// After "This", a pronoun for the first subject would point the wrong way.
			b.reason == split && (b.pattern == "participle" || b.pattern == "two verbs") && a.pattern != "two verbs" && !strings.HasPrefix(a.pattern, "inserted")
	case (a.reason == aside && a.pattern == "opening" || in(a.pattern, "setting link")) && b.reason == split:
		return s.words(a.core[1], b.core[0]) < leastWords
	case a.reason == detail && b.reason == detail && a.core[1]-a.core[0] > 1 && b.core[1]-b.core[0] > 1 && a.head > 0 && b.head > 0:
		return s.clauseOf(a.head) == s.clauseOf(b.head) && a.core[0] > s.clauseOf(a.head) // each may be what completes the verb
	case a.reason == aside && b.reason == aside && a.core[1]+1 == b.core[0] && b.core[1] < s.stop && a.pattern != "brackets":
		return true // each leaves a comma for the other
	case (a.reason == needlessWord || a.reason == detail) && a.core[1] == b.core[0]:
		// After "a", a dropped word passes the article on to the next.
		return s.at(a.core[0] - 1).is("a an")
	case a.rule != nil && b.rule != nil:
		return a.rule.to == b.rule.to && a.rule.family != b.rule.family && a.rule.to != ""
	}
	return false
}

// chooseLowering is choose, but where the edits together would raise the
// sentence's complexity, it chooses again without the one that raises it most.
func (s *sentence) chooseLowering(model *complexity.Model, span segment.Span, logOdds float64, wanted []proposal, drop Drop) []proposal {
	after := func(proposals ...proposal) float64 {
		edits := make([]Edit, len(proposals))
		for i, p := range proposals {
			edits[i] = Edit{Span: segment.Span{From: p.from - span.From, To: p.to - span.From}, Replacement: p.replacement}
		}
		var (
			splitter segment.Splitter
			whole    complexity.Tally
		)
		for sentence := range splitter.Sentences(Apply(s.text[span.From:span.To], edits)) {
			tally := complexity.Measure(model.Lexicon, sentence)
			whole.Add(&tally)
		}
		return model.Weigh(&whole)
	}
	const mostRounds = 8
	for range mostRounds {
		chosen := s.choose(wanted, drop)
		if len(chosen) == 0 || after(chosen...) < logOdds+roundingError {
			return chosen
		}
		worst, highest := chosen[0], math.Inf(-1)
		for _, p := range chosen {
			if alone := after(p); alone > highest {
				worst, highest = p, alone
			}
		}
		wanted = slices.DeleteFunc(wanted, func(p proposal) bool { return p.core == worst.core && p.pattern == worst.pattern })
	}
	return nil
}
