package table

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"lsdb/engine/estimate"
	"lsdb/engine/fit"
	"lsdb/engine/lattice"
)

// solver is an exact search over sets of columns. It branches on the leading
// columns of its order, cutting cells and pruning by bounds. At each node it
// may then score every subset of the trailing columns at once, as a block.
type solver struct {
	*Learner
	keep, order []int
	// branching counts the leading columns; the others form the block.
	branching int
	block     *block
	// leastAdded and mostAdded limit how many of the ordered columns a model has.
	leastAdded, mostAdded int
	// shardNanos is the counted work after which a shard hands back its rest.
	shardNanos float64
	shared     func() *start
	searches   sync.Pool
}

const (
	// hopedPruning is the share of the work that bounds are guessed to leave,
	// and patienceSeconds how long that guess is given to prove right.
	hopedPruning    = 1. / 8
	patienceSeconds = 4
	// A search is cut into about so many shards, if they are not too short.
	wantedShards    = 256
	leastShardNanos = 1e6
)

// PlanSubsets implements problem.SubsetSolver.
func (l *Learner) PlanSubsets(ctx context.Context, keep, free []int, goal lattice.Goal) (*lattice.Plan, error) {
	s, nanos := l.newSolver(keep, free, goal)
	if nanos > 0.5e9 && !goal.PerSize && goal.Top <= 1 && l.plan.Loss != estimate.Log && !l.plan.Estimator.Penalised() {
		size, err := l.perfectSize(ctx, keep, free, goal)
		if err != nil {
			return nil, err
		}
		goal.MaxSize = size // a larger model could only tie, and lose
		s, nanos = l.newSolver(keep, free, goal)
	}
	plan := &lattice.Plan{Seconds: nanos * 1e-9, Solve: s.solve}
	if models := s.models(0, len(free)); plan.Seconds > patienceSeconds && !goal.PerSize {
		plan.Patience = int64(min(models/plan.Seconds*patienceSeconds, 1e15)) + 1
		plan.Seconds = max(plan.Seconds*hopedPruning, patienceSeconds)
	}
	if s.mostAdded < s.leastAdded {
		return plan, nil
	}
	if s.branching > 4 && nanos > 20*float64(len(free))*l.Seconds(1)*1e9 {
		if err := s.strongestFirst(ctx); err != nil {
			return nil, err
		}
	}
	shards := min(wantedShards, nanos/leastShardNanos)
	s.cut(plan, branch{}, s.models(0, len(free))/shards)
	return plan, nil
}

// newSolver picks the block that should be fastest, and returns the expected time without pruning.
func (l *Learner) newSolver(keep, free []int, goal lattice.Goal) (s *solver, nanos float64) {
	s = &solver{
		Learner: l, keep: keep, order: slices.Clone(free), branching: len(free), shardNanos: 0.3e9,
		leastAdded: max(goal.MinSize-len(keep), 0), mostAdded: min(goal.MaxSize-len(keep), len(free)),
	}
	s.shared = sync.OnceValue(s.newStart)
	s.searches.New = func() any { return &search{solver: s, scorer: newScorer(l.samples())} }
	// Columns with few categories go last, where they keep the block small.
	slices.SortStableFunc(s.order, func(a, b int) int { return cmp.Compare(l.levels(b), l.levels(a)) })
	nanos = s.expectedNanos(nil)
	for size := 1; size <= min(len(free), maxBlockColumns) && l.countsAreWhole(); size++ {
		candidate := newBlock(l, s.order[len(free)-size:])
		if !candidate.fits() {
			break
		}
		if expected := s.expectedNanos(candidate); expected < nanos {
			s.block, s.branching, nanos = candidate, len(free)-size, expected
		}
	}
	return s, nanos
}

func (l *Learner) levels(column int) int { return l.data.Columns[column].Categories() }

// countsAreWhole reports whether errors are integers that the kernel can hold.
func (l *Learner) countsAreWhole() bool {
	fractional := func(weight float64) bool { return weight != math.Trunc(weight) }
	return l.plan.Loss == estimate.ZeroOne && l.data.Classes() > 1 && !slices.ContainsFunc(l.data.Weights, fractional) &&
		max(l.samples().heaviest, l.plan.TotalValidating) <= math.MaxInt32
}

// perfectSize adds columns greedily for a moment, in the hope of a model with
// no loss. It returns that model's size, or else the goal's limit.
func (l *Learner) perfectSize(ctx context.Context, keep, free []int, goal lattice.Goal) (int, error) {
	const seconds = 0.1
	e := l.workers.Get().(*evaluator)
	defer l.workers.Put(e)
	centre, reached, spent := keep, math.Inf(1), 0.0
	for len(centre) < goal.MaxSize {
		if spent += float64(len(free)) * l.Seconds(len(centre)); spent > seconds {
			break
		}
		before := centre
		for _, column := range free {
			at, has := slices.BinarySearch(before, column)
			if has {
				continue
			}
			columns := slices.Insert(slices.Clone(before), at, column)
			score, err := e.evaluateNear(ctx, before, columns)
			if err != nil {
				return 0, err
			}
			if score.Error < reached {
				centre, reached = columns, score.Error
			}
		}
		if reached <= l.plan.Error(0) && len(centre) >= goal.MinSize {
			return len(centre), nil
		}
		if len(centre) == len(before) {
			break
		}
	}
	return goal.MaxSize, nil
}

// strongestFirst orders the branching columns by their own errors, so that
// good models come early and branches that lack them are pruned.
func (s *solver) strongestFirst(ctx context.Context) error {
	e := s.workers.Get().(*evaluator)
	defer s.workers.Put(e)
	errors := make([]float64, len(s.observed))
	for _, column := range s.order {
		score, err := e.evaluate(ctx, append(slices.Clone(s.keep), column))
		if err != nil {
			return err
		}
		errors[column] = score.Error
	}
	// Of the columns with as many categories, the weakest go to the block.
	slices.SortStableFunc(s.order, func(a, b int) int {
		return cmp.Or(cmp.Compare(s.levels(b), s.levels(a)), cmp.Compare(errors[a], errors[b]))
	})
	slices.SortStableFunc(s.order[:s.branching], func(a, b int) int { return cmp.Compare(errors[a], errors[b]) })
	return nil
}

// branch is a shard: the models that have the columns at the positions of
// path, and any from position from on. If to is set, the model of the path
// alone is done, and what is left are the models whose next column is before to.
type branch struct {
	path     []int
	from, to int
}

func (s *solver) shard(b branch) lattice.Shard {
	var w fit.Writer
	w.Ints(b.path)
	w.Int(b.from)
	w.Int(b.to)
	return lattice.Shard{State: w.Payload(), Share: s.models(len(b.path), len(s.order)-b.from) / s.models(0, len(s.order))}
}

// cut adds a branch to the plan in shards of at most so many models, as far as it can.
func (s *solver) cut(plan *lattice.Plan, b branch, most float64) {
	for ; b.from < s.branching && len(b.path) < s.mostAdded && len(plan.Shards) < 4*wantedShards &&
		s.models(len(b.path), len(s.order)-b.from) > most; b.from++ {
		s.cut(plan, branch{path: append(slices.Clone(b.path), b.from), from: b.from + 1}, most)
	}
	if s.models(len(b.path), len(s.order)-b.from) > 0 {
		plan.Shards = append(plan.Shards, s.shard(b))
	}
}

func (s *solver) solve(ctx context.Context, shard lattice.Shard, run *lattice.Run) ([]lattice.Shard, error) {
	r := fit.NewReader(shard.State)
	b := branch{
		path: fit.ReadList(r, func() int { return r.Index(len(s.order)) }),
		from: r.Index(len(s.order) + 1), to: r.Index(len(s.order) + 1),
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	worker := s.searches.Get().(*search)
	defer s.searches.Put(worker)
	return worker.search(ctx, b, run)
}
