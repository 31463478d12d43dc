package partitions

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

const (
	// widestBlock is the most points whose every split a general walk can look at.
	widestBlock = 16
	// annealWork is the moves of a whole walk, times the counts that each touches.
	annealWork = 6e7
	// coolingSteps is how many temperatures a round has. It visits a model after each.
	coolingSteps = 16
	// pathSizes is how many sizes the walk tries for a path.
	pathSizes = 24
)

// anneal is the walk for many points, where a block has too many splits to
// list. It moves one point at a time between a fixed number of blocks, which
// is a step up the lattice and a step down, and reprices only those two.
func (l *learner) anneal(w lattice.Walker) error {
	goal := w.Goal()
	least, most := max(goal.MinSize, 2), min(goal.MaxSize, l.points)
	if goal.PerSize {
		most = min(most, least+pathSizes-1)
	} else {
		most = min(most, least+min(len(l.Classes)+3, pathSizes))
	}
	if _, err := w.Visit(l.Least(), l.Least()); err != nil {
		return err
	}
	for size := least; size <= most; size++ {
		moves := min(annealWork/(l.Width()*(most-least+1)), 2000*l.points) / coolingSteps
		a := l.newAnnealer(size, rand.New(rand.NewPCG(w.Seed(), uint64(size))))
		start := a.meanRise(min(moves, 200)) / 4
		for step := range coolingSteps + 1 {
			m := encode(a.labels)
			if _, err := w.Visit(m, m); err != nil {
				return err
			}
			cooled := float64(max(coolingSteps-1-step, 0)) / coolingSteps
			for range moves * min(coolingSteps-step, 1) {
				a.try(start * cooled * cooled * a.random.ExpFloat64())
			}
		}
	}
	return nil
}

// annealer is a partition with a fixed number of blocks, and their counts and costs.
type annealer struct {
	*learner
	random        *rand.Rand
	labels, sizes []int
	totals        []blocks.Counts
	costs         []float64
	without, with blocks.Counts
}

// newAnnealer starts from the points grouped by their commonest class.
func (l *learner) newAnnealer(size int, random *rand.Rand) *annealer {
	a := &annealer{
		learner: l, random: random, labels: make([]int, l.points), sizes: make([]int, size),
		without: l.NewCounts(), with: l.NewCounts(),
	}
	groups := map[int32]int{}
	for point, counts := range l.counts {
		class := slices.MaxFunc(l.Classes, func(a, b int32) int { return cmp.Compare(l.Weight(counts, a), l.Weight(counts, b)) })
		if _, ok := groups[class]; !ok {
			groups[class] = len(groups) % size
		}
		a.labels[point] = groups[class]
		a.sizes[groups[class]]++
	}
	for point, empty := 0, len(groups); empty < size; point++ {
		if from := a.labels[point]; a.sizes[from] > 1 {
			a.sizes[from]--
			a.labels[point], a.sizes[empty] = empty, 1
			empty++
		}
	}
	for range size {
		a.totals = append(a.totals, l.NewCounts())
	}
	for point, counts := range l.counts {
		floats.Add(a.totals[a.labels[point]], counts)
	}
	for _, counts := range a.totals {
		a.costs = append(a.costs, l.Price(counts, l.Classes, nil))
	}
	return a
}

// try makes a random move unless it raises the cost by more than allowed, and returns the rise.
func (a *annealer) try(allowed float64) float64 {
	point := a.random.IntN(a.points)
	from := a.labels[point]
	to := (from + 1 + a.random.IntN(len(a.sizes)-1)) % len(a.sizes)
	if a.sizes[from] == 1 {
		return 0
	}
	lost := a.Price(floats.SubTo(a.without, a.totals[from], a.counts[point]), a.Classes, nil)
	gained := a.Price(floats.AddTo(a.with, a.totals[to], a.counts[point]), a.Classes, nil)
	rise := lost + gained - a.costs[from] - a.costs[to]
	if rise <= allowed {
		a.labels[point], a.costs[from], a.costs[to] = to, lost, gained
		a.totals[from], a.without = a.without, a.totals[from]
		a.totals[to], a.with = a.with, a.totals[to]
		a.sizes[from]--
		a.sizes[to]++
	}
	return rise
}

// meanRise measures how much a move changes the cost, to set the first temperature.
func (a *annealer) meanRise(moves int) (mean float64) {
	for range moves {
		mean += math.Abs(a.try(math.Inf(-1))) / float64(moves)
	}
	return mean
}
