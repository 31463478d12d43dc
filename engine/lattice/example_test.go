package lattice_test

import (
	"context"
	"fmt"
	"iter"
	"math"

	"lsdb/engine/lattice"
)

// grids are histograms of the unit square with up to 9 by 9 bins. A model is
// two digits, the bins across and the bins down.
type grids struct{}

func (grids) Least() lattice.Model     { return "11" }
func (grids) Size(m lattice.Model) int { return int(m[0]-'0') + int(m[1]-'0') }
func (grids) Contains(outer, inner lattice.Model) bool {
	return outer[0] >= inner[0] && outer[1] >= inner[1]
}
func (g grids) Above(m lattice.Model) iter.Seq[lattice.Model] { return g.step(m, 1) }
func (g grids) Below(m lattice.Model) iter.Seq[lattice.Model] { return g.step(m, -1) }

func (grids) step(m lattice.Model, by int) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		for axis := range 2 {
			next := []byte(m)
			if next[axis] += byte(by); next[axis] >= '1' && next[axis] <= '9' && !yield(lattice.Model(next)) {
				return
			}
		}
	}
}

// tradeOff stands for a learner: bias falls with more bins, and variance grows.
type tradeOff struct{}

func (tradeOff) Evaluate(_ context.Context, m lattice.Model) (lattice.Score, error) {
	across, down := float64(m[0]-'0'), float64(m[1]-'0')
	bias, variance := 1/(across*across)+0.2/(down*down), 0.004*across*down
	return lattice.Score{Error: bias + variance, StdError: math.NaN(), VCDim: across * down}, nil
}

func ExampleSearch() {
	for _, strategy := range []lattice.Strategy{lattice.Exact, lattice.Forward} {
		result, err := lattice.Search(context.Background(), grids{}, tradeOff{}, lattice.Options{Strategy: strategy})
		if err != nil {
			fmt.Println(err)
			return
		}
		best := result.Models[0]
		fmt.Printf("%s: %s, error %.4f, optimal %t, %d evaluated\n", strategy, best.Model, best.Error, result.Optimal, result.Evaluated)
	}
	// Output:
	// exact: 63, error 0.1220, optimal true, 81 evaluated
	// forward: 63, error 0.1220, optimal false, 27 evaluated
}
