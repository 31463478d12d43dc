package maxent

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
)

// trainNewton serves all but Stochastic.
func trainNewton(ctx context.Context, model *Model, examples *Examples, options Options) error {
	w := make([]float64, len(model.Weights))
	var ascent dual
	solve := func(o *objective, tolerance float64) error {
		if options.Method == ClosedForm {
			return o.closedForm(ctx, w, cmp.Or(options.Epochs, 100))
		}
		if options.Method == Dual {
			return ascent.minimise(ctx, o, w, max(5*tolerance, 2e-3))
		}
		return o.minimise(ctx, w, tolerance)
	}
	all, kept, heldOut := splitRows(examples.Len(), options)
	if model.Penalty == 0 {
		// With too few examples to hold any out, the weights get a standard normal prior.
		model.Penalty = 1 / float64(len(all))
		if len(heldOut) >= 10 && len(kept) >= 10 {
			train, test := newObjective(model, examples, kept), newObjective(model, examples, heldOut)
			var err error
			model.Penalty, err = choosePenalty(meanSquare(examples)/float64(len(kept)), func(penalty float64) (float64, error) {
				train.penalty = penalty
				if err := solve(train, 1e-2); err != nil {
					return 0, err
				}
				return test.loss(ctx, w)
			})
			if err != nil {
				return err
			}
		}
	}
	whole := newObjective(model, examples, all)
	whole.penalty = model.Penalty
	if err := solve(whole, 1e-5); err != nil {
		return err
	}
	for i, weight := range w {
		model.Weights[i] = float32(weight)
	}
	return nil
}

// choosePenalty walks down from a strong penalty, so that each solution starts
// the next, until the held-out loss stops falling.
func choosePenalty(scale float64, heldOutLoss func(penalty float64) (float64, error)) (float64, error) {
	best, least := scale, math.Inf(1)
	for penalty := 27 * scale; penalty > 1e-4*scale; penalty /= 3 {
		loss, err := heldOutLoss(penalty)
		if err != nil {
			return 0, err
		}
		if loss >= least*(1-1e-4) {
			break
		}
		best, least = penalty, loss
	}
	return best, nil
}

// meanSquare is the examples' mean squared length, which sets the scale of the penalty.
func meanSquare(examples *Examples) float64 {
	sum := 0.0
	for i := range examples.features {
		value := float64(valueAt(examples.values, i))
		sum += value * value
	}
	return max(sum/float64(examples.Len()), 1e-12)
}

func splitRows(n int, options Options) (all, kept, heldOut []int) {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	held := false
	for row := range n {
		if options.HeldOut != nil {
			held = options.HeldOut[row]
		} else if row%2 == 0 {
			held = random.IntN(5) == 0
		}
		if all = append(all, row); held {
			heldOut = append(heldOut, row)
		} else {
			kept = append(kept, row)
		}
	}
	return all, kept, heldOut
}
