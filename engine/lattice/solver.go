package lattice

import "context"

// Planner prepares an exact search that is faster than scoring every model.
// It returns a nil Plan for a goal that it cannot serve. It must be quick and
// depend on nothing but the data and the goal.
type Planner func(ctx context.Context, goal Goal) (*Plan, error)

// Plan is an exact search, cut into shards: the unit of work for threads and
// for resuming. The shards are the same whatever the number of threads.
type Plan struct {
	// Seconds is the expected time on one core, worked out from counts and
	// never from the clock. Auto runs a plan of a few seconds, and Exact
	// refuses one of more than a month.
	Seconds float64
	// Patience, if not 0, says that Seconds rests on a guess at how much will
	// be pruned. Auto then gives up after this many visits, a few seconds' worth.
	Patience int64
	// Name tells apart, in a Memory, two plans for one problem and goal.
	Name string
	// Known are the best of the Recalled models, which an earlier search
	// covered and the shards leave out.
	Known    []Candidate
	Recalled int64
	// Shards cover the space between them. They start in order, in waves, and
	// each sees the best models of all earlier waves. So a plan that wants a
	// good bound first starts with one shard, which returns the others.
	Shards []Shard
	// Solve searches one shard. It should return within about half a second's
	// worth of work, counted and not timed, and hand back what is left of the
	// shard as new shards. It runs on several goroutines, and must do the same
	// for the same shard and run. If ctx ends, it returns ctx.Err().
	Solve func(ctx context.Context, shard Shard, run *Run) (rest []Shard, err error)
}

// Shard is a part of an exact search.
type Shard struct {
	// State is all that Solve needs to know of the part, in its own encoding.
	State []byte
	// Share is the part's expected fraction of the whole work, to show progress.
	Share float64
}

// Run is where one shard puts its results. The models that are returned in
// the end get their scores from the Learner again, so an offered candidate
// needs no StdError.
type Run struct {
	// Best starts with the best models of the earlier waves.
	*Best
	// Visited counts the models whose error was computed.
	Visited int64
	// Budget is the most that Visited may reach.
	Budget int64
	// Exhausted says that the budget ended the shard early.
	Exhausted bool
}

// Visit asks to compute n more models. If that would pass the budget it
// returns false, and Solve then returns at once, with no error.
func (r *Run) Visit(n int64) bool {
	if n > r.Budget-r.Visited {
		r.Exhausted = true
		return false
	}
	r.Visited += n
	return true
}

// Walker scores models for a walk. It remembers scores, spreads the work over
// threads, keeps the best models and counts the budget.
type Walker interface {
	// Goal returns what the search is for.
	Goal() Goal
	// Seed returns the seed for the walk's random choices.
	Seed() uint64
	// Visit scores models, usually the neighbours of centre, in order. Any
	// error, the end of the budget among them, must end the walk and be returned.
	Visit(centre Model, models ...Model) ([]Candidate, error)
}

// Walk is a heuristic search that a space brings with it.
type Walk func(w Walker) error
