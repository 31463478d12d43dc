package contexts

import (
	"context"
	"fmt"
	"math"

	"lsdb/engine/dataset"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/report"
	"lsdb/engine/space/blocks"
)

const (
	// maxDepth is the longest context.
	maxDepth = 1000
	// maxSymbols lets an entry hold a class and a branch.
	maxSymbols = 1<<16 - 1
	// A split lists every symbol, so with more than a few the tree can dwarf its data.
	fewSymbols, maxLeaves = 256, 30e6
)

// Family is space=contexts.
func Family() *problem.Family {
	return &problem.Family{
		Name: "contexts", Options: []string{"order", "sequence", "depth"}, Learners: []string{"table"},
		OwnInputs: true, Open: open, Decoders: map[string]problem.Decoder{kind: decode},
	}
}

func open(ctx context.Context, source problem.Source) (*problem.Layout, error) {
	if source.Depth > maxDepth {
		return nil, fmt.Errorf("depth must be at most %d, not %d", maxDepth, source.Depth)
	}
	symbols, codes := source.Target.Levels()
	if source.Target.Count(dataset.Null) > 0 {
		symbols = symbols[1:]
		for row := range codes {
			codes[row]--
		}
	}
	if len(symbols) < 2 || len(symbols) > maxSymbols {
		return nil, fmt.Errorf("a context tree needs from 2 to %d symbols, and column %q has %d", maxSymbols, source.Target.Name, len(symbols))
	}
	if 2*len(symbols) > len(codes) && len(symbols) > 20 {
		return nil, fmt.Errorf("column %q has %d values in %d rows, and a context tree needs symbols that recur; round or group them first",
			source.Target.Name, len(symbols), len(codes))
	}
	past, err := newHistory(source.Table, codes, source.Order, source.Sequence)
	if err != nil {
		return nil, err
	}
	trees := &space{alphabet: symbols, padded: source.Sequence != "", depth: source.Depth}
	if trees.depth == 0 {
		// The full tree then has about the square root of the rows as leaves.
		trees.depth = max(1, int(math.Log(float64(len(codes)))/math.Log(float64(len(symbols)))/2+0.5))
		report.Notef(ctx, "contexts have at most %d symbols; depth= sets another limit", trees.depth)
	}
	branches := float64(len(symbols))
	if splits := min(math.Pow(branches, float64(trees.depth-1)), float64(len(codes))); branches > fewSymbols && branches*splits > maxLeaves {
		return nil, fmt.Errorf("%d symbols at depth=%d allow over %d leaves; lower depth, or group the rare symbols", len(symbols), trees.depth, int(maxLeaves))
	}
	layout := &problem.Layout{Rows: past.rows, InTime: true}
	if trees.padded {
		trees.alphabet = append([]dataset.Value{{}}, symbols...)
	} else if layout.Rows = past.withPast(trees.depth); len(layout.Rows) == 0 {
		return nil, fmt.Errorf("no row has %d symbols before it; lower depth", trees.depth)
	} else {
		report.Notef(ctx, "left out %d rows whose past is shorter than depth=%d", len(codes)-len(layout.Rows), trees.depth)
	}
	names := inputs{source.Target.Name, source.Order, source.Sequence}
	layout.Build = func(_ context.Context, p *problem.Problem) (*problem.Instance, error) {
		tally, err := blocks.NewTally(p.Frame, p.Plan)
		if err != nil {
			return nil, err
		}
		l := &learner{space: trees, Tally: tally, inputs: names, past: past, data: p.Frame}
		return &problem.Instance{
			Space: trees, Learner: l, Exact: l.plan,
			Walks: map[lattice.Strategy]lattice.Walk{lattice.Auto: l.wander, lattice.Stochastic: l.wander},
		}, nil
	}
	return layout, nil
}
