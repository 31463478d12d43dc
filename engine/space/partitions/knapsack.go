package partitions

import (
	"context"
	"math"
	"slices"

	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

// mostKnapsackCells bounds the knapsack's table of bits, at 256 MB.
const mostKnapsackCells = 1 << 31

// item is a point whose training rows and validation rows pull in opposite ways.
type item struct {
	point  int
	margin int     // that moving it across wins for the rarer class
	loss   float64 // of validation rows, that moving it costs
}

// planKnapsack solves two classes on one validation sample. Blocks that
// predict alike can be merged, so two suffice, and the one that predicts the
// class rarer in training needs a strictly winning margin there. Each point
// starts on the side that its validation rows favour, and the cheapest moves
// that make up the missing margin are a 0/1 knapsack.
func (l *learner) planKnapsack(goal lattice.Goal) *lattice.Plan {
	if !l.twoSided() || goal.MinSize > 1 || goal.MaxSize < 2 || goal.Top > 1 || goal.PerSize {
		return nil
	}
	common := l.Favourite(0)
	labels, missing := make([]int, l.points), 1.0
	var items []item
	for point, counts := range l.counts {
		margin := l.Training(counts, 1-common, 0) - l.Training(counts, common, 0)
		gain := l.Validating(counts, 1-common, 0) - l.Validating(counts, common, 0)
		if margin != math.Trunc(margin) || math.Abs(margin) > 1<<52 {
			return nil
		}
		if gain > 0 || gain == 0 && margin > 0 {
			labels[point], missing = 1, missing-margin
		}
		if margin*gain < 0 {
			items = append(items, item{point, int(math.Abs(margin)), math.Abs(gain)})
		}
	}
	missing = max(missing, 0)
	// The row of least losses counts as 64 rows of bits.
	cells := float64(len(items)+64) * missing
	if cells > mostKnapsackCells {
		return nil
	}
	return blocks.OneShard("knapsack", 1.5e-9*cells, func(ctx context.Context, run *lattice.Run) error {
		if err := blocks.Offer(ctx, run, l, l.Least()); err != nil || !run.Visit(int64(l.points)) {
			return err
		}
		moves, err := cheapestCover(ctx, items, int(missing))
		if err != nil {
			return err
		}
		chosen := slices.Clone(labels)
		for _, moved := range moves {
			chosen[moved.point] ^= 1
		}
		return blocks.Offer(ctx, run, l, encode(chosen))
	})
}

// cheapestCover returns the items of least loss whose margins add up to at least need, if any do.
func cheapestCover(ctx context.Context, items []item, need int) ([]item, error) {
	least := slices.Repeat([]float64{math.Inf(1)}, need+1)
	least[0] = 0
	words := need/64 + 1
	taken := make([]uint64, len(items)*words)
	for i, it := range items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row := taken[i*words:]
		for covered := need; covered > 0; covered-- {
			if loss := least[max(covered-it.margin, 0)] + it.loss; loss < least[covered] {
				least[covered] = loss
				row[covered/64] |= 1 << (covered % 64)
			}
		}
	}
	var cover []item
	for i := len(items) - 1; i >= 0 && need > 0; i-- {
		if taken[i*words+need/64]>>(need%64)&1 == 1 {
			cover, need = append(cover, items[i]), need-items[i].margin
		}
	}
	return cover, nil
}
