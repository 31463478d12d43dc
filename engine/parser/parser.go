// Package parser finds the dependency tree of a tagged sentence, as Universal
// Dependencies draws it, and says how sure it is of each part.
//
// A bidirectional LSTM reads the sentence, each word then scores every other as
// its head (Dozat and Manning 2017), and Eisner's algorithm finds the best tree.
package parser

import (
	"slices"
	"sync"

	"lsdb/engine/kernel"
	"lsdb/engine/layer"
	"lsdb/engine/tagger"
)

// Word is a tagged word, or a mark of punctuation.
type Word struct {
	Form string
	tagger.Tag
}

// Arc places one word in the tree. Punctuation takes no part, and has an empty Relation.
type Arc struct {
	// Head is the index of the word that this one depends on, or -1 for the root.
	Head     int
	Relation string
	// From and To bound the word's phrase: itself and all that depends on it.
	From, To int
	// Heads holds the probability of each word as its head. What is left of 1 is that of the root.
	Heads []float32
	// Tag is the word's tag in the light of the whole sentence.
	Tag tagger.Tag
}

// Model is a trained parser. It is safe for concurrent use.
type Model struct {
	features, relations, tags names
	network                   network
}

// workspace is the memory of one parse.
type workspace struct {
	pass     pass
	sentence sentence
	scores   layer.Matrix
	chart    chart
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Parse returns an arc for each word, in time that grows with the cube of their number.
func (m *Model) Parse(words []Word) []Arc {
	p := workspaces.Get().(*workspace)
	defer workspaces.Put(p)
	arcs := make([]Arc, len(words))
	for i, word := range words {
		arcs[i] = Arc{Head: -1, Tag: word.Tag}
	}
	p.sentence.describe(words, m.features.find)
	nodes := p.sentence.nodes
	if len(nodes) == 1 {
		return arcs
	}
	outputs := p.pass.forward(&m.network, []*sentence{&p.sentence}, nil)
	m.network.scoreHeads(layer.Reuse(&p.scores, len(nodes), len(nodes)), outputs, nodes)
	heads := kernel.New[float32](len(words), len(words))
	for i, node := range p.chart.best(p.scores) {
		if i == root {
			continue
		}
		arc := &arcs[nodes[i]-1]
		arc.Head, arc.From, arc.To = nodes[node.head]-1, nodes[node.from]-1, nodes[node.to-1]
		arc.Heads = heads.Row(nodes[i] - 1)
		softmax(p.scores.Row(i), overconfidence)
		for j := root + 1; j < len(nodes); j++ {
			arc.Heads[nodes[j]-1] = p.scores.At(i, j)
		}
		relations := scoreRelations(outputs.Row(nodes[i]), outputs.Row(nodes[node.head]))
		arc.Relation = m.relations.list[best(relations[:len(m.relations.list)])]
		m.retag(&arc.Tag, outputs.Row(nodes[i])[tagOutputs:][:len(m.tags.list)])
	}
	return arcs
}

// overconfidence divides the scores of heads, so that their probabilities hold on text that the model never saw.
const overconfidence = 1.4

// retag takes the network's tag if it is surer of that than the tagger was of its own. The lemma stays.
func (m *Model) retag(tag *tagger.Tag, scores []float32) {
	softmax(scores, 1)
	chosen := best(scores)
	upos, xpos := splitTag(m.tags.list[chosen])
	switch probability := float64(scores[chosen]); {
	case probability > tag.Probability:
		tag.UPOS, tag.XPOS, tag.Probability = upos, xpos, probability
	case xpos != tag.XPOS:
		tag.Probability = min(tag.Probability, 1-probability)
	}
}

// Support returns the probability of the arc's own head.
func (a *Arc) Support() float32 {
	if a.Head < 0 {
		return 1 - a.Within(0, len(a.Heads))
	}
	return a.Heads[a.Head]
}

// Within returns the probability that the word's head lies in [from, to).
func (a *Arc) Within(from, to int) (sum float32) {
	for _, probability := range a.Heads[from:to] {
		sum += probability
	}
	return sum
}

func best(scores []float32) int { return max(0, slices.Index(scores, slices.Max(scores))) }
