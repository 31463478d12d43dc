package linear

import (
	"context"
	"math"
	"slices"
	"sync"

	"lsdb/engine/fit"
	"lsdb/engine/lattice"
)

// solver is an exact search over sets of columns. A branch whose free columns
// are well conditioned is searched by a tree. Any other is split on one column,
// fixed or left out, until it is, or until it is small enough to list.
type solver struct {
	*Learner
	guide *guide
	// shardSeconds is the counted work after which a shard hands back its rest.
	shardSeconds float64
	searches     sync.Pool
}

const (
	// patienceSeconds is how long a guess at the pruning is given to prove right.
	patienceSeconds = 4
	// maxTreeEntries limits the numbers in a tree's matrices, to 200 MB.
	maxTreeEntries = 25e6
)

// branch is a shard: the models with all fixed columns and any of the free ones.
type branch struct {
	fixed, free []int
	// first marks the whole search, which starts by finding good models.
	first bool
}

func (b branch) shard(share float64) lattice.Shard {
	var w fit.Writer
	w.Ints(b.fixed)
	w.Ints(b.free)
	w.Bool(b.first)
	return lattice.Shard{State: w.Payload(), Share: share}
}

// PlanSubsets implements problem.SubsetSolver.
func (l *Learner) PlanSubsets(ctx context.Context, keep, free []int, goal lattice.Goal) (*lattice.Plan, error) {
	s := &solver{Learner: l, shardSeconds: 0.1}
	return s.planFor(ctx, branch{keep, free, true}, goal)
}

func (s *solver) planFor(ctx context.Context, whole branch, goal lattice.Goal) (plan *lattice.Plan, err error) {
	if s.guide, err = s.Learner.guide.get(func() (*guide, error) { return s.newGuide(ctx) }); err != nil {
		return nil, err
	}
	search, err := s.search(ctx, &lattice.Run{Best: lattice.NewBest(goal), Budget: math.MaxInt64})
	if err != nil {
		return nil, err
	}
	defer s.searches.Put(search)
	room := min(goal.MaxSize-len(whole.fixed), len(whole.free))
	each := s.listingSeconds(len(whole.fixed) + room)
	plan = &lattice.Plan{
		Seconds: countSubsets(len(whole.free), goal.MinSize-len(whole.fixed), room) * each,
		Shards:  []lattice.Shard{whole.shard(1)}, Solve: s.solve,
	}
	if plan.Seconds <= patienceSeconds || !search.treeSuits(whole, room) {
		return plan, nil
	}
	guess, visit := search.guessTree(whole, each)
	if plan.Seconds = min(plan.Seconds, guess); plan.Seconds < 100*patienceSeconds {
		plan.Seconds = min(plan.Seconds, patienceSeconds) // the guess is rough, so it is worth a try
	}
	plan.Patience = int64(patienceSeconds/visit) + 1
	return plan, search.err
}

// listingSeconds is the cost of a model that shares all but a column with the one before.
func (l *Learner) listingSeconds(size int) float64 {
	perColumn := l.design.TermsPerColumn()
	return 2e-7 + max(perColumn, 1)*l.addSeconds(float64(size)*perColumn)
}

// guessTree guesses the seconds that a branch takes, and those of one visit.
func (s *search) guessTree(b branch, listing float64) (seconds, visit float64) {
	// Each collinear column that is set aside about triples the trees.
	trees, free := 1.0, slices.Clone(b.free)
	for culprit := s.plant(b.fixed, free); culprit >= 0 && s.err == nil; culprit = s.plant(b.fixed, free) {
		if free, trees = slices.Delete(free, culprit, culprit+1), 3*trees; trees > 1e4 {
			return math.Inf(1), listing
		}
	}
	if s.err != nil {
		return math.Inf(1), listing
	}
	root, width := s.tree.nodes[0], s.design.TermsPerColumn()
	root.measure()
	rss, columns := root.rss(), float64(len(free))
	// Bounds cannot tell apart columns that matter less than what validation
	// adds to the training loss. If the fit is perfect, all those tie.
	margin, perfect := 2.5*rss*float64(root.size)/float64(s.design.Frame.Len()), rss < 1e4*s.plan.Floor
	weak := 0.0
	for _, g := range root.groups {
		if !s.guide.bounds || g.cost <= max(margin, 1e4*s.plan.Floor) {
			weak++
		}
	}
	if visit = 1e-7 * max(width*width, 1); !s.plan.Estimator.Penalised() {
		visit *= float64(2 + s.plan.Samples)
	}
	switch {
	case perfect && s.run.Goal().PerSize:
		visit = 4 * listing
	case s.plan.Estimator.Penalised() || perfect:
		weak = 0
	}
	if trees > 1 {
		visit = math.Sqrt(visit * listing)
	}
	return trees * visit * (math.Exp2(weak) + 100*math.Exp2(columns/4.5)), visit
}

// countSubsets counts the subsets of n columns that have from least to most.
func countSubsets(n, least, most int) (count float64) {
	logWays := 0.0
	for size := 0; size <= min(n, most); size++ {
		if size >= least {
			count += math.Exp(logWays)
		}
		logWays += math.Log(float64(n-size) / float64(size+1))
	}
	return count
}

func (s *solver) solve(ctx context.Context, shard lattice.Shard, run *lattice.Run) ([]lattice.Shard, error) {
	r := fit.NewReader(shard.State)
	column := func() int { return r.Index(len(s.design.Frame.Columns)) }
	b := branch{fixed: fit.ReadList(r, column), free: fit.ReadList(r, column), first: r.Bool()}
	if err := r.Close(); err != nil {
		return nil, err
	}
	search, err := s.search(ctx, run)
	if err != nil {
		return nil, err
	}
	defer s.searches.Put(search)
	search.explore(b, 0)

	// Pruning makes the work grow far slower than the number of models.
	widest, total := 0, 0.0
	for _, rest := range search.rest {
		widest = max(widest, len(rest.free))
	}
	weight := func(rest branch) float64 { return math.Exp2(float64(len(rest.free)-widest) / 3) }
	for _, rest := range search.rest {
		total += weight(rest)
	}
	var shards []lattice.Shard
	for _, rest := range search.rest {
		shards = append(shards, rest.shard(0.9*shard.Share*weight(rest)/total))
	}
	return shards, search.err
}
