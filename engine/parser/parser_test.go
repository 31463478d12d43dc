package parser

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/fit"
	"lsdb/engine/kernel"
	"lsdb/engine/layer"
	"lsdb/engine/tagger"
	"lsdb/internal/testkit"
)

// phraseOf returns the bounds of all that depends on a node, and whether they hold nothing else.
func phraseOf(heads []int, word int) (from, to int, solid bool) {
	from, to = word, word+1
	size := 0
	for i := range heads {
		at := i
		for steps := 0; at != word && at != root && steps < len(heads); steps++ {
			at = heads[at]
		}
		if at == word {
			from, to, size = min(from, i), max(to, i+1), size+1
		}
	}
	return from, to, size == to-from
}

// bestByBruteForce tries every choice of heads that makes a tree with one top and no crossing arcs.
func bestByBruteForce(scores layer.Matrix) (best []int) {
	heads, highest := make([]int, scores.Rows), float32(math.Inf(-1))
	var try func(word int, sum float32)
	try = func(word int, sum float32) {
		if word < len(heads) {
			for heads[word] = range heads {
				try(word+1, sum+scores.At(word, heads[word]))
			}
			return
		}
		top := slices.Index(heads[1:], root) + 1
		if from, to, _ := phraseOf(heads, top); sum <= highest || top == root || from != 1 || to != len(heads) || slices.Contains(heads[top+1:], root) {
			return
		}
		for word := 1; word < len(heads); word++ {
			if _, _, solid := phraseOf(heads, word); !solid {
				return
			}
		}
		best, highest = slices.Clone(heads), sum
	}
	try(1, 0)
	return best
}

func TestChartAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var c chart
	for range 200 {
		size := 2 + random.IntN(5)
		scores := kernel.New[float32](size, size)
		layer.Fill(scores.Data, 5, random)
		heads := bestByBruteForce(scores)
		for word, got := range c.best(scores) {
			if from, to, _ := phraseOf(heads, word); word != root && got != (node{heads[word], from, to}) {
				t.Fatalf("word %d is %+v, but the best heads are %v", word, got, heads)
			}
		}
	}
}

// example reads words such as "dog/NOUN/2/nsubj", whose heads count from 1.
func example(text string) (e Example) {
	for word := range strings.FieldsSeq(text) {
		parts := strings.Split(word, "/")
		tag := tagger.Tag{UPOS: parts[1], XPOS: parts[1], Lemma: parts[0]}
		e.Words = append(e.Words, Word{parts[0], tag})
		e.Arcs = append(e.Arcs, Arc{Head: int(parts[2][0]) - '1', Relation: parts[3], Tag: tag})
	}
	return e
}

func toyTreebank() []Example {
	return slices.Repeat([]Example{
		example("dogs/NOUN/2/nsubj chase/VERB/0/root the/DET/4/det cat/NOUN/2/obj ./PUNCT/2/punct"),
		example("today/ADV/5/advmod ,/PUNCT/5/punct the/DET/4/det cat/NOUN/5/nsubj sleeps/VERB/0/root"),
		example("sleep/VERB/0/root"),
	}, leastUses)
}

func TestGradientAgreesWithDifferences(t *testing.T) {
	var m Model
	batch := m.prepare(toyTreebank())[:3]
	m.network.randomize(rand.New(rand.NewPCG(1, 0)))
	for i := range m.network.embeddings.Data {
		m.network.embeddings.Data[i] *= 10
	}
	// step takes the batch with the same noise each time, and finds its loss from the definition.
	step := func() (gradient network, loss float64) {
		tr := trainer{network: &m.network, gradient: newNetwork(len(m.features.list)), random: rand.New(rand.NewPCG(2, 0))}
		tr.addGradient(batch)
		add := func(scores []float32, right int) {
			var total float64
			for _, score := range scores {
				total += math.Exp(float64(score))
			}
			loss += math.Log(total) - float64(scores[right])
		}
		top := 0
		for _, l := range batch {
			outputs, scores := tr.outputs.RowRange(top, top+len(l.tokens)), kernel.New[float32](len(l.nodes), len(l.nodes))
			top += len(l.tokens)
			m.network.scoreHeads(scores, outputs, l.nodes)
			for i := root + 1; i < len(l.nodes); i++ {
				relations := scoreRelations(outputs.Row(l.nodes[i]), outputs.Row(l.nodes[l.heads[i]]))
				add(scores.Row(i), l.heads[i])
				add(relations[:], l.relations[i])
				add(outputs.Row(l.nodes[i])[tagOutputs:], l.tags[i])
			}
		}
		return tr.gradient, loss
	}
	parts := func(n *network) [][]float32 {
		return [][]float32{
			n.embeddings.Data, n.lstms[0][0].Weights.Data, n.lstms[0][1].Biases, n.lstms[1][0].Biases, n.lstms[1][1].Weights.Data,
			n.hidden.Weights.Data, n.output.Weights.Data, n.output.Biases, n.distance,
		}
	}
	gradient, _ := step()
	for i, slopes := range parts(&gradient) {
		// Along its own direction, the loss must rise at the rate of the gradient's length.
		const nudge = 0.005
		parameters, length := parts(&m.network)[i], math.Sqrt(float64(kernel.Dot32(slopes, slopes)))
		saved := slices.Clone(parameters)
		kernel.Axpy32(parameters, float32(nudge/length), slopes)
		_, above := step()
		kernel.Axpy32(parameters, float32(-2*nudge/length), slopes)
		_, below := step()
		copy(parameters, saved)
		if rate := (above - below) / (2 * nudge); !(math.Abs(rate/length-1) < 0.02) {
			t.Errorf("part %d: the loss rises at %g, and the gradient says %g", i, rate, length)
		}
	}
}

func TestLearnsAToyTreebank(t *testing.T) {
	trained, err := Train(t.Context(), toyTreebank(), 200)
	testkit.Must(t, err)
	blob := trained.Encode()
	m, err := Decode(blob)
	testkit.Must(t, err)
	for _, e := range toyTreebank()[:3] {
		for i, got := range m.Parse(e.Words) {
			want := e.Arcs[i]
			if want.Relation == "punct" {
				want = Arc{Head: -1}
			}
			if got.Head != want.Head || got.Relation != want.Relation || got.Relation != "" && got.Support() < 0.8 {
				t.Errorf("%q has %+v, not %+v", e.Words[i].Form, got, want)
			}
		}
	}
	if arcs := m.Parse(example("./PUNCT/0/punct").Words); len(arcs) != 1 || arcs[0].Relation != "" || len(m.Parse(nil)) > 0 {
		t.Errorf("punctuation alone has %+v", arcs)
	}
	if _, err := Decode(fit.Seal(kind, version, blob[:len(blob)/2])); !errors.Is(err, fit.ErrDamaged) {
		t.Errorf("half a fit gives %v", err)
	}
}
