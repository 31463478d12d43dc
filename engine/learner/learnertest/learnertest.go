// Package learnertest makes small awkward problems for the learners' tests,
// and holds their searches to brute force.
package learnertest

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// Categories encodes codes as a categorical column, in which 0 stands for NULL.
func Categories(name string, codes []int) *frame.Column {
	raw := dataset.NewColumn(name)
	for _, code := range codes {
		if code == 0 {
			raw.Append(dataset.Value{})
		} else {
			raw.Append(dataset.TextValue(fmt.Sprint("v", code)))
		}
	}
	return frame.Categorical(raw)
}

// Numbers encodes values as a numeric column.
func Numbers(t testing.TB, name string, values []float64) *frame.Column {
	t.Helper()
	raw := dataset.NewColumn(name)
	for _, value := range values {
		raw.AppendReal(value)
	}
	column, err := frame.Numeric(raw)
	if err != nil {
		t.Fatal(err)
	}
	return column
}

// Frame puts a target and candidates together.
func Frame(target *frame.Column, columns ...*frame.Column) *frame.Frame {
	return &frame.Frame{Columns: columns, Target: target, Origin: Upto(len(target.Codes) + len(target.Values))}
}

// FromTable encodes the rows of a table that have a target. With numbers, numeric columns stay numbers.
func FromTable(t testing.TB, table *dataset.Table, target string, numbers bool, exclude ...string) *frame.Frame {
	t.Helper()
	raw := table.Columns[slices.Index(table.Names(), target)]
	table = table.Take(slices.DeleteFunc(Upto(table.Len()), func(row int) bool { return raw.Kind(row) == dataset.Null }))
	data := &frame.Frame{Origin: Upto(table.Len())}
	for _, raw := range table.Columns {
		column := frame.Categorical(raw)
		if numbers && raw.Numeric() {
			column = Numbers(t, raw.Name, Fill(raw.Len(), raw.Float))
		}
		if raw.Name == target {
			data.Target = column
		} else if !slices.Contains(exclude, raw.Name) {
			data.Columns = append(data.Columns, column)
		}
	}
	return data
}

// Fill returns value(i) for each i below n.
func Fill[T any](n int, value func(i int) T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = value(i)
	}
	return values
}

// Upto returns the integers below n.
func Upto(n int) []int { return Fill(n, func(i int) int { return i }) }

// Folds deals the rows into folds in turn.
func Folds(data *frame.Frame, loss estimate.Loss, folds int) *estimate.Plan {
	return estimate.FromFolds(data, loss, Fill(data.Len(), func(row int) int32 { return int32(row % folds) }))
}

// RandomPlan may give the frame weights, and then draws any of the estimators.
func RandomPlan(random *rand.Rand, data *frame.Frame, loss estimate.Loss) *estimate.Plan {
	n := data.Len()
	// The weights are whole, fractional, or too large for 16 bits.
	if unit := []float64{0, 0, 0, 1, 0.1, 9000}[random.IntN(6)]; unit > 0 {
		data.Weights = Fill(n, func(int) float64 { return unit * float64(1+random.IntN(3)) })
	}
	switch choice := random.IntN(9); choice {
	case 0, 1, 2:
		return estimate.FromPenalty(data, loss, []estimate.Estimator{estimate.AIC, estimate.BIC, estimate.SRM}[choice])
	case 3:
		return estimate.FromFolds(data, loss, Fill(n, func(row int) int32 { return -int32(min(row%3, 1)) }))
	case 4:
		return estimate.FromDraws(data, loss, Fill(3, func(sample int) []uint16 {
			draws := Fill(n, func(int) uint16 { return uint16(random.IntN(3)) })
			draws[sample], draws[sample+1] = 0, 1
			return draws
		}))
	default:
		return Folds(data, loss, min(n, []int{2, 3, 5, 12}[choice-5]))
	}
}

// Solver is a learner with an exact search.
type Solver interface {
	lattice.Learner
	problem.SubsetSolver
}

// Search runs a learner's exact search over all the frame's columns.
func Search(t testing.TB, data *frame.Frame, learner Solver, keep []int, goal lattice.Goal) lattice.Result {
	t.Helper()
	space := subsets.New(data.Names(), keep)
	result, err := lattice.Search(t.Context(), space, learner, lattice.Options{
		Goal: goal, Strategy: lattice.Exact,
		Exact: func(ctx context.Context, goal lattice.Goal) (*lattice.Plan, error) {
			return learner.PlanSubsets(ctx, space.Keep(), space.Free(), goal)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// RandomGoal draws columns to keep, limits on size and what to return.
func RandomGoal(random *rand.Rand, columns int) (keep []int, goal lattice.Goal) {
	goal = lattice.Goal{Top: 1 + 4*random.IntN(2), PerSize: random.IntN(3) == 0, MaxSize: lattice.NoLimit}
	if random.IntN(4) == 0 {
		keep = []int{random.IntN(columns)}
	}
	if random.IntN(3) == 0 {
		goal.MinSize = random.IntN(columns)
		goal.MaxSize = goal.MinSize + 1 + random.IntN(columns)
	}
	return keep, goal
}

// BruteForce scores every allowed model, sorts them, and returns those that the goal asks for.
func BruteForce(columns int, keep []int, goal lattice.Goal, score func(columns []int) lattice.Score) (best []lattice.Candidate) {
	var all []lattice.Candidate
	for mask := range 1 << columns {
		chosen := slices.DeleteFunc(Upto(columns), func(column int) bool { return mask>>column&1 == 0 })
		lacks := func(column int) bool { return !slices.Contains(chosen, column) }
		if goal.Allows(len(chosen)) && !slices.ContainsFunc(keep, lacks) {
			all = append(all, lattice.Candidate{Model: subsets.Of(chosen...), Size: len(chosen), Score: score(chosen)})
		}
	}
	slices.SortFunc(all, lattice.Compare)
	if !goal.PerSize {
		return all[:min(goal.Top, len(all))]
	}
	slices.SortStableFunc(all, func(a, b lattice.Candidate) int { return a.Size - b.Size })
	return slices.CompactFunc(all, func(a, b lattice.Candidate) bool { return a.Size == b.Size })
}

// SameModels fails unless two lists have the same models and errors.
func SameModels(t testing.TB, got, want []lattice.Candidate) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d models, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i].Model != want[i].Model || !Near(got[i].Error, want[i].Error, 1e-8) {
			t.Fatalf("model %d is %v with %v, want %v with %v",
				i, subsets.Columns(got[i].Model), got[i].Error, subsets.Columns(want[i].Model), want[i].Error)
		}
	}
}

// Near reports whether two numbers agree to a tolerance, which is relative above 1. NaN is near NaN.
func Near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(math.Abs(want), 1) || math.IsNaN(got) && math.IsNaN(want)
}

// RunPlan solves a plan's shards one after another.
func RunPlan(t testing.TB, plan *lattice.Plan, goal lattice.Goal) []lattice.Candidate {
	t.Helper()
	run := &lattice.Run{Best: lattice.NewBest(goal), Budget: math.MaxInt64}
	for shards := plan.Shards; len(shards) > 0; {
		rest, err := plan.Solve(t.Context(), shards[0], run)
		if err != nil {
			t.Fatal(err)
		}
		shards = append(rest, shards[1:]...)
	}
	return run.Candidates()
}

// Scorer gives BruteForce a learner's own scores.
func Scorer(t testing.TB, learner lattice.Learner) func(columns []int) lattice.Score {
	return func(columns []int) lattice.Score {
		score, err := learner.Evaluate(t.Context(), subsets.Of(columns...))
		if err != nil {
			t.Fatal(err)
		}
		return score
	}
}
