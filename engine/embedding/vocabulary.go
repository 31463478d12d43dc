package embedding

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lsdb/engine/concord"
	"lsdb/engine/report"
	"lsdb/engine/segment"
)

const (
	sentenceBreak = -1

	leastWords = 100
	// fewWords is where the vectors of rare words are still mostly their random start.
	fewWords = 500_000
	// mostEntries keeps a fit under SQLite's limit of a gigabyte.
	mostEntries = 200_000_000
)

// indexWords makes an untrained model of the stream's words, the commonest
// first. It returns the text as their numbers, without marks and rare words, and their counts.
func indexWords(ctx context.Context, stream *concord.Stream, o Options) (m *Model, text []int32, counts []int, err error) {
	type term struct{ id, count, documents, lastDocument int }
	terms, start := make([]term, len(stream.Terms)), 0
	for i, document := range stream.Documents {
		for _, id := range stream.IDs[start:document.End] {
			t := &terms[id]
			if t.id, t.count = int(id), t.count+1; t.lastDocument != i+1 {
				t.documents, t.lastDocument = t.documents+1, i+1
			}
		}
		start = document.End
	}
	terms = slices.DeleteFunc(terms, func(t term) bool { return t.count < o.MinCount || !segment.IsWord(stream.Terms[t.id]) })
	slices.SortStableFunc(terms, func(a, b term) int { return b.count - a.count })

	m = &Model{Dimensions: o.Dimensions, Attribute: o.Attribute, MatchCase: o.MatchCase}
	const skipped = -2
	numbers := slices.Repeat([]int32{skipped}, len(stream.Terms))
	numbers[0] = sentenceBreak
	for number, t := range terms {
		numbers[t.id], counts, m.Words = int32(number), append(counts, t.count), m.Words+t.count
		m.words = append(m.words, stream.Terms[t.id])
		m.idf = append(m.idf, float32(1+math.Log(float64(1+len(stream.Documents))/float64(1+t.documents))))
	}
	switch {
	case m.Words < leastWords || len(terms) < 2:
		return nil, nil, nil, fmt.Errorf("there is too little text: training needs %d words or more, not all the same, "+
			"and the scope has %d that reach min_count=%d; add text or lower min_count", leastWords, m.Words, o.MinCount)
	case len(terms)*o.Dimensions > mostEntries:
		return nil, nil, nil, fmt.Errorf("%d different words of %d dimensions are over the limit of %d numbers; raise min_count or lower dimensions",
			len(terms), o.Dimensions, mostEntries)
	case m.Words*o.Epochs < 5*fewWords:
		report.Notef(ctx, "%d words are few for word vectors; more epochs will help", m.Words)
	}
	text = make([]int32, 0, len(stream.IDs))
	for _, id := range stream.IDs {
		if numbers[id] != skipped {
			text = append(text, numbers[id])
		}
	}
	if !hasNeighbours(text) {
		return nil, nil, nil, errors.New("there is too little text: no sentence has two words, so no word has a context to learn from")
	}
	m.allocate()
	return m, text, counts, ctx.Err()
}

func hasNeighbours(text []int32) bool {
	for i := 1; i < len(text); i++ {
		if text[i-1] != sentenceBreak && text[i] != sentenceBreak {
			return true
		}
	}
	return false
}
