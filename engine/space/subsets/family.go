package subsets

import (
	"context"
	"fmt"

	"lsdb/engine/lattice"
	"lsdb/engine/problem"
)

// Family is space=subsets.
func Family() *problem.Family {
	return &problem.Family{
		Name:    "subsets",
		Options: []string{"keep"},
		Open: func(context.Context, problem.Source) (*problem.Layout, error) {
			return &problem.Layout{Build: build}, nil
		},
	}
}

// NamesOf returns the names of a problem's candidates, unless there are too many.
func NamesOf(p *problem.Problem) (Names, error) {
	if len(p.Frame.Columns) > MaxColumns {
		return nil, fmt.Errorf("there are %d candidate columns, and the limit is %d", len(p.Frame.Columns), MaxColumns)
	}
	return p.Frame.Names(), nil
}

func build(ctx context.Context, p *problem.Problem) (*problem.Instance, error) {
	names, err := NamesOf(p)
	if err != nil {
		return nil, err
	}
	keep, err := names.Find(p.Keep)
	if err != nil {
		return nil, fmt.Errorf("keep: %w", err)
	}
	if len(keep) > p.Goal.MaxSize {
		return nil, fmt.Errorf("keep names %d columns, but max_size is %d", len(keep), p.Goal.MaxSize)
	}
	if len(names) < p.Goal.MinSize {
		return nil, fmt.Errorf("min_size is %d, but there are only %d candidate columns", p.Goal.MinSize, len(names))
	}
	learner, err := p.Method.New(ctx, p)
	if err != nil {
		return nil, err
	}
	space := New(names, keep)
	instance := &problem.Instance{Space: space, Learner: learner}
	if solver, ok := learner.(problem.SubsetSolver); ok {
		instance.Exact = func(ctx context.Context, goal lattice.Goal) (*lattice.Plan, error) {
			goal.MaxSize = min(goal.MaxSize, len(names))
			return solver.PlanSubsets(ctx, space.keep, space.free, goal)
		}
	}
	return instance, nil
}
