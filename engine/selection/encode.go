package selection

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
)

var errConstantTarget = errors.New("so there is nothing to predict")

// encode builds the frame of some rows. Categories, bins and means come from
// those rows alone, so that test rows take no part in a selection.
func (s *study) encode(ctx context.Context, rows []int) (data *frame.Frame, err error) {
	take := func(column *dataset.Column) *dataset.Column { return column.Take(rows) }
	if len(rows) == s.table.Len() && slices.IsSorted(rows) {
		take = func(column *dataset.Column) *dataset.Column { return column }
	}
	data = &frame.Frame{Origin: rows, Weights: frame.Pick(s.weights, rows), Columns: make([]*frame.Column, len(s.candidates))}
	if s.Loss != estimate.Squared {
		data.Target = frame.Categorical(take(s.target))
	} else if data.Target, err = frame.Numeric(take(s.target)); err != nil {
		return nil, err
	}
	if isConstant(data.Target) {
		return nil, fmt.Errorf("the target %q has only one value, %.40s, %w", s.target.Name, s.target.Value(rows[0]).String(), errConstantTarget)
	}
	err = parallel.For(ctx, len(s.candidates), func(_, i int) (err error) {
		switch raw := take(s.candidates[i]); {
		case s.method.Numeric && s.candidates[i].Numeric() && raw.Numeric():
			data.Columns[i], err = frame.Numeric(raw)
		case s.Bins != 0 && frame.Continuous(raw):
			data.Columns[i] = frame.Binned(raw, s.Bins)
		default:
			data.Columns[i] = frame.Categorical(raw)
		}
		return err
	})
	if err == nil && s.layout.Derive != nil {
		data.Columns, err = s.layout.Derive(ctx, data.Columns)
	}
	return data, err
}

func isConstant(column *frame.Column) bool {
	if column.Numeric {
		return slices.Min(column.Values) == slices.Max(column.Values)
	}
	return column.Categories() == 1
}

// plan lays the estimator over the rows of a frame.
func (s *study) plan(ctx context.Context, data *frame.Frame) (*estimate.Plan, error) {
	if slices.ContainsFunc(data.Origin, func(row int) bool { return s.role(row) == validates }) {
		fold := make([]int32, data.Len())
		for i, row := range data.Origin {
			if s.role(row) == trains {
				fold[i] = estimate.TrainOnly
			}
		}
		if !slices.Contains(fold, estimate.TrainOnly) {
			return nil, fmt.Errorf("no usable row has the split train in column %q", s.Split)
		}
		return estimate.FromFolds(data, s.Loss, fold), nil
	}
	if s.Estimator.Penalised() {
		plan := estimate.FromPenalty(data, s.Loss, s.Estimator)
		if plan.Weight < 2 {
			return nil, fmt.Errorf("estimator=%s counts rows by their weights, which sum to only %.3g; scale them to sum to the number of rows", s.Estimator, plan.Weight)
		}
		return plan, nil
	}
	if s.fold != nil {
		fold := frame.Pick(s.fold, data.Origin)
		used := slices.Compact(slices.Sorted(slices.Values(fold)))
		if len(used) < 2 {
			return nil, fmt.Errorf("column %q gives the training rows only one fold, and at least 2 are needed", s.Fold)
		}
		for i := range fold {
			at, _ := slices.BinarySearch(used, fold[i])
			fold[i] = int32(at)
		}
		return estimate.FromFolds(data, s.Loss, fold), nil
	}
	rows, random := s.splittable(data.Origin), s.random(foldStream)
	units := rows.Units()
	switch {
	case units < 2:
		return nil, fmt.Errorf("validation needs at least 2 %ss to split, and there is 1", s.unit())
	case s.Estimator == estimate.Holdout:
		return estimate.FromFolds(data, s.Loss, rows.Holdout(s.Holdout, random)), nil
	case s.Estimator == estimate.Bootstrap:
		return estimate.FromDraws(data, s.Loss, rows.Draws(s.Resamples, random)), nil
	case units < s.Folds:
		report.Notef(ctx, "there are only %s, so as many folds were used", plural(units, s.unit()))
	}
	return estimate.FromFolds(data, s.Loss, rows.Folds(min(s.Folds, units), random)), nil
}

func (s *study) unit() string {
	if s.Group != "" {
		return "group"
	}
	return "row"
}
