package table

import (
	"math"

	"lsdb/engine/estimate"
)

// expectedNanos sums over the nodes with each number of branching columns,
// supposing that the rows fall into the cells at random.
func (s *solver) expectedNanos(b *block) (nanos float64) {
	branching := s.order[:len(s.order)-b.size()]
	root, growth := &s.samples().root, 0.0
	for _, column := range branching {
		growth += math.Log(s.observed[column]) / float64(len(branching))
	}
	records, nodes := float64(root.active), 1.0
	cells := s.vcDim(s.keep) * float64(len(root.cells))
	for added := 0; added <= min(len(branching), s.mostAdded); added++ {
		crowding := records / cells
		// Real rows cluster, so some always share a cell.
		active := records * max(1-math.Exp(-crowding), 0.2)
		activeCells := min(cells, active/2.5)
		each := refineNanos(active, activeCells) + s.scoreNanos(active, activeCells)
		if b != nil {
			each = refineNanos(active, activeCells) + b.nanos(active, activeCells)
			if b.nanos(active, activeCells) > maxBlockNanos {
				return math.Inf(1)
			}
		}
		if added+b.size() < s.leastAdded { // only a step on the way to larger models
			each = refineNanos(active, activeCells) * min(1, choose(len(s.order)-s.leastAdded+added, added)/nodes)
		}
		if nanos += nodes * each; math.IsInf(nanos, 1) {
			break
		}
		nodes, cells = nodes*float64(len(branching)-added)/float64(added+1), min(cells*math.Exp(growth), 1e18)
	}
	return nanos
}

func refineNanos(records, cells float64) float64 { return 60 + 4*records + 20*cells }

func (l *Learner) scoreNanos(records, cells float64) float64 {
	folds := min(records, cells*float64(l.plan.Samples))
	if l.plan.Loss == estimate.Log && !l.plan.Estimator.Penalised() {
		records *= 2
	}
	return 30 + 5*records + folds*float64(14+2*l.data.Classes())
}

// models counts the allowed models that add any of some more columns to so many.
func (s *solver) models(added, more int) (count float64) {
	least := max(s.leastAdded-added, 0)
	for extra, ways := least, choose(more, least); extra <= min(more, s.mostAdded-added); extra++ {
		count += ways
		ways *= float64(more-extra) / float64(extra+1)
	}
	return min(count, math.MaxFloat64)
}

func choose(n, k int) float64 {
	if k > n {
		return 0
	}
	ways := 1.0
	for i := range min(k, n-k) {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return min(ways, math.MaxFloat64)
}
