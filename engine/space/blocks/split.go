package blocks

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/report"
)

// Without a limit, a path runs to the size of the best model, within the first two of these.
const (
	shortPath   = 64
	longPath    = 512
	longestPath = 10_000
)

// Splitter is a space whose models come from splitting blocks again and again.
type Splitter struct {
	// Choices returns the frontier of the block of all rows. It asks proceed
	// before it splits a block, and leaves the block whole if that says no.
	Choices func(f *Frontier, proceed func() bool) []Choice
	// Model returns the model that a choice for all rows stands for.
	Model func(c *Choice) lattice.Model
	// Step is what a split adds to the size.
	Step int
	// Pad, if set, tries to add a split that leaves a model's cost as it is.
	Pad func(m lattice.Model) (lattice.Model, bool)
}

// PassCost guesses how many times slower than the plain search the search for a goal is.
func (t *Tally) PassCost(goal lattice.Goal) float64 {
	if goal.PerSize || goal.MinSize > 1 {
		return 8
	}
	return float64(max(goal.Top, 1))
}

// splitting is one call of Split.
type splitting struct {
	*Tally
	Splitter
	ctx     context.Context
	run     *lattice.Run
	stopped bool
}

// Split offers the best models of a space of splits to a run. It first ignores
// size, which is far cheaper and often enough, and only then solves the knapsack.
func (t *Tally) Split(ctx context.Context, splitter Splitter, run *lattice.Run) error {
	s, goal := &splitting{Tally: t, Splitter: splitter, ctx: ctx, run: run}, run.Goal()
	if goal.PerSize && goal.MaxSize > longestPath && goal.MaxSize != lattice.NoLimit {
		return fmt.Errorf("the best model of each of %d sizes is too much to list; set max_size to %d or less", goal.MaxSize, longestPath)
	}
	if goal.PerSize {
		goal.Top = 1
	}
	free := s.pass(Frontier{top: goal.Top, Most: goal.MaxSize})
	sized := Frontier{top: goal.Top, Most: goal.MaxSize, bySize: true, everySize: goal.MinSize > 1}
	penalisesSize := t.Plan.Estimator == estimate.SRM
	switch best := free[0]; {
	case goal.PerSize:
		s.path(int(best.Size))
		return ctx.Err()
	case penalisesSize && goal.Top == 1 && goal.MinSize <= 1:
		// No model beats the single block once its penalty outweighs all that it could gain.
		whole := t.Error(s.pass(Frontier{top: 1, Most: 1})[0].Cost, 1)
		sized.Most = sort.Search(min(goal.MaxSize, int(best.Size)), func(less int) bool { return less > 0 && t.Error(best.Cost, less+1) > whole })
	case penalisesSize:
	case !slices.ContainsFunc(free, func(c Choice) bool { return !goal.Allows(int(c.Size)) }):
		return ctx.Err()
	case goal.MaxSize == lattice.NoLimit:
		// Past the least size allowed, the sizes need not be told apart.
		sized.merged = goal.MinSize
	}
	s.pass(sized)
	return ctx.Err()
}

// path offers the best model of each size. Those that beat all smaller ones
// are cheap to find, and padding them is as good as any model can be. Only
// sizes that padding cannot reach need the full knapsack.
func (s *splitting) path(bestSize int) {
	goal := s.run.Goal()
	most := goal.MaxSize
	if most == lattice.NoLimit {
		most = max(min(bestSize, longPath), max(goal.MinSize, 1)+shortPath-1)
		report.Notef(s.ctx, "the path lists sizes up to %d, and the best model; max_size sets another limit", most)
	}
	unreached := most
	if s.Pad != nil {
		unreached = 0
		gains := s.pass(Frontier{top: 1, Most: most, bySize: true})
		for i, c := range gains {
			last := most
			if i+1 < len(gains) {
				last = int(gains[i+1].Size) - 1
			}
			m := s.Model(&gains[i])
			for size := int(c.Size) + s.Step; size <= last && s.ctx.Err() == nil; size += s.Step {
				var padded bool
				if m, padded = s.Pad(m); !padded {
					unreached = last
					break
				}
				s.offer(c.Cost, size, func() lattice.Model { return m })
			}
		}
	}
	if unreached > 0 {
		s.pass(Frontier{top: 1, Most: unreached, bySize: true, everySize: true})
	}
}

// pass solves the space once, and offers what it finds.
func (s *splitting) pass(f Frontier) []Choice {
	f.ended = func() bool { return s.ctx.Err() != nil }
	choices := s.Choices(&f, func() bool {
		s.stopped = s.stopped || !s.run.Visit(1) || s.run.Visited%64 == 0 && f.ended()
		return !s.stopped
	})
	for i, c := range choices {
		s.offer(c.Cost, int(c.Size), func() lattice.Model { return s.Model(&choices[i]) })
	}
	return choices
}

func (s *splitting) offer(cost float64, size int, model func() lattice.Model) {
	if score := (lattice.Score{Error: s.Error(cost, size), VCDim: float64(size)}); score.Error <= s.run.Limit(size) {
		s.run.Offer(lattice.Candidate{Model: model(), Size: size, Score: score})
	}
}
