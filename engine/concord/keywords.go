package concord

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
)

// Keyword compares a term's frequency in a corpus with that in a reference.
type Keyword struct {
	Term                    string
	Count, ReferenceCount   int
	LogLikelihood, LogRatio float64
}

// Keywords returns the corpus's terms, from the most overused to the most underused.
func Keywords(ctx context.Context, corpus, reference Corpus, options Options) ([]Keyword, error) {
	words := newVocabulary(options)
	var own, other tally
	count := func(corpus Corpus, counts *tally) error {
		return words.scan(ctx, corpus, func(block *Block) error {
			counts.add(words, block)
			return nil
		})
	}
	if err := count(corpus, &own); err != nil {
		return nil, err
	}
	if err := count(reference, &other); err != nil {
		return nil, err
	}
	own.cover(words)
	other.cover(words)
	ownTotal, otherTotal := float64(own.total()), float64(other.total())
	if otherTotal == 0 {
		return nil, errors.New("the reference has no words to compare with")
	}
	var keywords []Keyword
	direction := func(k Keyword) float64 { return float64(k.Count)*otherTotal - float64(k.ReferenceCount)*ownTotal }
	for id := gap + 1; id < len(own) && ownTotal > 0; id++ {
		a, b := float64(own[id]), float64(other[id])
		if own[id] >= options.MinCount && a+b > 0 {
			// Hardie's log ratio counts an absent term as half an occurrence.
			ratio := math.Log2(max(a, 0.5) / ownTotal / (max(b, 0.5) / otherTotal))
			keywords = append(keywords, Keyword{words.terms[id], own[id], other[id], logLikelihood(a, ownTotal, a+b, ownTotal+otherTotal), ratio})
		}
	}
	slices.SortFunc(keywords, func(a, b Keyword) int {
		return cmp.Or(cmp.Compare(signed(b.LogLikelihood, direction(b)), signed(a.LogLikelihood, direction(a))), cmp.Compare(a.Term, b.Term))
	})
	return keywords, nil
}
