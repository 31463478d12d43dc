package selection

import (
	"context"
	"fmt"
	"strconv"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/memo"
	"lsdb/engine/report"
)

// noteColumns tells of what in the data may surprise whoever reads the result.
func (t *trial) noteColumns(ctx context.Context) {
	var constant, copies, binned, mixed, unbinned, telling []string
	firstWith := map[memo.Key]string{}
	for i, column := range t.Frame.Columns {
		switch original, repeated := firstWith[t.memory.cells[i]]; {
		case isConstant(column):
			constant = append(constant, column.Name)
		case repeated:
			copies = append(copies, fmt.Sprintf("%q repeats %q", column.Name, original))
		default:
			firstWith[t.memory.cells[i]] = column.Name
		}
		if determines(column, t.Frame.Target) {
			telling = append(telling, column.Name)
		}
		if column.Binned {
			binned = append(binned, column.Name)
		}
	}
	for _, raw := range append([]*dataset.Column{t.study.target}, t.study.candidates...) {
		if text := raw.Count(dataset.Text); text > 0 && raw.Count(dataset.Integer)+raw.Count(dataset.Real) > text {
			mixed = append(mixed, raw.Name)
		} else if raw != t.study.target && !t.Method.Numeric && t.study.Bins == 0 && frame.Continuous(raw) {
			unbinned = append(unbinned, raw.Name)
		}
	}
	noteNames(ctx, "these columns are constant or all NULL, so of no use to any model: %s", constant)
	noteNames(ctx, "each of these columns alone determines the target, so check that it is not derived from it: %s", telling)
	noteNames(ctx, "these columns were cut into at most "+strconv.Itoa(t.study.Bins)+" bins by quantile: %s", binned)
	noteNames(ctx, "these columns hold mostly numbers but some text, so were read as categories: %s", mixed)
	noteNames(ctx, "each value of these continuous columns is its own category, unless bins=K groups them: %s", unbinned)
	if len(copies) > 0 {
		report.Notef(ctx, "some columns tell the rows apart in the same way, and ties go to the earlier one: %s", shortList(copies))
	}
	if columns, rows := len(t.Frame.Columns), t.Frame.Len(); columns > rows {
		report.Notef(ctx, "with %d candidates for %d rows, selection_error flatters the model badly; judge it by test_error from outer=5", columns, rows)
	}
	if classes := t.Frame.Classes(); classes > 2 && frame.Continuous(t.study.target) {
		report.Notef(ctx, "the target %q looks continuous, but was read as %d classes; loss=squared makes it a regression", t.Frame.Target.Name, classes)
	}
	t.noteRareClasses(ctx)
}

func (t *trial) noteRareClasses(ctx context.Context) {
	if t.Plan.Estimator != estimate.CV {
		return
	}
	counts := make([]int, t.Frame.Classes())
	for _, class := range t.Frame.Target.Codes {
		counts[class]++
	}
	var rare []string
	for class, count := range counts {
		if count < t.Plan.Samples && t.Plan.Samples < t.Frame.Len() {
			rare = append(rare, t.Frame.Target.Levels[class].String())
		}
	}
	noteNames(ctx, "some classes have fewer rows than there are folds: %s", rare)
}

func noteNames(ctx context.Context, format string, names []string) {
	if len(names) > 0 {
		report.Notef(ctx, format, nameList(names))
	}
}

func nameList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = fmt.Sprintf("%.60q", name)
	}
	return shortList(quoted)
}

const longestList = 8

func shortList(items []string) string { return report.ListSome(items, longestList) }

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// progressOnly passes on progress and drops notes, for the outer folds, whose
// notes would repeat those of the whole table with other counts.
type progressOnly struct {
	ctx   context.Context
	label string
}

func (progressOnly) Note(string) {}

func (p progressOnly) Start(label string, total int64) report.Task {
	return report.Start(p.ctx, p.label+": "+label, total)
}
