// Package simplify makes English text easier by editing it: it replaces words,
// splits sentences and drops asides. Rules of grammar propose the edits, and a
// log-linear model of what editors did in pairs of texts chooses among them.
package simplify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/report"
	"lsdb/engine/segment"
	"lsdb/engine/tagger"
)

// Edit is one change. A text's edits never overlap, and each is sound without the others.
type Edit struct {
	segment.Span
	Original, Replacement, Reason string
}

// Apply returns the text with its edits, which are in order, made.
func Apply(text string, edits []Edit) string {
	var edited strings.Builder
	done := 0
	for _, edit := range edits {
		edited.WriteString(text[done:edit.From])
		edited.WriteString(edit.Replacement)
		done = edit.To
	}
	return edited.String() + text[done:]
}

// Model is a trained simplifier. It is safe for concurrent use.
type Model struct {
	rules   []rule
	index   ruleIndex
	weights map[feature]float32
}

// English is what a simplifier knows of the language. Its Tagger is not safe for concurrent use.
type English struct {
	Complexity *complexity.Model
	Tagger     *tagger.Tagger
}

// Options limits the edits.
type Options struct {
	KeepWords, KeepSentences bool
	Drop                     Drop
}

// Drop says what may be left out.
type Drop string

const (
	// DropDetails allows asides and adjuncts, with any names and numbers in them, and modifiers.
	DropDetails Drop = "details"
	// DropAsides allows only asides that hold no name and no number.
	DropAsides Drop = "asides"
	// DropNothing keeps all that the text says.
	DropNothing Drop = "none"
)

const (
	// A sentence that is short and less complex than simpleLogOdds is left alone, but for a hard word in it.
	simpleLogOdds  = -1.2
	hardDifficulty = 2.1
	// A change of order leaves the complexity as it was, but for this.
	roundingError = 1e-9
	// leastSplit is the length of the shortest sentence worth splitting.
	leastSplit = 13
	// longestSentence bounds the work, which grows faster than a sentence's length.
	longestSentence = 200
)

// Edits lists the changes that make a text easier, in order.
func (m *Model) Edits(ctx context.Context, english English, text string, options Options) (edits []Edit, err error) {
	s := &sentence{text: text, lexicon: english.Complexity.Lexicon}
	counted, characters := 0, 0 // the characters before a byte
	err = complexity.EachSentence(ctx, text, func(found *segment.Sentence) {
		tally := complexity.Measure(s.lexicon, found)
		s.load(found.Words, english.Tagger.TagIn(text, found.Words))
		if tally.Foreign() {
			report.Notef(ctx, "sentences that do not look like English were left as they are")
			return
		}
		logOdds := english.Complexity.Weigh(&tally)
		s.proposeAll(m.index)
		chosen := m.choose(s, logOdds < simpleLogOdds && tally.Words() < leastSplit, options)
		for _, p := range lowering(english.Complexity, text, found.Span, logOdds, chosen) {
			characters += segment.CountChars(text[counted:p.from])
			counted = p.from
			span := segment.Span{From: p.from, To: p.to, Start: characters + 1, Length: segment.CountChars(text[p.from:p.to])}
			edits = append(edits, Edit{span, text[p.from:p.to], p.replacement, p.reason})
		}
	})
	return edits, err
}

func (s *sentence) proposeAll(rules ruleIndex) {
	s.settleVerb()
	if s.proposeSubstitutions(rules); len(s.tokens) <= longestSentence {
		s.proposeAsides()
		s.proposeSplits()
		s.proposeDetails()
		s.proposeMainFirst()
		s.proposeActive()
		s.proposePossessives()
		s.proposeTrims()
	}
}

// choose returns the likely proposals that do not clash, in order.
func (m *Model) choose(s *sentence, simple bool, options Options) (chosen []proposal) {
	wanted := slices.DeleteFunc(s.proposed, func(p proposal) bool {
		switch p.reason {
		case split:
			return simple || options.KeepSentences || s.words(0, s.stop) < leastSplit
		case aside:
			return simple || p.hasFigure || options.Drop == DropNothing || options.Drop == DropAsides && (p.hasName || p.hasNumber)
		case detail:
			return simple || p.hasFigure || options.Drop != DropDetails
		case reordered:
			return simple || options.KeepSentences
		}
		return options.KeepWords || options.Drop == DropNothing && (in(p.pattern, "both different") || p.rule != nil && p.rule.to == "" && p.rule.class != phrase) ||
			simple && (p.rule == nil || len(p.rule.from) < 3 && hardest(s.lexicon, p.rule.from) < hardDifficulty)
	})
	for i := range wanted {
		wanted[i].probability = m.probability(s, &wanted[i])
	}
	// Changes of structure go first, since they gain more than the words that
	// they displace. A split beats a drop, since it loses nothing, unless it has to guess its subject.
	slices.SortStableFunc(wanted, func(a, b proposal) int {
		return cmp.Or(cmp.Compare(b.rank(options.Drop), a.rank(options.Drop)), cmp.Compare(b.probability, a.probability))
	})
	spare := s.spare(options.Drop)
	for _, p := range wanted {
		if p.reason == reordered {
			chosen = s.absorb(p, chosen)
			continue
		}
		dropped := 0
		if (p.reason == aside || p.reason == detail) && !s.at(p.core[0]).bracketed {
			dropped = p.core[1] - p.core[0]
		}
		if dropped <= spare && p.probability >= leastProbability && !slices.ContainsFunc(chosen, func(other proposal) bool { return s.clash(&p, &other) }) {
			chosen, spare = append(chosen, p), spare-dropped
		}
	}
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

// absorb adds a change of order, unless another edit changes the structure.
// Its span covers the edits of words, so it takes them in.
func (s *sentence) absorb(p proposal, chosen []proposal) []proposal {
	pieces := slices.Clone(p.pieces)
	var outside []proposal
	slices.SortFunc(chosen, func(a, b proposal) int { return b.from - a.from })
	for _, other := range chosen {
		at := slices.IndexFunc(pieces, func(piece piece) bool { return piece.from <= other.from && other.to <= piece.to })
		switch {
		case other.from >= p.to || other.to <= p.from:
			outside = append(outside, other)
		case at < 0 || other.reason == split || other.reason == reordered || other.pattern == "however" || other.pattern == "opening" || other.pattern == "setting":
			return chosen
		default:
			text, start := pieces[at].text, pieces[at].from
			pieces[at].text = text[:other.from-start] + other.replacement + text[other.to-start:]
		}
	}
	p.replacement = capitalize(pieces[0].text) + p.replacement + s.lowerOpening(pieces[1].text)
	return append(outside, p)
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
	case b.from < a.to:
		return true
	case a.rule != nil && b.reason == split && in(s.at(a.core[0]).text, b.replacement):
		return true // the new sentence repeats the word as its subject
	case a.reason == split && (b.reason == split || (b.reason == aside || b.reason == detail) && b.core[1] == s.stop):
		return s.words(a.core[1], b.core[0]) < leastWords || strings.Contains(a.replacement, ". But") && strings.Contains(b.replacement, ". But") ||
			// After "This", a pronoun for the first subject would point the wrong way.
			b.reason == split && (b.pattern == "participle" || b.pattern == "two verbs") && a.pattern != "two verbs" && !strings.HasPrefix(a.pattern, "inserted")
	case (a.reason == aside && a.pattern == "opening" || a.pattern == "setting") && b.reason == split:
		return s.words(a.core[1], b.core[0]) < leastWords
	case a.reason == detail && b.reason == detail && a.core[1]-a.core[0] > 1 && b.core[1]-b.core[0] > 1 && a.core[0] > 0 && a.pattern != "subject":
		return s.clauseEnd(a.core[0]) >= b.core[1] // each may be what completes the verb
	case (a.reason == needlessWord || a.reason == detail) && a.core[1] == b.core[0]:
		// After "a", a dropped word passes the article on to the next.
		return s.at(a.core[0] - 1).is("a an")
	case a.rule != nil && b.rule != nil:
		return a.rule.to == b.rule.to && a.rule.family != b.rule.family && a.rule.to != ""
	}
	return false
}

// lowering returns the edits unless together they raise the sentence's complexity, and else those that lower it in turn.
func lowering(model *complexity.Model, text string, span segment.Span, logOdds float64, chosen []proposal) (kept []proposal) {
	after := func(proposals []proposal) float64 {
		edits := make([]Edit, len(proposals))
		for i, p := range proposals {
			edits[i] = Edit{Span: segment.Span{From: p.from - span.From, To: p.to - span.From}, Replacement: p.replacement}
		}
		var (
			splitter segment.Splitter
			whole    complexity.Tally
		)
		for sentence := range splitter.Sentences(Apply(text[span.From:span.To], edits)) {
			tally := complexity.Measure(model.Lexicon, sentence)
			whole.Add(&tally)
		}
		return model.Weigh(&whole)
	}
	if len(chosen) == 0 || after(chosen) < logOdds+roundingError {
		return chosen
	}
	for _, p := range chosen {
		if lowered := after(append(kept, p)); lowered < logOdds {
			kept, logOdds = append(kept, p), lowered
		}
	}
	return kept
}
