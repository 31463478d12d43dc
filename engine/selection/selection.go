// Package selection selects a model of a table: it picks the learner, encodes
// and splits the rows, searches a Learning Space through the cache, and tests
// and learns what it found.
package selection

import (
	"context"
	"math"
	"slices"
	"time"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/report"
)

// Result is what a selection found.
type Result struct {
	// Models are best first, or on a path smallest first.
	Models []Model
	// Baseline is the estimated error of the smallest model.
	Baseline float64
	// Optimal says that the search is proven to have missed no better model.
	Optimal           bool
	Stopped           lattice.Stop
	Evaluated, Cached int64

	Learner   string
	Loss      estimate.Loss
	Estimator estimate.Estimator
	Search    lattice.Strategy
	// Problem is the fingerprint of the rows, the estimate and the candidates.
	Problem string
	Usage
}

// Usage counts what was used of a table.
type Usage struct{ Rows, Columns int }

// Model is a selected model.
type Model struct {
	Rank int
	JSON string
	Size int
	lattice.Score
	// TestError is NaN without test rows.
	TestError float64
	// Learn learns the hypothesis, from all rows but the test rows, or from those of the split fit.
	Learn func(ctx context.Context) (*Fit, error)
}

// open prepares the selection on all rows but the test rows.
func open(ctx context.Context, table *dataset.Table, options Options) (*trial, error) {
	s, err := newStudy(ctx, table, options)
	if err != nil {
		return nil, err
	}
	if s.Test != 0 {
		if err := s.holdOutTest(); err != nil {
			return nil, err
		}
	}
	t, err := s.newTrial(ctx, s.rowsWith(trains, validates, fits))
	if err != nil {
		return nil, err
	}
	t.noteColumns(ctx)
	return t, nil
}

func (t *trial) usage() Usage {
	s := t.study
	return Usage{Rows: len(s.rows), Columns: len(s.candidates)}
}

// Select finds the best models of a table.
func Select(ctx context.Context, table *dataset.Table, options Options) (*Result, error) {
	t, err := open(ctx, table, options)
	if err != nil {
		return nil, err
	}
	s := t.study
	timeout := s.Timeout
	if timeout > 0 {
		timeout = max(timeout/time.Duration(s.Outer+1), 1)
	}
	found, err := t.search(ctx, timeout)
	if err != nil {
		return nil, err
	}
	if !found.Optimal && found.Strategy != lattice.Exact && (s.Search == "" || s.Search == lattice.Auto) {
		report.Notef(ctx, "an exact search would cost too much, so a U-curve walk was used, and a better model may exist")
	}
	result := &Result{
		Optimal: found.Optimal, Stopped: found.Stopped, Evaluated: found.Evaluated, Cached: found.Cached,
		Learner: s.Learner, Loss: s.Loss, Estimator: t.Plan.Estimator, Search: found.Strategy,
		Problem: t.memory.fingerprint(), Usage: t.usage(),
	}
	if result.Baseline, err = t.baseline(ctx); err != nil {
		return nil, err
	}
	byError := slices.SortedStableFunc(slices.Values(found.Models), lattice.Compare)
	for i, c := range found.Models {
		if s.Path {
			i = slices.IndexFunc(byError, func(other lattice.Candidate) bool { return other.Model == c.Model })
		}
		result.Models = append(result.Models, Model{
			Rank: i + 1, JSON: t.Space.Format(c.Model), Size: c.Size, Score: c.Score, TestError: math.NaN(),
			Learn: func(ctx context.Context) (*Fit, error) { return t.learn(ctx, c.Model) },
		})
	}
	var sums []tally
	if s.Outer != 0 {
		sums, err = s.crossValidate(ctx, result, timeout)
	} else if testRows := s.rowsWith(tests); len(testRows) > 0 {
		sums = make([]tally, len(found.Models))
		for i := 0; i < len(sums) && err == nil; i++ {
			err = t.test(ctx, found.Models[i].Model, testRows, &sums[i])
		}
	}
	if err != nil {
		return nil, err
	}
	for i, sum := range sums {
		result.Models[i].TestError = sum.loss / sum.weight
	}
	return result, nil
}

// Lattice is every model of a small Learning Space, with its score.
type Lattice struct {
	lattice.Diagram
	// Models has each node's model as JSON.
	Models []string
	Usage
}

// Survey scores every model of a table's Learning Space.
func Survey(ctx context.Context, table *dataset.Table, options Options) (*Lattice, error) {
	t, err := open(ctx, table, options)
	if err != nil {
		return nil, err
	}
	defer t.memory.flush()
	diagram, err := lattice.Survey(ctx, t.searched, t.scorer, t.options)
	surveyed := &Lattice{Diagram: diagram, Usage: t.usage()}
	for _, node := range diagram {
		surveyed.Models = append(surveyed.Models, t.Space.Format(node.Model))
	}
	return surveyed, err
}
