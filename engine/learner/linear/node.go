package linear

import (
	"math"
	"slices"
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
	// sums[k] is the least that k columns' shares add up to.
	sums []float64

	scratch []float64
	index   []int
}

// group is a free column, whose terms are at [at, at+width).
type group struct {
	column, at, width int
	// live counts the terms that add to the rank.
	live int
	// cost is what dropping the column alone adds to the RSS. Dropping
	// several adds at least the sum of their shares.
	cost, share float64
}

func (n *node) rss() float64 { return -n.matrices[0][0] }

func (n *node) reshape(size, matrices int) {
	n.size, n.stride = size, size
	n.matrices = resized(n.matrices, matrices)
	for i := range n.matrices {
		if len(n.matrices[i]) < size*size {
			n.matrices[i] = make([]float64, size*size)
		}
	}
}

// measure finds the costs and shares, and sorts the columns by falling cost.
//
// Dropping a set D adds b_D' V_DD⁻¹ b_D. By Gershgorin's theorem V is at most
// the diagonal matrix of V_ii times the absolute correlations of row i, which
// splits a lower bound among the terms.
func (n *node) measure() {
	v := n.matrices[0]
	n.scratch = resized(n.scratch, 2*n.size)
	scales, rows := n.scratch[:n.size], n.scratch[n.size:]
	for a := 1; a < n.size; a++ {
		scales[a] = 1 / math.Sqrt(v[a*n.stride+a])
		scale, sum := scales[a], 1.0
		for b, entry := range v[a*n.stride:][1:a] {
			correlation := math.Abs(entry) * scale * scales[1+b]
			sum += correlation
			rows[1+b] += correlation
		}
		rows[a] = sum
	}
	for i := range n.groups {
		g := &n.groups[i]
		g.share = 0
		for a := g.at; a < g.at+g.width; a++ {
			g.cost = v[a] * scales[a] * v[a] * scales[a]
			g.share += g.cost / rows[a]
		}
	}
	n.sums = append(n.sums[:0], 0)
	for i := range n.groups {
		g := n.groups[i]
		if g.width > 1 {
			g.cost = n.jointCost(g)
		}
		at := i // the parent's order is nearly right, which suits an insertion sort
		for ; at > 0 && n.groups[at-1].cost < g.cost; at-- {
			n.groups[at] = n.groups[at-1]
		}
		n.groups[at] = g
	}
	for _, g := range slices.Backward(n.groups) {
		n.sums = append(n.sums, g.share)
		for at := len(n.sums) - 1; at > 1 && n.sums[at-1] > g.share; at-- {
			n.sums[at], n.sums[at-1] = n.sums[at-1], g.share
		}
	}
	for k := 1; k < len(n.sums); k++ {
		n.sums[k] += n.sums[k-1]
	}
}

func (n *node) jointCost(g group) float64 {
	size := 1 + g.width
	n.scratch, n.index = resized(n.scratch, size*size), appendTerms(append(n.index[:0], 0), g)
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
