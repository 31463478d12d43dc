package concord

import (
	"context"
	"fmt"
	"slices"

	"lsdb/engine/parallel"
)

// LongestNGram bounds n, as each word of an n-gram costs a pass over the corpus.
const LongestNGram = 50

// NGram is a run of words within a sentence.
type NGram struct {
	Text             string
	Count, Documents int
	PerMillion       float64 // words of the scope
	// Dispersion is Gries's DP over documents: 0 if the n-gram is spread as
	// the words are, near 1 if it is all in one small document.
	Dispersion float64
}

// NGrams yields the n-grams, most frequent first and then in alphabetical order.
//
// It never hashes. An n-gram is a shorter one and a term, so the positions are
// scattered into a bucket for each shorter one, and each bucket is split by
// its next terms with a table that fits the processor's cache.
func NGrams(ctx context.Context, corpus Corpus, n int, options Options, yield func(NGram) error) error {
	if n < 1 || n > LongestNGram {
		return fmt.Errorf("n is %d, but must be from 1 to %d", n, LongestNGram)
	}
	stream, err := ReadStream(ctx, corpus, options)
	if err != nil {
		return err
	}
	prefixes, kinds := stream.IDs, len(stream.Terms)
	for length := 2; length < n; length++ {
		if prefixes, kinds, err = scatter(ctx, stream, prefixes, kinds, length).number(ctx); err != nil {
			return err
		}
	}
	groups, err := scatter(ctx, stream, prefixes, kinds, n).measure(ctx, options.MinCount)
	if err != nil {
		return err
	}
	var (
		texts arena
		terms spellings
	)
	terms.reserve(len(stream.Terms))
	for _, term := range stream.Terms {
		terms.add(term)
	}
	for _, group := range byCount(groups) {
		text := texts.scratch
		if n == 2 {
			// Known without reading the stream, which would miss the cache.
			text = append(terms.append(text, group.prefix), ' ')
		} else {
			for _, id := range stream.IDs[group.at : int(group.at)+n-1] {
				text = append(terms.append(text, id), ' ')
			}
		}
		err := yield(NGram{
			Text:  texts.keep(terms.append(text, group.last)),
			Count: int(group.count), Documents: int(group.documents),
			PerMillion: 1e6 * float64(group.count) / float64(stream.Words), Dispersion: float64(group.excess) / (float64(group.count) * float64(stream.Words)),
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// occurrence is where an n-gram starts, with its last term.
type occurrence struct{ at, last uint32 }

// buckets holds the occurrences of the n-grams, grouped by all but their last term.
type buckets struct {
	stream      *Stream
	occurrences []occurrence
	ends        []uint32 // of each prefix's bucket
}

// scatter groups the n-grams by prefixes, the ids of the (n-1)-grams at each position.
// If ctx ends it stops short, and what reads the buckets fails.
func scatter(ctx context.Context, stream *Stream, prefixes []uint32, kinds, n int) *buckets {
	lasts := stream.IDs[min(n-1, len(stream.IDs)):]
	ends, total := make([]uint32, kinds), uint32(0)
	for at, last := range lasts {
		ends[prefixes[at]] += min(last, 1)
	}
	ends[gap] = 0
	for prefix, size := range ends {
		ends[prefix], total = total, total+size
	}
	occurrences := make([]occurrence, total)
	for at, last := range lasts {
		if at%(1<<20) == 0 && ctx.Err() != nil {
			return &buckets{stream: stream, ends: make([]uint32, kinds+1)}
		}
		if prefix := prefixes[at]; prefix != gap && last != gap {
			occurrences[ends[prefix]] = occurrence{uint32(at), last}
			ends[prefix]++
		}
	}
	return &buckets{stream, occurrences, ends}
}

func (b *buckets) of(prefix int) []occurrence { return b.occurrences[b.ends[prefix-1]:b.ends[prefix]] }

// distinct counts each last term of a bucket into counts, which must be zero
// and which the caller clears, and returns those terms in order.
func distinct(bucket []occurrence, counts, terms []uint32) []uint32 {
	terms = terms[:0]
	for _, o := range bucket {
		if counts[o.last]++; counts[o.last] == 1 {
			terms = append(terms, o.last)
		}
	}
	slices.Sort(terms)
	return terms
}

// number returns the id of the n-gram at each position, in alphabetical order, and how many there are.
func (b *buckets) number(ctx context.Context) (ids []uint32, kinds int, err error) {
	ids, kinds = make([]uint32, len(b.stream.IDs)), gap+1
	idOf, terms := make([]uint32, len(b.stream.Terms)), []uint32(nil)
	for prefix := gap + 1; prefix < len(b.ends); prefix++ {
		if prefix%256 == 0 && ctx.Err() != nil {
			break
		}
		terms = distinct(b.of(prefix), idOf, terms)
		for _, term := range terms {
			idOf[term] = uint32(kinds)
			kinds++
		}
		for _, o := range b.of(prefix) {
			ids[o.at] = idOf[o.last]
		}
		for _, term := range terms {
			idOf[term] = 0
		}
	}
	return ids, kinds, ctx.Err()
}

// group is one distinct n-gram.
type group struct {
	occurrence
	prefix, count, documents uint32
	excess                   uint64 // the dispersion, times the count and the words of the scope
}

// measure returns the n-grams in alphabetical order, in runs.
func (b *buckets) measure(ctx context.Context, minCount int) ([][]group, error) {
	const runSize = 1 << 16 // occurrences
	starts := []int{gap + 1}
	for prefix := gap + 1; prefix < len(b.ends); prefix++ {
		if b.ends[prefix]-b.ends[starts[len(starts)-1]-1] >= runSize || prefix == len(b.ends)-1 {
			starts = append(starts, prefix+1)
		}
	}
	runs, finder := make([][]group, len(starts)-1), newDocumentFinder(b.stream)
	meters := make([]meter, parallel.Threads(ctx))
	return runs, parallel.For(ctx, len(runs), func(worker, run int) error {
		m := &meters[worker]
		if m.slots == nil {
			m.finder, m.slots = finder, make([]uint32, len(b.stream.Terms))
		}
		m.groups = m.groups[:0]
		for prefix := starts[run]; prefix < starts[run+1]; prefix++ {
			m.measure(uint32(prefix), b.of(prefix), minCount)
		}
		runs[run] = slices.Clone(m.groups)
		return nil
	})
}

// meter is one worker's scratch space.
type meter struct {
	finder       *documentFinder
	slots, terms []uint32
	spreads      []spread
	groups       []group
}

// spread follows one n-gram through the documents. DP is half the sum of
// |share of the n-gram - share of the words|, which equals the sum of the
// positive differences alone, so documents without the n-gram cost nothing.
type spread struct {
	group
	end, inDocument uint32 // the current document's end, and its count so far
	words           uint32
}

func (s *spread) leaveDocument(allWords int64) {
	s.excess += uint64(max(0, int64(s.inDocument)*allWords-int64(s.words)*int64(s.count)))
}

func (m *meter) measure(prefix uint32, bucket []occurrence, minCount int) {
	m.terms, m.spreads = distinct(bucket, m.slots, m.terms), m.spreads[:0]
	for slot, term := range m.terms {
		m.spreads = append(m.spreads, spread{group: group{prefix: prefix, count: m.slots[term]}})
		m.slots[term] = uint32(slot)
	}
	allWords := int64(m.finder.stream.Words)
	for _, o := range bucket {
		s := &m.spreads[m.slots[o.last]]
		if o.at >= s.end {
			s.leaveDocument(allWords)
			document := m.finder.find(o.at)
			s.occurrence, s.end, s.words, s.inDocument = o, uint32(document.End), uint32(document.Words), 0
			s.documents++
		}
		s.inDocument++
	}
	for i := range m.spreads {
		s := &m.spreads[i]
		m.slots[s.last] = 0
		if s.leaveDocument(allWords); int(s.count) >= minCount {
			m.groups = append(m.groups, s.group)
		}
	}
}

// documentFinder finds a position's document from a table of every 128th position's.
type documentFinder struct {
	stream *Stream
	coarse []uint32
}

const coarseBits = 7

func newDocumentFinder(stream *Stream) *documentFinder {
	finder := &documentFinder{stream: stream}
	for i, document := range stream.Documents {
		for len(finder.coarse)<<coarseBits < document.End {
			finder.coarse = append(finder.coarse, uint32(i))
		}
	}
	return finder
}

func (f *documentFinder) find(at uint32) *StreamDocument {
	i := f.coarse[at>>coarseBits]
	for f.stream.Documents[i].End <= int(at) {
		i++
	}
	return &f.stream.Documents[i]
}

// byCount orders groups by falling count with a counting sort, which keeps ties in order.
func byCount(runs [][]group) []*group {
	var places []uint32
	for _, run := range runs {
		for i := range run {
			count := int(run[i].count)
			places = append(places, make([]uint32, max(0, count+1-len(places)))...)
			places[count]++
		}
	}
	total := uint32(0)
	for count := len(places) - 1; count >= 0; count-- {
		places[count], total = total, total+places[count]
	}
	sorted := make([]*group, total)
	for _, run := range runs {
		for i := range run {
			sorted[places[run[i].count]] = &run[i]
			places[run[i].count]++
		}
	}
	return sorted
}
