package maxent

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"lsdb/engine/kernel"
	"lsdb/engine/report"
)

// smallestGradient is the least derivative worth a step. Skipping the rest
// makes a step cheap and keeps the weights sparse.
const smallestGradient = 0.01

func trainStochastic(ctx context.Context, model *Model, examples *Examples, options Options) error {
	var (
		epochs  = cmp.Or(options.Epochs, 10)
		rate    = float32(cmp.Or(options.Rate, 0.1))
		random  = rand.NewPCG(options.Seed, 0)
		order   = rand.New(random).Perm(examples.Len())
		width   = (model.Columns + 7) &^ 7 // for the vector kernel
		weights = make([]float32, len(model.Weights)/model.Columns*width)
		squares = make([]float32, len(weights))
		columns = make([]float32, width)
		scores  = make([]float64, len(model.Parts))
		shown   dropout
		moving  []int
	)
	task := report.Start(ctx, "training", int64(epochs))
	defer task.Done()
	for epoch := range epochs {
		rand.New(random).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for visited, row := range order {
			if visited%checkEvery == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			features, values := examples.row(row)
			features, values = shown.draw(random, options.Dropout, features, values)
			if values == nil {
				clear(columns)
				kernel.AddRows32(columns, weights, features)
			} else {
				sumRows(columns, weights, features, values, kernel.Axpy32)
			}
			labelScores(scores, columns, model.Parts)
			Softmax(scores)
			scores[examples.labels[row]]--
			columnSums(columns, scores, model.Parts)
			moving = moving[:0]
			for column, gradient := range columns {
				if gradient > smallestGradient || gradient < -smallestGradient {
					moving = append(moving, column)
				}
			}
			for _, column := range moving {
				slope := columns[column] * examples.weights[row]
				for i, feature := range features {
					at, gradient := int(feature)*width+column, slope*valueAt(values, i)
					squares[at] += gradient * gradient
					weights[at] -= rate * gradient / float32(math.Sqrt(float64(squares[at]+damping)))
				}
			}
		}
		// The mean over the later epochs is free of much of the noise of the last steps.
		if epoch >= epochs/2 {
			// In use no feature is hidden, so each must count for less.
			share := float32(1-options.Dropout) / float32(epochs-epochs/2)
			for feature := range len(weights) / width {
				kernel.Axpy32(model.Weights[feature*model.Columns:][:model.Columns], share, weights[feature*width:][:model.Columns])
			}
		}
		task.Add(1)
	}
	return nil
}

// damping keeps a weight's first step in proportion to a small gradient.
const damping = 0.01

// dropout holds the features of an example that are not hidden.
type dropout struct {
	features []int32
	values   []float32
}

func (d *dropout) draw(random *rand.PCG, share float64, features []int32, values []float32) ([]int32, []float32) {
	d.features, d.values = append(d.features[:0], features...), append(d.values[:0], values...)
	threshold, shown := uint64(share*256), 0
	var bits uint64
	for i, feature := range features {
		if bits >>= 8; i%8 == 0 {
			bits = random.Uint64()
		}
		if d.features[shown] = feature; values != nil {
			d.values[shown] = values[i]
		}
		shown += int((threshold - bits&0xff - 1) >> 63) // a branch here would be a coin toss
	}
	if values == nil {
		return d.features[:shown], nil
	}
	return d.features[:shown], d.values[:shown]
}
