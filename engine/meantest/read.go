package meantest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/kernel"
	"lsdb/engine/report"
)

// Layout says how to read a test from a table.
type Layout struct {
	// Candidates are the columns to test, if they are numeric. Named makes any other an error.
	Candidates []*dataset.Column
	Named      bool
	// Sample splits the rows in two, and Pair matches the rows of the two. Either may be nil.
	Sample, Pair *dataset.Column
	// Mu is the tested mean of one sample: none for zero, one number, or one for each column.
	Mu []float64
}

// Input is a test's data, with where it came from.
type Input struct {
	*Samples
	// Labels are the two values of the sample column, in sorted order.
	Labels [2]dataset.Value
	// Rows lists the table's rows that were used; of a pair, the first sample's.
	Rows []int
	// Used counts the table's rows, so both of each pair.
	Used int
}

// Read gathers a table's complete rows. See NewSamples for stream.
func Read(ctx context.Context, table *dataset.Table, layout Layout, stream bool) (*Input, error) {
	if table.Len() == 0 {
		return nil, TooLittleError("the source has no rows")
	}
	f, err := chooseFields(ctx, table, layout.Candidates, layout.Named)
	if err != nil {
		return nil, err
	}
	if len(layout.Mu) == 1 {
		layout.Mu = filled(f.width, layout.Mu[0])
	} else if layout.Mu != nil && len(layout.Mu) != f.width {
		return nil, fmt.Errorf("mu has %d numbers, but needs one, or one for each of %d columns: %s",
			len(layout.Mu), f.width, listed(indexes(f.width), f.name))
	}
	plan, err := planRows(ctx, table, layout)
	if err != nil {
		return nil, err
	}
	input := &Input{Samples: NewSamples(plan.design, f.width, f.name, stream), Labels: plan.labels}
	if err := input.gather(ctx, f, plan, layout.Mu); err != nil {
		return nil, err
	}
	if input.Used = len(input.Rows); plan.design == Paired {
		input.Used *= 2
	}
	if dropped := len(plan.rows) - len(input.Rows); dropped > 0 {
		report.Notef(ctx, "%s left out for a NULL in a tested column: %d", plan.design.unit(), dropped)
	}
	return input, nil
}

func (in *Input) gather(ctx context.Context, f *fields, plan rowPlan, mu []float64) error {
	empty, err := f.emptyEntries(ctx)
	if err != nil {
		return err
	}
	in.Expect(len(plan.rows))
	in.Rows = make([]int, 0, len(plan.rows))
	// A block of rows stays in cache while it is filled a column at a time.
	blockRows := min(max(4096/f.width, min(len(f.list), 16)), len(plan.rows))
	blocks := []matrix{kernel.New[float64](blockRows, f.width)}
	sides := [][]int{plan.rows}
	if plan.design == Paired {
		blocks, sides = append(blocks, cloned(blocks[0])), append(sides, plan.partners)
	}
	for top := 0; top < len(plan.rows) && ctx.Err() == nil; top += blockRows {
		bottom := min(top+blockRows, len(plan.rows))
		for side, rows := range sides {
			if err := f.read(blocks[side], rows[top:bottom]); err != nil {
				return err
			}
		}
		for i := top; i < bottom; i++ {
			complete, row := true, blocks[0].Row(i-top)
			for side, rows := range sides {
				values := blocks[side].Row(i - top)
				for _, j := range empty {
					if values[j] = 0; mu != nil {
						values[j] = mu[j]
					}
				}
				at := firstNotFinite(values)
				if at >= 0 && !math.IsNaN(values[at]) {
					return cellError(f.name(at), f.table.RowNumber(rows[i]), infiniteCell)
				}
				complete = complete && at < 0
			}
			if !complete {
				continue
			}
			if plan.design == Paired {
				kernel.Axpy(row, -1, blocks[1].Row(i-top))
			} else if mu != nil {
				kernel.Axpy(row, -1, mu)
			}
			if err := in.Add(ctx, plan.sampleOf(i), row); err != nil {
				return err
			}
			in.Rows = append(in.Rows, plan.rows[i])
		}
	}
	return ctx.Err()
}

// rowPlan lists the rows to read, each with its sample or its partner.
type rowPlan struct {
	design         Design
	labels         [2]dataset.Value
	rows, partners []int
	samples        []uint8
}

func (p rowPlan) sampleOf(i int) int {
	if p.design != TwoSamples {
		return 0
	}
	return int(p.samples[i])
}

func planRows(ctx context.Context, table *dataset.Table, layout Layout) (rowPlan, error) {
	if layout.Sample == nil {
		if layout.Pair != nil {
			return rowPlan{}, errors.New("pair= needs sample= to tell the two rows of a pair apart")
		}
		return rowPlan{rows: indexes(table.Len())}, nil
	}
	plan := rowPlan{design: TwoSamples, rows: make([]int, 0, table.Len())}
	var seen labels
	for row := range table.Len() {
		if cell := layout.Sample.Value(row); cell.Kind != dataset.Null {
			sample, problem := seen.sampleOf(cell)
			if problem != "" {
				return plan, cellError(layout.Sample.Name, table.RowNumber(row), problem)
			}
			plan.rows, plan.samples = append(plan.rows, row), append(plan.samples, uint8(sample))
		}
	}
	if len(seen) < 2 {
		return plan, TooLittleError(fmt.Sprintf("column %q must hold two samples, and holds %s", layout.Sample.Name, seen.describe()))
	}
	if plan.labels = [2]dataset.Value(seen); dataset.Compare(seen[0], seen[1]) > 0 {
		plan.labels = [2]dataset.Value{seen[1], seen[0]}
		for i := range plan.samples {
			plan.samples[i] ^= 1
		}
	}
	if dropped := table.Len() - len(plan.rows); dropped > 0 {
		report.Notef(ctx, "rows left out for a NULL in %s: %d", layout.Sample.Name, dropped)
	}
	if layout.Pair != nil {
		return plan.paired(ctx, table, layout.Pair)
	}
	return plan, nil
}

// paired matches each row of the first sample with the row of the second that has its key.
func (p rowPlan) paired(ctx context.Context, table *dataset.Table, pair *dataset.Column) (rowPlan, error) {
	keys, codes := pair.Levels()
	found := make([][2]int, len(keys)) // each sample's row, plus one
	for i, row := range p.rows {
		slot := &found[codes[row]][p.samples[i]]
		if pair.Kind(row) == dataset.Null {
			continue
		}
		if *slot > 0 {
			return p, cellError(pair.Name, table.RowNumber(row), fmt.Sprintf(
				"pair %.40q already has row %d in sample %.40q; a pair takes one row from each sample",
				keys[codes[row]], table.RowNumber(*slot-1), p.labels[p.samples[i]]))
		}
		*slot = row + 1
	}
	pairs := rowPlan{design: Paired, labels: p.labels}
	for _, rows := range found {
		if rows[0] > 0 && rows[1] > 0 {
			pairs.rows, pairs.partners = append(pairs.rows, rows[0]-1), append(pairs.partners, rows[1]-1)
		}
	}
	if alone := len(p.rows) - 2*len(pairs.rows); alone > 0 {
		report.Notef(ctx, "rows left out for want of a partner in %s: %d", pair.Name, alone)
	}
	return pairs, nil
}

// labels holds the values that name the two samples, in order of appearance.
type labels []dataset.Value

func (l *labels) sampleOf(cell dataset.Value) (sample int, problem string) {
	cell = cell.Canonical()
	if sample = slices.Index(*l, cell); sample >= 0 {
		return sample, ""
	}
	if len(*l) == 2 {
		return 0, fmt.Sprintf("%.40q is a third sample, after %.40q and %.40q; keep two of them with WHERE", cell, (*l)[0], (*l)[1])
	}
	*l = append(*l, cell)
	return len(*l) - 1, ""
}

// describe words fewer than two labels.
func (l labels) describe() string {
	if len(l) == 0 {
		return "only NULL"
	}
	return fmt.Sprintf("only %.40q", l[0])
}
