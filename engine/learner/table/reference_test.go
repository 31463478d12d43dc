package table

import (
	"math"
	"slices"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
)

// referenceScore trains and validates each sample in the plainest way.
func referenceScore(data *frame.Frame, plan *estimate.Plan, columns []int) lattice.Score {
	patterns, vcDim := make([]string, data.Len()), 1.0
	for _, column := range columns {
		codes := data.Columns[column].Codes
		vcDim *= float64(len(slices.Compact(slices.Sorted(slices.Values(codes)))))
		for row, code := range codes {
			patterns[row] += string('a' + code)
		}
	}
	losses, squares, cells := make([]float64, plan.Samples), 0.0, 0
	for sample := range losses {
		train, validate := plan.Sample(sample, nil, nil)
		tallies, overall := map[string][]float64{}, make([]float64, max(data.Classes(), 2))
		for row, weight := range train {
			if tallies[patterns[row]] == nil {
				tallies[patterns[row]] = make([]float64, len(overall))
			}
			for _, tally := range [][]float64{tallies[patterns[row]], overall} {
				if data.Target.Numeric {
					tally[0], tally[1] = tally[0]+weight, tally[1]+weight*data.Target.Values[row]
				} else {
					tally[data.Target.Codes[row]] += weight
				}
			}
		}
		for row, weight := range validate {
			if weight > 0 {
				loss := referenceLoss(data, plan, row, tallies[patterns[row]], overall)
				losses[sample], squares = losses[sample]+weight*loss, squares+weight*loss*loss
			}
		}
		cells = len(tallies)
	}
	if plan.Estimator.Penalised() {
		return plan.Penalised(losses[0], float64(cells*max(data.Classes()-1, 1)), vcDim)
	}
	return plan.Validated(losses, squares, vcDim)
}

func referenceLoss(data *frame.Frame, plan *estimate.Plan, row int, tally, overall []float64) float64 {
	if plan.Loss == estimate.Squared {
		if tally[0] == 0 {
			tally = overall
		}
		deviation := data.Target.Values[row] - tally[1]/tally[0]
		return deviation * deviation
	}
	class := int(data.Target.Codes[row])
	if plan.Loss == estimate.Log && plan.Estimator.Penalised() {
		return -math.Log(tally[class] / sum(tally))
	}
	if plan.Loss == estimate.Log {
		return -math.Log((tally[class] + 0.5) / (sum(tally) + 0.5*float64(data.Classes())))
	}
	// Weights are multiples of a tenth, so these are exact.
	claim := func(class int) []float64 {
		return []float64{math.Round(10 * tally[class]), math.Round(10 * overall[class]), -float64(class)}
	}
	for other := range data.Classes() {
		if slices.Compare(claim(other), claim(class)) > 0 {
			return 1
		}
	}
	return 0
}
