package lattice

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"lsdb/engine/fit"
	"lsdb/engine/parallel"
)

var errPatience = errors.New("the exact search pruned less than was hoped")

const (
	mostListed   = 1 << 17 // models held in memory to count or list a space
	widestWave   = 32
	budgetMargin = 1 << 20 // nearer the budget's end a solver may work otherwise, so it is not recorded
	listingBatch = 1024
	seedShare    = 0.05 // of an exact search's time, for a greedy first bound
)

// All yields every model of a space within the size limits.
func All(space Space, minSize, maxSize int) iter.Seq[Model] {
	if listed, ok := space.(Listed); ok {
		return listed.All(minSize, maxSize)
	}
	return func(yield func(Model) bool) {
		met := map[Model]bool{}
		var queue []Model
		meet := func(m Model) bool {
			size := space.Size(m)
			if met[m] || size > maxSize {
				return true
			}
			met[m], queue = true, append(queue, m)
			return size < minSize || yield(m)
		}
		for more := meet(space.Least()); more && len(queue) > 0; queue = queue[1:] {
			for m := range space.Above(queue[0]) {
				if !meet(m) {
					return
				}
			}
		}
	}
}

// Count returns the number of models within the size limits. For a space that
// is not Counted it is infinite beyond what can be listed quickly.
func Count(space Space, minSize, maxSize int) float64 {
	if counted, ok := space.(Counted); ok {
		return counted.Count(minSize, maxSize)
	}
	count, looked := 0.0, 0
	for m := range All(space, 0, maxSize) {
		if looked++; looked > mostListed {
			return math.Inf(1)
		}
		if space.Size(m) >= minSize {
			count++
		}
	}
	return count
}

func (s *search) count() float64 { return Count(s.space, s.Goal.MinSize, s.Goal.MaxSize) }

// exactSeconds is the expected time of a plan, or without one of scoring every model.
func (s *search) exactSeconds(plan *Plan) float64 {
	if plan != nil {
		return plan.Seconds
	}
	size := s.space.Size(s.space.Least())
	if topped, ok := s.space.(Topped); ok {
		size = (size + s.space.Size(topped.Greatest()) + 1) / 2
	}
	return s.count() * (visitSeconds + s.seconds(min(max(size, s.Goal.MinSize), s.Goal.MaxSize)))
}

func (s *search) exact(plan *Plan) (err error) {
	progress := startProgress(s.ctx, "exact search", true)
	defer progress.Done()
	if plan == nil {
		err = s.scoreEveryModel(progress)
	} else {
		err = s.runPlan(plan, progress)
	}
	s.result.Optimal = err == nil
	return err
}

func (s *search) scoreEveryModel(progress *progress) error {
	s.progress, s.total = progress, s.count()
	if s.Budget > 0 {
		s.total = min(s.total, float64(s.Budget))
	}
	batch := make([]Model, 0, listingBatch)
	for m := range All(s.space, s.Goal.MinSize, s.Goal.MaxSize) {
		if batch = append(batch, m); len(batch) == listingBatch {
			if _, err := s.visit(nil, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	_, err := s.visit(nil, batch)
	return err
}

func (s *search) runPlan(plan *Plan, progress *progress) error {
	patience := int64(math.MaxInt64)
	if s.Strategy == Auto && plan.Patience > 0 && s.count() > float64(plan.Patience) {
		patience = plan.Patience
	}
	if s.Shortcut != nil && s.Budget == 0 && patience == math.MaxInt64 {
		shortcut, err := s.Shortcut(s.ctx, s.Goal)
		if err != nil {
			return err
		}
		if shortcut != nil {
			plan = shortcut
		}
	}
	for _, c := range plan.Known {
		s.best.Offer(c)
	}
	s.result.Cached += plan.Recalled
	if len(plan.Known) == 0 {
		if err := s.seed(plan); err != nil {
			return err
		}
	}
	return s.runShards(plan, patience, progress)
}

// seed runs a short greedy search before a long plan that prunes, to give it
// a bound, or that may be cut short, to have a good model to return.
func (s *search) seed(plan *Plan) error {
	cutShort := s.Budget > 0 && s.count() > float64(s.Budget)
	if long := plan.Seconds > 0.5; !cutShort && (!long || (plan.Patience == 0 && s.Timeout == 0)) {
		return nil
	}
	// Only a space that can be walked in small steps has a cheap greedy search.
	if _, complete := s.neighbours(s.space.Above(s.space.Least()), NoLimit); !complete {
		return nil
	}
	s.allowance = seedShare * min(max(plan.Seconds, 1), exactReach)
	err := s.forward(false, 0)
	s.allowance = math.Inf(1)
	if plan.Patience == 0 {
		// The shards then start as they do with no limit, and share its records.
		s.reserve, s.best = s.best.Candidates(), NewBest(s.Goal)
	}
	if errors.Is(err, errBudget) {
		return nil
	}
	return err
}

// outcome is what one shard did.
type outcome struct {
	found             []Candidate
	rest              []Shard
	visited           int64
	exhausted, cached bool
}

// runShards solves the shards in waves whose widths depend on counts alone.
// Every shard of a wave starts from the same best models, so what it prunes,
// and the key of its record, are the same in every run.
func (s *search) runShards(plan *Plan, patience int64, progress *progress) error {
	var (
		pending = slices.Clone(plan.Shards)
		largest = int64(1)
		mu      sync.Mutex
		done    float64
	)
	for width := 2; len(pending) > 0; width = min(2*width, widestWave) {
		if patience <= 0 {
			return errPatience
		}
		wave, budget := pending[:min(int64(width), int64(len(pending)), max(2, patience/largest))], int64(math.MaxInt64)
		if s.Budget > 0 {
			wave, budget = wave[:1], s.Budget-s.result.Evaluated-s.result.Cached
		}
		outcomes, prefix := make([]outcome, len(wave)), s.waveKey(plan)
		err := parallel.For(s.ctx, len(wave), func(_, i int) (err error) {
			outcomes[i], err = s.solve(plan, wave[i], prefix, budget)
			mu.Lock()
			defer mu.Unlock()
			done += wave[i].Share
			for _, shard := range outcomes[i].rest {
				done -= shard.Share
			}
			progress.reach(done)
			return err
		})
		var split []Shard
		for _, o := range outcomes {
			for _, c := range o.found {
				s.best.Offer(c)
			}
			if o.cached {
				s.result.Cached += o.visited
			} else {
				s.result.Evaluated += o.visited
			}
			if o.exhausted && err == nil {
				err = errBudget
			}
			split, patience, largest = append(split, o.rest...), patience-o.visited, max(largest, o.visited)
		}
		if err != nil {
			return err
		}
		if pending = pending[len(wave):]; len(split) > 0 {
			pending = append(split, pending...)
		}
	}
	return nil
}

// waveKey covers all that a shard's outcome depends on, but the shard itself.
// Errors are rounded, since those from a Memory may differ in their last digits.
func (s *search) waveKey(plan *Plan) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %v", plan.Name, s.Goal)
	for _, c := range s.best.Candidates() {
		fmt.Fprintf(hash, " %q %.8g", c.Model, c.Error)
	}
	return string(hash.Sum([]byte("shard ")))
}

func (s *search) solve(plan *Plan, shard Shard, prefix string, budget int64) (outcome, error) {
	key := prefix + string(shard.State)
	if data, ok := s.Memory.Record(key); ok {
		r := fit.NewReader(data)
		o := outcome{cached: true, found: readCandidates(r), visited: int64(r.Int())}
		o.rest = fit.ReadList(r, func() Shard { return Shard{State: r.Bytes(), Share: r.Float()} })
		if r.Close() == nil && o.visited <= budget {
			return o, nil
		}
	}
	run := &Run{Best: s.best.Clone(), Budget: budget}
	rest, err := plan.Solve(s.ctx, shard, run)
	o := outcome{found: run.gainsOver(s.best), rest: rest, visited: run.Visited, exhausted: run.Exhausted}
	if err != nil || o.exhausted || budget-o.visited < budgetMargin {
		return o, err
	}
	var w fit.Writer
	writeCandidates(&w, o.found)
	w.Int(int(o.visited))
	fit.WriteList(&w, rest, func(shard Shard) {
		w.Bytes(shard.State)
		w.Float(shard.Share)
	})
	s.Memory.KeepRecord(key, w.Payload())
	return o, nil
}

// gainsOver lists the models that b has and earlier has not.
func (b *Best) gainsOver(earlier *Best) []Candidate {
	had := make(map[Model]bool, len(earlier.kept))
	for _, c := range earlier.Candidates() {
		had[c.Model] = true
	}
	return slices.DeleteFunc(b.Candidates(), func(c Candidate) bool { return had[c.Model] })
}
