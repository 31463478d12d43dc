package selection

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"lsdb/engine/estimate"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// trial is one selection on some of a study's rows: all but the test rows, or
// all but one outer fold.
type trial struct {
	*problem.Problem
	*problem.Instance
	study *study
	// sample is what hypotheses are learned on.
	sample *frame.Frame
	memory *memory

	// searched, scorer and options are the Instance as the search gets it.
	searched lattice.Space
	scorer   lattice.Learner
	options  lattice.Options
}

func (s *study) newTrial(ctx context.Context, rows []int) (t *trial, err error) {
	if !slices.ContainsFunc(rows, func(row int) bool { return s.role(row) == trains }) {
		return nil, errors.New("no usable row is left to train on")
	}
	t = &trial{study: s, Problem: &problem.Problem{Method: s.method, Goal: s.goal(), Seed: s.Seed, Settings: s.Settings}}
	if t.Frame, err = s.encode(ctx, rows); err != nil {
		return nil, err
	}
	t.sample = t.Frame
	if slices.ContainsFunc(rows, func(row int) bool { return s.role(row) == fits }) {
		var selecting, fitting []int
		for i, row := range rows {
			if s.role(row) == fits {
				fitting = append(fitting, i)
			} else {
				selecting = append(selecting, i)
			}
		}
		t.Frame, t.sample = t.Frame.Take(selecting), t.Frame.Take(fitting)
	}
	if t.Plan, err = s.plan(ctx, t.Frame); err != nil {
		return nil, err
	}
	if math.IsInf(t.Plan.Weight, 1) {
		return nil, fmt.Errorf("the weights in %q are too large to add up; rescale them", s.Weight)
	}
	if s.Loss == estimate.Squared && !(t.Plan.Floor > 0 && t.Plan.Floor < 1e280) {
		return nil, fmt.Errorf("the values of the target %q are too large or too close together to square; rescale them", s.target.Name)
	}
	if t.Instance, err = s.layout.Build(ctx, t.Problem); err != nil {
		return nil, err
	}
	if err = t.openMemory(ctx); err != nil {
		return nil, err
	}
	if err = t.prepareSearch(); err != nil {
		return nil, err
	}
	return t, t.refuseInterpolation()
}

func (t *trial) prepareSearch() error {
	s := t.study
	t.searched, t.scorer = t.Space, t.Learner
	t.options = lattice.Options{Goal: t.Goal, Strategy: s.Search, Budget: s.Budget, Seed: s.Seed, Memory: t.memory}
	t.options.NeverNegative = !t.Plan.Estimator.Penalised()
	if s.Models != nil {
		listed, err := newListedSpace(t.Space, s.Models)
		learner := listedLearner{Learner: t.Learner, Memory: t.memory, space: listed}
		t.searched, t.scorer, t.options.Memory = listed, learner, learner
		if _, near := t.Learner.(lattice.NearLearner); near {
			t.scorer = nearListedLearner{learner}
		}
		return err
	}
	t.options.Exact, t.options.Property, t.options.Upward, t.options.Walks = t.Exact, t.Property, t.Upward, t.Walks
	if s.Budget == 0 && s.Timeout == 0 && s.Search != lattice.Exact {
		t.options.Budget = t.Budget
	}
	space, isSubsets := t.Space.(*subsets.Space)
	if solver, solves := t.Learner.(problem.SubsetSolver); solves && isSubsets {
		t.options.Shortcut = t.memory.shortcut(space, solver)
	}
	return nil
}

// search finds the models that the study asks for.
func (t *trial) search(ctx context.Context, timeout time.Duration) (result lattice.Result, err error) {
	defer t.memory.flush()
	options := t.options
	options.Timeout = timeout
	if t.study.OneStdError {
		result, err = t.searchWithinStdError(ctx, options)
	} else {
		result, err = t.searchFor(ctx, options)
	}
	if t.memory.wrote || result.Evaluated > 0 {
		for _, c := range result.Models {
			t.memory.list(c)
		}
	}
	return result, err
}

func (t *trial) searchFor(ctx context.Context, options lattice.Options) (lattice.Result, error) {
	result, err := lattice.Search(ctx, t.searched, t.scorer, options)
	if err == nil && options.Shortcut != nil && result.Optimal {
		t.memory.keepSolved(options.Goal, result)
	}
	return result, err
}

// searchWithinStdError returns, smallest first, the best models of those sizes
// that come within one standard error of the very best. Unless the search is
// limited, it finds that one first, since no larger size matters.
func (t *trial) searchWithinStdError(ctx context.Context, options lattice.Options) (lattice.Result, error) {
	first := lattice.Result{Optimal: true}
	if options.Budget == 0 && options.Timeout == 0 {
		single := options
		single.Goal.PerSize = false
		var err error
		if first, err = t.searchFor(ctx, single); err != nil {
			return first, err
		}
		options.Goal.MaxSize = max(first.Models[0].Size, 1)
	}
	result, err := t.searchFor(ctx, options)
	if err != nil {
		return result, err
	}
	path := lattice.NewBest(t.Goal)
	for _, c := range slices.Concat(first.Models, result.Models) {
		path.Offer(c)
	}
	best := slices.MinFunc(path.Candidates(), lattice.Compare)
	if math.IsNaN(best.StdError) {
		return result, errors.New("rule=1se needs a standard error, and one validation row gives none")
	}
	result.Models = slices.DeleteFunc(path.Candidates(), func(c lattice.Candidate) bool {
		return c.Size > best.Size || lattice.CompareErrors(c.Error, best.Error+best.StdError) > 0
	})
	result.Models = result.Models[:min(len(result.Models), max(t.study.Top, 1))]
	result.Optimal = result.Optimal && first.Optimal
	result.Evaluated, result.Cached = result.Evaluated+first.Evaluated, result.Cached+first.Cached
	if result.Stopped == lattice.Finished {
		result.Stopped = first.Stopped
	}
	return result, nil
}

// baseline returns the error of the smallest model.
func (t *trial) baseline(ctx context.Context) (float64, error) {
	const name = "baseline"
	if data, ok := t.memory.Record(name); ok {
		if r := fit.NewReader(data); len(data) == 8 {
			return r.Float(), nil
		}
	}
	smallest := t.Space.Least()
	if listed, ok := t.searched.(*listedSpace); ok {
		smallest = listed.models[0]
	}
	score, err := lattice.Evaluate(ctx, t.Learner, t.memory, smallest)
	if err != nil {
		return 0, err
	}
	var w fit.Writer
	w.Float(score.Error)
	t.memory.KeepRecord(name, w.Payload())
	t.memory.flush()
	return score.Error, nil
}

// learn returns a model's hypothesis, from the cache if it is costly.
func (t *trial) learn(ctx context.Context, m lattice.Model) (*Fit, error) {
	costly := t.Learner.Seconds(t.Space.Size(m)) >= costlyFit
	var name string
	if costly {
		name = fmt.Sprintf("fit %q %x", m, keyOf(func(w *fit.Writer) {
			w.Ints(t.sample.Origin)
			fit.WriteArray(w, t.sample.Weights)
			for _, column := range append([]*frame.Column{t.sample.Target}, t.sample.Columns...) {
				writeColumn(w, column)
			}
		}))
		if blob, ok := t.memory.Record(name); ok {
			if learned, err := DecodeFit(blob); err == nil {
				return learned, nil
			}
		}
	}
	hypothesis, err := t.Learner.Fit(ctx, m, t.sample)
	if err != nil {
		return nil, err
	}
	learned := &Fit{Target: t.Frame.Target.Encoding, Space: t.study.family.Name, Model: t.Space.Format(m), Hypothesis: hypothesis, ReadsAny: true}
	if space, ok := t.Space.(problem.ColumnSpace); ok {
		learned.ReadsAny = false
		for _, encoding := range t.Frame.Encodings(space.Columns(m)) {
			learned.Inputs = append(learned.Inputs, encoding.Source)
		}
	}
	if costly {
		t.memory.KeepRecord(name, learned.Encode())
	}
	return learned, nil
}
