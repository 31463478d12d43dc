package intervals

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/dataset"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/blocks"
)

// defaultMinInterval rules out intervals of a single pattern, as Marcondes does.
const defaultMinInterval = 2

// Family is space=intervals.
func Family() *problem.Family {
	return &problem.Family{
		Name: "intervals", Options: []string{"min_interval"}, Learners: []string{"table"},
		Open: func(context.Context, problem.Source) (*problem.Layout, error) {
			return &problem.Layout{Build: build}, nil
		},
		Decoders: map[string]problem.Decoder{kind: decode},
	}
}

// learner is the table learner on interval partitions.
type learner struct {
	space
	*blocks.Tally
	encodings []frame.Encoding
	patterns  []uint64
	counts    []blocks.Counts // of each pattern
}

func build(_ context.Context, p *problem.Problem) (*problem.Instance, error) {
	l := &learner{space: space{columns: len(p.Frame.Columns)}}
	for _, column := range p.Frame.Columns {
		if err := checkBinary(column); err != nil {
			return nil, err
		}
		l.encodings = append(l.encodings, column.Encoding)
	}
	if l.columns > maxColumns {
		return nil, fmt.Errorf("space=intervals takes at most %d columns, not %d; choose some with columns=", maxColumns, l.columns)
	}
	points := cmp.Or(p.MinInterval, defaultMinInterval)
	if l.depth = l.columns - bits.Len(uint(points-1)); l.depth < 0 {
		return nil, fmt.Errorf("min_interval=%d is more than all the patterns of %d binary columns", points, l.columns)
	}
	var err error
	if l.Tally, err = blocks.NewTally(p.Frame, p.Plan); err != nil {
		return nil, err
	}
	merged, err := l.Patterns()
	if err != nil {
		return nil, err
	}
	l.counts = merged.Counts
	for _, row := range merged.Example {
		pattern, _ := patternOf(p.Frame.Columns, row)
		l.patterns = append(l.patterns, pattern)
	}
	return &problem.Instance{
		Space: l.space, Learner: l, Exact: l.plan, Upward: true,
		Walks: map[lattice.Strategy]lattice.Walk{lattice.Auto: l.widen},
	}, nil
}

func checkBinary(column *frame.Column) error {
	if column.Categories() <= 2 {
		return nil
	}
	cause := fmt.Sprintf("has %d values", column.Categories())
	if column.Categories() == 3 && slices.Contains(column.Levels, dataset.Value{}) {
		cause = "has NULL beside its two values"
	}
	return fmt.Errorf("space=intervals needs binary columns, and %q %s; recode it, exclude it, or use bins=2 if it is continuous",
		column.Name, cause)
}

// patternOf reads a row. Of a column's two values, the one that sorts first is 0; a lone 1 is itself.
func patternOf(columns []*frame.Column, row int) (pattern, unknown uint64) {
	for i, column := range columns {
		switch code := column.Codes[row]; {
		case code == frame.Unseen:
			unknown |= 1 << i
		case code > 0, len(column.Levels) == 1 && column.Levels[0] == dataset.IntValue(1):
			pattern |= 1 << i
		}
	}
	return pattern, unknown
}

func (l *learner) Seconds(size int) float64 {
	width := float64(l.Width())
	return 1e-6 + float64(len(l.patterns))*(2e-8+5e-10*width) + float64(size)*(1e-7+1e-8*width)
}

func (l *learner) Evaluate(_ context.Context, m lattice.Model) (lattice.Score, error) {
	splits, size, width := treeOf(partsOf(m)), l.Size(m), l.Width()
	counts, losses := make(blocks.Counts, size*width), l.NewLosses()
	for i, pattern := range l.patterns {
		floats.Add(counts[splits.find(pattern, 0)*width:][:width], l.counts[i])
	}
	for block := range slices.Chunk(counts, width) {
		l.Price(block, l.Classes, losses)
	}
	return l.Score(losses, size), nil
}

func (l *learner) Fit(_ context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	h := &hypothesis{encodings: l.encodings, parts: partsOf(m)}
	h.votes = blocks.Count(on, len(h.parts), h.locate(on.Columns))
	return h, nil
}
