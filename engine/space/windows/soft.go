package windows

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"
)

// softLayer is a layer whose table holds the log odds of a 1, so that errors
// can be traced back through it. The log odds are a polynomial in the window's
// pixels, taken as +1 and -1. It can express every table, and because its low
// orders learn fastest, what one pattern teaches reaches the patterns near it.
type softLayer struct {
	steps []int
	side  int // of its output

	// By term of the polynomial, a set of points.
	coefficient, pace, momentum, variance []float32

	// By pattern.
	odds, chance, gradient []float32
	threshold              []uint8 // the output is 1 where the noise is below this

	patterns []uint16 // what each pixel saw in the last image
}

const (
	// orderDecay slows a term's learning for each point that it has beyond one.
	orderDecay = 0.1
	// A new layer roughly copies its centre pixel, so that the image reaches the output.
	startCentre, startSpread = 1.5, 0.4
	// lastPace slows the last layer, whose log odds are the prediction itself.
	lastPace = 0.3
	// Adam's rates of forgetting.
	momentumKept, varianceKept = 0.9, 0.99
)

// newSoftLayer starts a layer. Each offset draws its own number, in the window
// or not, so that neighbouring models start alike.
func newSoftLayer(shape Shape, index int, window Window, rng *rand.Rand) *softLayer {
	size, stride := 1<<len(window), shape.stride()
	floats := func() []float32 { return make([]float32, size) }
	l := &softLayer{
		steps: shape.steps(window, stride), side: shape.sideAfter(index + 1),
		coefficient: floats(), pace: floats(), momentum: floats(), variance: floats(),
		odds: floats(), chance: floats(), gradient: floats(), threshold: make([]uint8, size),
		patterns: make([]uint16, stride*stride),
	}
	last := l.side == 1
	for term := range l.pace {
		l.pace[term] = float32(math.Pow(orderDecay, float64(max(bits.OnesCount(uint(term))-1, 0))))
		if last {
			l.pace[term] *= lastPace
		}
	}
	draws := map[Offset]float64{{}: -startCentre}
	for _, point := range shape.points() {
		draws[point] += startSpread * rng.NormFloat64()
	}
	if !last {
		for i, point := range window {
			l.coefficient[1<<(len(window)-1-i)] = float32(draws[point])
		}
	}
	return l
}

// stride is the width of a training plane, with room to read eight pixels at a time.
func (s Shape) stride() int { return (s.sideAfter(0) + 15) &^ 7 }

// tabulate computes the tables from the polynomial.
func (l *softLayer) tabulate() {
	copy(l.odds, l.coefficient)
	hadamard(l.odds)
	logistic := logisticTable()
	for pattern, odds := range l.odds {
		l.chance[pattern] = logistic.at(odds)
		l.threshold[pattern] = uint8(l.chance[pattern]*math.MaxUint8 + 0.5)
	}
	clear(l.gradient)
}

// forward draws the layer's output in place, as circuit.run does, from a byte
// of noise for each pixel. It gathers the patterns of eight pixels at a time.
func (l *softLayer) forward(plane, noise []uint8, stride int) {
	lowSteps, highSteps := l.steps[:min(8, len(l.steps))], l.steps[min(8, len(l.steps)):]
	for row := range l.side {
		for at, end := row*stride, row*stride+l.side; at < end; at += 8 {
			corner := plane[at:]
			low, high := gather(corner, lowSteps), gather(corner, highSteps)
			patterns := l.patterns[at:min(at+8, end)]
			out, noise := corner[:len(patterns)], noise[at:][:len(patterns)]
			for i := range patterns {
				pattern := uint16(uint8(low)) | uint16(high)<<8
				low, high = low>>8, high>>8
				patterns[i] = pattern
				out[i] = uint8((uint32(noise[i]) - uint32(l.threshold[pattern])) >> 31)
			}
		}
	}
}

func gather(corner []uint8, steps []int) (lanes uint64) {
	for i := len(steps) - 1; i >= 0; i-- {
		lanes = lanes<<1 | binary.LittleEndian.Uint64(corner[steps[i]:])
	}
	return lanes
}

// backward takes how the loss changes with each output pixel, adds it to the
// gradient, and, unless below is nil, passes it on to each input pixel by the
// change in the output that setting that pixel makes.
func (l *softLayer) backward(above, below, output []float32, stride int) {
	clear(below)
	for row := range l.side {
		for at := row * stride; at < row*stride+l.side; at++ {
			slope := above[at]
			if slope == 0 {
				continue
			}
			pattern := int(l.patterns[at])
			l.gradient[pattern] += slope
			if below == nil {
				continue
			}
			corner, bit := below[at:], 1
			for _, step := range l.steps {
				corner[step] += slope * (output[pattern|bit] - output[pattern&^bit])
				bit += bit
			}
		}
	}
}

// update takes one step of Adam on the polynomial.
func (l *softLayer) update(rate float32) {
	if l.side > 1 {
		for pattern, chance := range l.chance {
			l.gradient[pattern] *= chance * (1 - chance)
		}
	}
	hadamard(l.gradient)
	for term, slope := range l.gradient {
		// The tiny addends keep idle terms out of slow subnormal arithmetic.
		momentum := momentumKept*l.momentum[term] + (1-momentumKept)*slope + 1e-20
		variance := varianceKept*l.variance[term] + (1-varianceKept)*slope*slope + 1e-18
		l.momentum[term], l.variance[term] = momentum, variance
		l.coefficient[term] -= rate * l.pace[term] * momentum / float32(math.Sqrt(float64(variance)))
	}
}

// harden returns the likelier output for each pattern.
func (l *softLayer) harden() []uint8 {
	l.tabulate()
	table := make([]uint8, len(l.odds))
	for pattern, odds := range l.odds {
		if odds > 0 {
			table[pattern] = 1
		}
	}
	return table
}

// hadamard is the Walsh-Hadamard transform, which takes a polynomial's
// coefficients to its values, and a gradient the other way.
func hadamard(v []float32) {
	gap := 1
	for ; 4*gap <= len(v); gap *= 4 {
		for start := 0; start < len(v); start += 4 * gap {
			a := v[start : start+gap]
			b, c, d := v[start+gap:][:len(a)], v[start+2*gap:][:len(a)], v[start+3*gap:][:len(a)]
			for i := range a {
				p, q, r, s := a[i]+b[i], a[i]-b[i], c[i]+d[i], c[i]-d[i]
				a[i], b[i], c[i], d[i] = p+r, q+s, p-r, q-s
			}
		}
	}
	if gap < len(v) {
		for i := range gap {
			v[i], v[i+gap] = v[i]+v[i+gap], v[i]-v[i+gap]
		}
	}
}

// logistic tabulates 1/(1+exp(-x)) from -16 to 16.
type logistic [2*logisticZero + 1]float32

const logisticZero, logisticScale = 2048, 128

var logisticTable = sync.OnceValue(func() *logistic {
	var table logistic
	for i := range table {
		table[i] = float32(1 / (1 + math.Exp(float64(logisticZero-i)/logisticScale)))
	}
	return &table
})

func (t *logistic) at(x float32) float32 {
	return t[min(max(int(x*logisticScale+logisticZero+0.5), 0), len(t)-1)]
}
