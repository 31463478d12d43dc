package neural

import (
	"context"
	"slices"
	"sync"

	"lsdb/engine/fit"
	"lsdb/engine/layer"
	"lsdb/engine/segment"
)

// Model is a trained network. It is safe for concurrent use.
type Model struct {
	vocabulary vocabulary
	network    *network
}

// reader is the space in which one goroutine scores texts.
type reader struct {
	pass
	splitter segment.Splitter
	numbers  []int32
}

var readers = sync.Pool{New: func() any { return new(reader) }}

// Layer names a layer that has parameters, and counts them.
type Layer struct {
	Name       string
	Parameters int
}

// Layers lists them from first to last.
func (m *Model) Layers() []Layer {
	n, size := m.network, func(a layer.Affine) int { return len(a.Weights.Data) + len(a.Biases) }
	return []Layer{
		{"embedding", len(n.embeddings.Data)}, {"convolution", size(n.convolution)},
		{"bidirectional LSTM", size(n.lstm[0]) + size(n.lstm[1])}, {"dense", size(n.dense)},
	}
}

// Probabilities gives one for each class.
func (m *Model) Probabilities(text string) []float64 {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	r.numbers = r.numbers[:0]
	eachWord(&r.splitter, text, func(word *segment.Word) { r.numbers = append(r.numbers, m.vocabulary.number(word.Text)) })
	return softmax(r.forward(m.network, [][]int32{r.numbers}, nil).Row(0))
}

// Prefixes returns the words that the network reads, and the probabilities
// that it gives after none of them, after the first, and so on up to all.
func (m *Model) Prefixes(ctx context.Context, text string) (words []segment.Word, probabilities [][]float64, err error) {
	var r reader
	eachWord(&r.splitter, text, func(word *segment.Word) {
		words, r.numbers = append(words, *word), append(r.numbers, m.vocabulary.number(word.Text))
	})
	for end := 0; end <= len(words) && ctx.Err() == nil; end++ {
		probabilities = append(probabilities, softmax(r.forward(m.network, [][]int32{r.numbers[:end]}, nil).Row(0)))
	}
	return words, probabilities, ctx.Err()
}

// Encode writes the model into a classifier's fit.
func (m *Model) Encode(w *fit.Writer) {
	w.Strings(m.vocabulary.words)
	w.Bool(m.vocabulary.useShapes)
	fit.WriteArray(w, m.network.parameters)
}

// Decode reads what Encode wrote. The caller checks r before it uses the model.
func Decode(r *fit.Reader, classes int) *Model {
	m := &Model{vocabulary: newVocabulary(r.Strings(), r.Bool())}
	parameters := fit.ReadArray[float32](r)
	r.Require(len(parameters) == m.vocabulary.size()*width+layersSize(classes))
	const largest = 1e4 // far above any trained weight, and low enough that no sum overflows
	if r.Require(!slices.ContainsFunc(parameters, func(x float32) bool { return !(x >= -largest && x <= largest) })); r.Err() == nil {
		m.network = viewNetwork(parameters, m.vocabulary.size(), classes)
	}
	return m
}
