package subsets

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"lsdb/engine/lattice"
)

// Space is the sets of columns that hold all of some kept ones.
type Space struct {
	Names
	keep, free []int
}

// New returns the sets of the named columns that hold those in keep, which is ascending.
func New(names []string, keep []int) *Space {
	space := &Space{Names: names, keep: keep}
	for column := range names {
		if _, kept := slices.BinarySearch(keep, column); !kept {
			space.free = append(space.free, column)
		}
	}
	return space
}

// Keep returns the columns that every model has.
func (s *Space) Keep() []int { return s.keep }

// Free returns the columns that a model may have.
func (s *Space) Free() []int { return s.free }

// Least returns the kept columns.
func (s *Space) Least() lattice.Model { return Of(s.keep...) }

// Greatest returns every column.
func (s *Space) Greatest() lattice.Model { return Of(slices.Concat(s.keep, s.free)...) }

// Size returns the number of columns.
func (*Space) Size(m lattice.Model) int { return Size(m) }

// Above yields m with each other column.
func (s *Space) Above(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		at := 0
		for _, column := range s.free {
			for at < Size(m) && columnAt(m, at) < column {
				at++
			}
			if at < Size(m) && columnAt(m, at) == column {
				continue
			}
			index := [indexSize]byte{byte(column >> 8), byte(column)}
			if !yield(m[:indexSize*at] + lattice.Model(index[:]) + m[indexSize*at:]) {
				return
			}
		}
	}
}

// Below yields m without each column that need not be kept.
func (s *Space) Below(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		for at := range Size(m) {
			_, kept := slices.BinarySearch(s.keep, columnAt(m, at))
			if !kept && !yield(m[:indexSize*at]+m[indexSize*(at+1):]) {
				return
			}
		}
	}
}

// Contains reports whether outer has every column of inner.
func (*Space) Contains(outer, inner lattice.Model) bool { return Contains(outer, inner) }

// Contains reports whether outer has every column of inner.
func Contains(outer, inner lattice.Model) bool {
	for len(inner) > 0 && len(outer) >= len(inner) {
		switch have, want := columnAt(outer, 0), columnAt(inner, 0); {
		case have > want:
			return false
		case have == want:
			inner = inner[indexSize:]
		}
		outer = outer[indexSize:]
	}
	return len(inner) == 0
}

// freeSizes turns limits on a model's size into limits on its free columns.
func (s *Space) freeSizes(minSize, maxSize int) (least, most int) {
	return max(minSize-len(s.keep), 0), min(maxSize-len(s.keep), len(s.free))
}

// Count returns the number of sets within the size limits.
func (s *Space) Count(minSize, maxSize int) (count float64) {
	least, most := s.freeSizes(minSize, maxSize)
	for size := least; size <= most; size++ {
		count += math.Round(combin.GeneralizedBinomial(float64(len(s.free)), float64(size)))
	}
	return count
}

// All yields the sets within the size limits, smallest first.
func (s *Space) All(minSize, maxSize int) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		var extend func(chosen, free []int, more int) bool
		extend = func(chosen, free []int, more int) bool {
			if more == 0 {
				return yield(Of(chosen...))
			}
			for i := 0; i+more <= len(free); i++ {
				if !extend(append(chosen, free[i]), free[i+1:], more-1) {
					return false
				}
			}
			return true
		}
		least, most := s.freeSizes(minSize, maxSize)
		for size := least; size <= most; size++ {
			if !extend(slices.Grow(slices.Clone(s.keep), size), s.free, size) {
				return
			}
		}
	}
}

// largestSample keeps a random start from costing more than the descent from it.
const largestSample = 40

// Sample draws a size, small ones more often, and then a set of that size.
func (s *Space) Sample(random *rand.Rand, maxSize int) lattice.Model {
	_, most := s.freeSizes(0, maxSize)
	size := int(math.Pow(float64(min(max(most, 0), largestSample)+1), random.Float64()))
	chosen := slices.Clone(s.keep)
	for _, at := range random.Perm(len(s.free))[:max(0, min(size, most))] {
		chosen = append(chosen, s.free[at])
	}
	return Of(chosen...)
}

// Columns returns a model's columns.
func (*Space) Columns(m lattice.Model) []int { return Columns(m) }
