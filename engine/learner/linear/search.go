package linear

import (
	"context"
	"slices"

	"lsdb/engine/lattice"
	"lsdb/engine/space/subsets"
)

// search is one goroutine's work on one shard after another.
type search struct {
	*solver
	evaluator *evaluator
	// fitters has one for each of the guide's systems.
	fitters []fitter
	tree    tree

	ctx context.Context
	run *lattice.Run
	err error
	// seconds is the counted work so far.
	seconds, checkAfter float64
	// advanced says that the shard has settled something, and so may hand back the rest.
	advanced bool
	rest     []branch
}

// search lends out a search, which goes back into s.searches.
func (s *solver) search(ctx context.Context, run *lattice.Run) (*search, error) {
	worker, ok := s.searches.Get().(*search)
	if !ok {
		e, err := s.evaluator(ctx)
		if err != nil {
			return nil, err
		}
		worker = &search{solver: s, evaluator: e, fitters: make([]fitter, len(s.guide.systems))}
	}
	worker.ctx, worker.run, worker.err, worker.rest = ctx, run, nil, nil
	worker.seconds, worker.checkAfter, worker.advanced = 0, 0, false
	return worker, nil
}

func (s *search) stopped() bool {
	if s.seconds >= s.checkAfter && s.err == nil {
		s.err, s.checkAfter = s.ctx.Err(), s.seconds+1e-3
	}
	return s.err != nil || s.run.Exhausted
}

func (s *search) overdue() bool { return s.advanced && s.seconds > s.shardSeconds }

func (s *search) handBack(fixed, free []int) {
	s.rest = append(s.rest, branch{fixed: slices.Clone(fixed), free: slices.Clone(free)})
}

// explore searches a branch, none of whose models has a loss below least.
func (s *search) explore(b branch, least float64) {
	for !s.stopped() {
		size := len(b.fixed)
		lower := s.leastError(least, 1)
		if !s.run.Admits(lower, size, size+len(b.free)) {
			break
		}
		if s.overdue() {
			s.handBack(b.fixed, b.free)
			break
		}
		if !s.run.Admits(lower, size+1, size+len(b.free)) {
			if s.run.Visit(1) {
				s.offer(b.fixed)
			}
			break
		}
		next := 0
		if s.treeSuits(b, min(s.run.Goal().MaxSize-size, len(b.free))) {
			if next = s.plant(b.fixed, b.free); s.err == nil && next < 0 {
				s.searchTree(b)
				break
			}
			if s.err == nil && s.guide.bounds {
				rss, _ := s.fitters[0].losses()
				least = max(least, rss*(1-1e-6)) // the fit is ill conditioned, so its last digits are unsure
			}
		}
		fixed := append(b.fixed, b.free[next]) // the branch below is done with it before it is reused
		if next == 0 {
			b.free = b.free[1:]
		} else {
			b.free = slices.Concat(b.free[:next], b.free[next+1:])
		}
		s.explore(branch{fixed, b.free, b.first}, least)
	}
	s.advanced = true
}

// treeSuits reports whether a tree is possible, and likely to beat listing the
// models that add up to room columns.
func (s *search) treeSuits(b branch, room int) bool {
	if room <= 2 || len(b.free) <= 3 {
		return false
	}
	free, all := s.countTerms(b.free), s.countTerms(b.free)+s.countTerms(b.fixed)
	matrices := float64(2*len(s.guide.systems) - 1)
	return all < s.guide.fewestRows && float64(free*free*len(b.free))*matrices/3 < maxTreeEntries &&
		(len(b.free) < 4*room*room || room > 4)
}

func (s *search) countTerms(columns []int) (count int) {
	for _, column := range columns {
		from, to := s.design.Span(column)
		count += to - from
	}
	return count
}

// offer scores a model as the learner itself does, and reports whether it was kept.
func (s *search) offer(columns []int) bool {
	s.seconds += s.listingSeconds(len(columns))
	score, err := s.evaluator.score(s.ctx, columns, false)
	if err != nil {
		s.err = err
		return false
	}
	return score.Error <= s.run.Limit(len(columns)) &&
		s.run.Offer(lattice.Candidate{Model: subsets.Of(columns...), Size: len(columns), Score: score})
}
