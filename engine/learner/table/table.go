// Package table is the learner of Marcondes 2022 for categorical data: for
// each pattern of the chosen columns it predicts the class most frequent in
// training, or the mean of a numeric target.
//
// The rows that share a pattern form a cell. An error is a sum over cells, so
// both scoring and the exact search work by cutting cells into smaller ones.
package table

import (
	"context"
	"math"
	"sync"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// maxDrawnRows limits the rows of all bootstrap draws together, which are held at once.
const maxDrawnRows = 50_000_000

// Method describes the learner to model selection.
func Method() *problem.Method {
	return &problem.Method{
		Name:     "table",
		Losses:   []estimate.Loss{estimate.ZeroOne, estimate.Log, estimate.Squared},
		Decoders: map[string]problem.Decoder{hypothesisKind: decode},
		New: func(_ context.Context, p *problem.Problem) (problem.Learner, error) {
			if err := p.Plan.Within(maxDrawnRows); err != nil && p.Plan.Draws != nil {
				return nil, err
			}
			return New(p.Frame, p.Plan), nil
		},
	}
}

// Learner scores sets of columns. It is safe for concurrent use.
type Learner struct {
	data *frame.Frame
	plan *estimate.Plan
	// observed counts the categories of each column that have rows.
	observed []float64
	samples  func() *samples
	workers  sync.Pool
}

// New returns the learner of a frame whose candidates are all categorical.
func New(data *frame.Frame, plan *estimate.Plan) *Learner {
	l := &Learner{data: data, plan: plan, observed: make([]float64, len(data.Columns))}
	for i, column := range data.Columns {
		l.observed[i] = float64(countObserved(column))
	}
	l.samples = sync.OnceValue(func() *samples { return newSamples(data, plan) })
	l.workers.New = func() any { return newEvaluator(l) }
	return l
}

func countObserved(column *frame.Column) (count int) {
	seen := make([]bool, column.Categories())
	for _, code := range column.Codes {
		if !seen[code] {
			seen[code] = true
			if count++; count == len(seen) {
				break
			}
		}
	}
	return count
}

// vcDim is the number of patterns that the columns' categories can form.
func (l *Learner) vcDim(columns []int) float64 {
	patterns := 1.0
	for _, column := range columns {
		patterns *= l.observed[column]
	}
	return min(patterns, math.MaxFloat64)
}

// parameters counts what AIC and BIC charge for so many observed cells.
func (l *Learner) parameters(cells int) float64 {
	return float64(cells * max(l.data.Classes()-1, 1))
}

// Seconds is the rough cost of scoring a model.
func (l *Learner) Seconds(size int) float64 {
	records := float64(l.data.Len() * max(len(l.plan.Draws), 1))
	return 1e-6 + records*1e-9*float64(3+3*min(size, 8))
}

// Evaluate estimates the error of a set of columns.
func (l *Learner) Evaluate(ctx context.Context, m lattice.Model) (lattice.Score, error) {
	e := l.workers.Get().(*evaluator)
	defer l.workers.Put(e)
	return e.evaluate(ctx, subsets.Columns(m))
}

// EvaluateNear scores models, cutting the centre's cells for those that add one column to it.
func (l *Learner) EvaluateNear(ctx context.Context, centre lattice.Model, models []lattice.Model, scores []lattice.Score) error {
	e := l.workers.Get().(*evaluator)
	defer l.workers.Put(e)
	for i, m := range models {
		var err error
		if scores[i], err = e.evaluateNear(ctx, subsets.Columns(centre), subsets.Columns(m)); err != nil {
			return err
		}
	}
	return nil
}
