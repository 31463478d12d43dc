package partitions

import "lsdb/engine/lattice"

// Lattice is the order of partitions alone, for spaces whose points are not
// patterns. Such a space brings its own Format and Parse.
type Lattice struct{ space }

// NewLattice returns the partitions of so many points.
func NewLattice(points int) Lattice { return Lattice{space{points: points}} }

// Members lists the points of each block.
func (l Lattice) Members(m lattice.Model) [][]int { return l.members(m) }

// Labels returns each point's block.
func (Lattice) Labels(m lattice.Model) []int { return labelsOf(m) }

// Of returns the partition of any labels below the number of points.
func (Lattice) Of(labels []int) lattice.Model { return encode(labels) }
