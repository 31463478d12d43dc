package lattice

import (
	"context"
	"errors"
	"hash/maphash"
	"iter"
	"slices"
	"sync/atomic"

	"lsdb/engine/parallel"
	"lsdb/engine/report"
)

var errBudget = errors.New("the budget of the search is spent")

const (
	defaultSeconds = 20e-6   // of one evaluation by a learner that is not Timed
	visitSeconds   = 1e-6    // of making, hashing and looking up one model
	batchSeconds   = 0.25    // the most work that a killed search loses
	threadSeconds  = 150e-6  // the least work worth another thread
	mostSeen       = 1 << 20 // scores held for repeat visits
	mostNeighbours = 1 << 16 // looked at from one model
	neighbourBytes = 1 << 25 // that those may take, where models are long
)

// digest stands for a model in memory, since a model can be kilobytes long.
type digest [2]uint64

type hasher [2]maphash.Seed

func newHasher() hasher { return hasher{maphash.MakeSeed(), maphash.MakeSeed()} }

func (h hasher) of(m Model) digest {
	return digest{maphash.String(h[0], string(m)), maphash.String(h[1], string(m))}
}

// walker is a search as a space's own walk sees it.
type walker struct{ s *search }

func (w walker) Goal() Goal   { return w.s.Goal }
func (w walker) Seed() uint64 { return w.s.Seed }
func (w walker) Visit(centre Model, models ...Model) ([]Candidate, error) {
	return w.s.visit(&centre, models)
}

func (s *search) seconds(size int) float64 {
	if timed, ok := s.learner.(Timed); ok {
		return timed.Seconds(size)
	}
	return defaultSeconds
}

func (s *search) visited(m Model) bool {
	_, ok := s.seen[s.hash.of(m)]
	return ok
}

func (s *search) visitOne(m Model) (Candidate, error) {
	scored, err := s.visit(nil, []Model{m})
	if err != nil {
		return Candidate{}, err
	}
	return scored[0], nil
}

// visit scores models in order, as far as the budget goes, and offers them to
// the collector. centre is nil if they have none.
func (s *search) visit(centre *Model, models []Model) ([]Candidate, error) {
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	if len(s.seen) > mostSeen {
		clear(s.seen)
	}
	scored := make([]Candidate, len(models))
	var (
		batch   []*Candidate
		seconds float64
	)
	flush := func() error {
		err := s.evaluate(centre, batch, seconds)
		batch, seconds = batch[:0], 0
		return err
	}
	for i, m := range models {
		c := &scored[i]
		c.Model, c.Size = m, s.space.Size(m)
		s.spent += visitSeconds
		var known bool
		if c.Score, known = s.seen[s.hash.of(m)]; known {
			continue
		}
		visits := s.result.Evaluated + s.result.Cached + int64(len(batch))
		if s.spent > s.allowance || (s.Budget > 0 && visits >= s.Budget) {
			if err := flush(); err != nil {
				return nil, err
			}
			return nil, errBudget
		}
		cost := s.seconds(c.Size)
		s.spent += cost
		if c.Score, known = s.Memory.Score(m); known {
			s.result.Cached++
			s.note(*c)
			continue
		}
		batch, seconds = append(batch, c), seconds+cost
		if threads := parallel.Threads(s.ctx); seconds > batchSeconds*float64(threads) && len(batch)%threads == 0 {
			if err := flush(); err != nil {
				return nil, err
			}
		}
	}
	if err := flush(); err != nil {
		return scored, err
	}
	return scored, s.checkFlawless()
}

func (s *search) note(c Candidate) {
	s.seen[s.hash.of(c.Model)] = c.Score
	s.best.Offer(c)
}

func (s *search) evaluate(centre *Model, batch []*Candidate, seconds float64) error {
	threads := min(parallel.Threads(s.ctx), 1+int(seconds/threadSeconds))
	ctx := s.ctx
	if len(batch) > 1 {
		ctx = parallel.WithThreads(ctx, threads)
	}
	var err error
	if near, ok := s.learner.(NearLearner); ok && centre != nil && len(batch) > 1 {
		err = evaluateNear(ctx, near, *centre, batch)
	} else {
		err = parallel.For(ctx, len(batch), func(_, i int) (err error) {
			batch[i].Score, err = s.learner.Evaluate(ctx, batch[i].Model)
			return err
		})
	}
	if err != nil {
		return err
	}
	for _, c := range batch {
		c.Score = sanitised(c.Score)
		s.Memory.KeepScore(c.Model, c.Score)
		s.note(*c)
	}
	s.result.Evaluated += int64(len(batch))
	s.showProgress()
	return nil
}

func evaluateNear(ctx context.Context, near NearLearner, centre Model, batch []*Candidate) error {
	parts := min(parallel.Threads(ctx), len(batch))
	return parallel.For(ctx, parts, func(_, index int) error {
		part := batch[index*len(batch)/parts : (index+1)*len(batch)/parts]
		models, scores := make([]Model, len(part)), make([]Score, len(part))
		for i, c := range part {
			models[i] = c.Model
		}
		err := near.EvaluateNear(ctx, centre, models, scores)
		for i, c := range part {
			c.Score = scores[i]
		}
		return err
	})
}

// neighbours lists the models of a sequence that are no larger than maxSize,
// and reports whether it reached the sequence's end.
func (s *search) neighbours(models iter.Seq[Model], maxSize int) (listed []Model, complete bool) {
	looked, bytes := 0, 0
	for m := range models {
		if looked, bytes = looked+1, bytes+len(m); looked > mostNeighbours || bytes > neighbourBytes {
			return listed, false
		}
		if s.space.Size(m) <= maxSize {
			listed = append(listed, m)
		}
	}
	return listed, true
}

// above lists a model's upper neighbours that are no larger than maxSize.
func (s *search) above(m Model, maxSize int) []Model {
	if s.space.Size(m) >= maxSize {
		return nil
	}
	listed, _ := s.neighbours(s.space.Above(m), maxSize)
	return listed
}

func (s *search) below(m Model) []Model {
	listed, _ := s.neighbours(s.space.Below(m), NoLimit)
	return listed
}

// ranked scores models around a centre, and sorts them best first.
func (s *search) ranked(centre Model, models []Model) ([]Candidate, error) {
	scored, err := s.visit(&centre, models)
	slices.SortStableFunc(scored, Compare)
	return scored, err
}

// progress turns shares of a job into the steps of a report.Task.
type progress struct {
	report.Task
	bounded bool
	steps   atomic.Int64
}

const progressSteps = 1e6

func startProgress(ctx context.Context, label string, bounded bool) *progress {
	if bounded {
		return &progress{Task: report.Start(ctx, label, progressSteps), bounded: true}
	}
	return &progress{Task: report.Start(ctx, label, 0)}
}

func (p *progress) reach(steps float64) {
	if p.bounded {
		steps = min(steps, 1) * progressSteps
	}
	p.Add(int64(steps) - p.steps.Swap(int64(steps)))
}

func (s *search) showProgress() {
	switch visits := float64(s.result.Evaluated + s.result.Cached); {
	case s.progress == nil:
	case !s.progress.bounded:
		s.progress.reach(visits)
	case s.total > 0:
		s.progress.reach(visits / s.total)
	case s.Budget > 0:
		s.progress.reach(visits / float64(s.Budget))
	default:
		s.progress.reach(s.spent / s.allowance)
	}
}
