package lattice_test

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"lsdb/engine/lattice"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/internal/testkit"
)

var walks = []lattice.Strategy{lattice.UCurve, lattice.Stochastic, lattice.Forward, lattice.Backward, lattice.Floating}

func TestExactSearchesAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		columns := 1 + random.IntN(8)
		cost, goal := randomCosts(random, columns, 1+random.IntN(20)), randomGoal(random, columns)
		want := bruteForce(columns, cost, goal)
		for name, route := range map[string]struct {
			space lattice.Space
			exact lattice.Planner
		}{"listed": {boolean(columns), nil}, "bare": {bare{boolean(columns)}, nil}, "shards": {boolean(columns), halving(columns, cost)}} {
			result, got := search(t, route.space, cost, lattice.Options{Goal: goal, Exact: route.exact})
			if !slices.Equal(got, want) || !result.Optimal || result.Strategy != lattice.Exact {
				t.Fatalf("%s, %d columns, %+v: got %v in %+v, want %v", name, columns, goal, got, result, want)
			}
		}
	}
}

func TestUCurveIsExactWhereItsPropertyHolds(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	const columns, trials = 9, 60
	for _, property := range []lattice.Property{lattice.Weak, lattice.SupWeak} {
		var evaluated int64
		for range trials {
			cost, goal := convexCosts(random, columns), randomGoal(random, columns)
			goal.Top, goal.PerSize = 1, false
			result, got := search(t, boolean(columns), cost, lattice.Options{Goal: goal, Strategy: lattice.UCurve, Property: property})
			if want := bruteForce(columns, cost, goal); !result.Optimal || cost(got[0]) != cost(want[0]) {
				t.Fatalf("property %d, %+v: got %+v, want the error %v", property, goal, result, cost(want[0]))
			}
			evaluated += result.Evaluated
		}
		if evaluated > trials<<columns*9/10 {
			t.Errorf("property %d pruned almost nothing: %d evaluations", property, evaluated)
		}
	}
}

func TestWalksKeepTheLimitsAndClaimOnlyWhatIsTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for trial := range 60 {
		columns := 2 + random.IntN(6)
		cost, goal := randomCosts(random, columns, 50), randomGoal(random, columns)
		for _, strategy := range walks {
			var space lattice.Space = boolean(columns)
			if trial%2 == 0 {
				space = bare{space}
			}
			result, got := search(t, space, cost, lattice.Options{Goal: goal, Strategy: strategy, Upward: trial%3 == 0})
			if result.Optimal && !slices.Equal(got, bruteForce(columns, cost, goal)) {
				t.Fatalf("%s, %+v: %v is called optimal", strategy, goal, got)
			}
			for _, c := range result.Models {
				if !goal.Allows(c.Size) || c.Error != cost(maskOf(c.Model)) {
					t.Fatalf("%s, %+v: got %+v", strategy, goal, c)
				}
			}
		}
	}
}

func TestUCurveCarriesOnDownThroughTies(t *testing.T) {
	needsFirst := costs(func(mask int) float64 { return float64(1 - mask&1) })
	if _, got := search(t, boolean(10), needsFirst, lattice.Options{Strategy: lattice.UCurve, Property: lattice.Weak}); got[0] != 1 {
		t.Errorf("got %b, want the first column alone", got[0])
	}
}

// Column 1 is the best alone, but 2 and 3 together do its work and more.
func nested(mask int) float64 {
	gain := map[int]float64{0b0010: 5, 0b0100: 2, 0b1000: 1, 0b0110: 6, 0b1010: 5.5, 0b1100: 8, 0b1110: 8}
	return 10 - gain[mask&0b1110] + 0.1*float64(bits.OnesCount(uint(mask)))
}

func TestFloatingDropsWhatForwardCannot(t *testing.T) {
	for _, keep := range [][]int{nil, {0}} {
		kept := len(keep)
		for strategy, want := range map[lattice.Strategy]int{lattice.Forward: 0b1110, lattice.Floating: 0b1100} {
			if _, got := search(t, boolean(6, keep...), nested, lattice.Options{Strategy: strategy}); got[0] != want|kept {
				t.Errorf("%s keeping %v: got %b, want %b", strategy, keep, got[0], want|kept)
			}
		}
	}
}

// scrambled is a rugged error with a pull towards the first eight columns.
func scrambled(mask int) float64 {
	return float64(bits.OnesCount(uint(mask^0xff))) + float64(uint64(mask)*0x9e3779b97f4a7c15>>40)/(1<<23)
}

func TestAnswersDependOnNeitherThreadsNorMemory(t *testing.T) {
	for _, budget := range []int64{1, 40, 700} {
		shared := &notebook{}
		for _, strategy := range append(walks, lattice.Auto, lattice.Exact) {
			options := lattice.Options{Strategy: strategy, Budget: budget, Goal: lattice.Goal{Top: 3}}
			first, want := search(t, boolean(30), scrambled, options)
			if first.Evaluated > budget || first.Optimal || (first.Stopped == lattice.OutOfBudget) != (first.Evaluated == budget) {
				t.Errorf("%s with a budget of %d: %+v", strategy, budget, first)
			}
			options.Memory = shared
			for repeat := range 2 {
				got, err := lattice.Search(parallel.WithThreads(t.Context(), 1+6*repeat), boolean(30), costs(scrambled), options)
				testkit.Must(t, err)
				if !slices.Equal(masksOf(got), want) || got.Evaluated+got.Cached != first.Evaluated || (repeat == 1 && got.Evaluated != 0) {
					t.Errorf("%s, repeat %d: got %+v after %+v", strategy, repeat, got, first)
				}
			}
		}
	}
}

func TestInterruptedShardsResume(t *testing.T) {
	const columns = 11
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls atomic.Int64
	options := lattice.Options{Memory: &notebook{}, Exact: halving(columns, func(mask int) float64 {
		if calls.Add(1) == 1500 {
			cancel()
		}
		return scrambled(mask)
	})}
	if _, err := lattice.Search(ctx, boolean(columns), costs(scrambled), options); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the cancellation", err)
	}
	result, got := search(t, boolean(columns), scrambled, options)
	want := bruteForce(columns, scrambled, lattice.Goal{Top: 1, MaxSize: columns})
	if !slices.Equal(got, want) || result.Cached < 1000 || result.Cached+result.Evaluated != 1<<columns {
		t.Errorf("got %+v, want %v with most of the first run reused", result, want)
	}
}

func TestHopelessExactSearchIsRefusedUnlessLimited(t *testing.T) {
	_, err := lattice.Search(t.Context(), boolean(60), costs(scrambled), lattice.Options{Strategy: lattice.Exact})
	if err == nil || !strings.Contains(err.Error(), "years") {
		t.Errorf("got %v, want a refusal", err)
	}
	options := lattice.Options{Strategy: lattice.Exact, Timeout: time.Millisecond, Goal: lattice.Goal{MinSize: 30}}
	if result, _ := search(t, boolean(60), scrambled, options); result.Stopped != lattice.OutOfTime || result.Optimal {
		t.Errorf("got %+v, want the best so far", result)
	}
}

type progressCount struct{ total, steps atomic.Int64 }

func (*progressCount) Note(string)       {}
func (*progressCount) Done()             {}
func (p *progressCount) Add(steps int64) { p.steps.Add(steps) }
func (p *progressCount) Start(_ string, total int64) report.Task {
	p.total.Add(total)
	return p
}

func TestProgressOfAnExactSearchReachesItsEnd(t *testing.T) {
	for _, exact := range []lattice.Planner{nil, halving(11, scrambled)} {
		var shown progressCount
		_, err := lattice.Search(report.With(t.Context(), &shown), boolean(11), costs(scrambled), lattice.Options{Exact: exact})
		if testkit.Must(t, err); shown.total.Load() == 0 || shown.steps.Load() != shown.total.Load() {
			t.Errorf("got %d steps of %d", shown.steps.Load(), shown.total.Load())
		}
	}
}
