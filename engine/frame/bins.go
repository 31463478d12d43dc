package frame

import (
	"math"
	"slices"

	"lsdb/engine/dataset"
)

// mostCategories is the most values that a numeric column of categories has.
const mostCategories = 20

// Continuous reports whether a column measures something rather than naming
// categories: it is numeric, and has fractions, more than 20 values, or more
// values than half its rows.
func Continuous(raw *dataset.Column) bool {
	if !raw.Numeric() {
		return false
	}
	seen := make([]float64, 0, mostCategories+1)
	var small [256]bool // spares the usual codes a search whose branches are hard to predict
	for row := range raw.Len() {
		value := raw.Float(row)
		if code := uint8(int64(value)); float64(code) == value {
			if small[code] {
				continue
			}
			small[code] = true
		}
		if math.IsNaN(value) || slices.Contains(seen, value) {
			continue
		}
		if seen = append(seen, value); value != math.Trunc(value) || len(seen) > mostCategories {
			return true
		}
	}
	return 2*len(seen) > raw.Len()
}

// Binned encodes a numeric column as at most so many ranges, cut at its
// quantiles. Equal values share a range. If there are NULLs, they come last.
func Binned(raw *dataset.Column, bins int) *Column {
	values := make([]float64, 0, raw.Len())
	for row := range raw.Len() {
		if raw.Kind(row) != dataset.Null {
			values = append(values, raw.Float(row))
		}
	}
	slices.Sort(values)
	column := &Column{Encoding: Encoding{Name: raw.Name, Source: raw.Name, Binned: true}}
	bins = min(bins, len(values))
	for bin := 1; bin < bins; bin++ {
		if cut := values[(bin*len(values)-1)/bins]; cut < values[len(values)-1] {
			column.Cuts = append(column.Cuts, cut)
		}
	}
	column.Cuts = slices.Compact(column.Cuts)
	column.Levels = rangeLabels(column.Cuts)
	if len(values) < raw.Len() {
		column.Levels = append(column.Levels, dataset.Value{})
	}
	column.Codes = make([]int32, raw.Len())
	for row := range column.Codes {
		column.Codes[row] = column.bin(raw.Float(row))
	}
	return column
}

func rangeLabels(cuts []float64) []dataset.Value {
	labels := make([]dataset.Value, 0, len(cuts)+2)
	low := "-inf"
	for _, cut := range cuts {
		high := dataset.RealValue(cut).String()
		labels, low = append(labels, dataset.TextValue("("+low+", "+high+"]")), high
	}
	return append(labels, dataset.TextValue("("+low+", inf)"))
}

// bin returns the code of a number, or of NULL for NaN.
func (e *Encoding) bin(value float64) int32 {
	if !math.IsNaN(value) {
		at, _ := slices.BinarySearch(e.Cuts, value)
		return int32(at)
	}
	if len(e.Levels) > len(e.Cuts)+1 {
		return int32(len(e.Cuts) + 1)
	}
	return Unseen
}
