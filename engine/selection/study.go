package selection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/memo"
	"lsdb/engine/problem"
	"lsdb/engine/report"
)

// role is what a row is used for.
type role uint8

const (
	trains role = iota
	validates
	fits // only learns the final hypothesis
	tests
)

// study is one call: a table with its options resolved, and its usable rows.
// The lists for each row are indexed like the table, and nil when not asked for.
type study struct {
	Options
	table      *dataset.Table
	target     *dataset.Column
	candidates []*dataset.Column
	family     *problem.Family
	method     *problem.Method
	layout     *problem.Layout

	rows        []int
	roles       []role
	weights     []float64
	class       []int32
	fold, group []int32
}

// Separate random streams keep one choice from shifting another.
const (
	foldStream = iota + 1
	testStream
)

func (s *study) random(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(s.Seed, stream)) }

func newStudy(ctx context.Context, table *dataset.Table, options Options) (s *study, err error) {
	s = &study{Options: options, table: table}
	if s.Cache == nil {
		s.Cache = memo.Off{}
	}
	if s.family, err = FamilyOf(s.Space); err != nil {
		return nil, err
	}
	if err = s.check(s.family); err != nil {
		return nil, err
	}
	if s.target, err = table.Column(s.Target); err != nil {
		return nil, err
	}
	if table.Len() == 0 {
		return nil, errors.New("the source has no rows")
	}
	if s.candidates = s.candidatesIn(table, s.family); len(s.candidates) == 0 && !s.family.OwnInputs {
		return nil, errors.New("the source has no candidate column beside the target; name some with columns=")
	}
	if err = s.chooseMethod(ctx); err != nil {
		return nil, err
	}
	if s.layout, err = s.family.Open(ctx, problem.Source{Table: table, Target: s.target, Settings: s.Settings}); err != nil {
		return nil, err
	}
	if s.rows = slices.Clone(s.layout.Rows); s.rows == nil {
		s.rows = make([]int, table.Len())
		for row := range s.rows {
			s.rows[row] = row
		}
	}
	s.dropNulls(ctx, "the target", s.target)
	if s.Loss != estimate.Squared {
		_, s.class = s.target.Levels()
	}
	for _, read := range []func(context.Context) error{s.readSplit, s.readWeights, s.readFolds, s.dropIncomplete, s.readGroups} {
		if err := read(ctx); err != nil {
			return nil, err
		}
	}
	s.Folds, s.Holdout, s.Resamples = cmp.Or(s.Folds, defaultFolds), cmp.Or(s.Holdout, defaultHoldout), cmp.Or(s.Resamples, defaultResamples)
	return s, nil
}

func (s *study) drop(ctx context.Context, reason string, unusable func(row int) bool) {
	before := len(s.rows)
	if s.rows = slices.DeleteFunc(s.rows, unusable); len(s.rows) < before {
		report.Notef(ctx, "dropped %s where %s", plural(before-len(s.rows), "row"), reason)
	}
}

func (s *study) dropNulls(ctx context.Context, what string, column *dataset.Column) {
	if column.Count(dataset.Null) > 0 {
		s.drop(ctx, fmt.Sprintf("%s %q is NULL", what, column.Name), func(row int) bool { return column.Kind(row) == dataset.Null })
	}
}

func (s *study) role(row int) role {
	if s.roles == nil {
		return trains
	}
	return s.roles[row]
}

// rowsWith lists the usable rows that have one of some roles.
func (s *study) rowsWith(roles ...role) []int {
	if s.roles == nil && slices.Contains(roles, trains) {
		return s.rows
	} else if s.roles == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.rows), func(row int) bool { return !slices.Contains(roles, s.role(row)) })
}

func (s *study) readSplit(context.Context) error {
	if s.Split == "" {
		return nil
	}
	column, err := s.table.Column(s.Split)
	if err != nil {
		return err
	}
	known := map[string]role{"train": trains, "validation": validates, "valid": validates, "val": validates, "dev": validates, "fit": fits, "test": tests}
	s.roles = make([]role, s.table.Len())
	var present [tests + 1]bool
	for _, row := range s.rows {
		value := column.Value(row).String()
		role, ok := known[strings.ToLower(strings.TrimSpace(value))]
		if !ok {
			return fmt.Errorf("column %q, row %d: a split is train, validation, fit or test, not %.40q", column.Name, s.table.RowNumber(row), value)
		}
		s.roles[row], present[role] = role, true
	}
	switch {
	case !present[trains]:
		return fmt.Errorf("no row has the split train in column %q", column.Name)
	case present[tests] && (s.Test != 0 || s.Outer != 0):
		return fmt.Errorf("column %q already has test rows, so test and outer do not apply", column.Name)
	case present[validates] && (s.Holdout != 0 || (s.Estimator != "" && s.Estimator != estimate.Holdout)):
		return fmt.Errorf("column %q has validation rows, which give the error, so no other estimator applies; call them train to use one", column.Name)
	}
	return nil
}

func (s *study) readWeights(ctx context.Context) error {
	if s.Weight == "" {
		return nil
	}
	column, err := s.table.Column(s.Weight)
	if err != nil {
		return err
	}
	s.dropNulls(ctx, "the weight", column)
	s.weights = make([]float64, s.table.Len())
	for _, row := range s.rows {
		if s.weights[row] = column.Float(row); !(s.weights[row] >= 0) || math.IsInf(s.weights[row], 1) {
			return fmt.Errorf("column %q, row %d: a weight is a finite number of at least 0, not %.40q", column.Name, s.table.RowNumber(row), column.Value(row).String())
		}
	}
	s.drop(ctx, fmt.Sprintf("the weight %q is 0", column.Name), func(row int) bool { return s.weights[row] == 0 })
	return nil
}

func (s *study) readFolds(ctx context.Context) error {
	if s.Fold == "" {
		return nil
	}
	column, err := s.table.Column(s.Fold)
	if err != nil {
		return err
	}
	_, s.fold = column.Levels()
	s.drop(ctx, fmt.Sprintf("the fold %q is NULL", column.Name), func(row int) bool {
		return column.Kind(row) == dataset.Null && s.role(row) == trains
	})
	return nil
}

// dropIncomplete drops the rows that a numeric learner cannot use.
func (s *study) dropIncomplete(ctx context.Context) error {
	var incomplete []*dataset.Column
	var names []string
	for _, column := range s.candidates {
		null := func(row int) bool { return column.Kind(row) == dataset.Null }
		if s.method.Numeric && column.Numeric() && column.Count(dataset.Null) > 0 && slices.ContainsFunc(s.rows, null) &&
			slices.ContainsFunc(s.rows, func(row int) bool { return !null(row) }) {
			incomplete, names = append(incomplete, column), append(names, column.Name)
		}
	}
	if len(incomplete) > 0 {
		s.drop(ctx, "a numeric candidate is NULL: "+nameList(names), func(row int) bool {
			return slices.ContainsFunc(incomplete, func(column *dataset.Column) bool { return column.Kind(row) == dataset.Null })
		})
	}
	switch {
	case len(s.rows) == 0 && len(incomplete) > 0:
		return fmt.Errorf("every row has a NULL in one of %s; exclude some, or use bins= to make NULL a category", nameList(names))
	case len(s.rows) == 0:
		return errors.New("no row is usable: each has a NULL target, fold or weight, or a weight of 0")
	}
	return nil
}

func (s *study) readGroups(ctx context.Context) error {
	if s.Group == "" {
		return nil
	}
	column, err := s.table.Column(s.Group)
	if err != nil {
		return err
	}
	var levels []dataset.Value
	levels, s.group = column.Levels()
	first, straddles := make([]int, len(levels)), false // a row of each group, plus one
	for _, row := range s.rows {
		group := s.group[row]
		if column.Kind(row) == dataset.Null {
			s.group[row] = int32(len(levels) + row) // it belongs with no other row
			continue
		}
		if first[group] == 0 {
			first[group] = row + 1
		}
		other := first[group] - 1
		straddles = straddles || s.role(other) != s.role(row)
		if s.fold != nil && s.fold[other] != s.fold[row] && s.role(other) == trains && s.role(row) == trains {
			return fmt.Errorf("group %.40q lies in more than one fold of column %q", levels[group].String(), s.Fold)
		}
	}
	if straddles {
		report.Notef(ctx, "some groups of %q lie in more than one part of the split, which may flatter the errors", column.Name)
	}
	return nil
}

// splittable describes some rows to the code that deals them into parts.
func (s *study) splittable(rows []int) estimate.Rows {
	return estimate.Rows{Len: len(rows), Class: frame.Pick(s.class, rows), Group: frame.Pick(s.group, rows), InTime: s.layout.InTime}
}
