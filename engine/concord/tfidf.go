package concord

import (
	"context"
	"math"
	"slices"
)

// Weight is a term's weight in a document.
type Weight struct {
	Document int64
	Term     string
	Count    int
	TFIDF    float64
}

// TFIDF yields each document's terms in alphabetical order. The weight is
// count × (ln((1 + N)/(1 + df)) + 1), scaled so that a document's weights have
// length 1: scikit-learn's defaults, and the table of Issouani 1.1.4. MinCount
// hides rows and changes no weight.
func TFIDF(ctx context.Context, corpus Corpus, options Options, yield func(Weight) error) error {
	stream, err := ReadStream(ctx, corpus, options)
	if err != nil {
		return err
	}
	counts, idf := make([]int, len(stream.Terms)), make([]float64, len(stream.Terms))
	err = stream.eachDocument(ctx, counts, func(_ int64, terms []uint32) error {
		for _, term := range terms {
			idf[term]++
		}
		return nil
	})
	if err != nil {
		return err
	}
	for term, documents := range idf {
		idf[term] = math.Log(float64(1+len(stream.Documents))/(1+documents)) + 1
	}
	return stream.eachDocument(ctx, counts, func(document int64, terms []uint32) error {
		slices.Sort(terms)
		squares := 0.0
		for _, term := range terms {
			weight := float64(counts[term]) * idf[term]
			squares += weight * weight
		}
		for _, term := range terms {
			if count := counts[term]; count >= options.MinCount {
				if err := yield(Weight{document, stream.Terms[term], count, float64(count) * idf[term] / math.Sqrt(squares)}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// eachDocument visits each document's distinct terms, with their counts in counts.
func (s *Stream) eachDocument(ctx context.Context, counts []int, visit func(document int64, terms []uint32) error) error {
	var terms []uint32
	start := 0
	for _, document := range s.Documents {
		terms = terms[:0]
		for _, term := range s.IDs[start:document.End] {
			if counts[term]++; counts[term] == 1 && term != gap {
				terms = append(terms, term)
			}
		}
		if err := visit(document.ID, terms); err != nil {
			return err
		}
		for _, term := range terms {
			counts[term] = 0
		}
		if start = document.End; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
