package frame

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
)

// Encoding is how a column's cells became codes or numbers. A hypothesis
// keeps the encodings of its columns, to read new rows with Apply.
type Encoding struct {
	// Name is what models call the column, and Source is the column it is read from.
	Name, Source string

	// Levels holds the value of each category, or its label if Binned.
	Levels []dataset.Value
	// Binned categories are ranges, and Cuts are their upper ends.
	Binned bool
	Cuts   []float64

	// A Numeric column is (cell - Centre) to the Power, and Mean for a NULL.
	Numeric      bool
	Centre, Mean float64
	Power        int
}

// Categories returns the number of codes, which is 0 if the column is Numeric.
func (e *Encoding) Categories() int { return len(e.Levels) }

func (e *Encoding) transform(value float64) float64 {
	if e.Power == 1 {
		return value - e.Centre
	}
	return math.Pow(value-e.Centre, float64(e.Power))
}

// Apply encodes new rows. A missing column is an error that names it.
func Apply(table *dataset.Table, encodings []Encoding) ([]*Column, error) {
	finder := newFinder(table)
	columns := make([]*Column, len(encodings))
	for i, encoding := range encodings {
		raw, err := finder.find(encoding.Source)
		if err != nil {
			return nil, err
		}
		columns[i] = &Column{Encoding: encoding}
		if !encoding.Numeric && !encoding.Binned {
			columns[i].Codes = encoding.recode(raw)
		} else if err := columns[i].readNumbers(table, raw); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

func (e *Encoding) recode(raw *dataset.Column) []int32 {
	if raw.Len() == 1 { // as for each call of the scalar predict
		return []int32{e.Code(raw.Value(0))}
	}
	levels, codes := raw.Levels()
	known := make([]int32, len(levels))
	for i, level := range levels {
		known[i] = e.Code(level)
	}
	for row, code := range codes {
		codes[row] = known[code]
	}
	return codes
}

// Code returns the category of a value, or Unseen, in a column that is not
// Binned. Failing an exact match, 7 and '7' stand for each other, since two
// files of the same data can be typed differently.
func (e *Encoding) Code(value dataset.Value) int32 {
	at, found := slices.BinarySearchFunc(e.Levels, value, dataset.Compare)
	if _, numeric := value.Number(); !found && numeric {
		at, found = slices.BinarySearchFunc(e.Levels, dataset.TextValue(value.Canonical().String()), dataset.Compare)
	} else if !found && value.Kind == dataset.Text {
		number, err := strconv.ParseFloat(value.Bytes, 64)
		if twin := dataset.RealValue(number).Canonical(); err == nil && twin.String() == value.Bytes {
			at, found = slices.BinarySearchFunc(e.Levels, twin, dataset.Compare)
		}
	}
	if !found {
		return Unseen
	}
	return int32(at)
}

func (c *Column) readNumbers(table *dataset.Table, raw *dataset.Column) error {
	for row := range raw.Len() {
		value := raw.Float(row)
		if raw.Kind(row) == dataset.Text {
			if number, err := strconv.ParseFloat(strings.TrimSpace(raw.Value(row).Bytes), 64); err == nil {
				value = number
			}
		}
		null := raw.Kind(row) == dataset.Null
		switch {
		case !null && math.IsNaN(value), c.Numeric && math.IsInf(value, 0):
			return fmt.Errorf("column %q, row %d: the model needs a finite number, not %.40q",
				raw.Name, table.RowNumber(row), raw.Value(row).String())
		case c.Binned:
			c.Codes = append(c.Codes, c.bin(value))
		case null:
			c.Values = append(c.Values, c.Mean)
		default:
			c.Values = append(c.Values, c.transform(value))
		}
	}
	return nil
}

// Write adds the encoding to a fit.
func (e *Encoding) Write(w *fit.Writer) {
	w.String(e.Name)
	w.String(e.Source)
	fit.WriteList(w, e.Levels, func(level dataset.Value) { WriteValue(w, level) })
	w.Bool(e.Binned)
	fit.WriteArray(w, e.Cuts)
	w.Bool(e.Numeric)
	w.Float(e.Centre)
	w.Float(e.Mean)
	w.Int(e.Power)
}

// ReadEncoding reads what Write wrote.
func ReadEncoding(r *fit.Reader) Encoding {
	e := Encoding{
		Name: r.Text(), Source: r.Text(),
		Levels: fit.ReadList(r, func() dataset.Value { return ReadValue(r) }),
		Binned: r.Bool(), Cuts: fit.ReadArray[float64](r),
		Numeric: r.Bool(), Centre: r.Float(), Mean: r.Float(), Power: r.Int(),
	}
	r.Require(e.Numeric == (len(e.Levels) == 0) && (!e.Binned || len(e.Levels) > len(e.Cuts)))
	return e
}

// WriteEncodings adds a list of encodings to a fit.
func WriteEncodings(w *fit.Writer, encodings []Encoding) {
	fit.WriteList(w, encodings, func(e Encoding) { e.Write(w) })
}

// ReadEncodings reads what WriteEncodings wrote.
func ReadEncodings(r *fit.Reader) []Encoding {
	return fit.ReadList(r, func() Encoding { return ReadEncoding(r) })
}

// Encodings returns the encodings of the candidates at the given indexes.
func (f *Frame) Encodings(columns []int) []Encoding {
	encodings := make([]Encoding, len(columns))
	for i, column := range columns {
		encodings[i] = f.Columns[column].Encoding
	}
	return encodings
}

// WriteValue adds a cell to a fit.
func WriteValue(w *fit.Writer, v dataset.Value) {
	w.Int(int(v.Kind))
	switch v.Kind {
	case dataset.Null:
	case dataset.Integer:
		w.Int(int(v.Int))
	case dataset.Real:
		w.Float(v.Float)
	default:
		w.String(v.Bytes)
	}
}

// ReadValue reads what WriteValue wrote.
func ReadValue(r *fit.Reader) dataset.Value {
	switch kind := dataset.Kind(r.Index(int(dataset.Blob) + 1)); kind {
	case dataset.Null:
		return dataset.Value{}
	case dataset.Integer:
		return dataset.IntValue(int64(r.Int()))
	case dataset.Real:
		return dataset.RealValue(r.Float())
	default:
		return dataset.Value{Kind: kind, Bytes: r.Text()}
	}
}
