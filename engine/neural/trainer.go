package neural

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/layer"
	"lsdb/engine/parallel"
)

const learningRate = 0.001

// trainer takes steps of gradient descent.
type trainer struct {
	network, average *network
	optimiser        layer.Adam
	random           *rand.Rand
	// training is shuffled at the start of each epoch, and used counts how far that has gone.
	training []example
	used     int
	shards   []shard
	// The embeddings' gradient is zero but for the listed words.
	dEmbeddings matrix
	touched     []int32
}

type shard struct {
	pass
	noisy    [][]int32
	labels   []int
	dropout  []float32
	gradient layers
}

func newTrainer(words, classes int, training []example, input Input, seed uint64) *trainer {
	t := &trainer{random: rand.New(rand.NewPCG(seed, 0)), training: training, used: len(training), shards: make([]shard, batchShards)}
	t.network = newNetwork(words, classes, t.random)
	switch rarities := inverseFrequencies(words, training); input {
	case WeightedWords:
		t.network.weights = rarities
	case Shapes:
		for word := shapes; word < words; word++ {
			for j := range rarityEntries {
				t.network.embeddings.Row(word)[j] = 0.1 * (rarities[word] - 1)
			}
		}
	}
	size := len(t.network.parameters)
	t.average = viewNetwork(slices.Clone(t.network.parameters), words, classes)
	t.average.weights = t.network.weights
	t.optimiser = layer.NewAdam(size)
	t.dEmbeddings = kernel.New[float32](words, width)
	for i := range t.shards {
		t.shards[i].gradient = viewLayers(make([]float32, layersSize(classes)), classes)
	}
	return t
}

// inverseFrequencies returns each word's smoothed idf, over the mean of that in running text.
func inverseFrequencies(words int, examples []example) []float32 {
	texts := make([]float64, words)
	for _, e := range examples {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(e.words))) {
			texts[word]++
		}
	}
	idf := func(count float64) float64 { return 1 + math.Log((1+float64(len(examples)))/(1+count)) }
	var sum, uses float64
	for _, count := range texts {
		sum, uses = sum+count*idf(count), uses+count
	}
	rarities := make([]float32, words)
	for word, count := range texts {
		rarities[word] = float32(idf(count) * uses / sum)
	}
	return rarities
}

func (t *trainer) nextBatch(size int) []example {
	if t.used+size > len(t.training) {
		t.random.Shuffle(len(t.training), func(i, j int) { t.training[i], t.training[j] = t.training[j], t.training[i] })
		t.used = 0
	}
	t.used += size
	return t.training[t.used-size : t.used]
}

func (t *trainer) step(ctx context.Context, batch []example) error {
	slices.SortStableFunc(batch, longestFirst)
	shards, seed := t.shards[:min(len(t.shards), len(batch))], t.random.Uint64()
	err := parallel.For(ctx, len(shards), func(_, index int) error {
		s := &shards[index]
		s.deal(batch[index:], len(shards), rand.New(rand.NewPCG(seed, uint64(index))))
		s.forward(t.network, s.noisy, s.dropout)
		s.backward(t.network, s.labels, s.dropout, s.gradient)
		return nil
	})
	if err != nil {
		return err
	}
	t.touched = t.touched[:0]
	for i := range shards {
		shards[i].addWordGradients(t.network, t.dEmbeddings)
		for _, text := range shards[i].texts {
			t.touched = append(t.touched, text...)
		}
		if i > 0 {
			kernel.Add32(shards[0].gradient.all, shards[i].gradient.all)
			clear(shards[i].gradient.all)
		}
	}
	t.optimiser.StartStep(learningRate)
	t.optimiser.Update(t.network.parameters, len(t.network.embeddings.Data), shards[0].gradient.all)
	slices.Sort(t.touched)
	for _, word := range slices.Compact(t.touched) {
		t.optimiser.Update(t.network.parameters, int(word)*width, t.dEmbeddings.Row(int(word)))
	}
	rate := max(averagingRate, 5/float32(t.optimiser.Steps+4)) // forgets the random start quickly
	kernel.Axpy32(t.average.parameters, -rate, t.average.parameters)
	kernel.Axpy32(t.average.parameters, rate, t.network.parameters)
	return nil
}

// deal takes every so many examples, which evens out the shards' lengths, and draws their dropout.
func (s *shard) deal(batch []example, every int, random *rand.Rand) {
	s.noisy, s.labels, s.dropout = s.noisy[:0], s.labels[:0], s.dropout[:0]
	for i := 0; i < len(batch); i += every {
		words := slices.Clone(batch[i].words)
		for at := range words {
			if random.Float32() < wordDropoutRate {
				words[at] = batch[i].shapes[at]
			}
		}
		s.noisy, s.labels = append(s.noisy, words), append(s.labels, batch[i].label)
		for range directions * width {
			s.dropout = append(s.dropout, layer.Indicator(random.Float32() >= dropoutRate)/(1-dropoutRate))
		}
	}
}
