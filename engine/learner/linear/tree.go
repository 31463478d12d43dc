package linear

import (
	"math"
	"slices"

	"lsdb/engine/estimate"
	"lsdb/engine/kernel"
)

// tree is a branch and bound that drops columns from a branch's largest model
// (Furnival and Wilson 1974). Child j of a node drops the free column of the
// j-th greatest cost and fixes those before it, so the largest subtrees lack
// the columns that matter most, and are the likeliest to be pruned.
//
// Its arithmetic only screens: a model that may be kept is scored by the learner.
type tree struct {
	// nodes has one for each depth.
	nodes []*node
	// fixedRank is that of the intercept and the branch's fixed columns.
	fixedRank, fixedSize int
	// screens says that the nodes' validation losses are those of the learner.
	screens bool
	// slack is the most by which rounding changes the root of a loss.
	slack float64
	// limits has, by size, the greatest loss that might be kept if each free
	// column is one coefficient, and discount is its factor for each further one.
	limits   []float64
	discount float64
	// path lists the columns that the node's models all have.
	path []int

	buffer, moves []float64
	model         []int
}

// diveColumns is how many free columns make it worth finding good models first.
const diveColumns = 14

func (s *search) searchTree(b branch) {
	t, root := &s.tree, s.tree.nodes[0]
	t.path, t.fixedSize = append(t.path[:0], b.fixed...), len(b.fixed)
	t.limits, t.discount = kernel.Resized(t.limits, len(b.fixed)+len(b.free)+1), 1
	if s.plan.Estimator == estimate.AIC || s.plan.Estimator == estimate.BIC {
		t.discount = math.Exp(-s.plan.Penalty() / s.plan.Weight)
	}
	s.setLimits()
	root.measure()
	if b.first && len(b.free) > diveColumns {
		s.dive()
	}
	if s.run.Visit(1) {
		s.consider(s.lossOf(root), 1, root.groups)
		s.descend(0, 1)
	}
}

func (s *search) setLimits() {
	t := &s.tree
	for size := t.fixedSize; size < len(t.limits); size++ {
		limit := s.greatestLoss(s.run.Limit(size), t.fixedRank+size-t.fixedSize)
		if limit >= 0 {
			limit = math.Sqrt(limit) + t.slack
			limit *= limit
		} else {
			limit = math.Inf(-1)
		}
		t.limits[size] = limit
	}
}

// lossOf returns the loss of a node's model, or a lower bound of it.
func (s *search) lossOf(n *node) float64 {
	if len(n.matrices) > 1 && s.tree.screens {
		return n.validationLoss()
	}
	return s.bounded(n.rss())
}

func (s *search) bounded(rss float64) float64 {
	if s.guide.bounds {
		return rss
	}
	return 0
}

// consider offers the model of the path and some columns, if its loss allows.
func (s *search) consider(loss, discount float64, free []group) {
	t := &s.tree
	if loss > t.limits[len(t.path)+len(free)]*discount {
		return
	}
	t.model = append(t.model[:0], t.path...)
	for _, g := range free {
		t.model = append(t.model, g.column)
	}
	s.seconds += float64(len(free)) * s.listingSeconds(len(t.model)) / 2
	if s.offer(t.model) {
		s.setLimits()
	}
}

// dive is backward elimination, which gives every size a bound.
func (s *search) dive() {
	nodes := s.tree.nodes
	for depth := range len(nodes[0].groups) {
		parent, child := nodes[depth], nodes[depth+1]
		last := len(parent.groups) - 1
		child.drop(parent, parent.groups[last], parent.groups[:last])
		child.measure()
	}
	// Small models go first: they are cheap, and often rule out the large ones.
	for _, n := range slices.Backward(nodes[1 : len(nodes[0].groups)+1]) {
		if !s.stopped() && s.run.Goal().Allows(len(s.tree.path)+len(n.groups)) && s.run.Visit(1) {
			s.consider(s.lossOf(n), 1, n.groups)
		}
	}
}

// descend searches below the measured node at a depth. discount is that of the path's columns.
func (s *search) descend(depth int, discount float64) {
	t, n := &s.tree, s.tree.nodes[depth]
	fixed, size := len(t.path), len(t.path)+len(n.groups)-1
	s.seconds += 1e-9 * float64(60+n.size*n.size*(2+len(n.matrices)))
	validated := len(n.matrices) > 1
	if !validated && !s.run.Visit(int64(len(n.groups))) {
		return
	}
	for _, g := range n.groups {
		t.path = append(t.path, g.column)
	}
	for j := len(n.groups) - 1; j >= 0 && !s.stopped(); j-- {
		dropped, free, childDiscount := n.groups[j], n.groups[j+1:], discount
		t.path = t.path[:fixed+j]
		for i := 0; n.size-1 > len(n.groups) && i < j; i++ {
			childDiscount *= math.Pow(t.discount, float64(n.groups[i].live-1))
		}
		rss := n.rss() + dropped.cost
		deeper := s.mayDropMore(n, j, size, childDiscount)
		if !deeper && s.bounded(rss) > t.limits[size]*childDiscount {
			continue
		}
		if deeper && s.overdue() && len(free) > 3 {
			s.handBack(t.path, columnsOf(free))
			continue
		}
		if validated && !s.run.Visit(1) {
			break
		}
		child, loss := t.nodes[depth+1], s.bounded(rss)
		switch {
		case deeper:
			child.drop(n, dropped, free)
			loss = s.lossOf(child)
		case validated && t.screens && dropped.width == 1:
			loss = n.validationLossWithout(dropped.at)
		case validated && t.screens:
			child.drop(n, dropped, nil)
			loss = child.validationLoss()
		}
		if s.consider(loss, childDiscount, free); deeper {
			child.measure()
			s.descend(depth+1, childDiscount)
		}
		s.advanced = true
	}
	t.path = t.path[:fixed]
}

// mayDropMore reports whether a model below child j, which has the given size, might be kept.
func (s *search) mayDropMore(n *node, j, size int, discount float64) bool {
	rss, limits := s.bounded(n.rss()+n.groups[j].cost), s.tree.limits[size-(len(n.groups)-1-j):size]
	most := 0 // the place in limits of the smallest size in question
	for most < len(limits) && rss > limits[most]*discount {
		most++
	}
	if limits = limits[most:]; len(limits) == 0 || !s.guide.bounds {
		return len(limits) > 0
	}
	own, others := n.shares(j)
	least := n.rss() + own
	for more, share := range others[:len(limits)] {
		least += share
		if limit := limits[len(limits)-1-more] * discount; least <= limit && rss <= limit {
			return true
		}
	}
	return false
}

func columnsOf(groups []group) []int {
	columns := make([]int, len(groups))
	for i, g := range groups {
		columns[i] = g.column
	}
	return columns
}
