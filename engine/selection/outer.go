package selection

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/report"
)

// leastProbability keeps the log loss of a class that training never saw finite.
const leastProbability = 1e-15

// tally sums the weighted losses of test rows.
type tally struct{ loss, weight float64 }

// outerRows describes the rows that test= and outer= deal out. The user's own
// folds are kept whole, as they may be all that keeps related rows together.
func (s *study) outerRows(parts int) ([]int, estimate.Rows, error) {
	pool := s.rowsWith(trains, validates)
	rows, unit := s.splittable(pool), s.unit()
	if s.group == nil && s.fold != nil {
		rows.Group, unit = frame.Pick(s.fold, pool), "fold"
	}
	if units := rows.Units(); units < parts {
		return nil, rows, fmt.Errorf("test rows need at least %s to draw from, and the source has %d", plural(parts, unit), units)
	}
	return pool, rows, nil
}

// holdOutTest gives the test role to a share of the rows.
func (s *study) holdOutTest() error {
	pool, rows, err := s.outerRows(2)
	if err != nil {
		return err
	}
	if s.roles == nil {
		s.roles = make([]role, s.table.Len())
	}
	for i, fold := range rows.Holdout(s.Test, s.random(testStream)) {
		if fold != estimate.TrainOnly {
			s.roles[pool[i]] = tests
		}
	}
	return nil
}

// test learns a model's hypothesis, and adds its losses on some rows to a tally.
func (t *trial) test(ctx context.Context, m lattice.Model, rows []int, sum *tally) error {
	s := t.study
	learned, err := t.learn(ctx, m)
	if err != nil {
		return err
	}
	predict, err := learned.Hypothesis.Bind(ctx, s.table)
	if err != nil {
		return err
	}
	s.addLosses(sum, learned, predict, rows)
	return ctx.Err()
}

// testConstant tallies the only hypothesis there is when every training row
// has the target of one row, as when an outer fold holds all of a rare class.
func (s *study) testConstant(like int, rows []int, sum *tally) {
	only := problem.Prediction{Value: s.target.Float(like), Probabilities: []float64{1}}
	learned := &Fit{Target: frame.Categorical(s.target.Take([]int{like})).Encoding}
	s.addLosses(sum, learned, func(int) problem.Prediction { return only }, rows)
}

func (s *study) addLosses(sum *tally, learned *Fit, predict problem.Predictor, rows []int) {
	for _, row := range rows {
		weight := 1.0
		if s.weights != nil {
			weight = s.weights[row]
		}
		sum.loss, sum.weight = sum.loss+weight*s.lossOf(learned, predict(row), row), sum.weight+weight
	}
}

func (s *study) lossOf(learned *Fit, p problem.Prediction, row int) float64 {
	if s.Loss == estimate.Squared {
		residual := s.target.Float(row) - p.Value
		return residual * residual
	}
	class := int(learned.Target.Code(s.target.Value(row)))
	switch known := class != frame.Unseen && p.Class != problem.NoClass; {
	case s.Loss == estimate.Log && known:
		return -math.Log(max(p.Probabilities[class], leastProbability))
	case s.Loss == estimate.Log:
		return -math.Log(leastProbability)
	case known && p.Class == class:
		return 0
	default:
		return 1
	}
}

// crossValidate repeats the whole selection without each outer fold, and tests
// on that fold. Each returned model stands for the model of its rank, or on a
// path of its size, in every repeat.
func (s *study) crossValidate(ctx context.Context, result *Result, timeout time.Duration) ([]tally, error) {
	pool, rows, err := s.outerRows(s.Outer)
	if err != nil {
		return nil, err
	}
	folds, sums := rows.Folds(s.Outer, s.random(testStream)), make([]tally, len(result.Models))
	for fold := range int32(s.Outer) {
		label := fmt.Sprintf("outer fold %d of %d", fold+1, s.Outer)
		ctx := report.With(ctx, progressOnly{ctx, label})
		var testRows []int
		held := make([]bool, s.table.Len())
		for i, row := range pool {
			if held[row] = folds[i] == fold; held[row] {
				testRows = append(testRows, row)
			}
		}
		others := slices.DeleteFunc(slices.Clone(s.rows), func(row int) bool { return held[row] })
		t, err := s.newTrial(ctx, others)
		if errors.Is(err, errConstantTarget) {
			for i := range sums {
				s.testConstant(others[0], testRows, &sums[i])
			}
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", label, err)
		}
		found, err := t.search(ctx, timeout)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", label, err)
		}
		result.Evaluated, result.Cached = result.Evaluated+found.Evaluated, result.Cached+found.Cached
		for i, model := range result.Models {
			at := i
			if s.Path {
				at = slices.IndexFunc(found.Models, func(c lattice.Candidate) bool { return c.Size == model.Size })
			}
			if at < 0 || at >= len(found.Models) {
				sums[i].loss = math.NaN()
			} else if err := t.test(ctx, found.Models[at].Model, testRows, &sums[i]); err != nil {
				return nil, err
			}
		}
	}
	return sums, nil
}
