package partitions

import (
	"math"
	"math/rand/v2"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/internal/testkit"
)

// Brute force on up to six points is in package blocks. These sizes reach the
// parts of the solvers that only more points use.

func randomLearner(t *testing.T, seed uint64, points, classes, folds int) *learner {
	random := rand.New(rand.NewPCG(seed, 0))
	x, y := dataset.NewColumn("x"), dataset.NewColumn("y")
	data := &frame.Frame{}
	var fold []int32
	for row := range 8 * points {
		x.AppendInt(int64(row % points))
		y.AppendInt(int64(random.IntN(classes)))
		data.Origin, data.Weights = append(data.Origin, row), append(data.Weights, float64(1+random.IntN(9)))
		fold = append(fold, int32(random.IntN(max(folds, 2))+min(folds-2, 0)))
	}
	data.Columns, data.Target = []*frame.Column{frame.Categorical(x)}, frame.Categorical(y)
	instance, err := build(t.Context(), &problem.Problem{Frame: data, Plan: estimate.FromFolds(data, estimate.ZeroOne, fold)})
	testkit.Must(t, err)
	return instance.Learner.(*learner)
}

func solve(t *testing.T, l *learner, plan func(lattice.Goal) *lattice.Plan, goal lattice.Goal) []lattice.Candidate {
	run := &lattice.Run{Best: lattice.NewBest(goal), Budget: math.MaxInt64}
	_, err := plan(goal).Solve(t.Context(), lattice.Shard{}, run)
	testkit.Must(t, err)
	for _, c := range run.Candidates() {
		if c.Size != l.Size(c.Model) {
			t.Fatalf("size %d for %s", c.Size, l.Format(c.Model))
		}
	}
	return run.Candidates()
}

var theBest = lattice.Goal{Top: 1, MaxSize: lattice.NoLimit}

func TestKnapsackAgreesWithRecurrence(t *testing.T) {
	for seed := range uint64(200) {
		l := randomLearner(t, seed, 8+int(seed%6), 2, 1)
		if got, want := solve(t, l, l.planKnapsack, theBest)[0], solve(t, l, l.planRecurrence, theBest)[0]; got.Error != want.Error || got.Size != want.Size {
			t.Fatalf("seed %d: knapsack %+v, recurrence %+v", seed, got, want)
		}
	}
}

func TestRecurrenceAgreesWithEveryPartitionOfTenPoints(t *testing.T) {
	path := lattice.Goal{Top: 1, PerSize: true, MaxSize: lattice.NoLimit}
	for seed := range uint64(3) {
		l, every := randomLearner(t, seed, 10, 3, 3), lattice.NewBest(path)
		for m := range l.All(1, l.points) {
			score, err := l.Evaluate(t.Context(), m)
			testkit.Must(t, err)
			every.Offer(lattice.Candidate{Model: m, Size: l.Size(m), Score: score})
		}
		got, best := solve(t, l, l.planRecurrence, path), solve(t, l, l.planRecurrence, theBest)[0]
		for i, want := range every.Candidates() {
			if got[i].Error != want.Error || want.Error < best.Error || want.Error == best.Error && want.Size < best.Size {
				t.Fatalf("seed %d, size %d: error %v, want %v; the best was %+v", seed, want.Size, got[i].Error, want.Error, best)
			}
		}
	}
}

func TestAnnealingComesNearTheOptimum(t *testing.T) {
	for seed := range uint64(3) {
		l := randomLearner(t, seed, 14, 3, 5)
		walked, err := lattice.Search(t.Context(), l.space, l, lattice.Options{
			Strategy: lattice.Stochastic, Walks: map[lattice.Strategy]lattice.Walk{lattice.Stochastic: l.anneal},
		})
		testkit.Must(t, err)
		if got, least := walked.Models[0].Error, solve(t, l, l.planRecurrence, theBest)[0].Error; got < least || got > 1.03*least {
			t.Errorf("seed %d: annealing reached %v, and the optimum is %v", seed, got, least)
		}
	}
}
