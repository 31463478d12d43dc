// Package design holds what the linear and logistic learners share: columns
// as standardised numbers, a least-squares factorisation, and the hypothesis.
package design

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"lsdb/engine/frame"
)

// MaxCategories is the most values that a text column may have. Each one
// costs a coefficient and a number for every row.
const MaxCategories = 1000

// Design expands a frame's columns into terms: a numeric column is one term,
// and a categorical one has an indicator for each category but its first. A
// constant column has none. It is safe for concurrent use.
type Design struct {
	Frame *frame.Frame
	terms []term
	// first is the index of each column's first term, and then their number.
	first []int
}

type term struct {
	// level is the category that an indicator marks.
	level  int32
	values func() standardised
}

// standardised values are (raw - mean)/scale, of mean 0 and variance 1.
type standardised struct {
	values      []float64
	mean, scale float64
}

// New lists the terms of a frame. Their values are computed on first use.
func New(data *frame.Frame) (*Design, error) {
	d := &Design{Frame: data, first: []int{0}}
	for i, column := range data.Columns {
		if !column.Numeric {
			if err := d.addIndicators(i); err != nil {
				return nil, err
			}
		} else if !Constant(column.Values, math.Abs(column.Values[0])) {
			d.add(0, func() []float64 { return slices.Clone(column.Values) })
		}
		d.first = append(d.first, len(d.terms))
	}
	return d, nil
}

// Constant reports whether values differ only by the rounding of numbers of
// some magnitude, as 0.1 + 0.2 and 0.3 do. Standardising would inflate that.
func Constant(values []float64, magnitude float64) bool {
	return !slices.ContainsFunc(values, func(value float64) bool { return math.Abs(value-values[0]) > 2e-15*magnitude })
}

func (d *Design) addIndicators(index int) error {
	column := d.Frame.Columns[index]
	seen := make([]bool, column.Categories())
	for _, code := range column.Codes {
		seen[code] = true
	}
	for level := int32(slices.Index(seen, true)) + 1; int(level) < len(seen); level++ {
		if !seen[level] {
			continue
		}
		d.add(level, func() []float64 {
			marks := make([]float64, len(column.Codes))
			for row, code := range column.Codes {
				if code == level {
					marks[row] = 1
				}
			}
			return marks
		})
	}
	if categories := len(d.terms) - d.first[index] + 1; categories > MaxCategories {
		return fmt.Errorf("column %q has %d categories, and the linear and logistic learners take at most %d; "+
			"merge some, or leave it out with exclude=", column.Name, categories, MaxCategories)
	}
	return nil
}

func (d *Design) add(level int32, raw func() []float64) {
	d.terms = append(d.terms, term{level, sync.OnceValue(func() standardised { return standardise(raw()) })})
}

// standardise works in place, on values that are not all equal. It first
// scales by a power of two, which is exact, so that no square overflows.
func standardise(values []float64) standardised {
	var largest, mean, squares float64
	for _, value := range values {
		if size := math.Abs(value); size > largest {
			largest = size
		}
	}
	_, exponent := math.Frexp(largest)
	shrink, n := math.Ldexp(1, -max(exponent, -1000)), float64(len(values))
	for _, value := range values {
		mean += value * shrink
	}
	mean /= n
	for i, value := range values {
		values[i] = value*shrink - mean
		squares += values[i] * values[i]
	}
	scale := math.Sqrt(squares / n)
	for i := range values {
		values[i] /= scale
	}
	return standardised{values, mean / shrink, scale / shrink}
}

// Terms returns the number of terms.
func (d *Design) Terms() int { return len(d.terms) }

// Span returns the range of a column's terms.
func (d *Design) Span(column int) (from, to int) { return d.first[column], d.first[column+1] }

// AppendTerms appends the terms of some columns to dst, in their order.
func (d *Design) AppendTerms(dst []int, columns ...int) []int {
	for _, column := range columns {
		for term := d.first[column]; term < d.first[column+1]; term++ {
			dst = append(dst, term)
		}
	}
	return dst
}

// Values returns a term's standardised value in each row. The caller must not change them.
func (d *Design) Values(term int) []float64 { return d.terms[term].values().values }

// Scale returns the standard deviation of a term in its own units.
func (d *Design) Scale(term int) float64 { return d.terms[term].values().scale }

// TermsPerColumn is the mean, from which costs are estimated.
func (d *Design) TermsPerColumn() float64 {
	return float64(len(d.terms)) / float64(max(len(d.Frame.Columns), 1))
}
