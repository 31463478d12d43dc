package parser

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"lsdb/engine/kernel"
	"lsdb/engine/layer"
)

const (
	batchSize    = 48 // sentences
	learningRate = 0.004
	// A feature needs leastUses to get an embedding.
	leastUses = 5
	// Training hides so many of the words, as new ones will be unknown, and of the tags, as some will be wrong.
	hiddenWords, hiddenTags = 0.2, 0.15
)

// lesson is an example in numbers. It has a head, a relation and a tag for each node, or -1 for none.
type lesson struct {
	sentence
	heads, relations, tags []int
}

// Train learns in some passes over the examples. On one kind of processor, it always gives the same model.
func Train(ctx context.Context, examples []Example, epochs int) (*Model, error) {
	m := &Model{}
	lessons := m.prepare(examples)
	if len(m.relations.list) == 0 {
		return nil, errors.New("a parser needs some trees to learn from")
	}
	random := rand.New(rand.NewPCG(1, 0))
	m.network.randomize(random)
	t := trainer{network: &m.network, gradient: newNetwork(len(m.features.list)), random: random}
	optimiser, steps := layer.NewAdam(len(m.network.all)), epochs*((len(lessons)+batchSize-1)/batchSize)
	var touched []int
	for range epochs {
		random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		for batch := range slices.Chunk(lessons, batchSize) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			t.addGradient(batch)
			// The rate rises quickly, and then falls to nothing.
			done := float64(optimiser.Steps+1) / float64(steps)
			optimiser.StartStep(learningRate * min(50*done, 1-done))
			optimiser.Update(m.network.all, 0, t.gradient.all[:layersSize])
			touched = touched[:0]
			t.eachFeature(func(_, feature int) { touched = append(touched, feature) })
			slices.Sort(touched)
			for _, feature := range slices.Compact(touched) {
				optimiser.Update(m.network.all, layersSize+feature*embedding, t.gradient.embeddings.Row(feature))
			}
		}
	}
	return m, nil
}

// prepare gives the model its features, relations and tags, and a network of zeros.
func (m *Model) prepare(examples []Example) (lessons []lesson) {
	features, relations, tags := map[string]int{}, map[string]int{}, map[string]int{}
	var s sentence
	for _, example := range examples {
		s.describe(example.Words, func(feature string) int32 { features[feature]++; return 0 })
		for _, node := range s.nodes[1:] {
			relations[example.Arcs[node-1].Relation]++
			tags[joinTag(example.Arcs[node-1].Tag)]++
		}
	}
	maps.DeleteFunc(features, func(_ string, uses int) bool { return uses < leastUses })
	m.features, m.relations, m.tags = commonest(features, len(features)), commonest(relations, mostRelations), commonest(tags, mostTags)
	m.network = newNetwork(len(features))
	for _, example := range examples {
		l := lesson{heads: []int{-1}, relations: []int{-1}, tags: []int{-1}}
		l.describe(example.Words, m.features.find)
		for _, node := range l.nodes[1:] {
			arc := example.Arcs[node-1]
			l.heads = append(l.heads, slices.Index(l.nodes, arc.Head+1))
			l.relations, l.tags = append(l.relations, int(m.relations.find(arc.Relation))), append(l.tags, int(m.tags.find(joinTag(arc.Tag))))
		}
		lessons = append(lessons, l)
	}
	return lessons
}

func commonest(counts map[string]int, most int) names {
	list := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return newNames(list[:min(most, len(list))])
}

type trainer struct {
	pass
	network          *network
	gradient         network
	random           *rand.Rand
	scores, dOutputs layer.Matrix
}

// addGradient adds that of the log loss of a batch's heads, relations and tags.
func (t *trainer) addGradient(batch []lesson) {
	slices.SortStableFunc(batch, func(a, b lesson) int { return len(b.tokens) - len(a.tokens) })
	noisy := make([]*sentence, len(batch))
	for i, l := range batch {
		noisy[i] = &sentence{tokens: slices.Clone(l.tokens)}
		for at := root + 1; at < len(l.tokens); at++ {
			noisy[i].tokens[at].hide(t.random.Float32() < hiddenWords, t.random.Float32() < hiddenTags)
		}
	}
	outputs := t.forward(t.network, noisy, t.random)
	layer.Reuse(&t.dOutputs, outputs.Rows, outputs.Cols)
	top := 0
	for _, l := range batch {
		bottom := top + len(l.tokens)
		t.correct(l, outputs.RowRange(top, bottom), t.dOutputs.RowRange(top, bottom))
		top = bottom
	}
	t.backward(t.network, t.dOutputs, &t.gradient)
}

// correct finds the gradient of one sentence's outputs.
func (t *trainer) correct(l lesson, outputs, dOutputs layer.Matrix) {
	// errors replaces scores by the gradient of their log loss.
	errors := func(scores []float32, right int) []float32 {
		if softmax(scores, 1); right >= 0 {
			scores[right]--
			return scores
		}
		return nil
	}
	t.network.scoreHeads(layer.Reuse(&t.scores, len(l.nodes), len(l.nodes)), outputs, l.nodes)
	for i, head := range l.heads {
		if head < 0 {
			continue
		}
		own, dOwn := outputs.Row(l.nodes[i]), dOutputs.Row(l.nodes[i])
		for j, d := range errors(t.scores.Row(i), head) {
			kernel.Axpy32(dOwn[queryOutputs:keyOutputs], matchScale*d, outputs.Row(l.nodes[j])[keyOutputs:])
			kernel.Axpy32(dOutputs.Row(l.nodes[j])[keyOutputs:dependantOutputs], matchScale*d, own[queryOutputs:])
			t.gradient.distance[distanceClass(i, j)] += d
		}
		relations := scoreRelations(own, outputs.Row(l.nodes[head]))
		for relation, d := range errors(relations[:], l.relations[i]) {
			dOwn[dependantOutputs+relation] += d
			dOutputs.Row(l.nodes[head])[headOutputs+relation] += d
		}
		tags := [mostTags]float32(own[tagOutputs:])
		copy(dOwn[tagOutputs:], errors(tags[:], l.tags[i]))
	}
}
