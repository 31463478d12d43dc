package selection

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lsdb/engine/frame"
)

// determines reports whether the target is a function of one column, in a way
// that a few rows or unique values would not bring about by themselves.
func determines(column, target *frame.Column) bool {
	const leastRows = 10
	switch rows := len(target.Codes) + len(target.Values); {
	case rows < leastRows:
		return false
	case !column.Numeric && 2*column.Categories() > rows:
		return false
	case !column.Numeric && target.Numeric:
		return constantWithin(column, target.Values)
	case !column.Numeric:
		return constantWithin(column, target.Codes)
	case target.Numeric:
		return math.Abs(stat.Correlation(column.Values, target.Values, nil)) > 1-1e-12
	}
	return separates(column.Values, target)
}

func constantWithin[T comparable](column *frame.Column, target []T) bool {
	first := make([]int, column.Categories()) // a row of each category, plus one
	for row, code := range column.Codes {
		if first[code] == 0 {
			first[code] = row + 1
		} else if target[first[code]-1] != target[row] {
			return false
		}
	}
	return true
}

// separates reports whether no two classes' ranges of values overlap.
func separates(values []float64, target *frame.Column) bool {
	type span struct{ low, high float64 }
	spans := slices.Repeat([]span{{math.Inf(1), math.Inf(-1)}}, target.Categories())
	for row, class := range target.Codes {
		spans[class] = span{min(spans[class].low, values[row]), max(spans[class].high, values[row])}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	for i := 1; i < len(spans); i++ {
		if spans[i].low <= spans[i-1].high {
			return false
		}
	}
	return 2*len(spans) <= len(values)
}
