package fn

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// Usage counts what an analysis used of its input.
type Usage struct{ Rows, Columns int }

// Analysed is a row of an analysis, with what all analyses return.
type Analysed[R any] struct {
	Row R
	*summary
}

type summary struct {
	Usage
	subgroup dataset.Value
	dropped  int
	notes    *report.Notes
	shared   []string // notes from before the rows were split into subgroups
}

// Analyse runs an analysis on the input, or on each of its by= subgroups in sorted order.
func Analyse[R any](c *Call, in *Input, run func(ctx context.Context, in *Input) ([]R, Usage, error)) ([]Analysed[R], error) {
	var result []Analysed[R]
	shared := c.notes.List()
	analyse := func(table *dataset.Table, subgroup dataset.Value) error {
		ctx, notes := report.Collect(c.Ctx)
		rows, usage, err := run(ctx, &Input{Table: table, Candidates: in.Candidates})
		s := &summary{Usage: usage, subgroup: subgroup, dropped: table.Len() - usage.Rows, notes: notes, shared: shared}
		for _, row := range rows {
			result = append(result, Analysed[R]{row, s})
		}
		return err
	}
	if !ByOption.Given(c.Options) {
		err := analyse(in.Table, dataset.Value{})
		return result, err
	}
	by, err := in.Table.Column(ByOption.Get(c.Options))
	if err != nil {
		return nil, err
	}
	levels, codes := by.Levels()
	members := make([][]int, len(levels))
	for row, code := range codes {
		members[code] = append(members[code], row)
	}
	task := report.Start(c.Ctx, "subgroups", int64(len(levels)))
	defer task.Done()
	for code, level := range levels {
		if err := c.Ctx.Err(); err != nil {
			return nil, err
		}
		if err := analyse(in.Table.Take(members[code]), level); err != nil {
			return nil, fmt.Errorf("where %s is %.60s: %w", by.Name, level, err)
		}
		task.Add(1)
	}
	return result, nil
}

// AnalysisColumns adds subgroup, rows, columns, dropped and notes to an analysis's own columns.
func AnalysisColumns[R any](own ...Column[R]) []Column[Analysed[R]] {
	type row = Analysed[R]
	return append(Within(func(r *row) *R { return &r.Row }, own...),
		Value("subgroup", "The value of the by= column.", func(r *row) dataset.Value { return r.subgroup }),
		Int("rows", "How many rows were used.", func(r *row) int { return r.Rows }),
		Int("columns", "How many columns were used.", func(r *row) int { return r.Columns }),
		Int("dropped", "How many rows were left out.", func(r *row) int { return r.dropped }),
		Computed("notes", "TEXT", "A JSON array of all that was left out, binned or chosen for you.", func(r *row, out Result) error {
			return SetJSON(out, append(slices.Clone(r.shared), r.notes.List()...))
		}),
	)
}

// SetJSON makes a value the result, as JSON.
func SetJSON[T any](out Result, value T) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out.JSON(strings.TrimSuffix(text.String(), "\n"))
	return nil
}
