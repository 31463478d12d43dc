package embedding

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
)

// chunk is a stretch of the text in one epoch. start counts the words before it, in all epochs.
type chunk struct {
	text  []int32
	start int
}

// update asks that a word be predicted from a stretch of its plan's contexts.
type update struct{ word, from, to int32 }

// plan lists the updates for a chunk. Each has a group of targets: its word, then its negative samples.
type plan struct {
	chunk
	updates           []update
	contexts, targets []int32

	// These are scratch space.
	inTextOrder []update
	sentence    []int32
}

// sampler makes every random choice of training. A plan depends on the seed and its chunk alone.
type sampler struct {
	Options
	keep  []uint32 // the chance that subsampling keeps each word, in units of 2^-32
	noise []aliasCell
	spare sync.Pool // of *plan
}

// aliasCell is a column of Walker's alias table: its own word below the threshold, else the other.
type aliasCell struct {
	threshold uint32
	other     int32
}

func chance(p float64) uint32 { return uint32(min(max(p, 0)*(1<<32), math.MaxUint32)) }

func newSampler(counts []int, o Options) *sampler {
	s := &sampler{Options: o, keep: make([]uint32, len(counts))}
	s.spare.New = func() any { return new(plan) }
	weights, total := make([]float64, len(counts)), 0.0
	for word, count := range counts {
		weights[word], total = math.Pow(float64(count), 0.75), total+float64(count)
	}
	for word, count := range counts {
		if s.keep[word] = math.MaxUint32; o.Subsample > 0 {
			share := o.Subsample * total / float64(count)
			s.keep[word] = chance(math.Sqrt(share) + share)
		}
	}
	s.noise = newAliasTable(weights)
	return s
}

// newAliasTable lets each light word's column be topped up by a heavy word. It uses up the weights.
func newAliasTable(weights []float64) []aliasCell {
	floats.Scale(float64(len(weights))/floats.Sum(weights), weights)
	cells := make([]aliasCell, len(weights))
	var light, heavy []int32
	for word, weight := range weights {
		if cells[word].other = int32(word); weight < 1 {
			light = append(light, int32(word))
		} else {
			heavy = append(heavy, int32(word))
		}
	}
	for len(light) > 0 && len(heavy) > 0 {
		small, large := light[0], heavy[0]
		cells[small], light = aliasCell{chance(weights[small]), large}, light[1:]
		if weights[large] -= 1 - weights[small]; weights[large] < 1 {
			light, heavy = append(light, large), heavy[1:]
		}
	}
	return cells
}

func (s *sampler) negative(random uint64) int32 {
	column, rest := bits.Mul64(random, uint64(len(s.noise)))
	cell, word := s.noise[column], int32(column)
	// A mask picks the word, as a branch would be mispredicted half the time.
	own := int32((int64(rest>>32) - int64(cell.threshold)) >> 63)
	return word&own | cell.other&^own
}

// chunkWords is shorter where each word is much work, so that training can always stop soon.
func (s *sampler) chunkWords() int {
	work := (1 + s.Negative) * s.Window * s.Dimensions
	return min(max(chunkWords*50_000/work, 64), chunkWords)
}

func (s *sampler) plan(c chunk) *plan {
	p := s.spare.Get().(*plan)
	p.chunk, p.inTextOrder, p.contexts = c, p.inTextOrder[:0], p.contexts[:0]
	var random rand.PCG
	random.Seed(s.Seed, uint64(c.start+1)*0x9e3779b97f4a7c15)
	kept := kernel.Resized(p.sentence, len(c.text))
	count := 0
	for _, word := range c.text {
		if word == sentenceBreak {
			s.planSentence(p, kept[:count], &random)
			count = 0
			continue
		}
		// Written without a branch, which would often be mispredicted.
		kept[count] = word
		count += 1 - int(uint64(int64(s.keep[word])-int64(uint32(random.Uint64())))>>63)
	}
	s.planSentence(p, kept[:count], &random)
	p.sentence = kept
	s.planBatches(p, &random)
	return p
}

func (s *sampler) planSentence(p *plan, words []int32, random *rand.PCG) {
	for at := 0; at < len(words) && len(words) > 1; at++ {
		// A random reach weighs near words more than far ones.
		reach, _ := bits.Mul64(random.Uint64(), uint64(s.Window))
		from, to := max(at-1-int(reach), 0), min(at+2+int(reach), len(words))
		first := int32(len(p.contexts))
		for near := from; near < to-1; near++ {
			// The shift steps over the word itself.
			p.contexts = append(p.contexts, words[near+1+(near-at)>>(bits.UintSize-1)])
		}
		if end := int32(len(p.contexts)); s.Method == CBOW {
			p.inTextOrder = append(p.inTextOrder, update{words[at], first, end})
		} else {
			for ; first < end; first++ {
				p.inTextOrder = append(p.inTextOrder, update{words[at], first, first + 1})
			}
		}
	}
}

// planBatches takes each batch's updates from different parts of the chunk, so that they hardly bear on each other.
func (s *sampler) planBatches(p *plan, random *rand.PCG) {
	count, group := len(p.inTextOrder), 1+s.Negative
	p.updates, p.targets = p.updates[:0], kernel.Resized(p.targets, count*group)
	batches := (count + batchSize - 1) / batchSize
	for first := range batches {
		for i := first; i < count; i += batches {
			p.updates = append(p.updates, p.inTextOrder[i])
		}
	}
	for i, u := range p.updates {
		targets := p.targets[i*group:][:group]
		if i/batchSize%negativeUses > 0 {
			copy(targets, p.targets[(i-batchSize)*group:])
		} else {
			for j := 1; j < group; j++ {
				targets[j] = s.negative(random.Uint64())
			}
		}
		targets[0] = u.word
	}
}
