package lattice_test

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"lsdb/engine/lattice"
	"lsdb/engine/space/subsets"
	"lsdb/internal/testkit"
)

// costs is a learner of sets of columns, given as bit masks.
type costs func(mask int) float64

func (c costs) Evaluate(_ context.Context, m lattice.Model) (lattice.Score, error) {
	return lattice.Score{Error: c(maskOf(m)), VCDim: float64(maskOf(m) % 3)}, nil
}

func maskOf(m lattice.Model) (mask int) {
	for _, column := range subsets.Columns(m) {
		mask |= 1 << column
	}
	return mask
}

func columnsOf(mask int) (columns []int) {
	for ; mask != 0; mask &= mask - 1 {
		columns = append(columns, bits.TrailingZeros(uint(mask)))
	}
	return columns
}

func boolean(columns int, keep ...int) *subsets.Space {
	return subsets.New(make([]string, columns), keep)
}

// bare hides the optional abilities of a space.
type bare struct{ lattice.Space }

// randomCosts draws errors from so many values, so that few values make many ties.
func randomCosts(random *rand.Rand, columns, values int) costs {
	errors := make([]float64, 1<<columns)
	for mask := range errors {
		errors[mask] = float64(random.IntN(values))
	}
	return func(mask int) float64 { return errors[mask] }
}

// convexCosts satisfies inequality 3.11: no pair of columns gains from being together.
func convexCosts(random *rand.Rand, columns int) costs {
	weights := make([]float64, columns*columns)
	for i := range weights {
		if weights[i] = float64(random.IntN(3)); i/columns == i%columns {
			weights[i] = float64(random.IntN(12) - 9)
		}
	}
	return func(mask int) (sum float64) {
		for _, a := range columnsOf(mask) {
			for _, b := range columnsOf(mask) {
				sum += weights[a*columns+b]
			}
		}
		return sum
	}
}

func randomGoal(random *rand.Rand, columns int) lattice.Goal {
	goal := lattice.Goal{Top: 1 + random.IntN(2)*random.IntN(6), PerSize: random.IntN(3) == 0, MaxSize: lattice.NoLimit}
	if random.IntN(2) == 0 {
		goal.MaxSize = 1 + random.IntN(columns)
		goal.MinSize = random.IntN(goal.MaxSize + 1)
	}
	return goal
}

// bruteForce applies the tie rule by sorting every set.
func bruteForce(columns int, cost costs, goal lattice.Goal) []int {
	size := func(mask int) int { return bits.OnesCount(uint(mask)) }
	var masks []int
	for mask := range 1 << columns {
		if goal.Allows(size(mask)) {
			masks = append(masks, mask)
		}
	}
	slices.SortFunc(masks, func(a, b int) int {
		return cmp.Or(cmp.Compare(cost(a), cost(b)), size(a)-size(b), a%3-b%3, slices.Compare(columnsOf(a), columnsOf(b)))
	})
	if !goal.PerSize {
		return masks[:min(len(masks), goal.Top)]
	}
	slices.SortStableFunc(masks, func(a, b int) int { return size(a) - size(b) })
	return slices.CompactFunc(masks, func(a, b int) bool { return size(a) == size(b) })
}

func search(t *testing.T, space lattice.Space, cost costs, options lattice.Options) (lattice.Result, []int) {
	t.Helper()
	result, err := lattice.Search(t.Context(), space, cost, options)
	testkit.Must(t, err)
	return result, masksOf(result)
}

func masksOf(result lattice.Result) (masks []int) {
	for _, c := range result.Models {
		masks = append(masks, maskOf(c.Model))
	}
	return masks
}

// halving plans a search whose shards halve themselves down to eight models.
// A shard is a first mask and the logarithm of its length.
func halving(columns int, cost costs) lattice.Planner {
	return func(context.Context, lattice.Goal) (*lattice.Plan, error) {
		solve := func(ctx context.Context, shard lattice.Shard, run *lattice.Run) ([]lattice.Shard, error) {
			first, width := int(shard.State[0])<<8|int(shard.State[1]), shard.State[2]
			if width > 3 {
				second := first + 1<<(width-1)
				return []lattice.Shard{
					{State: []byte{byte(first >> 8), byte(first), width - 1}, Share: shard.Share / 2},
					{State: []byte{byte(second >> 8), byte(second), width - 1}, Share: shard.Share / 2},
				}, nil
			}
			for mask := first; mask < first+1<<width && run.Visit(1); mask++ {
				m := subsets.Of(columnsOf(mask)...)
				if run.Admits(cost(mask), subsets.Size(m), subsets.Size(m)) {
					run.Offer(lattice.Candidate{Model: m, Size: subsets.Size(m), Score: lattice.Score{Error: cost(mask), VCDim: float64(mask % 3)}})
				}
			}
			return nil, ctx.Err()
		}
		return &lattice.Plan{Seconds: math.Ldexp(1e-6, columns), Shards: []lattice.Shard{{State: []byte{0, 0, byte(columns)}, Share: 1}}, Solve: solve}, nil
	}
}

// notebook is a Memory that forgets nothing.
type notebook struct{ scores, records sync.Map }

func (n *notebook) Score(m lattice.Model) (lattice.Score, bool) {
	return load[lattice.Score](&n.scores, string(m))
}
func (n *notebook) KeepScore(m lattice.Model, s lattice.Score) { n.scores.Store(string(m), s) }
func (n *notebook) Record(key string) ([]byte, bool)           { return load[[]byte](&n.records, key) }
func (n *notebook) KeepRecord(key string, data []byte)         { n.records.Store(key, data) }

func load[T any](from *sync.Map, key string) (T, bool) {
	stored, _ := from.Load(key)
	value, ok := stored.(T)
	return value, ok
}
