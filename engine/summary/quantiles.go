package summary

import (
	"math"
	"math/bits"
	"slices"
)

// Quantiles finds order statistics. The first answer takes linear time. If the
// values change after it, as in a window, they are kept sorted from then on.
type Quantiles struct {
	values        []float64
	asked, sorted bool
}

// Add takes a number.
func (q *Quantiles) Add(x float64) {
	if q.asked {
		q.values = slices.Insert(q.values, q.place(x), x)
	} else {
		q.values = append(q.values, x)
	}
}

// Remove takes back a number that was added.
func (q *Quantiles) Remove(x float64) {
	q.asked = true
	if at := q.place(x); at < len(q.values) {
		q.values = slices.Delete(q.values, at, at+1)
	}
}

func (q *Quantiles) place(x float64) int {
	if !q.sorted {
		slices.Sort(q.values)
		q.sorted = true
	}
	at, _ := slices.BinarySearch(q.values, x)
	return at
}

// Percentile interpolates linearly between the values at ranks 0 to n - 1. With no values it is NaN.
func (q *Quantiles) Percentile(percent float64) float64 {
	if q.asked = true; len(q.values) == 0 {
		return math.NaN()
	}
	rank, fraction := math.Modf(percent * float64(len(q.values)-1) / 100)
	below := int(rank)
	above := q.values[min(below+1, len(q.values)-1):]
	if q.sorted {
		above = above[:1]
	} else {
		partitionAt(q.values, below)
	}
	low, high := q.values[below], slices.Min(above)
	switch {
	case fraction == 0 || low == high:
		return low
	case math.IsInf(high-low, 0):
		return low*(1-fraction) + high*fraction
	}
	return low + (high-low)*fraction
}

// partitionAt moves the value of a rank to that index, with none larger before it and none smaller after.
func partitionAt(values []float64, rank int) {
	// Sorting takes over from a run of bad pivots.
	for tries := 2 * bits.Len(uint(len(values))); len(values) > 16 && tries > 0; tries-- {
		pivot, left, right := values[len(values)/2], 0, len(values)-1
		for left <= right {
			for values[left] < pivot {
				left++
			}
			for values[right] > pivot {
				right--
			}
			if left <= right {
				values[left], values[right] = values[right], values[left]
				left, right = left+1, right-1
			}
		}
		switch {
		case rank <= right:
			values = values[:right+1]
		case rank >= left:
			values, rank = values[left:], rank-left
		default:
			return
		}
	}
	slices.Sort(values)
}
