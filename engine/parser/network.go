package parser

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/layer"
)

const (
	embedding  = 96
	units      = 128 // of each LSTM
	depth      = 2
	directions = 2
	hidden     = 256
	// A word seeks a head whose key matches its query.
	keyLength               = 96
	mostRelations, mostTags = 56, 80
	distances               = 24
)

// Where each part of a token's outputs starts. A relation's score is the sum of the dependant's and the head's.
const (
	queryOutputs     = 0
	keyOutputs       = queryOutputs + keyLength
	dependantOutputs = keyOutputs + keyLength
	headOutputs      = dependantOutputs + mostRelations
	tagOutputs       = headOutputs + mostRelations
	outputCount      = tagOutputs + mostTags
)

// network views one slice as every layer: their parameters, or their gradients. The embeddings come last.
type network struct {
	all            []float32
	lstms          [depth][directions]layer.Affine
	hidden, output layer.Affine
	// distance adds to the score of a head, by how far it is on which side.
	distance   []float32
	embeddings layer.Matrix
}

const layersSize = directions*(embedding+units+1)*layer.Gates*units + (depth-1)*directions*((directions+1)*units+1)*layer.Gates*units +
	(directions*units+1)*hidden + (hidden+1)*outputCount + distances

func newNetwork(features int) network {
	n := network{all: make([]float32, layersSize+features*embedding)}
	rest, inputs := n.all, embedding
	for level := range depth {
		for d := range directions {
			n.lstms[level][d] = layer.Take(&rest, inputs+units, layer.Gates*units)
		}
		inputs = directions * units
	}
	n.hidden, n.output = layer.Take(&rest, inputs, hidden), layer.Take(&rest, hidden, outputCount)
	n.distance, n.embeddings = rest[:distances], kernel.View(features, embedding, rest[distances:])
	return n
}

// freeze speeds up a network that will learn no more.
func (n *network) freeze() {
	for level := range depth {
		for d := range directions {
			lstm := &n.lstms[level][d]
			lstm.Freeze(lstm.Weights.Rows - units)
		}
	}
	n.hidden.Freeze(directions * units)
	n.output.Freeze(hidden)
}

func (n *network) randomize(random *rand.Rand) {
	for _, level := range n.lstms {
		for _, lstm := range level {
			lstm.Randomize(random)
			lstm.OpenForgetGates()
		}
	}
	n.hidden.Randomize(random)
	n.output.Randomize(random)
	layer.Fill(n.embeddings.Data, 0.1, random)
}

// distanceClass numbers the distances between nodes, finely for the short ones.
func distanceClass(dependant, head int) int {
	if head == root {
		return 0
	}
	gap := max(dependant-head, head-dependant)
	class := min(bits.Len(uint(gap*gap)), distances/2-1)
	if head < dependant {
		class += distances / 2
	}
	return class
}

// matchScale keeps the products of queries and keys small while training starts.
const matchScale = 0.25

// scoreHeads gives each node, in a row, a score for each as its head. outputs has a row for each token.
func (n *network) scoreHeads(scores, outputs layer.Matrix, nodes []int) {
	for i, dependant := range nodes {
		query, row := outputs.Row(dependant)[queryOutputs:keyOutputs], scores.Row(i)
		for j, head := range nodes {
			row[j] = matchScale*kernel.Dot32(query, outputs.Row(head)[keyOutputs:]) + n.distance[distanceClass(i, j)]
		}
		row[i] = impossible
	}
}

const impossible = -1e9

func scoreRelations(dependant, head []float32) [mostRelations]float32 {
	scores := [mostRelations]float32(dependant[dependantOutputs:])
	kernel.Add32(scores[:], head[headOutputs:tagOutputs])
	return scores
}

// softmax replaces scores, divided by a temperature, with their probabilities.
func softmax(scores []float32, temperature float32) {
	const negligible = -20 // as a logarithm; less would lead to slow subnormals
	top, total := slices.Max(scores), float32(0)
	for i, score := range scores {
		if scores[i] = 0; (score-top)/temperature > negligible {
			scores[i] = float32(math.Exp(float64((score - top) / temperature)))
		}
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
}
