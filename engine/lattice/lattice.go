// Package lattice searches a Learning Space, a set of models ordered by
// inclusion, for the model of least estimated error (Marcondes 2022).
//
// A program describes its models with a [Space] and their errors with a
// [Learner], and calls [Search]. Every walk is written against those two
// interfaces. The smaller interfaces here are optional abilities.
package lattice

import (
	"context"
	"iter"
	"math/rand/v2"
)

// Model is a model in its canonical encoding, which its space chooses: equal
// models have equal bytes. Of two otherwise tied models, the one that sorts
// first wins.
type Model string

// Space is a finite set of models ordered by inclusion. Its methods may be
// called from several goroutines, and yield models in a fixed order.
type Space interface {
	// Least returns the model that every other one contains.
	Least() Model
	// Above yields the models that contain m with no model in between.
	Above(m Model) iter.Seq[Model]
	// Below yields the models that m contains with no model in between.
	Below(m Model) iter.Seq[Model]
	// Contains reports whether inner is outer or lies below it.
	Contains(outer, inner Model) bool
	// Size is never negative, and grows with every step above.
	Size(m Model) int
}

// Topped is a Space with a greatest model, where a backward search starts.
// In any other space it starts from a model with nothing above it.
type Topped interface {
	Greatest() Model
}

// Sampled is a Space that can draw a model of at most maxSize, to restart a
// walk from. Any other space is sampled by random steps up from its least model.
type Sampled interface {
	Sample(random *rand.Rand, maxSize int) Model
}

// Counted is a Space that knows how many of its models have a size within the
// limits. An estimate will do, and it may be infinite.
type Counted interface {
	Count(minSize, maxSize int) float64
}

// Listed is a Space that can yield each model within the size limits once.
// Any other space is listed by steps up, which holds every model in memory.
type Listed interface {
	All(minSize, maxSize int) iter.Seq[Model]
}

// Score is what a learner makes of a model.
type Score struct {
	// Error is the estimate to minimise. It is +Inf for a model that cannot be learned.
	Error float64
	// StdError is the standard error of the estimate, or NaN if it has none.
	StdError float64
	// VCDim breaks ties between models of one size. It can exceed any integer type.
	VCDim float64
}

// Learner estimates the error of a model. It is called from several
// goroutines, and must give a model the same score every time.
type Learner interface {
	Evaluate(ctx context.Context, m Model) (Score, error)
}

// NearLearner is a Learner that scores models faster when they share work
// with one centre. They are usually its neighbours, but may be any models.
// The scores must be those of Evaluate, up to rounding.
type NearLearner interface {
	EvaluateNear(ctx context.Context, centre Model, models []Model, scores []Score) error
}

// Timed is a Learner that knows roughly what one model of a size costs, on one
// core, from counts and never from the clock. Default budgets come from it.
// Any other learner is taken to need 20 microseconds.
type Timed interface {
	Seconds(size int) float64
}

// Property is a U-curve property (Marcondes, Definition 3.1) that is proven
// for a space and learner. It makes the U-curve walk exact.
type Property uint8

// The properties that a walk can use.
const (
	// Unproven makes the U-curve walk a heuristic.
	Unproven Property = iota
	// Weak says that a model no worse than its neighbours is no worse than
	// any model above or below it. The walk is then Algorithm 3.
	Weak
	// SupWeak says that a model no worse than its upper neighbours is no worse
	// than any model above it. The walk is then Algorithm 4.
	SupWeak
)

// Strategy names a way to search.
type Strategy string

// The strategies.
const (
	Auto       Strategy = "auto"
	Exact      Strategy = "exact"
	UCurve     Strategy = "ucurve"
	Stochastic Strategy = "stochastic"
	Forward    Strategy = "forward"
	Backward   Strategy = "backward"
	Floating   Strategy = "floating"
)
