package intervals

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

const (
	// mostIntervals bounds the intervals that a search remembers, at about 2 GB.
	mostIntervals = 6e6
	// walkWork bounds each search of the walk, in patterns times columns looked at.
	walkWork = 1e8
)

// solver finds the best partitions of an interval from those of its halves.
// Many orders of splits lead to one interval, which is solved once.
type solver struct {
	*learner
	*blocks.Frontier
	proceed func() bool
	solved  map[interval][]blocks.Choice
	// breadth is how many columns to try in each interval, those that best sort its classes first.
	breadth int
	work    float64
	total   blocks.Counts // of the interval last entered
}

func (l *learner) plan(_ context.Context, goal lattice.Goal) (*lattice.Plan, error) {
	dense, sparse := l.planDense(goal), l.planSparse(goal)
	if dense != nil && (sparse == nil || dense.Seconds < sparse.Seconds) {
		return dense, nil
	}
	return sparse, nil
}

// planSparse visits only the intervals that are worth splitting, and serves every goal.
func (l *learner) planSparse(goal lattice.Goal) *lattice.Plan {
	// With so many columns fixed, no more intervals have rows than there are patterns.
	intervals, work, ways, patterns := 0.0, 0.0, 1.0, float64(len(l.patterns))
	for fixed := range min(l.depth, goal.MaxSize-1) + 1 {
		each := math.Exp2(float64(fixed))
		if l.PassCost(goal) == 1 {
			// A plain search never splits an interval with one pattern.
			each = min(each, patterns, patterns*patterns/each)
		}
		intervals, work = intervals+ways*each, work+ways*patterns
		ways *= float64(l.columns-fixed) / float64(fixed+1)
	}
	if intervals*l.PassCost(goal) > mostIntervals {
		return nil
	}
	seconds := intervals*l.PassCost(goal)*(5e-7+2e-7*float64(l.columns)) + work*(2e-9*float64(l.columns)+5e-10*float64(l.Width()))
	return blocks.OneShard("intervals", seconds, func(ctx context.Context, run *lattice.Run) error {
		return l.Split(ctx, blocks.Splitter{Model: modelOf, Step: 1, Choices: func(f *blocks.Frontier, proceed func() bool) []blocks.Choice {
			return l.newSolver(f, proceed, l.columns).solve()
		}}, run)
	})
}

// widen is the walk for many columns. It solves the space with only the most
// promising split of each interval, then the best two, and so on while that is cheap.
func (l *learner) widen(w lattice.Walker) error {
	if _, err := w.Visit(l.Least(), l.Least()); err != nil {
		return err
	}
	for breadth, spent := 1, false; breadth <= l.columns && !spent; breadth++ {
		var failure error
		run := &lattice.Run{Best: lattice.NewBest(w.Goal()), Budget: math.MaxInt64}
		choices := func(f *blocks.Frontier, _ func() bool) []blocks.Choice {
			s := l.newSolver(f, nil, breadth)
			s.proceed = func() bool {
				if len(s.solved)%1024 == 0 && failure == nil {
					// An empty visit learns whether the search was stopped.
					_, failure = w.Visit(l.Least())
				}
				over := breadth > 1 && s.work*l.PassCost(w.Goal()) > walkWork
				spent = spent || over
				return !over && failure == nil
			}
			return s.solve()
		}
		// The walker reports its own end, through failure.
		if err := cmp.Or(l.Split(context.Background(), blocks.Splitter{Choices: choices, Model: modelOf, Step: 1}, run), failure); err != nil {
			return err
		}
		for _, c := range run.Candidates() {
			if _, err := w.Visit(c.Model, c.Model); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *learner) newSolver(f *blocks.Frontier, proceed func() bool, breadth int) *solver {
	return &solver{learner: l, Frontier: f, proceed: proceed, solved: map[interval][]blocks.Choice{}, breadth: breadth, total: l.NewCounts()}
}

func (s *solver) solve() []blocks.Choice {
	all := make([]int, len(s.patterns))
	for i := range all {
		all[i] = i
	}
	return s.choices(interval{}, all)
}

// choices returns the frontier of an interval, given the patterns inside it, which it reorders.
func (s *solver) choices(whole interval, inside []int) []blocks.Choice {
	total := s.total
	clear(total)
	some, all := uint64(0), ^uint64(0)
	for _, i := range inside {
		floats.Add(total, s.counts[i])
		some, all = some|s.patterns[i], all&s.patterns[i]
	}
	unsplit := blocks.Choice{Cost: s.Price(total, s.Classes, nil), Size: 1, Print: whole.hash()}
	depth := bits.OnesCount64(whole.fixed)
	room, open := s.Most-depth, (uint64(1)<<s.columns-1)&^whole.fixed
	if s.Frugal() {
		open &= some &^ all
	}
	var halves [][2][]blocks.Choice
	var columns []int
	if open != 0 && depth < s.depth && room > 1 && (!s.Frugal() || !s.Settled(unsplit.Cost)) && s.proceed() {
		columns = s.promising(open, inside)
		halves = make([][2][]blocks.Choice, len(columns))
	}
	for i, column := range columns {
		zero, one := whole.halves(column)
		low, high := s.solved[zero], s.solved[one]
		if low == nil || high == nil {
			zeros := sift(inside, func(i int) bool { return s.patterns[i]>>column&1 == 0 })
			if low == nil {
				low = s.choices(zero, inside[:zeros])
			}
			if high == nil {
				high = s.choices(one, inside[zeros:])
			}
		}
		halves[i] = [2][]blocks.Choice{low, high}
	}
	s.Add(unsplit)
	for i, column := range columns {
		s.Join(halves[i][0], halves[i][1], int32(column), room)
	}
	kept := s.Take()
	s.solved[whole] = kept
	return kept
}

// promising lists the open columns or, if they are too many, those whose halves have the least Gini impurity.
func (s *solver) promising(open uint64, inside []int) []int {
	columns := make([]int, 0, bits.OnesCount64(open))
	for ; open != 0; open &= open - 1 {
		columns = append(columns, bits.TrailingZeros64(open))
	}
	if s.work += float64(len(columns)*len(inside) + 100); len(columns) <= s.breadth {
		return columns
	}
	var purity, ones [maxColumns]float64
	var squares, sizes [2][maxColumns]float64
	for _, class := range s.Classes {
		total := s.Weight(s.total, class)
		clear(ones[:])
		for _, i := range inside {
			if weight := s.Weight(s.counts[i], class); weight > 0 {
				for set := s.patterns[i]; set != 0; set &= set - 1 {
					ones[bits.TrailingZeros64(set)] += weight
				}
			}
		}
		for _, column := range columns {
			for half, weight := range [2]float64{total - ones[column], ones[column]} {
				squares[half][column] += weight * weight
				sizes[half][column] += weight
			}
		}
	}
	for _, column := range columns {
		for half := range 2 {
			if sizes[half][column] > 0 {
				purity[column] += squares[half][column] / sizes[half][column]
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(purity[b], purity[a]) })
	return columns[:s.breadth]
}

// hash mixes the masks as SplitMix64 does, so that sums of hashes tell sets of intervals apart.
func (v interval) hash() uint64 {
	mix := func(x uint64) uint64 {
		x += 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		return x ^ x>>31
	}
	return mix(mix(v.fixed) ^ v.ones)
}

func modelOf(c *blocks.Choice) lattice.Model { return encode(appendParts(nil, c, interval{})) }

func appendParts(parts []interval, c *blocks.Choice, whole interval) []interval {
	if c.Left == nil {
		return append(parts, whole)
	}
	zero, one := whole.halves(int(c.Label))
	return appendParts(appendParts(parts, c.Left, zero), c.Right, one)
}
