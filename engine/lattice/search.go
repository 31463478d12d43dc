package lattice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"lsdb/engine/parallel"
)

// Options steer a search. The zero value asks Auto for the one best model.
type Options struct {
	Goal     Goal
	Strategy Strategy
	// Budget is the most models to visit, remembered or not. Without one, the
	// walks that have no natural end get a few seconds' worth.
	Budget int64
	// Timeout ends the search with the best models so far.
	Timeout time.Duration
	Seed    uint64
	// Memory, if set, keeps scores and finished work between searches.
	Memory Memory

	// Exact, if set, is faster than scoring every model.
	Exact Planner
	// Shortcut, if set, may plan the same search with less work, from what an
	// earlier one found. It is asked only when the search is sure to finish.
	Shortcut Planner
	// Property is the U-curve property proven for this space and learner.
	Property Property
	// NeverNegative says that no error is below 0, which can then be proven least.
	NeverNegative bool
	// Upward makes the U-curve walk Algorithm 4 even where nothing is proven.
	Upward bool
	// Walks replace the general walks. Auto prefers Walks[Auto] to UCurve.
	Walks map[Strategy]Walk
}

// Stop says what ended a search early.
type Stop string

// The ways that a search ends.
const (
	Finished    Stop = ""
	OutOfBudget Stop = "budget"
	OutOfTime   Stop = "timeout"
)

// Result is what a search found.
type Result struct {
	// Models are best first, or by size under Goal.PerSize.
	Models []Candidate
	// Strategy is the one that ran, and never Auto.
	Strategy Strategy
	// Optimal says that no model left out can have a lower error. It is proven, never assumed.
	Optimal bool
	Stopped Stop
	// Evaluated counts the models computed, and Cached those taken from the Memory.
	Evaluated, Cached int64
}

// Work is measured in the seconds that learners and planners expect it to take.
const (
	exactReach    = 7.0 // the longest exact search that Auto starts
	walkAllowance = 3.0 // the default budget of a walk
	month         = 30 * 24 * 3600.0
)

// search is the state of one call of Search.
type search struct {
	Options
	ctx     context.Context
	space   Space
	learner Learner
	random  *rand.Rand
	best    *Best
	reserve []Candidate // found before an exact search, in case it is cut short
	result  Result

	seeksFlawless bool

	seen map[digest]Score
	hash hasher

	spent     float64 // expected seconds of the visits so far
	allowance float64
	total     float64 // models to visit, where that is known
	progress  *progress
}

// Search returns the models of least error. Apart from a timeout and the
// counters, the result depends on neither the threads nor the Memory.
func Search(ctx context.Context, space Space, learner Learner, options Options) (Result, error) {
	s := newSearch(ctx, space, learner, options)
	if result, ok := recallResult(s.Options); ok {
		return result, nil
	}
	if options.Timeout > 0 {
		var cancel context.CancelFunc
		s.ctx, cancel = context.WithTimeout(ctx, options.Timeout)
		defer cancel()
	}
	switch err := s.run(); {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.Is(err, errBudget):
		s.result.Stopped = OutOfBudget
	case err != nil && s.ctx.Err() != nil:
		s.result.Stopped = OutOfTime
	case err != nil:
		return Result{}, err
	}
	s.ctx = ctx
	if err := s.finish(); err != nil {
		return Result{}, err
	}
	if s.result.Stopped != OutOfTime {
		keepResult(s.Options, s.result)
	}
	return s.result, nil
}

func newSearch(ctx context.Context, space Space, learner Learner, options Options) *search {
	options.Strategy = cmp.Or(options.Strategy, Auto)
	options.Goal.Top, options.Goal.MaxSize = max(options.Goal.Top, 1), cmp.Or(options.Goal.MaxSize, NoLimit)
	if options.Memory == nil {
		options.Memory = forgetful{}
	}
	return &search{
		Options: options, ctx: ctx, space: space, learner: learner, best: NewBest(options.Goal),
		random: rand.New(rand.NewPCG(options.Seed, 0)), seen: map[digest]Score{}, hash: newHasher(), allowance: math.Inf(1),
	}
}

func (s *search) run() error {
	if s.Strategy != Auto && s.Strategy != Exact {
		return s.walk(s.Strategy)
	}
	s.result.Strategy = Exact
	var plan *Plan
	if s.Exact != nil {
		var err error
		if plan, err = s.Exact(s.ctx, s.Goal); err != nil {
			return err
		}
	}
	seconds := s.exactSeconds(plan)
	if s.Strategy == Exact {
		if seconds > month && s.Budget == 0 && s.Timeout == 0 {
			return fmt.Errorf("an exact search would take %s; lower max_size, offer fewer columns, "+
				"set a budget or timeout, or use search=auto", duration(seconds))
		}
		return s.exact(plan)
	}
	if seconds <= exactReach && (s.Budget == 0 || s.count() <= float64(s.Budget)) {
		if err := s.exact(plan); !errors.Is(err, errPatience) {
			return err
		}
	}
	if s.Walks[Auto] != nil {
		return s.walkOrProve(Auto)
	}
	return s.walkOrProve(UCurve)
}

func duration(seconds float64) string {
	switch years := seconds / (365 * 24 * 3600); {
	case years > 1e9:
		return "more than a billion years"
	case years >= 2:
		return fmt.Sprintf("about %.0f years", years)
	default:
		return fmt.Sprintf("about %.0f days", years*365)
	}
}

func (s *search) walk(strategy Strategy) error {
	s.result.Strategy = strategy
	if strategy == Auto {
		s.result.Strategy = UCurve
	}
	endless := s.result.Strategy == UCurve || strategy == Stochastic
	if endless && s.Walks[strategy] == nil && s.Budget == 0 && (s.Timeout == 0 || s.Strategy == Auto) {
		s.allowance = s.spent + walkAllowance
	}
	s.progress = startProgress(s.ctx, string(s.result.Strategy)+" search", s.Budget > 0 || !math.IsInf(s.allowance, 1))
	defer s.progress.Done()
	if own := s.Walks[strategy]; own != nil {
		return own(walker{s})
	}
	switch strategy {
	case UCurve:
		return s.ucurve()
	case Stochastic:
		return s.stochastic()
	case Forward, Floating:
		return s.forward(strategy == Floating, walkAllowance/2)
	case Backward:
		return s.backward(false)
	default:
		return fmt.Errorf("there is no search called %q", strategy)
	}
}

// finish scores the returned models with Evaluate itself, so that their last
// digits do not depend on the route by which the search reached them.
func (s *search) finish() error {
	for _, c := range s.reserve {
		s.best.Offer(c)
	}
	models := s.best.Candidates()
	if len(models) == 0 && s.result.Stopped != Finished {
		// The search stopped below the least size allowed.
		first := s.climb(s.space.Least(), func(m Model) bool { return s.space.Size(m) >= s.Goal.MinSize })
		models = append(models, Candidate{Model: first, Size: s.space.Size(first), Score: s.seen[s.hash.of(first)]})
	}
	_, near := s.learner.(NearLearner)
	err := parallel.For(s.ctx, len(models), func(_, i int) (err error) {
		if near || !s.visited(models[i].Model) {
			models[i].Score, err = Evaluate(s.ctx, s.learner, s.Memory, models[i].Model)
		}
		return err
	})
	if err != nil {
		return err
	}
	models = slices.DeleteFunc(models, func(c Candidate) bool { return !s.Goal.Allows(c.Size) || math.IsInf(c.Error, 1) })
	if len(models) == 0 {
		return errors.New("no model that can be learned lies within the limits on size")
	}
	if !s.Goal.PerSize {
		slices.SortStableFunc(models, Compare)
	}
	s.result.Models = models
	return nil
}

// Evaluate scores one model through a Memory, which may be nil.
func Evaluate(ctx context.Context, learner Learner, memory Memory, m Model) (Score, error) {
	if memory == nil {
		memory = forgetful{}
	}
	// What a NearLearner left in the memory may be rounded differently.
	if _, near := learner.(NearLearner); !near {
		if score, known := memory.Score(m); known {
			return score, nil
		}
	}
	score, err := learner.Evaluate(ctx, m)
	if score = sanitised(score); err == nil {
		memory.KeepScore(m, score)
	}
	return score, err
}

// sanitised ranks a model with no defined error last.
func sanitised(score Score) Score {
	if math.IsNaN(score.Error) {
		score.Error = math.Inf(1)
	}
	return score
}
