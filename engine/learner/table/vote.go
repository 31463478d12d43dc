package table

import (
	"cmp"
	"slices"
)

// tieSlack is the share of a cell's weight within which two classes tie, so
// that rounding in sums of fractional weights decides nothing.
const tieSlack = 1e-12

// rankClasses orders classes by falling weight, and tied ones as they sort.
func rankClasses(weights []float64) []int32 {
	ranking, slack := make([]int32, len(weights)), tieSlack*sum(weights)
	for class := range ranking {
		ranking[class] = int32(class)
	}
	slices.SortStableFunc(ranking, func(a, b int32) int {
		if gap := weights[b] - weights[a]; gap > slack || gap < -slack {
			return cmp.Compare(gap, 0)
		}
		return 0
	})
	return ranking
}

// vote returns the heaviest class, and of tied ones the first in the ranking.
func vote(weights []float64, ranking []int32, slack float64) int32 {
	winner := ranking[0]
	for _, class := range ranking[1:] {
		if weights[class] > weights[winner]+slack {
			winner = class
		}
	}
	return winner
}

// smoothed is a class's probability after adding 1/2 to each count.
func smoothed(weight, total float64, classes int) float64 {
	return (weight + 0.5) / (total + 0.5*float64(classes))
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
