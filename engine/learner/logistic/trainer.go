package logistic

import (
	"context"
	"math"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/learner/design"
)

// blockRows keeps the vectors of one step in the first-level cache.
const blockRows = 512

// trainer holds one model's objective. It belongs to one goroutine.
//
// The first class with training rows scores 0. The others are its rivals, and
// the parameters are each rival's coefficients, one rival after another.
type trainer struct {
	// vectors are the intercept's ones, then the terms. For each, ridge is
	// its penalty and largest its greatest absolute value.
	vectors        [][]float64
	ridge, largest []float64
	labels         []int32
	classes        int

	// train sums to 1 once training has begun.
	train, validate []float64
	present         []int
	// wanted is each rival's training weight in its own rows, and else 0.
	wanted []float64
	// scores holds each rival's score in every row, at the last gradient.
	scores []float64

	ones, shares, normaliser, weighted []float64
	optimiser
}

func (t *trainer) setData(terms *design.Design, chosen []int) {
	t.labels, t.classes, t.present = terms.Frame.Target.Codes, terms.Frame.Classes(), nil
	if t.ones == nil {
		t.ones, t.normaliser = slices.Repeat([]float64{1}, len(t.labels)), make([]float64, blockRows)
	}
	t.vectors = append(t.vectors[:0], t.ones)
	for _, term := range chosen {
		t.vectors = append(t.vectors, terms.Values(term))
	}
	t.ridge, t.largest = zeroed(t.ridge, len(t.vectors)), zeroed(t.largest, len(t.vectors))
	t.largest[0] = 1
}

func (t *trainer) rivals() int { return len(t.present) - 1 }

// begin takes up new training weights, and reports whether the parameters
// of the last fit can serve as a start.
func (t *trainer) begin() (warm bool) {
	totals, total := make([]float64, t.classes), 0.0
	for row, weight := range t.train {
		totals[t.labels[row]] += weight
		total += weight
	}
	var present []int
	rival := make([]int, t.classes)
	for class, weight := range totals {
		if rival[class] = -1; weight > 0 {
			rival[class], present = len(present)-1, append(present, class)
		}
	}
	warm, t.present = slices.Equal(present, t.present), present
	rows := len(t.labels)
	t.wanted, t.scores = zeroed(t.wanted, t.rivals()*rows), zeroed(t.scores, t.rivals()*rows)
	t.shares = zeroed(t.shares, t.rivals()*blockRows)
	for row := range t.train {
		t.train[row] /= total
		if r := rival[t.labels[row]]; r >= 0 {
			t.wanted[r*rows+row] = t.train[row]
		}
	}
	if !warm {
		t.point = zeroed(t.point, t.rivals()*len(t.vectors))
		for r, class := range present[1:] {
			t.point[r*len(t.vectors)] = math.Log(totals[class] / totals[present[0]])
		}
	}
	return warm
}

// coupling is what the penalty takes off for the rivals' sum. With more than
// two classes it is that of a softmax in which every class has coefficients.
func (t *trainer) coupling() float64 {
	if len(t.present) <= 2 {
		return 0
	}
	return 1 / float64(len(t.present))
}

// gradientAt differentiates the objective, and leaves the scores at that point.
func (t *trainer) gradientAt(gradient, point []float64) {
	width, rows := len(t.vectors), len(t.labels)
	for j, ridge := range t.ridge {
		sum := 0.0
		for at := j; at < len(point); at += width {
			sum += point[at]
		}
		for at := j; at < len(point); at += width {
			gradient[at] = ridge * (point[at] - t.coupling()*sum)
		}
	}
	for from := 0; from < rows; from += blockRows {
		size := min(blockRows, rows-from)
		for r := range t.rivals() {
			scores := t.scores[r*rows+from:][:size]
			clear(scores)
			for j, vector := range t.vectors {
				kernel.Axpy(scores, point[r*width+j], vector[from:])
			}
		}
		t.share(from, size, t.train)
		for r := range t.rivals() {
			excess := t.shares[r*blockRows:][:size]
			kernel.Axpy(excess, -1, t.wanted[r*rows+from:])
			for j, vector := range t.vectors {
				gradient[r*width+j] += kernel.Dot(excess, vector[from:])
			}
		}
	}
}

// share sets each rival's shares to its probabilities in a block, times the weights.
func (t *trainer) share(from, size int, weights []float64) {
	rows, normaliser := len(t.labels), t.normaliser[:size]
	copy(normaliser, t.ones)
	for r := range t.rivals() {
		shares := t.shares[r*blockRows:][:size]
		copy(shares, t.scores[r*rows+from:])
		kernel.Exp(shares)
		kernel.Axpy(normaliser, 1, shares)
	}
	weights = weights[from:][:size]
	for r := range t.rivals() {
		shares := t.shares[r*blockRows:][:size]
		for i, total := range normaliser {
			shares[i] *= weights[i] / total
		}
	}
}

// hessian sets the second derivatives at the last gradient's point.
func (t *trainer) hessian(ctx context.Context, h kernel.Matrix[float64]) error {
	width, rows := len(t.vectors), len(t.labels)
	h.Clear()
	t.weighted = zeroed(t.weighted, (2*width+1)*blockRows)
	curvature := t.weighted[2*width*blockRows:]
	for from := 0; from < rows && ctx.Err() == nil; from += blockRows {
		size := min(blockRows, rows-from)
		plain, weighted := kernel.View(size, width, t.weighted), kernel.View(width, size, t.weighted[width*blockRows:])
		for j, vector := range t.vectors {
			for i, value := range vector[from:][:size] {
				plain.Data[i*width+j] = value
			}
		}
		t.share(from, size, t.ones)
		for r := range t.rivals() {
			for s := range r + 1 {
				same := 0.0
				if r == s {
					same = 1
				}
				for i, weight := range t.train[from:][:size] {
					curvature[i] = weight * t.shares[r*blockRows+i] * (same - t.shares[s*blockRows+i])
				}
				for j, vector := range t.vectors {
					row := weighted.Row(j)
					for i, value := range vector[from:][:size] {
						row[i] = value * curvature[i]
					}
				}
				kernel.MulAdd(h.Slice(r*width, (r+1)*width, s*width, (s+1)*width), 1, weighted, plain)
			}
		}
	}
	for a := range h.Rows {
		row, ridge := h.Row(a), t.ridge[a%width]
		row[a] += ridge + 1e-12 // the intercepts have no penalty to keep them definite
		for b := a % width; b <= a; b += width {
			row[b] -= ridge * t.coupling()
		}
	}
	h.MirrorLower()
	return ctx.Err()
}

// scoreChange bounds how far a step moves any row's score.
func (t *trainer) scoreChange(step []float64) (change float64) {
	for coefficients := range slices.Chunk(step, len(t.vectors)) {
		sum := 0.0
		for j, coefficient := range coefficients {
			sum += math.Abs(coefficient) * t.largest[j]
		}
		change = max(change, sum)
	}
	return change
}

// eachValidationRow visits the scores of all classes, which visit may change.
func (t *trainer) eachValidationRow(visit func(row int, scores []float64)) {
	scores, untrained := make([]float64, t.classes), slices.Repeat([]float64{math.Inf(-1)}, t.classes)
	untrained[t.present[0]] = 0
	for row, weight := range t.validate {
		if weight > 0 {
			copy(scores, untrained)
			for r, class := range t.present[1:] {
				scores[class] = t.scores[r*len(t.labels)+row]
			}
			visit(row, scores)
		}
	}
}

// outputs returns each class's coefficients. Of more than two classes they sum to 0.
func (t *trainer) outputs() [][]float64 {
	width, outputs := len(t.vectors), make([][]float64, t.classes)
	for class := range outputs {
		outputs[class] = make([]float64, width)
		if !slices.Contains(t.present, class) {
			outputs[class][0] = math.Inf(-1)
		}
	}
	for r, class := range t.present[1:] {
		kernel.Axpy(outputs[class], 1, t.point[r*width:])
		for _, other := range t.present {
			kernel.Axpy(outputs[other], -t.coupling(), t.point[r*width:])
		}
	}
	return outputs
}

// rank is that of the intercept and terms over all rows.
func (t *trainer) rank(ctx context.Context) (int, error) {
	var factor design.Factor
	factor.Reset(t.ones, len(t.ones))
	for _, vector := range t.vectors {
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		factor.Add(vector)
	}
	return factor.Rank(), nil
}

// zeroed returns so many zeros, reusing old's memory.
func zeroed(old []float64, length int) []float64 {
	return append(old[:0], make([]float64, length)...)
}
