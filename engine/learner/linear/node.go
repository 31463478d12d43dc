package linear

import (
	"math"

	"lsdb/engine/kernel"
)

// node is a model seen from above: what dropping any of its free columns does.
//
// Its matrices are indexed by the target, at 0, and the free terms. The first
// is [-RSS b'; b V], with b the coefficients and V the inverse Gram matrix.
// Dropping a term is one step of Gaussian elimination on it. Each sample adds
// such a matrix for its training rows, and one that goes through the same step
// and has the validation loss at (0, 0).
type node struct {
	size, stride int
	matrices     [][]float64
	groups       []group
	// tail has the terms of the groups from overlapped on, the last group first.
	tail       []tailTerm
	overlapped int

	scratch []float64
	index   []int
}

// group is a free column, whose terms are at [at, at+width).
type group struct {
	column, at, width int
	// live counts the terms that add to the rank.
	live int
	// cost is what dropping the column alone adds to the RSS.
	cost float64
}

func (n *node) rss() float64 { return -n.matrices[0][0] }

func (n *node) reshape(size, matrices int) {
	n.size, n.stride = size, size
	n.matrices = kernel.Resized(n.matrices, matrices)
	for i := range n.matrices {
		if len(n.matrices[i]) < size*size {
			n.matrices[i] = make([]float64, size*size)
		}
	}
}

// measure finds the costs, and sorts the columns by falling cost.
func (n *node) measure() {
	v := n.matrices[0]
	for i, g := range n.groups {
		if g.width == 1 {
			g.cost = v[g.at] * v[g.at] / v[g.at*n.stride+g.at]
		} else {
			g.cost = n.jointCost(g)
		}
		for ; i > 0 && n.groups[i-1].cost < g.cost; i-- { // the parent's order is nearly right
			n.groups[i] = n.groups[i-1]
		}
		n.groups[i] = g
	}
	n.overlapped, n.tail = len(n.groups), n.tail[:0]
}

// tailTerm is a term of the cheapest columns.
type tailTerm struct {
	at int
	// pull is b/V and cost is b²/V, on the diagonal.
	pull, cost float64
	// overlap sums the positive products pull V pull with the tail's terms, itself included.
	overlap float64
}

// tiny keeps a term with no cost from dividing zero by zero.
const tiny = 1e-300

// shares splits a bound among the columns from j on: dropping any of them adds
// at least the sum of their shares to the RSS. It returns the share of column
// j, and the others' in ascending order. Each call needs a lower j than the last.
//
// Dropping a set D adds b_D' V_DD⁻¹ b_D, which is at least 2u'b - u'Vu for any u
// on D. Let each u be a multiple of its term's pull, and bound u'Vu as in
// Gershgorin's theorem. The best multiples leave cost²/overlap for each term.
func (n *node) shares(j int) (own float64, others []float64) {
	v := n.matrices[0]
	for ; n.overlapped > j; n.overlapped-- {
		g := &n.groups[n.overlapped-1]
		for at := g.at; at < g.at+g.width; at++ {
			row := v[at*n.stride:][:n.size]
			pull := row[0] / row[at]
			cost, tail, overlap := row[0]*pull, n.tail, 0.0
			for i := range tail {
				half := row[tail[i].at] * tail[i].pull * (pull / 2)
				positive := half + math.Abs(half)
				overlap += positive
				tail[i].overlap += positive
			}
			n.tail = append(tail, tailTerm{at, pull, cost, cost + overlap + tiny})
		}
	}
	others, tail := kernel.Resized(n.scratch, len(n.groups)-j), n.tail
	for i := range others {
		width := n.groups[len(n.groups)-1-i].width
		own = 0
		for _, term := range tail[:width] {
			own += term.cost * (term.cost / term.overlap)
		}
		for tail = tail[width:]; len(tail) > 0 && i > 0 && others[i-1] > own; i-- {
			others[i] = others[i-1]
		}
		others[i] = own
	}
	n.scratch = others
	return own, others[:len(others)-1]
}

func (n *node) jointCost(g group) float64 {
	size := 1 + g.width
	n.scratch, n.index = kernel.Resized(n.scratch, size*size), appendTerms(append(n.index[:0], 0), g)
	from, stride := n.matrices[0], n.stride
	for left := size; left > 1; left-- {
		eliminate(n.scratch, size, from, stride, n.index[:left])
		from, stride = n.scratch, size
		identity(n.index)
	}
	return -n.scratch[0] - n.rss()
}

// drop makes n the parent without a column, in which only the columns of free stay free.
func (n *node) drop(parent *node, dropped group, free []group) {
	n.groups, n.index = append(n.groups[:0], free...), append(n.index[:0], 0)
	for i, g := range free {
		n.groups[i].at, n.index = len(n.index), appendTerms(n.index, g)
	}
	size := len(n.index)
	n.index = appendTerms(n.index, dropped)
	n.reshape(len(n.index), len(parent.matrices))
	for from, left := parent, len(n.index); left > size; from, left = n, left-1 {
		index := n.index[:left]
		eliminate(n.matrices[0], n.stride, from.matrices[0], from.stride, index)
		for i := 1; i < len(n.matrices); i += 2 {
			n.follow(from, i, index)
			eliminate(n.matrices[i], n.stride, from.matrices[i], from.stride, index)
		}
		if left > size+1 {
			identity(n.index)
		}
	}
	n.size = size
}

// eliminate sets to = from on the given indexes, with the last one eliminated.
// With indexes in order, to may be from itself.
func eliminate(to []float64, toStride int, from []float64, fromStride int, index []int) {
	last := len(index) - 1
	pivots := from[index[last]*fromStride:][:fromStride]
	shrink := 1 / pivots[index[last]]
	for a, ia := range index[:last] {
		row, old, times := to[a*toStride:][:a+1], from[ia*fromStride:][:len(pivots)], pivots[ia]*shrink
		for b, ib := range index[:len(row)] {
			entry := old[ib] - times*pivots[ib]
			row[b], to[b*toStride+a] = entry, entry
		}
	}
}

// follow puts a sample's validation matrix through the step that eliminate
// makes on its training matrix, which is at the given place.
func (n *node) follow(from *node, training int, index []int) {
	last := len(index) - 1
	pivot, stride := index[last], from.stride
	pivots, m, to := from.matrices[training][pivot*stride:][:stride], from.matrices[training+1], n.matrices[training+1]
	crossed, shrink := m[pivot*stride:][:len(pivots)], 1/pivots[pivot]
	for a, ia := range index[:last] {
		row, old, times := to[a*n.stride:][:a+1], m[ia*stride:][:len(pivots)], pivots[ia]*shrink
		back := (crossed[ia] - times*crossed[pivot]) * shrink
		for b, ib := range index[:len(row)] {
			entry := old[ib] - times*crossed[ib] - back*pivots[ib]
			row[b], to[b*n.stride+a] = entry, entry
		}
	}
}

// validationLoss is the loss of the node's model over all samples.
func (n *node) validationLoss() (loss float64) {
	for i := 2; i < len(n.matrices); i += 2 {
		loss += n.matrices[i][0]
	}
	return loss
}

// validationLossWithout is that of the model without the one term at an index.
func (n *node) validationLossWithout(at int) (loss float64) {
	diagonal := at*n.stride + at
	for i := 1; i < len(n.matrices); i += 2 {
		v, m := n.matrices[i], n.matrices[i+1]
		times := v[at] / v[diagonal]
		loss += m[0] - times*(2*m[at]-times*m[diagonal])
	}
	return loss
}

func appendTerms(index []int, g group) []int {
	for at := g.at; at < g.at+g.width; at++ {
		index = append(index, at)
	}
	return index
}

func identity(index []int) {
	for i := range index {
		index[i] = i
	}
}
