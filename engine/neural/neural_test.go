package neural

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/fit"
	"lsdb/engine/layer"
	"lsdb/engine/parallel"
	"lsdb/internal/testkit"
)

func TestTheThesisCountsTheSameParameters(t *testing.T) {
	counts := map[string]int{}
	for i := range 12_000 {
		counts[fmt.Sprint("w", i)] = 2
	}
	m := Model{network: newNetwork(commonest(counts, true).size(), 2, rand.New(rand.NewPCG(1, 1)))}
	want := []Layer{{"embedding", 640_000}, {"convolution", 8256}, {"bidirectional LSTM", 66_048}, {"dense", 258}}
	if got := m.Layers(); !slices.Equal(got, want) || len(m.network.parameters) != 714_562 {
		t.Errorf("got %v, and %d parameters in all", got, len(m.network.parameters))
	}
}

// lossByDefinition is the network written plainly, in float64, for one text.
func lossByDefinition(n *network, text []int32, label int, dropout []float32) float64 {
	apply := func(affine layer.Affine, in []float64) (out []float64) {
		for j, bias := range affine.Biases {
			sum := float64(bias)
			for i, x := range in {
				sum += x * float64(affine.Weights.At(i, j))
			}
			out = append(out, sum)
		}
		return out
	}
	filter := func(at int) []float64 {
		window := make([]float64, 2*width)
		for i := range window {
			if at+i/width < len(text) {
				window[i] = float64(n.embeddings.At(int(text[at+i/width]), i%width)) * float64(n.weights[text[at+i/width]])
			}
		}
		return apply(n.convolution, window)
	}
	var pooled [][]float64
	for at := 0; at < len(text); at += 2 {
		first, second := filter(at), filter(at+1)
		for j := range first {
			first[j] = max(max(first[j], 0), max(second[j], 0))
		}
		pooled = append(pooled, first)
	}
	sigmoid := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	var summary []float64
	for _, lstm := range n.lstm {
		output, cell := make([]float64, width), make([]float64, width)
		for _, in := range pooled {
			g := apply(lstm, slices.Concat(in, output))
			for j := range cell {
				cell[j] = sigmoid(g[width+j])*cell[j] + sigmoid(g[j])*math.Tanh(g[3*width+j])
				output[j] = sigmoid(g[2*width+j]) * math.Tanh(cell[j])
			}
		}
		summary = append(summary, output...)
		slices.Reverse(pooled)
	}
	for j := range summary {
		summary[j] *= float64(dropout[j])
	}
	scores, total := apply(n.dense, summary), 0.0
	for _, score := range scores {
		total += math.Exp(score)
	}
	return math.Log(total) - scores[label]
}

func TestEveryLayerPassesAGradientCheck(t *testing.T) {
	const words, classes = 5, 3
	random := rand.New(rand.NewPCG(1, 2))
	n, gradient := newNetwork(words, classes, random), viewNetwork(make([]float32, words*width+layersSize(classes)), words, classes)
	for i := range n.parameters {
		n.parameters[i] += float32(0.15 * random.NormFloat64())
	}
	n.weights = []float32{1, 0.5, 2, 1, 1.5}
	texts, labels := [][]int32{{0, 1, 2, 3, 4, 1, 0}, {4, 4, 2, 1}, {3}}, []int{2, 0, 1}
	dropout := make([]float32, len(texts)*directions*width)
	for i := range dropout {
		dropout[i] = float32(2 * random.IntN(2))
	}
	var p pass
	p.forward(n, texts, dropout)
	p.backward(n, labels, dropout, gradient.layers)
	p.addWordGradients(n, gradient.embeddings)
	loss := func() (sum float64) {
		for i, text := range texts {
			sum += lossByDefinition(n, text, labels[i], dropout[i*directions*width:])
		}
		return sum
	}
	parts := func(n *network) map[string][]float32 {
		parts := map[string][]float32{"embeddings": n.embeddings.Data}
		for name, affine := range map[string]layer.Affine{"convolution": n.convolution, "forward": n.lstm[0], "backward": n.lstm[1], "dense": n.dense} {
			parts[name+" weights"], parts[name+" biases"] = affine.Weights.Data, affine.Biases
		}
		return parts
	}
	for name, parameters := range parts(n) {
		var size float64
		for i := 0; i < len(parameters); i += 1 + len(parameters)/40 {
			original := parameters[i]
			high, low := original+1e-5, original-1e-5
			parameters[i] = high
			want := loss()
			parameters[i] = low
			want = (want - loss()) / float64(high-low)
			parameters[i], size = original, size+math.Abs(want)
			if got := float64(parts(gradient)[name][i]); math.Abs(got-want) > 1e-4*math.Abs(want)+1e-6 {
				t.Errorf("%s %d: the gradient is %v, and by differences %v", name, i, got, want)
			}
		}
		if size < 0.01 {
			t.Errorf("%s: the gradient is too small to check", name)
		}
	}
}

// wordOrder is a task that no bag of words can learn: which of two words comes first.
func wordOrder(count int, random *rand.Rand) Examples {
	examples := Examples{Classes: 2}
	for i := range count {
		words := strings.Fields("cat dog the a ran sat red big")[:3+random.IntN(6)]
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		examples.Texts, examples.HeldOut = append(examples.Texts, strings.Join(words, " ")), append(examples.HeldOut, i%5 == 0)
		examples.Labels = append(examples.Labels, int(layer.Indicator(slices.Index(words, "cat") < slices.Index(words, "dog"))))
	}
	return examples
}

func encoded(m *Model) []byte {
	var w fit.Writer
	m.Encode(&w)
	return w.Payload()
}

func TestLearnsWordOrderAlikeOnAnyThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	examples, unseen := wordOrder(300, random), wordOrder(100, random)
	one, err := Train(parallel.WithThreads(t.Context(), 1), examples, Shapes, 1)
	testkit.Must(t, err)
	three, err := Train(parallel.WithThreads(t.Context(), 3), examples, Shapes, 1)
	if testkit.Must(t, err); !slices.Equal(encoded(one), encoded(three)) {
		t.Error("the threads changed the model")
	}
	r := fit.NewReader(encoded(one))
	decoded := Decode(r, 2)
	testkit.Must(t, r.Close())
	for i, text := range unseen.Texts {
		if p := decoded.Probabilities(text)[unseen.Labels[i]]; p < 0.5 {
			t.Errorf("%q: the right label has probability %v", text, p)
		}
	}
	r = fit.NewReader(encoded(one))
	if Decode(r, 3); r.Err() == nil {
		t.Error("a model of another size was decoded")
	}
}

func TestTrainingRefusesAndStops(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	if _, err := Train(t.Context(), wordOrder(4, random), Shapes, 1); err == nil || !strings.Contains(err.Error(), "too little text") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, wordOrder(40, random), Shapes, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
