package maxent

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
)

// dual minimises an objective by stochastic dual coordinate ascent
// (Shalev-Shwartz and Zhang 2013). Each example holds a belief about its label,
// and the weights are the sum of (label - belief) times its features, over the
// penalty. They are optimal when every belief is the model's own probability.
type dual struct {
	*objective
	beliefs []float64 // a row for each of rows
	solved  float64   // the penalty that the beliefs go with
}

// mostPasses is when to give up: with few features and a weak penalty, Newton's method is far faster.
const mostPasses = 60

// start makes the beliefs agree with w, which is kept only if they made it.
func (d *dual) start(o *objective, w []float64) {
	labels := len(o.parts)
	if d.objective != o || o.penalty > d.solved {
		d.objective, d.beliefs, d.solved = o, make([]float64, len(o.rows)*labels), math.Inf(1)
		clear(w)
	}
	kept := o.penalty / d.solved
	floats.Scale(kept, d.beliefs)
	for index, row := range o.rows {
		d.beliefs[index*labels+int(o.examples.labels[row])] += 1 - kept
	}
	d.solved = o.penalty
}

// minimise moves w to the least of o, until the duality gap is the share tolerance of the loss.
func (d *dual) minimise(ctx context.Context, o *objective, w []float64, tolerance float64) error {
	d.start(o, w)
	labels, random := len(o.parts), rand.New(rand.NewPCG(1, 0))
	logs := make([]float64, labels)
	for range mostPasses {
		var gap, loss float64
		for visited, index := range random.Perm(len(o.rows)) {
			if visited%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			row, belief := o.rows[index], d.beliefs[index*labels:][:labels]
			features, values := o.examples.row(row)
			sumRows(o.columns, w, features, values, kernel.Axpy)
			labelScores(o.scores, o.columns, o.parts)
			copy(logs, o.scores)
			floats.AddConst(-Softmax(o.scores), logs)
			share := float64(o.examples.weights[row]) / o.total
			loss -= share * logs[o.examples.labels[row]]
			for label, q := range belief {
				if q > 0 {
					gap += share * q * (math.Log(q) - logs[label])
				}
			}
			floats.Sub(o.scores, belief)
			columnSums(o.columns, o.scores, o.parts)
			reach := share / o.penalty
			step := stepLength(belief, o.scores, logs, reach*squaredLength(features, values)*floats.Dot(o.columns, o.columns))
			floats.AddScaled(belief, step, o.scores)
			floats.Scale(-step*reach, o.columns)
			addToRows(w, o.columns, features, values)
		}
		if gap <= tolerance*loss {
			return nil
		}
	}
	d.objective = nil
	return o.minimise(ctx, w, tolerance)
}

func squaredLength(features []int32, values []float32) float64 {
	if values == nil {
		return float64(len(features))
	}
	var sum float32
	for _, value := range values {
		sum += value * value
	}
	return float64(sum)
}

// stepLength finds how far a belief should move along direction, towards the
// probabilities whose logarithms are given. Moving also shifts the weights, at
// a cost of stiffness times half the step's square.
func stepLength(belief, direction, logs []float64, stiffness float64) float64 {
	low, high, step := 0.0, 1.0, 0.5
	for range 4 {
		slope, bend := -stiffness*step, stiffness
		for label, move := range direction {
			if q := belief[label] + step*move; q > 0 {
				slope += move * (logs[label] - math.Log(q))
				bend += move * move / q
			}
		}
		if bend == 0 {
			return 0
		}
		if slope > 0 {
			low = step
		} else {
			high = step
		}
		if step += slope / bend; step < low || step > high {
			step = low + (high-low)/4
		}
	}
	return step
}
