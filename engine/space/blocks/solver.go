package blocks

import (
	"context"
	"math"

	"lsdb/engine/lattice"
)

// OneShard plans an exact search that is a single table or recursion.
func OneShard(name string, seconds float64, solve func(context.Context, *lattice.Run) error) *lattice.Plan {
	return &lattice.Plan{
		Name: name, Seconds: seconds, Shards: []lattice.Shard{{Share: 1}},
		Solve: func(ctx context.Context, _ lattice.Shard, run *lattice.Run) ([]lattice.Shard, error) {
			return nil, solve(ctx, run)
		},
	}
}

// Offer scores a model of blocks, whose size is its VC dimension, and offers it to a run.
func Offer(ctx context.Context, run *lattice.Run, learner lattice.Learner, m lattice.Model) error {
	score, err := learner.Evaluate(ctx, m)
	if err == nil {
		run.Offer(lattice.Candidate{Model: m, Size: int(score.VCDim), Score: score})
	}
	return err
}

// Toll is what a solver adds to each block's cost so that the fewest blocks win
// a tie, given the cost of the block of all rows. It is well above rounding,
// and well below the tie rule's tolerance.
func Toll(whole float64) float64 { return max(1e-13*math.Abs(whole), math.SmallestNonzeroFloat32) }
