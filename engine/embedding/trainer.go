package embedding

import (
	"math/rand/v2"

	"lsdb/engine/kernel"
)

const (
	// batchSize is how many updates run side by side, so that none waits for the one before.
	batchSize = 4
	// negativeUses is for how many batches each of them keeps its negative samples,
	// as fetching their rows from memory would otherwise be most of the cost.
	// Sharing them within a batch instead overshoots, and spoils the vectors.
	negativeUses = 3
)

// saturated is the sigmoid's slope at ±6. Beyond that a target is left alone, as
// in gensim, or a run of one repeated word could swing the vectors ever wider.
const saturated = 0.00247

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
	slope := (lastRate - firstRate) / float32(len(p.updates))
	for first := 0; first < len(p.updates); first += batchSize {
		updates, targets := p.updates[first:], p.targets[first*t.group:]
		if len(updates) >= (negativeUses+1)*batchSize {
			t.prefetch(updates, p.contexts)
			// A share of the next negative samples is fetched with each batch.
			use, all := first/batchSize%negativeUses, batchSize*t.group
			next := targets[(negativeUses-use)*all:][:all]
			kernel.PrefetchRows32(t.stride, t.outputs, next[use*all/negativeUses:(use+1)*all/negativeUses])
		}
		t.step(updates[:min(batchSize, len(updates))], p.contexts, targets, firstRate+slope*float32(first))
	}
}

// prefetch asks for the outputs of the next batch's words, and for the newest words of its contexts.
func (t *trainer) prefetch(updates []update, contexts []int32) {
	var words, newest [batchSize]int32
	for i := range batchSize {
		words[i], newest[i] = updates[batchSize+i].word, contexts[updates[batchSize+i].to-1]
	}
	kernel.PrefetchRows32(t.stride, t.outputs, words[:])
	kernel.PrefetchRows32(t.stride, t.inputs, newest[:])
}

// step moves towards telling each update's word from its negative samples, given the mean of its context.
func (t *trainer) step(updates []update, contexts, targets []int32, rate float32) {
	stride, group := t.stride, t.group
	clear(t.sums)
	clear(t.changes)
	for i, u := range updates {
		kernel.AddRows32(t.sums[i*stride:][:stride], t.inputs, contexts[u.from:u.to])
	}
	for i := range updates {
		kernel.DotRows32(t.factors[i*group:], t.sums[i*stride:][:stride], t.outputs, targets[i*group:][:group])
	}
	// Dividing the few factors by a context's size spares dividing its sum.
	var shares [batchSize]float32
	for i, u := range updates {
		shares[i] = 1 / float32(u.to-u.from)
		for j := i * group; j < (i+1)*group; j++ {
			t.factors[j] *= shares[i]
		}
	}
	kernel.Sigmoid32(t.factors)
	for i := range updates {
		factors, words := t.factors[i*group:][:group], targets[i*group:][:group]
		step := rate * shares[i]
		for j, probability := range factors {
			switch {
			case probability*(1-probability) < saturated:
				factors[j] = 0
			case j == 0:
				factors[j] = step * (1 - probability)
			case words[j] == words[0]: // the true word, drawn as a negative
				factors[j] = 0
			default:
				factors[j] = -step * probability
			}
		}
	}
	for i := range updates {
		kernel.ExchangeRows32(t.changes[i*stride:][:stride], t.sums[i*stride:][:stride], t.outputs, targets[i*group:][:group], t.factors[i*group:])
	}
	for i, u := range updates {
		// As in word2vec, each word of the context takes the mean's whole step.
		kernel.AddToRows32(t.inputs, contexts[u.from:u.to], float32(u.to-u.from), t.changes[i*stride:][:stride])
	}
}
