package summary

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestPercentilesMatchSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		var q Quantiles
		values := make([]float64, 101)
		for i := range values {
			values[i] = float64(random.IntN(2 + trial))
			q.Add(values[i])
		}
		for range 3 {
			sorted, rank := slices.Sorted(slices.Values(values)), random.IntN(100)
			if got, want := q.Percentile(float64(rank)+0.25), 0.75*sorted[rank]+0.25*sorted[rank+1]; got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
			q.Remove(values[0])
			values = append(values[1:], float64(trial/2))
			q.Add(values[100])
		}
	}
}

func TestMovingMomentsSurviveAnOffsetAndAnOutlier(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var (
		pairs  Pairs
		spread Spread
		xs, ys []float64
	)
	pairs.Add(1e18, 0)
	spread.Add(1e18)
	for range 50 {
		x, y := float64(random.IntN(100)), random.Float64()
		xs, ys = append(xs, x), append(ys, y)
		pairs.Add(x+1e12, y)
		spread.Add(x + 1e12)
	}
	if spread.StdDev() < 1e17 {
		t.Error("the outlier has no effect")
	}
	pairs.RemoveOldest()
	spread.RemoveOldest()
	if got, want := pairs.Pearson(), stat.Correlation(xs, ys, nil); math.Abs(got-want) > 1e-13 {
		t.Errorf("correlation %v, want %v", got, want)
	}
	if got, want := spread.StdDev(), stat.StdDev(xs, nil); math.Abs(got-want) > 1e-12 {
		t.Errorf("deviation %v, want %v", got, want)
	}
}
