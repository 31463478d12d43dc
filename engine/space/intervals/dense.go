package intervals

import (
	"context"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

// mostDenseBytes bounds the tables of the dense solver.
const mostDenseBytes = 5 << 28

// dense solves every interval, in a table indexed in base 3 with the digit 2
// for a free column. An interval's halves then come before it. This is many
// times faster than remembering intervals by name, but knows nothing of size.
type dense struct {
	*learner
	ctx  context.Context
	toll float64
	// least is the cost, with tolls, of each interval's best partition.
	least []float64
	// places has the value of each column's digit, and free those of the columns now free.
	places, free []int
	// sums has, for each number of columns, room for the counts of all their patterns.
	sums []blocks.Counts
}

func (l *learner) planDense(goal lattice.Goal) *lattice.Plan {
	intervals, counts := math.Pow(3, float64(l.columns)), math.Exp2(float64(l.columns+1))*float64(l.Width())
	plain := goal.Top == 1 && !goal.PerSize && goal.MinSize <= 1 && l.Plan.Estimator != estimate.SRM
	if !plain || float64(goal.MaxSize) < math.Exp2(float64(l.depth)) || 8*(intervals+counts) > mostDenseBytes {
		return nil
	}
	seconds := intervals * (2e-8 + 4e-9*float64(l.Width()))
	return blocks.OneShard("dense intervals", seconds, func(ctx context.Context, run *lattice.Run) error {
		if err := blocks.Offer(ctx, run, l, l.Least()); err != nil || !run.Visit(int64(intervals)) {
			return err
		}
		d := &dense{learner: l, ctx: ctx, least: make([]float64, int(intervals))}
		width, total := l.Width(), l.NewCounts()
		for columns, place := 0, 1; columns <= l.columns; columns, place = columns+1, 3*place {
			d.places, d.sums = append(d.places, place), append(d.sums, make(blocks.Counts, width<<columns))
		}
		for i, pattern := range l.patterns {
			copy(d.sums[l.columns][int(pattern)*width:], l.counts[i])
			floats.Add(total, l.counts[i])
		}
		d.toll = blocks.Toll(l.Price(total, l.Classes, nil))
		if d.solve(d.sums[l.columns], l.columns, 0); ctx.Err() != nil {
			return ctx.Err()
		}
		return blocks.Offer(ctx, run, l, encode(d.appendParts(nil, interval{}, len(d.least)-1)))
	})
}

// solve fills in the intervals whose digits, but for those of the first
// columns, add up to index. counts has each pattern of those first columns.
func (d *dense) solve(counts blocks.Counts, columns, index int) {
	const checkEvery = 8 // columns, or 6,561 intervals
	fixed := d.columns - columns - len(d.free)
	if fixed > d.depth || columns == checkEvery && d.ctx.Err() != nil {
		return
	}
	if columns == 0 {
		cost := d.Price(counts, d.Classes, nil)
		least := cost + d.toll
		if fixed < d.depth && !d.Settled(cost) {
			for _, place := range d.free {
				if halves := d.least[index-place] + d.least[index-2*place]; halves < least {
					least = halves
				}
			}
		}
		d.least[index] = least
		return
	}
	zeros, ones, place := counts[:len(counts)/2], counts[len(counts)/2:], d.places[columns-1]
	d.solve(zeros, columns-1, index)
	d.solve(ones, columns-1, index+place)
	d.free = append(d.free, place)
	d.solve(floats.AddTo(d.sums[columns-1], zeros, ones), columns-1, index+2*place)
	d.free = d.free[:len(d.free)-1]
}

// appendParts retraces the splits that gave an interval its cost. The toll keeps a split from tying with the whole.
func (d *dense) appendParts(parts []interval, whole interval, index int) []interval {
	if bits.OnesCount64(whole.fixed) < d.depth {
		for column, place := range d.places[:d.columns] {
			if whole.fixed>>column&1 == 0 && d.least[index-place]+d.least[index-2*place] == d.least[index] {
				zero, one := whole.halves(column)
				return d.appendParts(d.appendParts(parts, zero, index-2*place), one, index-place)
			}
		}
	}
	return append(parts, whole)
}
