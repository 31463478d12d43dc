// Package problem is the contract between model selection and its spaces and
// learners. A space exports a Family and a learner a Method; one line in
// package selection registers it, and it then has every search, the cache,
// nested cross-validation, fits and predictions.
package problem

import (
	"context"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
)

// Settings are the options that only some spaces take. A zero value means
// that the user did not give the option.
type Settings struct {
	Keep            []string
	Degree          int
	MinInterval     int
	Order, Sequence string
	Depth           int
	Image           string
	Window          int
	Effort          int
}

// Source is what a Family sees before any row is encoded or held out.
type Source struct {
	// Table has every column and row of the source, or of one by= group.
	Table  *dataset.Table
	Target *dataset.Column
	Settings
}

// Family is a kind of Learning Space.
type Family struct {
	Name string
	// Options names those of the Settings that it takes, as users write them.
	Options []string
	// Learners names the learners that it works with, or is nil for all.
	Learners []string
	// OwnInputs says that it reads the columns that its Settings name, and
	// has no candidates. Its frames then hold only the target and weights.
	OwnInputs bool
	// Open checks a source and arranges its rows.
	Open func(ctx context.Context, source Source) (*Layout, error)
	// Decoders read the hypotheses that it makes itself, by their Kind.
	Decoders map[string]Decoder
}

// Layout is a Family opened on a source.
type Layout struct {
	// Rows lists the usable rows of the table in order, or is nil for all.
	// Those with a NULL target, weight or fold are dropped afterwards.
	Rows []int
	// InTime keeps folds contiguous, and holds out the last rows.
	InTime bool
	// Derive, if set, replaces the encoded candidates with others made from them.
	Derive func(ctx context.Context, candidates []*frame.Column) ([]*frame.Column, error)
	// Build makes the space and learner for one selection. Nested
	// cross-validation calls it again for each outer fold. It also runs when
	// the answer is cached, so costly tables are best built on first use.
	Build func(ctx context.Context, p *Problem) (*Instance, error)
}

// Problem is one selection: the rows that take part, and how to judge a model.
type Problem struct {
	// Frame has no test row. Its Origin indexes the Source's table.
	Frame *frame.Frame
	Plan  *estimate.Plan
	// Method is the learner that was chosen, and Frame is encoded for it.
	Method *Method
	// Goal has the size limits. Searches enforce them, so a Space need not.
	Goal lattice.Goal
	Seed uint64
	Settings
}

// Instance is a space and a learner, ready to search.
type Instance struct {
	Space   Space
	Learner Learner
	// Exact, if set, is faster than scoring every model.
	Exact lattice.Planner
	// Property is the U-curve property proven for this very problem, if any.
	Property lattice.Property
	// Upward makes the U-curve walk Algorithm 4 even where nothing is proven.
	Upward bool
	// Walks replace the general walks of the same strategy. Auto falls back
	// on Walks[Auto] if there is one, and else on the U-curve walk.
	Walks map[lattice.Strategy]lattice.Walk
	// Budget, if not 0, limits those walks when the user sets no limit.
	Budget int64
}

// Space is a lattice.Space whose models users can read and write as JSON.
type Space interface {
	lattice.Space
	Format(m lattice.Model) string
	Parse(json string) (lattice.Model, error)
}

// Learner is a lattice.Learner that can also learn the final hypothesis.
type Learner interface {
	lattice.Learner
	// Seconds is roughly what one visit to a model of this size costs a walk
	// on one core, worked out from counts and never from the clock. The
	// default budgets come from it.
	Seconds(size int) float64
	// Fit learns m's hypothesis from all rows of a frame: the Problem's own,
	// or an independent sample with the same encodings.
	Fit(ctx context.Context, m lattice.Model, on *frame.Frame) (Hypothesis, error)
}

// Method is a kind of learner over sets of columns.
type Method struct {
	Name string
	// Losses are those that it takes, the default first. With Squared first
	// it is a regression, and the target is encoded as numbers.
	Losses []estimate.Loss
	// Numeric encodes numeric candidates as numbers, and drops the rows where
	// one is NULL. Otherwise every candidate is encoded as categories.
	Numeric bool
	// New returns a learner of the models of package subsets. It may also be
	// a lattice.NearLearner and a SubsetSolver. Like Build, it should be quick.
	New func(ctx context.Context, p *Problem) (Learner, error)
	// Decoders read its hypotheses, by their Kind.
	Decoders map[string]Decoder
}

// SubsetSolver is a Learner with a fast exact search over sets of columns.
type SubsetSolver interface {
	// PlanSubsets is a lattice.Planner for the sets that hold all of keep and
	// any of free: two ascending lists, either of which may be empty, and
	// which may leave some of the frame's columns out. Sizes count keep too.
	PlanSubsets(ctx context.Context, keep, free []int, goal lattice.Goal) (*lattice.Plan, error)
}

// ColumnSpace is a Space whose models are those of package subsets. Their
// scores are cached by the content of their own columns alone.
type ColumnSpace interface {
	Columns(m lattice.Model) []int
}
