package selection

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/problem"
	"lsdb/engine/report"
)

// ChooseLearner returns the learner that the options name, or the one that
// suits the table. With several subgroups, it is called once on them all.
func ChooseLearner(ctx context.Context, table *dataset.Table, options Options) (string, error) {
	family, err := FamilyOf(options.Space)
	if err != nil {
		return "", err
	}
	target, err := table.Column(options.Target)
	if err != nil {
		return "", err
	}
	allows := func(name string) bool { return family.Learners == nil || slices.Contains(family.Learners, name) }
	candidates := options.candidatesIn(table, family)
	switch {
	case options.Learner != "" && !allows(options.Learner):
		return "", fmt.Errorf("space=%s takes learner=%s", family.Name, strings.Join(family.Learners, " or "))
	case options.Learner != "":
		return options.Learner, nil
	case len(family.Learners) == 1:
		return family.Learners[0], nil
	case options.Bins != 0 && allows("table"):
		return "table", nil
	case options.Loss == estimate.Squared && allows("linear"):
		return "linear", nil
	case options.Loss == "" && frame.Continuous(target) && allows("linear"):
		report.Notef(ctx, "the target %q is continuous, so the learner is linear", target.Name)
		return "linear", nil
	}
	if at := slices.IndexFunc(candidates, frame.Continuous); at >= 0 && allows("logistic") {
		report.Notef(ctx, "column %q is continuous, so the learner is logistic", candidates[at].Name)
		return "logistic", nil
	}
	if allows("table") && options.Degree == 0 {
		return "table", nil
	}
	return "logistic", nil
}

// chooseMethod settles the learner and the loss.
func (s *study) chooseMethod(ctx context.Context) (err error) {
	if s.Learner, err = ChooseLearner(ctx, s.table, s.Options); err != nil {
		return err
	}
	methods := Methods()
	at := slices.IndexFunc(methods, func(method *problem.Method) bool { return method.Name == s.Learner })
	if at < 0 {
		return fmt.Errorf("there is no learner called %q", s.Learner)
	}
	s.method = methods[at]
	if s.Loss == "" {
		s.Loss = s.method.Losses[0]
		if s.Bins != 0 && frame.Continuous(s.target) && slices.Contains(s.method.Losses, estimate.Squared) {
			s.Loss = estimate.Squared
			report.Notef(ctx, "the target %q is continuous, so the loss is squared", s.target.Name)
		}
	}
	switch {
	case !slices.Contains(s.method.Losses, s.Loss):
		return fmt.Errorf("loss=%s does not apply to learner=%s", s.Loss, s.Learner)
	case s.Bins != 0 && s.method.Numeric:
		return fmt.Errorf("bins applies to learner=table, not to learner=%s", s.Learner)
	case s.Loss == estimate.Squared && s.target.Count(dataset.Text)+s.target.Count(dataset.Blob) > 0:
		return fmt.Errorf("a regression needs a numeric target, but %q holds %.40q", s.target.Name, firstText(s.target))
	}
	return nil
}

func firstText(column *dataset.Column) string {
	for row := range column.Len() {
		if column.Kind(row) >= dataset.Text {
			return column.Value(row).Bytes
		}
	}
	return ""
}
