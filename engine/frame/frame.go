// Package frame encodes the columns of a dataset for model selection, as
// category codes or as numbers, and encodes new rows in the same way.
package frame

import (
	"fmt"
	"math"

	"lsdb/engine/dataset"
)

// Frame is the encoded rows that a model is selected or learned on. It is
// never changed once built.
type Frame struct {
	// Columns are the candidates, in source order.
	Columns []*Column
	// Target has Codes for classes, which sort as ORDER BY does, or Values for
	// a regression. It has no NULL.
	Target *Column
	// Weights are positive, or nil when every row weighs 1.
	Weights []float64
	// Origin gives each row's index in the table that it came from.
	Origin []int
}

// Column is one encoded column. It has Values if Numeric, and else Codes.
type Column struct {
	Encoding
	// Codes index the categories, of which NULL is one like any other. Some
	// categories may have no row. In new rows, an unknown one is Unseen.
	Codes []int32
	// Values are finite. In new rows, a NULL has become the training mean.
	Values []float64
}

// Unseen is the code of a category that the encoding does not know.
const Unseen = -1

// Len returns the number of rows.
func (f *Frame) Len() int { return len(f.Origin) }

// Classes returns the number of classes, or 0 for a regression.
func (f *Frame) Classes() int { return f.Target.Categories() }

// Weight returns a row's weight.
func (f *Frame) Weight(row int) float64 {
	if f.Weights == nil {
		return 1
	}
	return f.Weights[row]
}

// Names lists the candidates' names.
func (f *Frame) Names() []string {
	names := make([]string, len(f.Columns))
	for i, column := range f.Columns {
		names[i] = column.Name
	}
	return names
}

// Take returns a frame of the given rows, with the same encodings.
func (f *Frame) Take(rows []int) *Frame {
	taken := &Frame{Target: f.Target.take(rows), Weights: Pick(f.Weights, rows), Origin: Pick(f.Origin, rows)}
	for _, column := range f.Columns {
		taken.Columns = append(taken.Columns, column.take(rows))
	}
	return taken
}

func (c *Column) take(rows []int) *Column {
	return &Column{Encoding: c.Encoding, Codes: Pick(c.Codes, rows), Values: Pick(c.Values, rows)}
}

// Pick returns the values at the given rows, or nil if there are no values.
func Pick[T any](values []T, rows []int) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// Categorical encodes a column as its distinct values.
func Categorical(raw *dataset.Column) *Column {
	levels, codes := raw.Levels()
	return &Column{Encoding: Encoding{Name: raw.Name, Source: raw.Name, Levels: levels}, Codes: codes}
}

// Numeric encodes a column of numbers, which must all be finite.
func Numeric(raw *dataset.Column) (*Column, error) {
	column := &Column{Encoding: Encoding{Name: raw.Name, Source: raw.Name, Numeric: true, Power: 1}}
	column.Values = make([]float64, raw.Len())
	for row := range column.Values {
		value := raw.Float(row)
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("column %q holds %s where a finite number is needed", raw.Name, raw.Value(row))
		}
		column.Values[row] = value
	}
	column.Mean = mean(column.Values)
	return column, nil
}

// Raised returns (c - centre) to a power, as a new numeric column.
func (c *Column) Raised(name string, centre float64, power int) *Column {
	raised := &Column{Encoding: Encoding{Name: name, Source: c.Source, Numeric: true, Centre: centre, Power: power}}
	raised.Values = make([]float64, len(c.Values))
	for row, value := range c.Values {
		raised.Values[row] = raised.transform(value)
	}
	raised.Mean = mean(raised.Values)
	return raised
}

func mean(values []float64) (mean float64) {
	share := 1 / float64(len(values))
	for _, value := range values {
		mean += value * share
	}
	return mean
}
