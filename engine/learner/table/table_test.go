package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/learner/learnertest"
	"lsdb/engine/space/subsets"
	"lsdb/internal/testkit"
)

// randomProblem has NULLs, constant and copied columns, and many ties.
func randomProblem(t *testing.T, random *rand.Rand, rows, columns int) (*frame.Frame, *estimate.Plan) {
	t.Helper()
	var raw [][]int
	var encoded []*frame.Column
	for i := range columns {
		levels := []int{1, 2, 2, 2, 2, 2, 3, 5}[random.IntN(8)]
		codes := learnertest.Fill(rows, func(int) int { return random.IntN(levels) })
		if i > 0 && random.IntN(8) == 0 {
			codes = raw[random.IntN(i)]
		}
		raw, encoded = append(raw, codes), append(encoded, learnertest.Categories(fmt.Sprint("x", i), codes))
	}
	classes, noise := 2+random.IntN(3), []float64{0, 0.1, 1}[random.IntN(3)]
	a, b := raw[random.IntN(columns)], raw[random.IntN(columns)]
	labels := learnertest.Fill(rows, func(row int) int {
		if random.Float64() < noise {
			return random.IntN(classes)
		}
		return (a[row] + 2*b[row] + a[row]*raw[0][row]) % classes
	})
	labels[0], labels[1] = 0, 1
	target, loss := learnertest.Categories("y", labels), []estimate.Loss{"zero_one", "zero_one", "zero_one", "log", "squared"}[random.IntN(5)]
	if loss == estimate.Squared {
		target = learnertest.Numbers(t, "y", learnertest.Fill(rows, func(row int) float64 { return float64(labels[row]) + noise*random.Float64() }))
	}
	data := learnertest.Frame(target, encoded...)
	return data, learnertest.RandomPlan(random, data, loss)
}

func TestScoresAgreeWithReference(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		data, plan := randomProblem(t, random, 5+random.IntN(200), 14)
		learner, centre := New(data, plan), subsets.Of(random.Perm(14)[:random.IntN(14)]...)
		models := append(slices.Collect(subsets.New(data.Names(), nil).Above(centre)), centre, subsets.Of())
		near := make([]lattice.Score, len(models))
		testkit.Must(t, learner.EvaluateNear(t.Context(), centre, models, near))
		for i, m := range models {
			alone, err := learner.Evaluate(t.Context(), m)
			testkit.Must(t, err)
			want := referenceScore(data, plan, subsets.Columns(m))
			for _, got := range []lattice.Score{alone, near[i]} {
				if !learnertest.Near(got.Error, want.Error, 1e-10) || !learnertest.Near(got.StdError, want.StdError, 1e-6) || got.VCDim != want.VCDim {
					t.Fatalf("seed %d, %s, %s, %v: got %v, want %v", seed, plan.Estimator, plan.Loss, subsets.Columns(m), got, want)
				}
			}
		}
	}
}

func TestExactSearchAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(400) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 2))
			columns := 1 + random.IntN(8)
			data, plan := randomProblem(t, random, 5+random.IntN(90), columns)
			keep, goal := learnertest.RandomGoal(random, columns)
			want := learnertest.BruteForce(columns, keep, goal, func(chosen []int) lattice.Score { return referenceScore(data, plan, chosen) })
			learnertest.SameModels(t, learnertest.Search(t, data, New(data, plan), keep, goal).Models, want)
		})
	}
}

// Larger problems reach the bounds, blocks under branches, and every way to cut a shard.
func TestEveryBlockAndShardSizeAgreesWithBruteForce(t *testing.T) {
	const columns = 11
	for seed := range uint64(60) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 3))
			data, plan := randomProblem(t, random, 50+random.IntN(400), columns)
			keep, goal := learnertest.RandomGoal(random, columns)
			learner := New(data, plan)
			want := learnertest.BruteForce(columns, keep, goal, func(chosen []int) lattice.Score {
				score, err := learner.Evaluate(t.Context(), subsets.Of(chosen...))
				testkit.Must(t, err)
				return score
			})
			for size := 0; size <= 6 && (size == 0 || learner.countsAreWhole()); size += 2 {
				s, _ := learner.newSolver(keep, subsets.New(data.Names(), keep).Free(), goal)
				if s.block, s.branching, s.shardNanos = nil, len(s.order)-size, 1e5; size > 0 {
					s.block = newBlock(learner, s.order[s.branching:])
				}
				testkit.Must(t, s.strongestFirst(t.Context()))
				plan := &lattice.Plan{Solve: s.solve}
				s.cut(plan, branch{}, 600)
				learnertest.SameModels(t, learnertest.RunPlan(t, plan, goal), want)
			}
		})
	}
}

func TestPublicTables(t *testing.T) {
	for file, want := range map[string][]float64{
		"vote.csv":        {168, 19, 18, 15, 15, 15, 15, 21, 25, 32, 40, 50, 56, 67, 74, 87, 102},
		"tic-tac-toe.csv": {332, 288, 285, 229, 204, 179, 194, 203, 332, 332},
		"car.csv":         {518, 518, 384, 316, 202, 98, 518},
	} {
		data, learner := publicProblem(t, file)
		var got []float64
		for _, best := range learnertest.Search(t, data, learner, nil, lattice.Goal{PerSize: true}).Models {
			got = append(got, math.Round(best.Error*float64(data.Len())))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: errors by size are %v, want %v", file, got, want)
		}
	}
	data, learner := publicProblem(t, "mushroom.csv")
	if best := learnertest.Search(t, data, learner, nil, lattice.Goal{}).Models[0]; best.Error != 0 || best.Size != 4 {
		t.Errorf("mushroom: error %v at size %d, want 0 at 4", best.Error, best.Size)
	}
}

func publicProblem(t testing.TB, file string) (*frame.Frame, *Learner) {
	t.Helper()
	table := testkit.Table(t, "tables", file)
	data := learnertest.FromTable(t, table, table.Columns[len(table.Columns)-1].Name, false)
	return data, New(data, learnertest.Folds(data, estimate.ZeroOne, 5))
}

func TestHypothesisBreaksTiesAndSurvivesEncoding(t *testing.T) {
	// Pattern 1 is tied, and class v2 is the more frequent overall.
	data := learnertest.Frame(learnertest.Categories("y", []int{1, 2, 2, 2, 1}), learnertest.Categories("x", []int{1, 1, 2, 2, 0}))
	learned, err := New(data, learnertest.Folds(data, estimate.ZeroOne, 2)).Fit(t.Context(), subsets.Of(0), data)
	testkit.Must(t, err)
	var w fit.Writer
	learned.Encode(&w)
	r := fit.NewReader(w.Payload())
	decoded := decode(r, 2)
	testkit.Must(t, r.Close())
	rows := dataset.NewColumn("x", dataset.TextValue("v1"), dataset.Value{}, dataset.TextValue("new"))
	predict, err := decoded.Bind(t.Context(), &dataset.Table{Columns: []*dataset.Column{rows}})
	testkit.Must(t, err)
	for row, want := range [][2]float64{{1, 0.5}, {0, 1}, {1, 0.6}} {
		if got := predict(row); got.Class != int(want[0]) || got.Probabilities[got.Class] != want[1] {
			t.Errorf("row %d: got %+v, want class and probability %v", row, got, want)
		}
	}
	if terms := decoded.Describe(data.Target.Levels); len(terms) != 4 || terms[0].Name != `{"x":null}` {
		t.Errorf("described as %+v", terms)
	}
}

func BenchmarkExactSearch(b *testing.B) {
	for _, c := range []struct {
		rows, columns int
		loss          estimate.Loss
	}{{1000, 16, "zero_one"}, {1000, 20, "zero_one"}, {100000, 16, "zero_one"}, {1000, 16, "log"}} {
		random := rand.New(rand.NewPCG(1, 1))
		noise := func(name int) *frame.Column {
			return learnertest.Categories(fmt.Sprint(name), learnertest.Fill(c.rows, func(int) int { return random.IntN(2) }))
		}
		data := learnertest.Frame(noise(-1), learnertest.Fill(c.columns, noise)...)
		benchmarkSearch(b, fmt.Sprint(c), data, learnertest.Folds(data, c.loss, 5), lattice.Goal{PerSize: true})
	}
	for _, file := range []string{"vote.csv", "mushroom.csv"} {
		data, learner := publicProblem(b, file)
		benchmarkSearch(b, file, data, learner.plan, lattice.Goal{})
	}
}

func benchmarkSearch(b *testing.B, name string, data *frame.Frame, plan *estimate.Plan, goal lattice.Goal) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(learnertest.Search(b, data, New(data, plan), nil, goal).Evaluated), "models")
		}
		goal.MaxSize = lattice.NoLimit
		planned, err := New(data, plan).PlanSubsets(b.Context(), nil, learnertest.Upto(len(data.Columns)), goal)
		testkit.Must(b, err)
		b.ReportMetric(planned.Seconds*1e9, "expected-ns")
	})
}
