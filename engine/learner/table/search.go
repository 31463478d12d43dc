package table

import (
	"context"
	"math/bits"
	"slices"

	"lsdb/engine/lattice"
	"lsdb/engine/space/subsets"
)

// boundedColumns is how many branching columns a branch must have left to repay a bound.
const boundedColumns = 3

// search is one goroutine's walk down the branches of a solver.
type search struct {
	*solver
	scorer *scorer
	tally  tally

	ctx context.Context
	run *lattice.Run
	// path has the positions of the node's columns, and nodes a partition for each step.
	path       []int
	nodes      []*partition
	superset   partition
	columns    []int
	limits     []float64
	nanos      float64
	checkAfter float64
	// resumed is the depth where the shard began, which must make progress.
	resumed int
	rest    []lattice.Shard
}

func (s *search) search(ctx context.Context, b branch, run *lattice.Run) ([]lattice.Shard, error) {
	s.ctx, s.run, s.path, s.nanos, s.checkAfter, s.rest = ctx, run, s.path[:0], 0, 0, nil
	node := &s.shared().root
	for _, position := range b.path {
		if !s.admits(node, 0, position) || ctx.Err() != nil {
			return nil, ctx.Err()
		}
		node = s.enter(node, position)
	}
	s.resumed = len(s.path)
	if b.to > 0 {
		s.extend(node, 0, b.from, b.to)
	} else {
		s.visit(node, s.bound(node, 0, b.from), b.from)
	}
	return s.rest, ctx.Err()
}

// enter adds the column at a position to the path, and returns the new node.
func (s *search) enter(node *partition, position int) *partition {
	if len(s.nodes) == len(s.path) {
		s.nodes = append(s.nodes, &partition{})
	}
	child, column := s.nodes[len(s.path)], s.order[position]
	s.scorer.refine(child, node, s.data.Columns[column].Codes, s.levels(column))
	s.nanos += refineNanos(float64(node.active), float64(len(node.cells)))
	s.path = append(s.path, position)
	return child
}

// visit searches a node's model, and those that add columns from a position on.
// None of them has a loss below least.
func (s *search) visit(node *partition, least float64, from int) {
	size, lower := s.size(), s.leastError(node, least)
	switch {
	case !s.run.Admits(lower, size, size+len(s.order)-from):
		return
	case from <= s.branching && s.blockSuits(node, lower):
		s.scoreBlock(node)
		s.extend(node, least, from, s.branching)
		return
	case lower <= s.run.Limit(size) && s.run.Visit(1):
		s.nanos += s.scoreNanos(float64(node.active), float64(len(node.cells)))
		s.offer(s.scorer.totalLoss(node), node.settledCells+len(node.cells), 0)
	}
	s.extend(node, least, from, len(s.order))
}

// extend visits the children whose next column has a position in [from, to).
func (s *search) extend(node *partition, least float64, from, to int) {
	for position := from; position < to && !s.stopped() && s.admits(node, least, position); position++ {
		if s.nanos > s.shardNanos && (position > from || len(s.path) > s.resumed) {
			s.rest = append(s.rest, s.shard(branch{s.path, position, to}))
			return
		}
		if before := least; s.run.Goal().MaxSize > s.size()+1 {
			if least = s.bound(node, least, position); least > before && !s.admits(node, least, position) {
				return
			}
		}
		s.visit(s.enter(node, position), least, position+1)
		s.path = s.path[:len(s.path)-1]
	}
}

func (s *search) stopped() bool {
	if s.nanos >= s.checkAfter {
		if s.ctx.Err() != nil {
			return true
		}
		s.checkAfter = s.nanos + 1e6
	}
	return s.run.Exhausted
}

func (s *search) size() int { return len(s.keep) + len(s.path) }

// admits reports whether a model that adds columns from a position on might be kept.
func (s *search) admits(node *partition, least float64, position int) bool {
	return len(s.path) < s.mostAdded && s.run.Admits(s.leastError(node, least), s.size()+1, s.size()+len(s.order)-position)
}

// bound raises least, using the largest model that adds columns from a
// position on. Settled cells keep their loss. The others are unions of that
// model's cells, so they lose at least what an oracle does on those.
func (s *search) bound(node *partition, least float64, position int) float64 {
	if position+boundedColumns > s.branching || s.shared().largest[position].count == 0 {
		return least
	}
	largest := s.shared().largest[position]
	s.scorer.split(&s.superset, node, largest.codes, largest.count)
	s.nanos += 3 * refineNanos(float64(node.active), float64(len(node.cells)))
	return max(least, node.settledLoss+s.scorer.oracleLoss(&s.superset))
}

// leastError bounds the errors of a node's model and all above it.
func (s *search) leastError(node *partition, least float64) float64 {
	return s.errorOf(max(least, node.settledLoss), node.settledCells+len(node.cells), 0)
}

// errorOf scores the model of the path and the block's columns in mask.
func (s *search) errorOf(loss float64, cells int, mask uint) float64 {
	if !s.scorer.resubstitute {
		return s.plan.Error(loss)
	}
	return s.plan.Penalised(loss, s.parameters(cells), s.vcDim(s.model(mask))).Error
}

func (s *search) model(mask uint) []int {
	s.columns = append(s.columns[:0], s.keep...)
	for _, position := range s.path {
		s.columns = append(s.columns, s.order[position])
	}
	for ; mask != 0; mask &= mask - 1 {
		s.columns = append(s.columns, s.order[s.branching+bits.TrailingZeros(mask)])
	}
	return s.columns
}

func (s *search) offer(loss float64, cells int, mask uint) {
	size, estimate := s.size()+bits.OnesCount(mask), s.errorOf(loss, cells, mask)
	if estimate <= s.run.Limit(size) {
		columns := s.model(mask)
		slices.Sort(columns)
		s.run.Offer(lattice.Candidate{Model: subsets.Of(columns...), Size: size, Score: lattice.Score{Error: estimate, VCDim: s.vcDim(columns)}})
	}
}

// blockSuits reports whether the block is within the budget, and cheaper than
// scoring one by one those of its models that might be kept.
func (s *search) blockSuits(node *partition, lower float64) bool {
	if s.block == nil {
		return false
	}
	var allowed, wanted int64
	s.limits = s.limits[:0]
	for added, ways := range s.block.ways {
		limit := s.run.Limit(s.size() + added)
		if s.limits = append(s.limits, limit); s.run.Goal().Allows(s.size() + added) {
			allowed += ways
		}
		if lower <= limit && len(s.path)+added <= s.mostAdded {
			wanted += ways
		}
	}
	records, cells := float64(node.active), float64(len(node.cells))
	nanos := s.block.nanos(records, cells)
	if allowed > s.run.Budget-s.run.Visited || nanos > float64(wanted)*(refineNanos(records, cells)+s.scoreNanos(records, cells)) {
		return false
	}
	s.nanos += nanos
	return s.run.Visit(allowed)
}

func (s *search) scoreBlock(node *partition) {
	if s.tally == nil {
		s.tally = s.block.newTally()
	}
	unaided, gains := s.tally.count(s.ctx, node)
	for mask, gain := range gains {
		loss := node.settledLoss + float64(unaided-gain)
		if s.errorOf(loss, 0, uint(mask)) <= s.limits[bits.OnesCount(uint(mask))] && s.ctx.Err() == nil {
			s.offer(loss, 0, uint(mask))
		}
	}
}
