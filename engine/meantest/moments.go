package meantest

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
)

// moments sums up rows in bounded memory. Each block is centred on its own
// mean and merged by Chan's formulas, so a large offset costs no digits.
type moments struct {
	scales  []float64 // everything below is of the columns times these
	samples []sampleMoments
	scatter matrix // cross-products about each sample's own mean
	block   []float64
}

type sampleMoments struct {
	count float64
	// origin is the sample's first row. Measured from it, a column that is
	// constant in the sample has a variance of exactly zero.
	origin               []float64
	mean, squares, cubes []float64
}

func newMoments(first matrix, samples int) *moments {
	q := first.Cols
	m := &moments{scales: unitScales(first), scatter: kernel.New[float64](q, q)}
	for range samples {
		m.samples = append(m.samples, newSampleMoments(q))
	}
	return m
}

func newSampleMoments(q int) sampleMoments {
	return sampleMoments{mean: make([]float64, q), squares: make([]float64, q), cubes: make([]float64, q)}
}

func (m *moments) add(ctx context.Context, rows matrix, second []bool) error {
	q := rows.Cols
	// One more row carries the shift between the block's mean and the sample's.
	m.block = slices.Grow(m.block[:0], (min(rows.Rows, foldRows)+1)*q)
	for top := 0; top < rows.Rows; top += foldRows {
		for index := range m.samples {
			sample, block := &m.samples[index], m.block
			for i := top; i < min(top+foldRows, rows.Rows); i++ {
				if second[i] != (index == 1) {
					continue
				}
				if sample.origin == nil {
					sample.origin = floats.MulTo(make([]float64, q), rows.Row(i), m.scales)
				}
				block = block[:len(block)+q]
				kernel.Axpy(floats.MulTo(block[len(block)-q:], rows.Row(i), m.scales), -1, sample.origin)
			}
			if count := len(block) / q; count > 0 {
				centred := kernel.View(count+1, q, block[:len(block)+q])
				sample.merge(centred.RowRange(0, count), centred.Row(count))
				if err := kernel.ParallelGramAdd(ctx, m.scatter, 1, centred.T()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// merge centres a block in place, adds it to the sample, and sets shift to
// the row whose cross-products make up for the gap between their means.
func (s *sampleMoments) merge(block matrix, shift []float64) {
	old, added := s.count, float64(block.Rows)
	mean := weightedSum(block, filled(block.Rows, 1))
	floats.Scale(1/added, mean)
	squares, cubes := make([]float64, len(mean)), make([]float64, len(mean))
	for i := range block.Rows {
		row := block.Row(i)[:len(mean)]
		for j, centre := range mean {
			x := row[j] - centre
			row[j], squares[j], cubes[j] = x, squares[j]+x*x, cubes[j]+x*x*x
		}
	}
	s.count += added
	weight := old * added / s.count
	for j := range mean {
		gap := mean[j] - s.mean[j]
		s.cubes[j] += cubes[j] + (gap*gap*weight*(old-added)+3*(old*squares[j]-added*s.squares[j]))*gap/s.count
		s.squares[j] += squares[j] + gap*gap*weight
		s.mean[j] += gap * added / s.count
		shift[j] = gap * math.Sqrt(weight)
	}
}

// mapVectors replaces every vector that has an entry for each column.
func (m *moments) mapVectors(change func([]float64) []float64) {
	m.scales = change(m.scales)
	for i := range m.samples {
		s := &m.samples[i]
		s.mean, s.squares, s.cubes = change(s.mean), change(s.squares), change(s.cubes)
		if s.origin != nil {
			s.origin = change(s.origin)
		}
	}
}

func (m *moments) clone() *moments {
	twin := &moments{scales: m.scales, samples: slices.Clone(m.samples), scatter: cloned(m.scatter)}
	twin.mapVectors(slices.Clone)
	return twin
}

func (m *moments) keep(columns []int) {
	m.mapVectors(func(v []float64) []float64 { return keepColumns(kernel.View(1, len(v), v), columns).Data })
	m.scatter = keepColumns(m.scatter, columns)
	for i, column := range columns {
		copy(m.scatter.Row(i), m.scatter.Row(column))
	}
	m.scatter = kernel.View(len(columns), len(columns), m.scatter.Data)
}

// difference returns the mean of one sample, or the first mean minus the second.
func (m *moments) difference() []float64 {
	first := m.samples[0]
	if len(m.samples) == 1 {
		return floats.AddTo(make([]float64, len(m.scales)), first.origin, first.mean)
	}
	second, difference := m.samples[1], make([]float64, len(m.scales))
	for j := range difference {
		difference[j] = (first.origin[j] - second.origin[j]) + (first.mean[j] - second.mean[j])
	}
	return difference
}
