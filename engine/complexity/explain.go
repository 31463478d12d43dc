package complexity

import (
	"context"
	"slices"
	"strings"

	"lsdb/engine/lexicon"
	"lsdb/engine/segment"
)

// Explain gives the baseline, then each sentence's words and length.
func (m *Model) Explain(ctx context.Context, text string) ([]Contribution, error) {
	text, shifts := evenSpacing(text)
	text, copies := oneCopy(text)
	var whole Tally
	if ok, err := m.scorable(ctx, &whole, text); !ok {
		return nil, err
	}
	novelties, distinct := whole.novelties(nil)
	share := passageShare(distinct)
	var weights Measures // of a sum
	for i := range weights {
		weights[i] = ((1-share)*m.sentence.weights[i] + share*m.passage.weights[i]) / whole.divisor(i) / float64(copies)
	}
	const partsPerWord = 6
	parts := make([]Contribution, 1, partsPerWord*whole.words*copies+1)
	parts[0] = Contribution{Feature: Baseline, Value: (1-share)*m.sentence.bias + share*m.passage.bias}
	used := 0
	err := EachSentence(ctx, text, func(sentence *segment.Sentence) {
		var lengths Counts
		for _, token := range sentence.Words {
			word := m.Lexicon.Describe(token.Text, lengths.words == 0)
			var one Counts
			one.addWord(&word)
			if lengths.words += one.words; word.Class == lexicon.Stop {
				lengths.endSentence()
			}
			if isUse(&word) {
				for j, value := range whole.uses[used].novel {
					one.sums[novelty+j] = novelties[used] * float64(value)
				}
				used++
			}
			parts = appendParts(parts, token.Span, &one.sums, &weights)
		}
		lengths.endSentence()
		sums := Measures{sentenceLength: lengths.sums[sentenceLength], sentenceWords: lengths.sums[sentenceWords]}
		parts = appendParts(parts, sentence.Span, &sums, &weights)
	})
	parts = repeatParts(parts, strings.TrimLeft(text, " \n"), copies)
	for i := 1; i < len(parts); i++ {
		parts[i].Span = restore(parts[i].Span, shifts)
	}
	return parts, err
}

// appendParts appends what one span contributes, by the names of the measures.
func appendParts(parts []Contribution, span segment.Span, sums, weights *Measures) []Contribution {
	first := len(parts)
	for i, sum := range sums {
		value := sum * weights[i]
		if value == 0 {
			continue
		}
		if at := slices.IndexFunc(parts[first:], func(c Contribution) bool { return c.Feature == measureNames[i] }); at >= 0 {
			parts[first+at].Value += value
		} else {
			parts = append(parts, Contribution{measureNames[i], span, value})
		}
	}
	return parts
}

// repeatParts gives each later copy of a text the parts of the first, but for the baseline.
func repeatParts(parts []Contribution, text string, copies int) []Contribution {
	first, characters := parts[1:], segment.CountChars(text)
	for n := 1; n < copies; n++ {
		for _, part := range first {
			part.From, part.To, part.Start = part.From+n*len(text), part.To+n*len(text), part.Start+n*characters
			parts = append(parts, part)
		}
	}
	return parts
}
