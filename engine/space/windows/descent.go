package windows

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/parallel"
)

// sample is the images that a descent learns from or is scored on.
type sample struct {
	images  []string
	labels  []uint8
	weights []float64
}

// loss returns the total weight of the images that an operator gets wrong.
func (s sample) loss(ctx context.Context, o *Operator) (float64, error) {
	outputs, err := o.Classify(ctx, s.images)
	total := 0.0
	for i, output := range outputs {
		if output != s.labels[i] {
			total += s.weights[i]
		}
	}
	return total, err
}

const (
	batchSize    = 256
	learningRate = 0.05
	// An image is drawn in proportion to its recent error plus easyShare, and
	// weighs inversely, which spends the time on the few hard images.
	easyShare = 0.03
	// An error below smallError is traced back only now and then, scaled up to it.
	smallError = 0.3
	// noiseLength is the number of places from which a layer's noise may start.
	noiseLength = 1 << 16
)

// descent is one run of stochastic descent over the tables of fixed windows.
// It stands in for Marcondes's Algorithm 7, which tries each entry of each
// table in turn: one pass back through the layers scores all entries at once.
type descent struct {
	shape   Shape
	windows []Window
	sample
	layers      []*softLayer
	rng         *rand.Rand
	recentError []float32
	cumulative  []float64 // of the weights; nil if they are all equal
	step, steps int

	noise, plane []uint8
	above, below []float32

	best     *Operator
	bestLoss float64
}

func newDescent(shape Shape, windows []Window, train sample, steps int, seed, start uint64) *descent {
	area := shape.stride() * shape.stride()
	d := &descent{
		shape: shape, windows: windows, sample: train, steps: steps,
		rng:         rand.New(rand.NewPCG(seed, start)),
		recentError: slices.Repeat([]float32{0.5}, len(train.images)),
		noise:       make([]uint8, noiseLength+area), plane: make([]uint8, area),
		above: make([]float32, area), below: make([]float32, area),
		bestLoss: math.Inf(1),
	}
	for i, window := range windows {
		d.layers = append(d.layers, newSoftLayer(shape, i, window, d.rng))
	}
	for i := range d.noise {
		d.noise[i] = uint8(d.rng.IntN(math.MaxUint8))
	}
	if slices.Min(train.weights) < slices.Max(train.weights) {
		d.cumulative = floats.CumSum(make([]float64, len(train.weights)), train.weights)
	}
	return d
}

// runTo descends until the given step, then keeps the tables if they are the best so far.
func (d *descent) runTo(ctx context.Context, step int) error {
	for d.step < step {
		if err := ctx.Err(); err != nil {
			return err
		}
		done := float64(d.step) / float64(d.steps)
		for _, layer := range d.layers {
			layer.tabulate()
		}
		for range batchSize {
			d.learnImage()
		}
		d.step++
		// The rate is level for half the run and then falls to nothing. The rest is Adam's correction.
		age := float64(d.step)
		rate := learningRate * min(1, 2*(1-done)) * math.Sqrt(1-math.Pow(varianceKept, age)) / (1 - math.Pow(momentumKept, age))
		for _, layer := range d.layers {
			layer.update(float32(rate))
		}
	}
	operator := &Operator{Shape: d.shape}
	for i, layer := range d.layers {
		operator.Layers = append(operator.Layers, Layer{d.windows[i], layer.harden()})
	}
	loss, err := d.loss(parallel.WithThreads(ctx, 1), operator)
	if loss <= d.bestLoss {
		d.best, d.bestLoss = operator, loss
	}
	return err
}

// draw picks an image, and returns the chance that it had of being accepted.
func (d *descent) draw() (row int, chance float32) {
	for {
		if d.cumulative == nil {
			row = d.rng.IntN(len(d.images))
		} else {
			row, _ = slices.BinarySearch(d.cumulative, d.rng.Float64()*d.cumulative[len(d.cumulative)-1])
		}
		if chance = min(d.recentError[row]+easyShare, 1); d.rng.Float32() < chance {
			return row, chance
		}
	}
}

// forward draws an image's way through the layers.
func (d *descent) forward(image string) {
	side, stride, margin := d.shape.Side, d.shape.stride(), d.shape.margin()
	clear(d.plane)
	for y := range side {
		for x := 0; x < side; x += 8 {
			binary.LittleEndian.PutUint64(d.plane[(y+margin)*stride+margin+x:], setPixels(image[y*side+x:], side-x))
		}
	}
	for _, layer := range d.layers {
		layer.forward(d.plane, d.noise[d.rng.IntN(noiseLength):], stride)
	}
}

// learnImage adds one image's log loss to the gradient of every layer.
func (d *descent) learnImage() {
	row, chance := d.draw()
	d.forward(d.images[row])
	last, stride := d.layers[len(d.layers)-1], d.shape.stride()
	slope := last.chance[last.patterns[0]] - float32(d.labels[row])
	d.recentError[row] += 0.4 * (max(slope, -slope) - d.recentError[row])
	slope /= chance
	if size := max(slope, -slope); size < smallError {
		if d.rng.Float32()*smallError >= size {
			return
		}
		slope *= smallError / size
	}
	d.above[0] = slope
	for i, layer := range slices.Backward(d.layers) {
		below, output := d.below[:(layer.side+d.shape.Span)*stride], layer.chance
		if layer == last {
			output = layer.odds
		}
		if i == 0 {
			below = nil
		}
		layer.backward(d.above, below, output, stride)
		d.above, d.below = d.below, d.above
	}
}

// starts is how many descents race, a power of two.
const starts = 4

// learn finds tables for the windows by a race. Descents from random starts
// differ widely and show it early, so after each lap the worse half is dropped.
// Only training errors are consulted.
func learn(ctx context.Context, shape Shape, windows []Window, train sample, steps int, seed uint64) (*Operator, error) {
	runners := make([]*descent, starts)
	for i := range runners {
		runners[i] = newDescent(shape, windows, train, steps, seed, uint64(i))
	}
	for len(runners) > 1 {
		lap := steps / (2 * len(runners))
		if err := parallel.For(ctx, len(runners), func(_, i int) error { return runners[i].runTo(ctx, lap) }); err != nil {
			return nil, err
		}
		slices.SortStableFunc(runners, func(a, b *descent) int { return cmp.Compare(a.bestLoss, b.bestLoss) })
		runners = runners[:len(runners)/2]
	}
	winner := runners[0]
	for eighths := 5; eighths <= 8; eighths++ {
		if err := winner.runTo(ctx, steps*eighths/8); err != nil {
			return nil, err
		}
	}
	// Windows that tell nothing are left with the commoner class, which every model can express.
	var weights [2]float64
	for i, label := range train.labels {
		weights[label] += train.weights[i]
	}
	if last := winner.best.Layers[len(windows)-1].Table; winner.bestLoss >= min(weights[0], weights[1]) {
		for pattern := range last {
			last[pattern] = uint8(max(cmp.Compare(weights[1], weights[0]), 0))
		}
	}
	return winner.best, nil
}
