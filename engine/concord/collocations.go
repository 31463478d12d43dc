package concord

import (
	"cmp"
	"context"
	"slices"
)

// Collocate is a term found near the hits of a pattern.
type Collocate struct {
	Term      string
	Count     int // of its words that lie in some hit's window
	Frequency int // in the whole scope
	Association
}

// Neighbourhood says where collocates are sought and what is expected there.
type Neighbourhood struct {
	Left, Right bool // the sides of a hit that count
	// Corrected expects a collocate in proportion to the words in the windows,
	// as Evert does, and not to the number of hits.
	Corrected bool
}

// Collocations returns the terms within the window and the sentence of a hit.
// Those that the pattern attracts come first, by falling log-likelihood.
func Collocations(ctx context.Context, corpus Corpus, pattern string, near Neighbourhood, options Options) ([]Collocate, error) {
	match, err := compile(pattern, options)
	if err != nil {
		return nil, err
	}
	var (
		all, joint tally
		hits       []hit
		hitCount   int
	)
	words := newVocabulary(options)
	err = words.scan(ctx, corpus, func(block *Block) error {
		all.add(words, block)
		joint.cover(words)
		match.learn(block.Types)
		for _, sentence := range block.Sentences {
			hits = match.find(sentence, hits[:0])
			hitCount += len(hits)
			near.each(hits, options.Window, len(sentence), func(i int) { joint[words.ofType[sentence[i].Type()]]++ })
		}
		return nil
	})
	if err != nil || hitCount == 0 {
		return nil, err
	}
	total, inWindows := float64(all.total()), float64(joint.total())
	var collocates []Collocate
	for id := gap + 1; id < len(joint); id++ {
		if joint[id] < max(1, options.MinCount) {
			continue
		}
		measures := Associate(float64(joint[id]), float64(hitCount), float64(all[id]), total)
		if near.Corrected {
			dice := measures.LogDice
			measures = Associate(float64(joint[id]), inWindows, float64(all[id]), total)
			measures.LogDice = dice
		}
		collocates = append(collocates, Collocate{words.terms[id], joint[id], all[id], measures})
	}
	slices.SortFunc(collocates, func(a, b Collocate) int {
		return cmp.Or(cmp.Compare(signed(b.LogLikelihood, b.PMI), signed(a.LogLikelihood, a.PMI)), cmp.Compare(a.Term, b.Term))
	})
	return collocates, nil
}

// each visits, once, every position that lies in the window of some hit. The
// hits' starts rise and so do their ends.
func (n Neighbourhood) each(hits []hit, window, length int, visit func(int)) {
	if len(hits) == 0 {
		return
	}
	ahead, behind := 0, -1 // the first hit that starts after i; the last that ends by i
	for i := max(0, hits[0].start-window); i < min(length, hits[len(hits)-1].end+window); i++ {
		for ahead < len(hits) && hits[ahead].start <= i {
			ahead++
		}
		for behind+1 < len(hits) && hits[behind+1].end <= i {
			behind++
		}
		if n.Left && ahead < len(hits) && hits[ahead].start-i <= window || n.Right && behind >= 0 && i-hits[behind].end < window {
			visit(i)
		}
	}
}

func signed(size, direction float64) float64 {
	if direction < 0 {
		return -size
	}
	return size
}
