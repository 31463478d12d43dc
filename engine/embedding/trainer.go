package embedding

import (
	"math/rand/v2"

	"lsdb/engine/kernel"
)

// batchSize is how many updates in a row share their negative samples, and see
// the same vectors. Fetching a row from memory, and waiting for one update
// before the next, would otherwise be most of the cost.
const batchSize = 4

// trainer applies planned updates.
type trainer struct {
	stride, group int
	// inputs become the model's vectors, and outputs predict each word.
	inputs, outputs []float32
	// These hold a batch: for each update the sum of its context, the change
	// to each word of that, and a factor for each of its targets.
	sums, changes, factors []float32
}

func newTrainer(m *Model, o Options) *trainer {
	random, stride, group := rand.New(rand.NewPCG(o.Seed, 0)), m.vectors.Cols, 1+o.Negative
	for word := range m.words {
		vector := m.vector(word)
		for j := range vector {
			vector[j] = (2*random.Float32() - 1) / float32(o.Dimensions)
		}
	}
	return &trainer{
		stride: stride, group: group, inputs: m.vectors.Data, outputs: make([]float32, len(m.vectors.Data)),
		sums: make([]float32, batchSize*stride), changes: make([]float32, batchSize*stride), factors: make([]float32, aligned(batchSize*group)),
	}
}

func (t *trainer) learn(p *plan, firstRate, lastRate float32) {
	contexts, slope := p.contexts, (lastRate-firstRate)/float32(len(p.sizes))
	for first := 0; first < len(p.sizes); first += batchSize {
		sizes, targets := p.sizes[first:min(first+batchSize, len(p.sizes))], p.targets[first*t.group:]
		if len(targets) >= 3*batchSize*t.group {
			t.prefetch(targets)
		}
		contexts = t.update(sizes, contexts, targets, firstRate+slope*float32(first))
	}
}

// prefetch asks for the next batch's outputs, and for the inputs that are about to enter the window.
func (t *trainer) prefetch(targets []int32) {
	var next, later [batchSize]int32
	for i := range batchSize {
		next[i], later[i] = targets[(batchSize+i)*t.group], targets[(2*batchSize+i)*t.group]
	}
	kernel.PrefetchRows32(t.stride, t.outputs, targets[batchSize*t.group:][1:t.group])
	kernel.PrefetchRows32(t.stride, t.outputs, next[:])
	kernel.PrefetchRows32(t.stride, t.inputs, later[:])
}

// update takes a step towards telling each update's first target from the
// others, given the mean of its context. It returns the contexts that follow.
func (t *trainer) update(sizes, contexts, targets []int32, rate float32) []int32 {
	stride, group, rest := t.stride, t.group, contexts
	clear(t.sums)
	clear(t.changes)
	for i, size := range sizes {
		kernel.AddRows32(t.sums[i*stride:][:stride], t.inputs, rest[:size])
		rest = rest[size:]
	}
	for i := range sizes {
		kernel.DotRows32(t.factors[i*group:], t.sums[i*stride:][:stride], t.outputs, targets[i*group:][:group])
	}
	// Dividing the few factors by a context's size spares dividing its sum.
	var shares [batchSize]float32
	for i, size := range sizes {
		shares[i] = 1 / float32(size)
		for j := i * group; j < (i+1)*group && size > 1; j++ {
			t.factors[j] *= shares[i]
		}
	}
	kernel.Sigmoid32(t.factors)
	for i := range sizes {
		factors, words := t.factors[i*group:][:group], targets[i*group:][:group]
		factors[0]--
		for j, miss := range factors {
			// A negative sample may be the true word. Tiny factors would lead to slow subnormals.
			if factors[j] *= -rate * shares[i]; j > 0 && (words[j] == words[0] || miss < 1e-8) {
				factors[j] = 0
			}
		}
	}
	for i := range sizes {
		kernel.ExchangeRows32(t.changes[i*stride:][:stride], t.sums[i*stride:][:stride], t.outputs, targets[i*group:][:group], t.factors[i*group:])
	}
	for i, size := range sizes {
		// As in word2vec, each word of the context takes the mean's whole step.
		kernel.AddToRows32(t.inputs, contexts[:size], float32(size), t.changes[i*stride:][:stride])
		contexts = contexts[size:]
	}
	return rest
}
