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

// trainer holds one model's objective on one sample. Its parameters are each
// rival's coefficients, one rival after another. It belongs to one goroutine.
type trainer struct {
	*sample
	// vectors are the intercept's ones, then the terms. For each, ridge is
	// its penalty and largest its greatest absolute value.
	vectors        [][]float64
	ridge, largest []float64
	labels         []int32
	classes        int
	// scores and probabilities hold each rival's in every row, at the last gradient.
	scores, probabilities []float64

	ones, block, weighted []float64
	optimiser
}

func (t *trainer) setData(terms *design.Design, chosen []int) {
	t.labels, t.classes, t.sample = terms.Frame.Target.Codes, terms.Frame.Classes(), nil
	if t.ones == nil {
		t.ones, t.block = slices.Repeat([]float64{1}, len(t.labels)), make([]float64, blockRows)
	}
	t.vectors = append(t.vectors[:0], t.ones)
	for _, term := range chosen {
		t.vectors = append(t.vectors, terms.Values(term))
	}
	t.ridge, t.largest = zeroed(t.ridge, len(t.vectors)), zeroed(t.largest, len(t.vectors))
	t.largest[0] = 1
}

// begin takes up a sample, and reports whether the last fit can serve as a start.
func (t *trainer) begin(s *sample) (warm bool) {
	warm, t.sample = t.sample != nil && slices.Equal(s.present, t.present), s
	if warm {
		return true
	}
	t.scores, t.probabilities = zeroed(t.scores, len(s.wanted)), zeroed(t.probabilities, len(s.wanted))
	t.point = zeroed(t.point, s.rivals()*len(t.vectors))
	for r, total := range s.totals[1:] {
		t.point[r*len(t.vectors)] = math.Log(total / s.totals[0])
	}
	return false
}

// coupling is what the penalty takes off for the rivals' sum. With more than
// two classes it is that of a softmax in which every class has coefficients.
func (t *trainer) coupling() float64 {
	if len(t.present) <= 2 {
		return 0
	}
	return 1 / float64(len(t.present))
}

// gradientAt differentiates the objective. Unless the point has moved, its
// scores and probabilities are those already held.
func (t *trainer) gradientAt(gradient, point []float64, moved bool) {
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
		excess := t.block[:min(blockRows, rows-from)]
		if moved {
			t.predict(point, from, len(excess))
		}
		for r := range t.rivals() {
			kernel.Times(excess, t.probabilities[r*rows+from:], t.train[from:])
			kernel.Axpy(excess, -1, t.wanted[r*rows+from:])
			for j, vector := range t.vectors {
				gradient[r*width+j] += kernel.Dot(excess, vector[from:])
			}
		}
	}
}

// predict sets the scores and probabilities of a block of rows.
func (t *trainer) predict(point []float64, from, size int) {
	rows, normaliser := len(t.labels), t.block[:size]
	copy(normaliser, t.ones)
	for r := range t.rivals() {
		scores, odds := t.scores[r*rows+from:][:size], t.probabilities[r*rows+from:][:size]
		clear(scores)
		for j, vector := range t.vectors {
			kernel.Axpy(scores, point[r*len(t.vectors)+j], vector[from:])
		}
		copy(odds, scores)
		kernel.Exp(odds)
		kernel.Axpy(normaliser, 1, odds)
	}
	for r := range t.rivals() {
		odds := t.probabilities[r*rows+from:][:size]
		kernel.Over(odds, odds, normaliser)
	}
}

// hessian sets the second derivatives at the last gradient's point.
func (t *trainer) hessian(ctx context.Context, h kernel.Matrix[float64]) error {
	width, rows := len(t.vectors), len(t.labels)
	h.Clear()
	t.weighted = zeroed(t.weighted, 2*width*min(blockRows, rows))
	for from := 0; from < rows && ctx.Err() == nil; from += blockRows {
		size := min(blockRows, rows-from)
		curvature, plain, weighted := t.block[:size], kernel.View(width, size, t.weighted), kernel.View(width, size, t.weighted[width*size:])
		for j, vector := range t.vectors {
			copy(plain.Row(j), vector[from:])
		}
		for r := range t.rivals() {
			for s := range r + 1 {
				if clear(curvature); r == s {
					copy(curvature, t.ones)
				}
				kernel.Axpy(curvature, -1, t.probabilities[s*rows+from:])
				kernel.Times(curvature, curvature, t.probabilities[r*rows+from:])
				kernel.Times(curvature, curvature, t.train[from:])
				for j, vector := range t.vectors {
					kernel.Times(weighted.Row(j), curvature, vector[from:])
				}
				kernel.MulAdd(h.Slice(r*width, (r+1)*width, s*width, (s+1)*width), 1, weighted, plain.T())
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
func (t *trainer) eachValidationRow(visit func(scores []float64, class int, weight float64)) {
	scores := make([]float64, t.classes)
	for i, row := range t.validating {
		for class := range scores {
			scores[class] = math.Inf(-1)
		}
		scores[t.present[0]] = 0
		for r, class := range t.present[1:] {
			scores[class] = t.scores[r*len(t.labels)+int(row)]
		}
		visit(scores, int(t.labels[row]), t.validate[i])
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
