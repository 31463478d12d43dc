package partitions

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/blocks"
)

// Family is space=partitions.
func Family() *problem.Family {
	return &problem.Family{
		Name: "partitions", Learners: []string{"table"},
		Open: func(context.Context, problem.Source) (*problem.Layout, error) {
			return &problem.Layout{Build: build}, nil
		},
		Decoders: map[string]problem.Decoder{kind: decode},
	}
}

// learner is the table learner on partitions.
type learner struct {
	space
	*blocks.Tally
	counts   []blocks.Counts // of each point
	patterns patterns
}

func build(_ context.Context, p *problem.Problem) (*problem.Instance, error) {
	tally, err := blocks.NewTally(p.Frame, p.Plan)
	if err != nil {
		return nil, err
	}
	merged, err := tally.Patterns()
	if err != nil {
		return nil, err
	}
	if len(merged.Example) > maxPoints {
		return nil, fmt.Errorf("the rows show %d patterns, and space=partitions takes at most %d; use fewer columns, or bins=",
			len(merged.Example), maxPoints)
	}
	var seen patterns
	for _, column := range p.Frame.Columns {
		seen.encodings = append(seen.encodings, column.Encoding)
		seen.codes = append(seen.codes, frame.Pick(column.Codes, merged.Example))
	}
	l := &learner{space{len(merged.Example), seen.name}, tally, merged.Counts, seen}
	instance := &problem.Instance{
		Space: l.space, Learner: l, Exact: l.plan, Upward: true,
		Walks: map[lattice.Strategy]lattice.Walk{lattice.Auto: l.anneal},
	}
	if l.twoSided() {
		instance.Property = lattice.SupWeak
	}
	if l.points > widestBlock {
		instance.Walks[lattice.Stochastic], instance.Walks[lattice.UCurve] = l.anneal, l.anneal
	}
	return instance, nil
}

// twoSided reports whether Proposition 3.2 holds. It fails for three classes, and for three folds.
func (l *learner) twoSided() bool {
	return len(l.Classes) == 2 && l.Plan.Estimator == estimate.Holdout && l.Plan.Loss == estimate.ZeroOne
}

func (l *learner) plan(_ context.Context, goal lattice.Goal) (*lattice.Plan, error) {
	if plan := l.planKnapsack(goal); plan != nil {
		return plan, nil
	}
	return l.planRecurrence(goal), nil
}

func (l *learner) Seconds(size int) float64 {
	return 3e-7 + float64(l.points)*1e-8 + float64(l.Width())*(float64(l.points)*1e-9+float64(size)*1e-8)
}

func (l *learner) Evaluate(_ context.Context, m lattice.Model) (lattice.Score, error) {
	size, width := l.Size(m), l.Width()
	counts, losses := make(blocks.Counts, size*width), l.NewLosses()
	for point, own := range l.counts {
		floats.Add(counts[blockOf(m, point)*width:][:width], own)
	}
	for block := range size {
		l.Price(counts[block*width:][:width], l.Classes, losses)
	}
	return l.Score(losses, size), nil
}

func (l *learner) Fit(_ context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	h := &hypothesis{patterns: l.patterns, labels: labelsOf(m)}
	h.votes = blocks.Count(on, l.Size(m), h.locate(on.Columns))
	return h, nil
}
