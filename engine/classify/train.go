package classify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
)

// Limits on training, whose time and memory grow with each.
const (
	MaxLabels = 1000
	MaxFolds  = 100
)

// Request describes one training.
type Request struct {
	Columns
	Options
	Method string
	// Positive is the label that means complex, as text.
	Positive string
	// Split, Group and Fold name columns, or are empty.
	Split, Group, Fold string
	// Folds asks for cross-validation on so many random folds.
	Folds int
}

// Result is a classifier, with an account of its training.
type Result struct {
	*Classifier
	// Rows counts the rows used, test rows included.
	Rows int
	// TestAccuracy is on the test rows, and CVAccuracy by cross-validation on
	// the others. Each is NaN unless it was asked for.
	TestAccuracy, CVAccuracy float64
}

type trainer struct {
	Request
	method Method
	labels []dataset.Value
	parts  []Part
	groups []int
}

// Train learns from all but the test rows.
func Train(ctx context.Context, table *dataset.Table, request Request) (*Result, error) {
	t := trainer{Request: request}
	samples, dropped, err := t.prepare(ctx, table)
	if err != nil {
		return nil, err
	}
	training, test := divide(samples, func(i int) bool { return t.parts[samples[i].row] == Test })
	if t.labels, err = listLabels(training); err != nil {
		return nil, err
	}
	positive, err := t.findPositive()
	if err != nil {
		return nil, err
	}
	result := &Result{Rows: table.Len() - dropped, TestAccuracy: math.NaN(), CVAccuracy: math.NaN()}
	if t.Fold != "" || t.Folds > 0 {
		if result.CVAccuracy, err = t.crossValidate(ctx, table, training); err != nil {
			return nil, err
		}
	}
	if result.Classifier, err = t.learn(ctx, training); err != nil {
		return nil, err
	}
	result.positive = positive
	if len(test) > 0 {
		scores, err := result.score(ctx, test)
		if err != nil {
			return nil, err
		}
		result.TestAccuracy = scores.Accuracy
	}
	return result, nil
}

func (t *trainer) prepare(ctx context.Context, table *dataset.Table) (samples []sample, dropped int, err error) {
	var known bool
	if t.method, known = findMethod(t.Method); !known {
		return nil, 0, fmt.Errorf("there is no method %q%s", t.Method, suggest.Hint(t.Method, MethodNames()))
	}
	if t.Fold != "" && t.Folds > 0 {
		return nil, 0, errors.New("fold= gives the folds, so folds= does not apply")
	}
	if samples, dropped, err = t.read(ctx, table); err != nil {
		return nil, 0, err
	}
	if t.parts, err = readSplit(table, t.Split); err != nil {
		return nil, 0, err
	}
	if t.groups, err = readGroups(table, t.Group); err != nil {
		return nil, 0, err
	}
	tested := map[int]bool{}
	for _, s := range samples {
		tested[t.groups[s.row]] = tested[t.groups[s.row]] || t.parts[s.row] == Test
	}
	if slices.ContainsFunc(samples, func(s sample) bool { return t.parts[s.row] != Test && tested[t.groups[s.row]] }) {
		return nil, 0, fmt.Errorf("a group of %q has both test and training rows in %q; put each group on one side", t.Group, t.Split)
	}
	return samples, dropped, nil
}

// divide returns the samples that are not picked, and those that are.
func divide(samples []sample, picked func(i int) bool) (rest, chosen []sample) {
	for i, s := range samples {
		if picked(i) {
			chosen = append(chosen, s)
		} else {
			rest = append(rest, s)
		}
	}
	return rest, chosen
}

func listLabels(samples []sample) ([]dataset.Value, error) {
	seen := map[dataset.Value]bool{}
	for _, s := range samples {
		seen[s.label] = true
	}
	switch {
	case len(samples) == 0:
		return nil, errors.New("every row is a test row, so there is nothing to train on")
	case len(seen) == 1:
		return nil, fmt.Errorf("every training row has the label %.40q, and a classifier needs two or more", samples[0].label)
	case len(seen) > MaxLabels:
		return nil, fmt.Errorf("there are %d different labels, and the limit is %d; is label= the right column?", len(seen), MaxLabels)
	}
	return slices.SortedFunc(maps.Keys(seen), dataset.Compare), nil
}

func (t *trainer) findPositive() (int, error) {
	wanted := t.Positive
	if wanted == "" && t.Complex == "" {
		return noPositive, nil
	} else if wanted == "" {
		wanted = "complex"
	}
	names := make([]string, len(t.labels))
	for i, label := range t.labels {
		names[i] = label.String()
	}
	if at := slices.Index(names, wanted); at >= 0 {
		return at, nil
	}
	return 0, fmt.Errorf("positive=%s is not one of the labels%s", wanted, suggest.Hint(wanted, names))
}

func (t *trainer) learn(ctx context.Context, samples []sample) (*Classifier, error) {
	examples := Examples{Classes: len(t.labels)}
	for _, s := range samples {
		label, _ := slices.BinarySearchFunc(t.labels, s.label, dataset.Compare)
		examples.Texts, examples.Labels = append(examples.Texts, s.text), append(examples.Labels, label)
		examples.HeldOut = append(examples.HeldOut, t.parts[s.row] == Validation)
	}
	if !slices.Contains(examples.HeldOut, true) || !slices.Contains(examples.HeldOut, false) {
		const heldOutOneIn = 5
		fold, _ := deal(samples, t.groups, heldOutOneIn, t.Seed)
		for i := range fold {
			examples.HeldOut[i] = fold[i] == heldOutOneIn-1
		}
	}
	scorer, err := t.method.Train(ctx, examples, t.Options)
	return &Classifier{Labels: t.labels, Method: t.Method, Columns: t.Columns, positive: noPositive, scorer: scorer}, err
}

// folds numbers each sample's fold from 0.
func (t *trainer) folds(table *dataset.Table, samples []sample) (fold []int, err error) {
	if t.Fold == "" {
		fold, groups := deal(samples, t.groups, t.Folds, t.Seed)
		if groups < t.Folds {
			return nil, fmt.Errorf("%d folds need as many rows or groups, and there are %d", t.Folds, groups)
		}
		return fold, nil
	}
	column, err := table.Column(t.Fold)
	if err != nil {
		return nil, err
	}
	numbers, ofGroup := map[dataset.Value]int{}, map[int]int{}
	for _, s := range samples {
		value := column.Value(s.row).Canonical()
		if value.Kind == dataset.Null {
			return nil, fmt.Errorf("column %q gives row %d no fold", column.Name, table.RowNumber(s.row))
		}
		if _, seen := numbers[value]; !seen {
			numbers[value] = len(numbers)
		}
		if other, seen := ofGroup[t.groups[s.row]]; seen && other != numbers[value] {
			return nil, fmt.Errorf("a group of %q lies in two folds of %q; put each group in one", t.Group, t.Fold)
		}
		ofGroup[t.groups[s.row]], fold = numbers[value], append(fold, numbers[value])
	}
	if len(numbers) < 2 || len(numbers) > MaxFolds {
		return nil, fmt.Errorf("column %q gives %d folds, and there must be from 2 to %d", column.Name, len(numbers), MaxFolds)
	}
	// The user's folds also say which rows must stay together when some are held out.
	if t.Group == "" {
		t.groups, err = readGroups(table, t.Fold)
	}
	return fold, err
}

func (t *trainer) crossValidate(ctx context.Context, table *dataset.Table, samples []sample) (float64, error) {
	fold, err := t.folds(table, samples)
	if err != nil {
		return 0, err
	}
	right := make([]float64, slices.Max(fold)+1)
	task := report.Start(ctx, "cross-validating", int64(len(right)))
	defer task.Done()
	inner := parallel.WithThreads(report.Quiet(ctx), 1)
	err = parallel.For(ctx, len(right), func(_, k int) error {
		defer task.Add(1)
		training, test := divide(samples, func(i int) bool { return fold[i] == k })
		classifier, err := t.learn(inner, training)
		if err != nil {
			return err
		}
		scores, err := classifier.score(inner, test)
		right[k] = math.Round(scores.Accuracy * float64(len(test)))
		return err
	})
	var total float64
	for _, count := range right {
		total += count
	}
	return total / float64(len(samples)), err
}
