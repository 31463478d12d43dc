package windows

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"lsdb/engine/fit"
	"lsdb/engine/parallel"
	"lsdb/internal/testkit"
)

func randomImages(random *rand.Rand, side, count int) (s sample) {
	for range count {
		pixels := make([]byte, side*side)
		for at := range pixels {
			pixels[at] = byte(random.IntN(2) * random.IntN(256))
		}
		s.images, s.weights = append(s.images, string(pixels)), append(s.weights, 1)
		s.labels = append(s.labels, min(pixels[side]|pixels[2], 1))
	}
	return s
}

func randomOperator(random *rand.Rand, shape Shape) *Operator {
	o, windows := &Operator{Shape: shape}, space{shape}
	for _, window := range windows.windowsOf(windows.start()) {
		window = window[:3+random.IntN(6)]
		table := make([]uint8, 1<<len(window))
		for pattern := range table {
			table[pattern] = uint8(random.IntN(2))
		}
		o.Layers = append(o.Layers, Layer{window, table})
	}
	return o
}

func TestSlicesAndTrainingAgreeWithTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, shape := range []Shape{{2, 3}, {6, 3}, {7, 5}, {10, 5}, {16, 5}, {17, 7}, {20, 7}} {
		o, s := randomOperator(random, shape), randomImages(random, shape.Side, 600)
		outputs, err := o.Classify(t.Context(), s.images)
		testkit.Must(t, err)
		var windows []Window
		for _, layer := range o.Layers {
			windows = append(windows, layer.Window)
		}
		d := newDescent(shape, windows, s, 1, 1, 0)
		for i, layer := range d.layers {
			for pattern, output := range o.Layers[i].Table {
				layer.threshold[pattern] = 255 * output
			}
		}
		for i, image := range s.images {
			d.forward(image)
			if want := o.After(image, shape.Layers())[0] & 1; outputs[i] != want || d.plane[0] != want {
				t.Fatalf("%+v, image %d: slices give %d and training %d, want %d", shape, i, outputs[i], d.plane[0], want)
			}
		}
	}
}

func TestLearningIsTheSameOnAnyThreads(t *testing.T) {
	shape := Shape{Side: 5, Span: 3}
	train, windows := randomImages(rand.New(rand.NewPCG(1, 0)), shape.Side, 400), space{shape}.windowsOf(space{shape}.start())
	one, err := learn(parallel.WithThreads(t.Context(), 1), shape, windows, train, 200, 1)
	testkit.Must(t, err)
	three, err := learn(parallel.WithThreads(t.Context(), 3), shape, windows, train, 200, 1)
	testkit.Must(t, err)
	if !reflect.DeepEqual(one, three) {
		t.Error("one thread and three learned different tables")
	}
	if loss, _ := train.loss(t.Context(), one); loss > 8 {
		t.Errorf("%v errors on a union of two pixels", loss)
	}
}

func TestEveryStartIsAModel(t *testing.T) {
	for _, span := range []int{3, 5, 7} {
		for side := 2; side <= MaxSide; side++ {
			s := space{Shape{side, span}}
			if m, err := s.Parse(s.Format(s.start())); err != nil || m != s.start() || !s.Contains(m, s.Least()) {
				t.Fatalf("%+v: %v", s, err)
			}
		}
	}
}

func TestDecodingRefusesAWrongNumberOfLayers(t *testing.T) {
	s := space{Shape{Side: 9, Span: 5}}
	o := &Operator{Shape: s.Shape, Layers: []Layer{{Window{{0, 0}}, []uint8{0, 1}}}}
	for range 2 {
		var w fit.Writer
		o.encode(&w)
		r := fit.NewReader(w.Payload())
		decoded := decodeOperator(r)
		if whole := len(o.Layers) == s.Layers(); whole != (r.Close() == nil) || !reflect.DeepEqual(decoded, o) {
			t.Errorf("%d layers: decoded %v, %v", len(o.Layers), decoded, r.Err())
		}
		o.Layers = append(o.Layers, o.Layers[0])
	}
}
