// Package neural is Issouani's sentence classifier (2023, 4.2.2): word
// embeddings, a convolution of width 2, max-pooling by 2, a bidirectional LSTM,
// dropout and a dense layer. Texts are never padded to a common length.
package neural

import (
	"math/rand/v2"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/layer"
)

type matrix = layer.Matrix

const (
	// width is the size of an embedding, and the number of filters and of LSTM units.
	width      = 64
	gates      = layer.Gates * width
	directions = 2
)

// layers views one slice as every layer after the embedding: their parameters, or their gradients.
type layers struct {
	all         []float32
	convolution layer.Affine
	// An LSTM's inputs are the pooled filters, then its own last output.
	lstm  [directions]layer.Affine
	dense layer.Affine
}

func layersSize(classes int) int { return (2*width + 1) * (width + directions*gates + classes) }

func viewLayers(all []float32, classes int) layers {
	rest := all
	take := func(outputs int) layer.Affine { return layer.Take(&rest, 2*width, outputs) }
	return layers{all, take(width), [directions]layer.Affine{take(gates), take(gates)}, take(classes)}
}

// network holds every parameter in one slice, the embeddings first.
type network struct {
	parameters []float32
	embeddings matrix
	layers
	// weights, if there are any, multiply each word's embedding during training.
	weights []float32
}

func viewNetwork(parameters []float32, words, classes int) *network {
	return &network{parameters: parameters, embeddings: kernel.View(words, width, parameters), layers: viewLayers(parameters[words*width:], classes)}
}

func (n *network) weight(word int32) float32 {
	if n.weights == nil {
		return 1
	}
	return n.weights[word]
}

// folded returns a copy with the words' weights folded into its embeddings.
func (n *network) folded() *network {
	twin := viewNetwork(slices.Clone(n.parameters), n.embeddings.Rows, n.classes())
	for i := range twin.embeddings.Data {
		twin.embeddings.Data[i] *= n.weight(int32(i / width))
	}
	return twin
}

func (n *network) classes() int { return len(n.dense.Biases) }

// newNetwork starts from small embeddings, Glorot's uniform weights and open forget gates.
func newNetwork(words, classes int, random *rand.Rand) *network {
	n := viewNetwork(make([]float32, words*width+layersSize(classes)), words, classes)
	layer.Fill(n.embeddings.Data, 0.05, random)
	for _, affine := range []layer.Affine{n.convolution, n.lstm[0], n.lstm[1], n.dense} {
		affine.Randomize(random)
	}
	for _, lstm := range n.lstm {
		lstm.OpenForgetGates()
	}
	return n
}
