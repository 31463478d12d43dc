package partitions

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/parallel"
	"lsdb/engine/space/blocks"
)

const (
	// mostTableBytes bounds the recurrence's tables.
	mostTableBytes = 1 << 30
	// setsPerJob is how many sets of points a thread takes at a time.
	setsPerJob = 1 << 8
)

// A set of points is a mask. The recurrence always takes the block of a set's
// highest point first, so below the top it never meets the highest of all.

// recurrence finds the best partitions of every set of points from those of its subsets.
type recurrence struct {
	*learner
	cost []float64 // of each set as one block
}

// planRecurrence solves any problem of up to about two dozen points, in 3^n/6 steps for each table.
func (l *learner) planRecurrence(goal lattice.Goal) *lattice.Plan {
	bySize := goal.PerSize || goal.MinSize > 1 || goal.MaxSize < l.points || l.Plan.Estimator == estimate.SRM
	tables, sets := 1.0, math.Exp2(float64(l.points))
	if bySize {
		tables = max(float64(min(goal.MaxSize, l.points)-2), 0)
	}
	if 8*sets*(1+tables/2) > mostTableBytes {
		return nil
	}
	seconds := 0.9e-9*tables*math.Pow(3, float64(l.points))/6 + sets*(float64(l.Width())*6e-9+float64(goal.Top)*2e-9)
	return blocks.OneShard("recurrence", seconds, func(ctx context.Context, run *lattice.Run) error {
		// The budget counts the blocks priced, which stand for all the models made of them.
		// A search that is cut short still has the points grouped by class.
		byClass := encode(l.newAnnealer(min(len(l.Classes), l.points), nil).labels)
		if err := cmp.Or(blocks.Offer(ctx, run, l, l.Least()), blocks.Offer(ctx, run, l, byClass)); err != nil || !run.Visit(int64(sets)-1) {
			return err
		}
		r := &recurrence{learner: l}
		if err := r.priceSets(ctx); err != nil {
			return err
		}
		if bySize {
			return r.solveBySize(ctx, run)
		}
		toll := blocks.Toll(r.cost[len(r.cost)-1])
		floats.AddConst(toll, r.cost)
		best := make([]float64, len(r.cost)/2)
		if err := r.fill(ctx, best, best); err != nil {
			return err
		}
		return r.offerBest(ctx, run, goal.Top, toll, slices.Repeat([][]float64{best}, l.points))
	})
}

// priceSets prices every set. Its counts are the sum of those of its low and its high points.
func (r *recurrence) priceSets(ctx context.Context) error {
	r.cost = make([]float64, 1<<r.points)
	lows := make([]blocks.Counts, min(setsPerJob, len(r.cost)))
	lows[0] = r.NewCounts()
	for set := 1; set < len(lows); set++ {
		lows[set] = floats.AddTo(r.NewCounts(), lows[set&(set-1)], r.counts[bits.TrailingZeros(uint(set))])
	}
	return parallel.For(ctx, len(r.cost)/len(lows), func(_, job int) error {
		high, counts := r.NewCounts(), r.NewCounts()
		for rest := job * len(lows); rest != 0; rest &= rest - 1 {
			floats.Add(high, r.counts[bits.TrailingZeros(uint(rest))])
		}
		for set, low := range lows {
			r.cost[job*len(lows)+set] = r.Price(floats.AddTo(counts, low, high), r.Classes, nil)
		}
		return nil
	})
}

// fill sets best[set] to the least cost of a first block plus rest[what is left].
// A set needs only sets below its highest point, so rest may be best itself.
func (r *recurrence) fill(ctx context.Context, best, rest []float64) error {
	for highest := 1; highest < len(best); highest *= 2 {
		// Both tables are cut into runs that differ only in their lowest points.
		run := min(highest, runLength)
		err := parallel.For(ctx, highest/run, func(_, job int) error {
			out, set := best[highest+job*run:][:run], job*run
			for i := range out {
				out[i] = math.Inf(1)
			}
			for left := set; ; left = (left - 1) & set {
				if convolve(out, r.cost[highest+set-left:][:run], rest[left:][:run]); left == 0 {
					return nil
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// runLength is the number of sets that one job of fill takes. Their runs fit the fastest cache.
const runLength = 1 << 7

// convolve lowers out[s] to a[t] + b[s-t], for each subset t of each s.
func convolve(out, a, b []float64) {
	switch half := len(out) / 2; half {
	case 0:
		lower(&out[0], a[0]+b[0])
	case 2:
		out, a, b := (*[4]float64)(out), (*[4]float64)(a), (*[4]float64)(b)
		lower(&out[0], a[0]+b[0])
		lower(&out[1], a[0]+b[1])
		lower(&out[1], a[1]+b[0])
		lower(&out[2], a[0]+b[2])
		lower(&out[2], a[2]+b[0])
		lower(&out[3], a[0]+b[3])
		lower(&out[3], a[1]+b[2])
		lower(&out[3], a[2]+b[1])
		lower(&out[3], a[3]+b[0])
	default:
		convolve(out[:half], a[:half], b[:half])
		convolve(out[half:], a[half:], b[:half])
		convolve(out[half:], a[:half], b[half:])
	}
}

func lower(least *float64, value float64) {
	if value < *least {
		*least = value
	}
}

// solveBySize keeps a table for each number of blocks.
func (r *recurrence) solveBySize(ctx context.Context, run *lattice.Run) error {
	goal, half := run.Goal(), len(r.cost)/2
	if goal.PerSize {
		goal.Top = 1
	}
	r.cost[0] = math.Inf(1)
	none := slices.Repeat([]float64{math.Inf(1)}, half)
	none[0] = 0
	// rests[i] has the least cost of what is left after block i of a model.
	rests := [][]float64{none}
	for size := 2; size <= min(goal.MaxSize, r.points); size++ {
		table := r.cost[:half]
		if size > 2 {
			table = make([]float64, half)
			table[0] = math.Inf(1)
			if err := r.fill(ctx, table, rests[0]); err != nil {
				return err
			}
		}
		if rests = slices.Insert(rests, 0, table); goal.Allows(size) {
			if err := r.offerBest(ctx, run, goal.Top, 0, rests); err != nil {
				return err
			}
		}
	}
	return nil
}

// offerBest offers the top partitions of least cost. The tables say exactly
// what each first block leads to, so only the top first blocks are followed.
func (r *recurrence) offerBest(ctx context.Context, run *lattice.Run, top int, toll float64, rests [][]float64) error {
	type option struct {
		cost  float64
		block int
		model lattice.Model
	}
	keep := func(kept []option, o option) []option {
		at, _ := slices.BinarySearchFunc(kept, o, func(a, b option) int { return cmp.Or(cmp.Compare(a.cost, b.cost), -1) })
		return slices.Insert(kept, at, o)[:min(len(kept)+1, top)]
	}
	wanted := func(kept []option, cost float64) bool {
		return !math.IsInf(cost, 1) && (len(kept) < top || cost < kept[top-1].cost-toll/2)
	}
	var (
		found  []option
		labels = make([]int, r.points)
		follow func(set, depth int, spent float64)
	)
	follow = func(set, depth int, spent float64) {
		if set == 0 {
			found = keep(found, option{cost: spent, model: encode(labels)})
			return
		}
		var firsts []option
		others := set &^ (1 << (bits.Len(uint(set)) - 1))
		for left := 0; ; left = (left - others) & others {
			if cost := spent + r.cost[set-left] + rests[depth][left]; wanted(firsts, cost) {
				firsts = keep(firsts, option{cost: cost, block: set - left})
			}
			if left == others {
				break
			}
		}
		for _, first := range firsts {
			if !wanted(found, first.cost) || ctx.Err() != nil {
				return
			}
			for rest := first.block; rest != 0; rest &= rest - 1 {
				labels[bits.TrailingZeros(uint(rest))] = depth
			}
			follow(set-first.block, depth+1, spent+r.cost[first.block])
		}
	}
	follow(len(r.cost)-1, 0, 0)
	for _, o := range found {
		if err := blocks.Offer(ctx, run, r, o.model); err != nil {
			return err
		}
	}
	return ctx.Err()
}
