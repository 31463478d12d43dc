// Package meantest tests means in any dimension: Hotelling's T², classical
// and regularised, and generalised empirical likelihood (Issouani 2023,
// chapters 2 and 3).
package meantest

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
)

type matrix = kernel.Matrix[float64]

// Design says how rows make up a test.
type Design int

// The designs. Paired rows are differences, which are tested as one sample.
const (
	OneSample Design = iota
	Paired
	TwoSamples
)

// groups is the number of means that the design estimates.
func (d Design) groups() int {
	if d == TwoSamples {
		return 2
	}
	return 1
}

// unit names what the design counts, in the plural.
func (d Design) unit() string {
	if d == Paired {
		return "pairs"
	}
	return "rows"
}

// foldRows is how many rows are summed up at a time while streaming.
const foldRows = 512

// Samples gathers the rows of one test, each minus the mean that the null
// hypothesis gives it. A test uses them up, so only one can be run.
type Samples struct {
	design Design
	width  int
	name   func(column int) string

	counts [2]int
	rows   []float64 // those not yet folded into sums
	second []bool    // for each of those, whether it is of the second sample
	stream bool
	sums   *moments // nil until a row is folded
	seen   redundancy
	// distinct is q: the columns, without constants and copies. prepare sets it.
	distinct int
}

// NewSamples starts a test on rows of so many columns. With stream, rows are
// summed up and forgotten once they outnumber the columns, which suits the
// classical test alone: see Options.Streams.
func NewSamples(design Design, width int, name func(column int) string, stream bool) *Samples {
	return &Samples{design: design, width: width, name: name, stream: stream}
}

// Expect makes room for so many rows.
func (s *Samples) Expect(rows int) {
	if s.stream {
		rows = min(rows, s.foldAt())
	}
	s.rows = slices.Grow(s.rows, rows*s.width)
}

func (s *Samples) foldAt() int {
	if s.sums == nil {
		return max(foldRows, s.width+2)
	}
	return foldRows
}

// Add copies a row of finite numbers into sample 0 or 1.
func (s *Samples) Add(ctx context.Context, sample int, row []float64) error {
	if s.stream && len(s.second) >= s.foldAt() {
		if err := s.fold(ctx); err != nil {
			return err
		}
		s.rows, s.second = s.rows[:0], s.second[:0]
	}
	s.seen.observe(sample, row)
	s.counts[sample]++
	s.rows, s.second = append(s.rows, row...), append(s.second, sample == 1)
	return nil
}

// clone copies all that a test changes.
func (s *Samples) clone() *Samples {
	twin := *s
	if twin.rows = slices.Clone(s.rows); s.sums != nil {
		twin.sums = s.sums.clone()
	}
	return &twin
}

func (s *Samples) total() int { return s.counts[0] + s.counts[1] }

func (s *Samples) matrix() matrix { return kernel.View(len(s.second), s.width, s.rows) }

func (s *Samples) fold(ctx context.Context) error {
	if s.sums == nil {
		s.sums = newMoments(s.matrix(), s.design.groups())
	}
	return s.sums.add(ctx, s.matrix(), s.second)
}

// keep narrows the data to the given columns, which are in order.
func (s *Samples) keep(columns []int) {
	if len(columns) == s.width {
		return
	}
	if s.sums != nil {
		s.sums.keep(columns)
	}
	s.rows = keepColumns(s.matrix(), columns).Data
	name := s.name
	s.width, s.name = len(columns), func(column int) string { return name(columns[column]) }
}

// keepColumns moves the given columns, which are in order, to the start of m's own storage.
func keepColumns(m matrix, columns []int) matrix {
	kept := m.Data[:0]
	for i := range m.Rows {
		row := m.Row(i)
		for _, column := range columns {
			kept = append(kept, row[column])
		}
	}
	return kernel.View(m.Rows, len(columns), kept)
}

// meanWeights returns the weight of each row in a sample's mean.
func (s *Samples) meanWeights(sample int) []float64 {
	weights := make([]float64, len(s.second))
	for i, second := range s.second {
		if second == (sample == 1) {
			weights[i] = 1 / float64(s.counts[sample])
		}
	}
	return weights
}

// contrast returns the weight of each row in the tested difference: the mean
// of one sample, or that of the first sample minus that of the second.
func (s *Samples) contrast() []float64 {
	weights := s.meanWeights(0)
	return floats.SubTo(weights, weights, s.meanWeights(1))
}

// effectiveRows is n, or n1 n2 / n: a column's variance over that of its tested difference.
func (s *Samples) effectiveRows() float64 {
	if s.design == TwoSamples {
		return float64(s.counts[0]) * float64(s.counts[1]) / float64(s.total())
	}
	return float64(s.total())
}

// deviations turns the rows, in place, into the Z of the regularised test:
// two samples are centred on the mean of all rows, and standardising divides
// each column by its root mean square. Resampling changes neither step.
func (s *Samples) deviations(standardize bool) (z matrix, scales []float64) {
	z, scales = s.matrix(), filled(s.width, 1)
	if s.design == TwoSamples {
		mean := weightedSum(z, filled(z.Rows, 1/float64(z.Rows)))
		for i := range z.Rows {
			kernel.Axpy(z.Row(i), -1, mean)
		}
	}
	if standardize {
		scales = unitScales(z)
		squares := make([]float64, z.Cols)
		for i := range z.Rows {
			for j, x := range z.Row(i) {
				squares[j] += (x * scales[j]) * (x * scales[j])
			}
		}
		for j := range scales {
			scales[j] /= math.Sqrt(squares[j] / float64(z.Rows))
		}
		for i := range z.Rows {
			floats.Mul(z.Row(i), scales)
		}
	}
	return z, scales
}

// firstNotFinite returns the index of a row's first infinity, or else of its
// first NaN, which stands for NULL, or else -1.
func firstNotFinite(row []float64) int {
	if kernel.Dot(row, row) <= math.MaxFloat64 {
		return -1
	}
	if at := slices.IndexFunc(row, func(x float64) bool { return math.IsInf(x, 0) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(row, math.IsNaN)
}
