package tied

import (
	"context"
	"errors"
	"math"
	"slices"

	"lsdb/engine/frame"
	"lsdb/engine/kernel"
	"lsdb/engine/lattice"
	"lsdb/engine/learner/design"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// learner hands the sums of a model's groups to the chosen method.
type learner struct {
	space   space
	problem *problem.Problem
	untied  problem.Learner
}

// sumLearner is a learner that scores sums of its own columns, which is faster than starting afresh.
type sumLearner interface {
	EvaluateSums(ctx context.Context, groups [][]int) (lattice.Score, error)
	SumsSeconds(groups int) float64
}

// summed returns a frame with a column for each group.
func (l *learner) summed(data *frame.Frame, m lattice.Model) *frame.Frame {
	sums := *data
	sums.Columns = nil
	for _, group := range l.space.Members(m) {
		values, magnitude := make([]float64, data.Len()), 0.0
		for _, column := range group {
			kernel.Axpy(values, 1, data.Columns[column].Values)
			magnitude += math.Abs(data.Columns[column].Values[0])
		}
		if design.Constant(values, magnitude) { // as with columns that cancel but for rounding
			clear(values)
		}
		sums.Columns = append(sums.Columns, &frame.Column{Encoding: frame.Encoding{Numeric: true, Power: 1}, Values: values})
	}
	return &sums
}

// method returns a learner on the sums of a model's groups, and its model of them all.
func (l *learner) method(ctx context.Context, m lattice.Model) (problem.Learner, lattice.Model, error) {
	p := *l.problem
	p.Frame = l.summed(p.Frame, m)
	inner, err := p.Method.New(ctx, &p)
	return inner, subsets.New(p.Frame.Names(), nil).Greatest(), err
}

func (l *learner) Evaluate(ctx context.Context, m lattice.Model) (lattice.Score, error) {
	if sums, ok := l.untied.(sumLearner); ok {
		return sums.EvaluateSums(ctx, l.space.Members(m))
	}
	inner, all, err := l.method(ctx, m)
	if err != nil {
		return lattice.Score{}, err
	}
	return inner.Evaluate(ctx, all)
}

func (l *learner) Seconds(size int) float64 {
	if sums, ok := l.untied.(sumLearner); ok {
		return sums.SumsSeconds(size)
	}
	data := l.problem.Frame
	perRow := len(data.Columns) + l.problem.Plan.Samples*size*6 // to sum and standardise
	return 1e-5 + l.untied.Seconds(size) + 1e-9*float64(data.Len()*perRow)
}

// Fit gives each column the coefficients of its group's sum.
func (l *learner) Fit(ctx context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	return l.fit(ctx, m, on)
}

func (l *learner) fit(ctx context.Context, m lattice.Model, on *frame.Frame) (*design.Hypothesis, error) {
	inner, all, err := l.method(ctx, m)
	if err != nil {
		return nil, err
	}
	learned, err := inner.Fit(ctx, all, l.summed(on, m))
	if err != nil {
		return nil, err
	}
	h, ok := learned.(*design.Hypothesis)
	if !ok {
		return nil, errors.New("space=tied needs learner=linear or learner=logistic")
	}
	ofGroups := slices.Clone(h.Effects)
	h.Effects = h.Effects[:0]
	for column, group := range l.space.Labels(m) {
		h.Effects = append(h.Effects, design.Effect{Encoding: on.Columns[column].Encoding, Weights: ofGroups[group].Weights})
	}
	return h, nil
}
