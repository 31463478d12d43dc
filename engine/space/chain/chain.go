// Package chain is the Learning Space of nested models: the first k columns,
// or polynomials of growing degree.
package chain

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// Family is space=chain.
func Family() *problem.Family {
	return &problem.Family{Name: "chain", Options: []string{"degree"}, Open: open}
}

func open(_ context.Context, source problem.Source) (*problem.Layout, error) {
	layout := &problem.Layout{Build: build}
	if source.Degree > 0 {
		layout.Derive = func(_ context.Context, candidates []*frame.Column) ([]*frame.Column, error) {
			return powers(candidates, source.Degree)
		}
	}
	return layout, nil
}

// powers lists every column, then every square, and so on.
func powers(candidates []*frame.Column, degree int) ([]*frame.Column, error) {
	terms := slices.Clone(candidates)
	for power := 2; power <= degree; power++ {
		for _, column := range candidates {
			if !column.Numeric {
				return nil, fmt.Errorf("degree needs numeric columns and the linear or logistic learner, but %q is read as categories", column.Name)
			}
			name, centre := column.Name, centreOf(column)
			if centre > 0 {
				name = fmt.Sprintf("(%s-%s)", name, dataset.RealValue(centre))
			} else if centre < 0 {
				name = fmt.Sprintf("(%s+%s)", name, dataset.RealValue(-centre))
			}
			term := column.Raised(fmt.Sprintf("%s^%d", name, power), centre, power)
			if math.IsInf(term.Mean, 0) || math.IsNaN(term.Mean) {
				return nil, fmt.Errorf("%s is too large to compute; lower the degree or rescale the column", term.Name)
			}
			terms = append(terms, term)
		}
	}
	return terms, nil
}

// centreOf returns 0, or a round number amid values that lie far from 0. Raw
// powers of such values, years for one, are collinear to the last digit.
func centreOf(column *frame.Column) float64 {
	low, high := slices.Min(column.Values), slices.Max(column.Values)
	if low == high || min(math.Abs(low), math.Abs(high)) <= high-low {
		return 0
	}
	digits := int(math.Floor(math.Log10((high - low) / 4)))
	if digits < 0 {
		return math.Round((low+high)/2*math.Pow10(-digits)) / math.Pow10(-digits)
	}
	return math.Round((low+high)/2/math.Pow10(digits)) * math.Pow10(digits)
}

func build(ctx context.Context, p *problem.Problem) (*problem.Instance, error) {
	names, err := subsets.NamesOf(p)
	if err != nil {
		return nil, err
	}
	learner, err := p.Method.New(ctx, p)
	space := &Space{Names: names, whole: subsets.New(names, nil).Greatest(), step: 1}
	if p.Degree > 0 {
		space.step = max(1, len(names)/p.Degree)
	}
	return &problem.Instance{Space: space, Learner: learner}, err
}

// Space is the prefixes of the columns that end on a multiple of step, which
// is the number of terms that one degree adds. Its models are those of package subsets.
type Space struct {
	subsets.Names
	whole lattice.Model
	step  int
}

// Least returns the model with no column.
func (*Space) Least() lattice.Model { return "" }

// Greatest returns the model with every column.
func (s *Space) Greatest() lattice.Model { return s.whole }

// Size returns the number of columns.
func (*Space) Size(m lattice.Model) int { return subsets.Size(m) }

// Contains reports whether outer is at least as long as inner.
func (*Space) Contains(outer, inner lattice.Model) bool { return len(outer) >= len(inner) }

// Above yields the next model.
func (s *Space) Above(m lattice.Model) iter.Seq[lattice.Model] {
	return s.All(s.Size(m)+1, s.Size(m)+s.step)
}

// Below yields the previous model.
func (s *Space) Below(m lattice.Model) iter.Seq[lattice.Model] {
	return s.All(s.Size(m)-s.step, s.Size(m)-1)
}

// All yields the models within the size limits, smallest first.
func (s *Space) All(minSize, maxSize int) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		for size := max(minSize, 0); size <= min(maxSize, len(s.Names)); size++ {
			if size%s.step == 0 && !yield(subsets.Prefix(s.whole, size)) {
				return
			}
		}
	}
}

// Parse reads a model, which must be one of the chain.
func (s *Space) Parse(text string) (lattice.Model, error) {
	m, err := s.Names.Parse(text)
	if size := s.Size(m); err == nil && (size%s.step != 0 || m != subsets.Prefix(s.whole, size)) {
		err = fmt.Errorf("%s is not in the chain, whose models are its first columns or whole degrees; space=subsets takes any columns", s.Format(m))
	}
	return m, err
}

// Columns returns a model's columns.
func (*Space) Columns(m lattice.Model) []int { return subsets.Columns(m) }
