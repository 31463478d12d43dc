package linear

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/learner/learnertest"
	"lsdb/engine/space/subsets"
	"lsdb/internal/testkit"
)

func newLearner(t testing.TB, data *frame.Frame, plan *estimate.Plan) *Learner {
	t.Helper()
	learner, err := New(data, plan)
	testkit.Must(t, err)
	return learner
}

func randomProblem(t *testing.T, random *rand.Rand, rows, columns int) (*frame.Frame, *estimate.Plan) {
	t.Helper()
	candidates, signal := learnertest.MixedColumns(t, random, rows, columns)
	noise := []float64{0, 0.3, 1, 10}[random.IntN(4)]
	target := learnertest.Fill(rows, func(row int) float64 { return 50 + signal[row] + noise*random.NormFloat64() })
	target[0] += 1e-3 * float64(random.IntN(2))
	data := learnertest.Frame(learnertest.Numbers(t, "y", target), candidates...)
	return data, learnertest.RandomPlan(random, data, estimate.Squared)
}

// referenceScore solves each sample by singular values, having left out every
// term that does not raise the rank of those before it.
func referenceScore(data *frame.Frame, plan *estimate.Plan, columns []int) lattice.Score {
	terms := learnertest.Terms(data, columns)
	losses, squares, rank := make([]float64, plan.Samples), 0.0, 0
	for sample := range losses {
		train, validate := plan.Sample(sample, nil, nil)
		weighted := func(values []float64) []float64 {
			return learnertest.Fill(len(values), func(row int) float64 { return values[row] * math.Sqrt(train[row]) })
		}
		var kept [][]float64
		var entries []float64
		var best *mat.SVD
		for _, term := range terms {
			var svd mat.SVD
			more := slices.Concat(entries, weighted(term))
			if svd.Factorize(mat.NewDense(len(kept)+1, data.Len(), more).T(), mat.SVDThin); svd.Rank(1e-11) > len(kept) {
				kept, entries, best = append(kept, term), more, &svd
			}
		}
		var coefficients mat.VecDense
		rank = len(kept)
		best.SolveVecTo(&coefficients, mat.NewVecDense(data.Len(), weighted(data.Target.Values)), rank)
		for row, residual := range data.Target.Values {
			for i, term := range kept {
				residual -= coefficients.AtVec(i) * term[row]
			}
			losses[sample] += validate[row] * residual * residual
			squares += validate[row] * math.Pow(residual, 4)
		}
	}
	if plan.Estimator.Penalised() {
		return plan.Penalised(losses[0], float64(rank), float64(len(terms)))
	}
	return plan.Validated(losses, squares, float64(len(terms)))
}

func TestScoresAgreeWithReference(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		data, plan := randomProblem(t, random, 8+random.IntN(80), 7)
		learner, centre := newLearner(t, data, plan), subsets.Of(random.Perm(7)[:3+random.IntN(4)]...)
		models := append(slices.Collect(subsets.New(data.Names(), nil).Above(centre)), subsets.Of())
		near := make([]lattice.Score, len(models))
		testkit.Must(t, learner.EvaluateNear(t.Context(), centre, models, near))
		for i, m := range models {
			alone, err := learner.Evaluate(t.Context(), m)
			testkit.Must(t, err)
			want := referenceScore(data, plan, subsets.Columns(m))
			for _, got := range []lattice.Score{alone, near[i]} {
				if !learnertest.Near(got.Error, want.Error, 1e-6) || !learnertest.Near(got.StdError, want.StdError, 1e-6) || got.VCDim != want.VCDim {
					t.Fatalf("seed %d, %s, %v: got %v, want %v", seed, plan.Estimator, subsets.Columns(m), got, want)
				}
			}
		}
	}
}

// The brute force rests on Evaluate, which is held to the reference above.
func TestExactSearchAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(400) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 2))
			columns := 2 + random.IntN(9)
			if seed%100 == 0 {
				columns = diveColumns + 1
			}
			data, plan := randomProblem(t, random, 10+random.IntN(120), columns)
			keep, goal := learnertest.RandomGoal(random, columns)
			learner := newLearner(t, data, plan)
			want := learnertest.BruteForce(columns, keep, goal, learnertest.Scorer(t, learner))
			learnertest.SameModels(t, learnertest.Search(t, data, learner, keep, goal).Models, want)

			hasty := &solver{Learner: learner}
			shards, err := hasty.planFor(t.Context(), branch{keep, subsets.New(data.Names(), keep).Free(), true}, goal)
			testkit.Must(t, err)
			learnertest.SameModels(t, learnertest.RunPlan(t, shards, goal), want)
		})
	}
}

func coefficients(t *testing.T, data *frame.Frame, m lattice.Model) map[string]float64 {
	t.Helper()
	learned, err := newLearner(t, data, learnertest.Folds(data, estimate.Squared, 2)).Fit(t.Context(), m, data)
	testkit.Must(t, err)
	byName := map[string]float64{}
	for _, term := range learned.Describe(nil) {
		byName[term.Name] = term.Coefficient.Float
	}
	return byName
}

func TestLongleyMatchesNIST(t *testing.T) {
	data := learnertest.FromTable(t, testkit.Table(t, "tables", "longley.csv"), "employed", true)
	got := coefficients(t, data, subsets.Of(0, 1, 2, 3, 4, 5))
	for name, want := range map[string]float64{
		"(intercept)": -3482258.63459582, "deflator": 15.0618722713733, "gnp": -0.0358191792925910, "unemployed": -2.02022980381683,
		"armed_forces": -1.03322686717359, "population": -0.0511041056535807, "year": 1829.15146461355,
	} {
		if !learnertest.Near(got[name]/want, 1, 1e-11) {
			t.Errorf("%s is %v, want %v", name, got[name], want)
		}
	}
}

func TestBestSubsetsMatchLeaps(t *testing.T) {
	read := func(file, target string, exclude ...string) *frame.Frame {
		return learnertest.FromTable(t, testkit.Table(t, "tables", file), target, true, exclude...)
	}
	prostate, train := read("prostate.csv", "lpsa", "train"), read("prostate.csv", "train").Target.Values
	frames := map[string]*frame.Frame{
		"hitters": read("hitters.csv", "Salary", "Player"), "diabetes": read("diabetes.csv", "y"), "longley": read("longley.csv", "employed"),
		"prostate_train": prostate.Take(slices.DeleteFunc(learnertest.Upto(len(train)), func(row int) bool { return train[row] == 0 })),
	}
	leaps := testkit.Table(t, "tables", "best-subsets-leaps.csv").Columns
	indicators := strings.NewReplacer("DivisionW", "Division", "LeagueN", "League")
	for row := range leaps[0].Len() {
		data, size, rss := frames[leaps[0].Value(row).Bytes], int(leaps[1].Float(row)), leaps[2].Float(row)
		learner := newLearner(t, data, estimate.FromPenalty(data, estimate.Squared, estimate.BIC))
		got := learnertest.Search(t, data, learner, nil, lattice.Goal{PerSize: true}).Models[size]
		want, err := subsets.Names(data.Names()).Find(strings.Fields(indicators.Replace(leaps[6].Value(row).Bytes)))
		testkit.Must(t, err)
		if got.Model != subsets.Of(want...) || !learnertest.Near(got.Error, learner.leastError(rss, size+1), 1e-9) {
			t.Errorf("row %d: got %v with %v, want %v", row, subsets.Columns(got.Model), got.Error, want)
		}
	}

	hitters := frames["hitters"]
	learner := newLearner(t, hitters, estimate.FromPenalty(hitters, estimate.Squared, estimate.BIC))
	got := coefficients(t, hitters, learnertest.Search(t, hitters, learner, nil, lattice.Goal{}).Models[0].Model)
	if len(got) != 7 || !learnertest.Near(got["(intercept)"], 91.5117981, 1e-8) || !learnertest.Near(got["Hits"], 7.6043976, 1e-7) || got["Division=W"] >= 0 {
		t.Errorf("BIC on Hitters gives %v", got)
	}
}

func BenchmarkExactSearch(b *testing.B) {
	for _, c := range []struct {
		estimator         estimate.Estimator
		columns, relevant int
		correlation       float64
		perSize           bool
	}{
		{"bic", 40, 20, 0, true}, {"bic", 40, 0, 0, true}, {"bic", 40, 5, 0.8, true},
		{"bic", 50, 25, 0, true}, {"bic", 50, 0, 0, true}, {"bic", 50, 5, 0.8, true},
		{"bic", 60, 30, 0, false}, {"bic", 60, 0, 0, false}, {"bic", 60, 5, 0.8, false},
		{"cv", 40, 20, 0, false}, {"cv", 24, 4, 0.5, true},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		noise := func(int) float64 { return random.NormFloat64() }
		target, values := learnertest.Fill(1000, noise), learnertest.Fill(1000, noise)
		columns := learnertest.Fill(c.columns, func(i int) *frame.Column {
			for row := range values {
				values[row] = c.correlation*values[row] + math.Sqrt(1-c.correlation*c.correlation)*noise(row)
				if i*c.relevant%c.columns < c.relevant {
					target[row] += values[row] / 2
				}
			}
			return learnertest.Numbers(b, fmt.Sprint(i), values)
		})
		data := learnertest.Frame(learnertest.Numbers(b, "y", target), columns...)
		plan := learnertest.Folds(data, estimate.Squared, 5)
		if c.estimator.Penalised() {
			plan = estimate.FromPenalty(data, estimate.Squared, c.estimator)
		}
		b.Run(fmt.Sprint(c), func(b *testing.B) {
			for b.Loop() {
				result := learnertest.Search(b, data, newLearner(b, data, plan), nil, lattice.Goal{PerSize: c.perSize})
				b.ReportMetric(float64(result.Evaluated), "models")
			}
		})
	}
}
