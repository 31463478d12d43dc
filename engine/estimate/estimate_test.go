package estimate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
)

func randomCodes(random *rand.Rand, rows, levels int) []int32 {
	codes := make([]int32, rows)
	for row := range codes {
		codes[row] = int32(min(random.IntN(levels), random.IntN(levels)))
	}
	return codes
}

func TestFoldsAndHoldoutsAreStratified(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		n := 10 + random.IntN(200)
		rows, folds := estimate.Rows{Len: n, Class: randomCodes(random, n, 4)}, 2+random.IntN(8)
		fold, held := rows.Folds(folds, random), rows.Holdout(0.3, random)
		for class := range int32(4) {
			counts, total, validating := make([]int, folds), 0.0, 0.0
			for row := range n {
				if rows.Class[row] == class {
					counts[fold[row]]++
					total, validating = total+1, validating+float64(held[row]+1)
				}
			}
			if slices.Max(counts)-slices.Min(counts) > 1 || math.Abs(validating-0.3*total) > 1.5 {
				t.Fatalf("class %d of %v rows has %v in the folds and %v held out", class, total, counts, validating)
			}
		}
	}
}

func TestGroupsStayWholeAndNoPartIsEmpty(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 300 {
		n := 5 + random.IntN(60)
		rows := estimate.Rows{Len: n, Class: randomCodes(random, n, 3), Group: randomCodes(random, n, 12), InTime: trial%3 == 0}
		if rows.Units() < 2 {
			continue
		}
		folds := 2 + random.IntN(rows.Units()-1)
		fold, held, drawn := rows.Folds(folds, random), rows.Holdout(0.01+0.98*random.Float64(), random), rows.Draws(1, random)[0]
		for row, group := range rows.Group {
			if first := slices.Index(rows.Group, group); fold[row] != fold[first] || held[row] != held[first] || drawn[row] != drawn[first] {
				t.Fatalf("group %d is split", group)
			}
		}
		distinct := func(codes []int32) int { return len(slices.Compact(slices.Sorted(slices.Values(codes)))) }
		if distinct(fold) != folds || distinct(held) != 2 || !slices.Contains(drawn, 0) {
			t.Fatalf("a part is empty: folds %v, holdout %v, draws %v", fold, held, drawn)
		}
	}
}

func TestPartsInTimeAreContiguous(t *testing.T) {
	rows := estimate.Rows{Len: 7, InTime: true}
	fold, held := rows.Folds(3, nil), rows.Holdout(0.3, nil)
	if !slices.Equal(fold, []int32{0, 0, 0, 1, 1, 2, 2}) || !slices.Equal(held, []int32{-1, -1, -1, -1, -1, 0, 0}) {
		t.Errorf("got folds %v and the holdout %v", fold, held)
	}
}

func TestScoresFollowTheirFormulas(t *testing.T) {
	data := &frame.Frame{Origin: make([]int, 6), Target: &frame.Column{}}
	folds := estimate.FromFolds(data, estimate.Squared, []int32{0, 0, 0, 1, 1, 2}).Validated([]float64{3, 1, 2}, 0, 1)
	held := estimate.FromFolds(data, estimate.Squared, []int32{-1, -1, -1, 0, 0, 0}).Validated([]float64{1 + 2 + 6}, 1+4+36, 1)
	penalised := func(loss estimate.Loss, estimator estimate.Estimator) float64 {
		return estimate.FromPenalty(data, loss, estimator).Penalised(3, 2, 4).Error
	}
	for name, pair := range map[string][2]float64{
		"pooled error":       {folds.Error, 1},
		"spread of folds":    {folds.StdError, stat.StdDev([]float64{1, 0.5, 2}, nil) / math.Sqrt(3)},
		"spread of rows":     {held.StdError, stat.StdDev([]float64{1, 2, 6}, nil) / math.Sqrt(3)},
		"BIC of a line":      {penalised(estimate.Squared, estimate.BIC), -0.5753641449},
		"AIC of classes":     {penalised(estimate.ZeroOne, estimate.AIC), 10},
		"SRM, 3 errors in 6": {penalised(estimate.ZeroOne, estimate.SRM), 1.9592509},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-6) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}
