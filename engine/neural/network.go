// Package neural is Issouani's sentence classifier (2023, 4.2.2): word
// embeddings, a convolution of width 2, max-pooling by 2, a bidirectional LSTM,
// dropout and a dense layer. Texts are never padded to a common length.
package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"lsdb/engine/kernel"
)

type matrix = kernel.Matrix[float32]

const (
	// width is the size of an embedding, and the number of filters and of LSTM units.
	width = 64
	// gates holds an LSTM's input, forget and output gates, then its candidate.
	gates      = 4 * width
	directions = 2
)

// affine is a layer's weights, with a row for each input, and its biases.
type affine struct {
	weights matrix
	biases  []float32
}

// layers views one slice as every layer after the embedding: their parameters, or their gradients.
type layers struct {
	all         []float32
	convolution affine
	// An LSTM's inputs are the pooled filters, then its own last output.
	lstm  [directions]affine
	dense affine
}

func layersSize(classes int) int { return (2*width + 1) * (width + directions*gates + classes) }

func viewLayers(all []float32, classes int) layers {
	rest := all
	take := func(outputs int) affine {
		layer := affine{kernel.View(2*width, outputs, rest), rest[2*width*outputs:][:outputs]}
		rest = rest[(2*width+1)*outputs:]
		return layer
	}
	return layers{all, take(width), [directions]affine{take(gates), take(gates)}, take(classes)}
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

func (n *network) classes() int { return len(n.dense.biases) }

// newNetwork starts from small embeddings, Glorot's uniform weights and open forget gates.
func newNetwork(words, classes int, random *rand.Rand) *network {
	n := viewNetwork(make([]float32, words*width+layersSize(classes)), words, classes)
	fill := func(values []float32, limit float64) {
		for i := range values {
			values[i] = float32(limit * (2*random.Float64() - 1))
		}
	}
	fill(n.embeddings.Data, 0.05)
	for _, layer := range []affine{n.convolution, n.lstm[0], n.lstm[1], n.dense} {
		fill(layer.weights.Data, math.Sqrt(6/float64(layer.weights.Rows+layer.weights.Cols)))
	}
	for _, lstm := range n.lstm {
		for unit := range width {
			lstm.biases[width+unit] = 1
		}
	}
	return n
}

// apply sets out to the biases plus in times the first rows of the weights.
func (a affine) apply(out, in matrix) {
	for i := range out.Rows {
		copy(out.Row(i), a.biases)
	}
	mulAdd(out, in, a.weights.RowRange(0, in.Cols))
}

// accumulate adds the gradient of a layer that turned in into outputs with the gradient dOut.
func (a affine) accumulate(in, dOut matrix) {
	kernel.MulAdd(a.weights, 1, in.T(), dOut)
	for i := range dOut.Rows {
		kernel.Add32(a.biases, dOut.Row(i))
	}
}

// mulAdd adds a b to c. For a single row, packing b would cost more than the product.
func mulAdd(c, a, b matrix) {
	if a.Rows > 1 {
		kernel.MulAdd(c, 1, a, b)
		return
	}
	for k, factor := range a.Row(0) {
		if factor != 0 {
			kernel.Axpy32(c.Row(0), factor, b.Row(k))
		}
	}
}

// reuse makes m a matrix of zeros, in its old memory if that is large enough.
func reuse(m *matrix, rows, cols int) matrix {
	if cap(m.Data) < rows*cols {
		m.Data = make([]float32, rows*cols*5/4)
	}
	*m = kernel.View(rows, cols, m.Data)
	clear(m.Data)
	return *m
}
