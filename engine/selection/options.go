package selection

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/memo"
	"lsdb/engine/problem"
)

// Options are those of ucurve_select. A zero value asks for the default.
type Options struct {
	Target string
	// Candidates have the table's rows. Nil means every column that no option names.
	Candidates []*dataset.Column

	Space, Learner string
	Bins           int
	problem.Settings

	Loss      estimate.Loss
	Estimator estimate.Estimator
	Folds     int
	Holdout   float64
	Resamples int
	// Fold, Group, Split and Weight name columns.
	Fold, Group, Split, Weight string
	Test                       float64
	Outer                      int
	Seed                       uint64

	Search           lattice.Strategy
	Top              int
	MinSize, MaxSize int
	// Path asks for the best model of each size.
	Path bool
	// OneStdError asks for the smallest model within a standard error of the best.
	OneStdError bool
	// Models, if not nil, are the only models allowed, as JSON.
	Models  []string
	Budget  int64
	Timeout time.Duration
	Cache   memo.Cache
}

const (
	defaultFolds     = 5
	defaultHoldout   = 0.25
	defaultResamples = 25
)

// Reserved lists the columns that the options name, which are never candidates.
func (o *Options) Reserved() []string {
	named := []string{o.Target, o.Fold, o.Group, o.Split, o.Weight, o.Order, o.Sequence, o.Image}
	return slices.DeleteFunc(named, func(name string) bool { return name == "" })
}

func (o *Options) goal() lattice.Goal {
	goal := lattice.Goal{Top: max(o.Top, 1), PerSize: o.Path || o.OneStdError, MinSize: o.MinSize, MaxSize: cmp.Or(o.MaxSize, lattice.NoLimit)}
	if goal.PerSize {
		goal.Top = 1
	}
	return goal
}

// FamilyOf returns the space of a name, or the default for none.
func FamilyOf(name string) (*problem.Family, error) {
	for _, family := range Families() {
		if name == "" || family.Name == name {
			return family, nil
		}
	}
	return nil, fmt.Errorf("there is no space called %q", name)
}

// check refuses options that contradict each other or do not apply, and
// names the estimator that the others imply.
func (o *Options) check(family *problem.Family) error {
	settings := reflect.ValueOf(o.Settings)
	for i := range settings.NumField() {
		field := settings.Type().Field(i).Name
		takes := func(option string) bool { return strings.EqualFold(strings.ReplaceAll(option, "_", ""), field) }
		if !settings.Field(i).IsZero() && !slices.ContainsFunc(family.Options, takes) {
			return misplaced(takes, field, family)
		}
	}
	switch {
	case o.Estimator != "":
	case o.Holdout != 0:
		o.Estimator = estimate.Holdout
	case o.Resamples != 0:
		o.Estimator = estimate.Bootstrap
	case o.Folds != 0 || o.Fold != "":
		o.Estimator = estimate.CV
	}
	for _, rule := range []struct {
		broken  bool
		message string
	}{
		{o.Estimator != estimate.CV && (o.Folds != 0 || o.Fold != ""), "folds and fold apply only to estimator=cv"},
		{o.Estimator != estimate.Holdout && o.Holdout != 0, "holdout applies only to estimator=holdout"},
		{o.Estimator != estimate.Bootstrap && o.Resamples != 0, "resamples applies only to estimator=bootstrap"},
		{o.Folds != 0 && o.Fold != "", "give either folds or fold, not both"},
		{o.Folds == 1 || o.Outer == 1 || o.Bins == 1, "folds, outer and bins must be at least 2"},
		{o.Holdout < 0 || o.Holdout >= 1 || o.Test < 0 || o.Test >= 1, "holdout and test are shares between 0 and 1"},
		{o.Test != 0 && o.Outer != 0, "give either test or outer, not both"},
		{o.MaxSize != 0 && o.MinSize > o.MaxSize, "min_size is larger than max_size"},
		{o.OneStdError && o.Estimator.Penalised(), fmt.Sprintf("rule=1se needs a standard error, which estimator=%s does not give; use estimator=cv", o.Estimator)},
		{o.Path && (o.Top > 1 || o.OneStdError), "top and rule do not apply to a path, which has the best model of each size"},
		{o.Models != nil && len(o.Models) == 0, "the source given as models lists no model"},
		{o.Bins != 0 && family.OwnInputs, "bins does not apply to space=" + family.Name},
	} {
		if rule.broken {
			return errors.New(rule.message)
		}
	}
	return nil
}

func misplaced(takes func(option string) bool, field string, family *problem.Family) error {
	for _, other := range Families() {
		if at := slices.IndexFunc(other.Options, takes); at >= 0 {
			return fmt.Errorf("%s applies to space=%s, not to space=%s", other.Options[at], other.Name, family.Name)
		}
	}
	return fmt.Errorf("%s does not apply to space=%s", strings.ToLower(field), family.Name)
}

func (o *Options) candidatesIn(table *dataset.Table, family *problem.Family) []*dataset.Column {
	if family.OwnInputs {
		return nil
	}
	if o.Candidates != nil {
		return o.Candidates
	}
	return slices.DeleteFunc(slices.Clone(table.Columns), func(column *dataset.Column) bool {
		return slices.ContainsFunc(o.Reserved(), func(name string) bool { return strings.EqualFold(name, column.Name) })
	})
}
