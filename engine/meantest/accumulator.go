package meantest

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// Accumulator runs the default T² test on rows that arrive one at a time, in
// memory that does not grow once they outnumber the columns. Its columns are
// called x1, x2 and so on, and each holds numbers or vectors.
type Accumulator struct {
	// Design is OneSample, which tests a zero mean, or TwoSamples.
	Design Design

	samples    *Samples
	labels     labels
	widths     []int // of each column's vectors, and 0 for numbers
	row        []float64
	seen, used int
}

// Add takes a row, whose label counts only with two samples. A row with a NULL is left out.
func (a *Accumulator) Add(ctx context.Context, label dataset.Value, cells []dataset.Value) error {
	a.seen++
	sample := 0
	if a.Design == TwoSamples {
		if label.Kind == dataset.Null {
			return nil
		}
		var problem string
		if sample, problem = a.labels.sampleOf(label); problem != "" {
			return cellError("sample", a.seen, problem)
		}
	}
	complete, err := a.decode(cells)
	if err != nil || !complete {
		return err
	}
	if at := firstNotFinite(a.row); at >= 0 {
		if math.IsNaN(a.row[at]) {
			return nil
		}
		return cellError(a.name(at), a.seen, infiniteCell)
	}
	if a.samples == nil {
		a.samples = NewSamples(a.Design, len(a.row), a.name, true)
	}
	a.used++
	return a.samples.Add(ctx, sample, a.row)
}

// decode lays the cells out in a.row. A column's first value settles its width.
func (a *Accumulator) decode(cells []dataset.Value) (complete bool, err error) {
	const unknown = -1
	if a.widths == nil {
		a.widths = slices.Repeat([]int{unknown}, len(cells))
	}
	a.row, complete = a.row[:0], true
	for i, cell := range cells {
		width, start, problem := 0, len(a.row), ""
		if number, ok := cell.Number(); ok {
			a.row = append(a.row, number)
		} else if cell.Kind == dataset.Null {
			complete = false
			continue
		} else if a.row, err = dataset.AppendVector(a.row, cell); err != nil || len(a.row) == start || a.widths[i] == 0 {
			problem = notNumber(cell)
		} else {
			width = len(a.row) - start
		}
		if a.widths[i] == unknown {
			a.widths[i] = width
		} else if problem == "" && width != a.widths[i] {
			problem = fmt.Sprintf("the vector has %d entries, but the first has %d", width, a.widths[i])
		}
		if problem != "" {
			return false, cellError(fmt.Sprint("x", i+1), a.seen, problem)
		}
	}
	return complete, nil
}

func (a *Accumulator) name(position int) string {
	column := 0
	for ; position >= max(a.widths[column], 1); column++ {
		position -= max(a.widths[column], 1)
	}
	if a.widths[column] == 0 {
		return fmt.Sprint("x", column+1)
	}
	return fmt.Sprintf("x%d[%d]", column+1, position)
}

// Rows returns how many rows were used and how many were left out.
func (a *Accumulator) Rows() (used, dropped int) { return a.used, a.seen - a.used }

// Test runs the test on the rows so far. More may follow.
func (a *Accumulator) Test(ctx context.Context) (Result, error) {
	if a.seen > a.used {
		report.Notef(ctx, "rows left out for a NULL: %d", a.seen-a.used)
	}
	if a.Design == TwoSamples && len(a.labels) < 2 && a.seen > 0 {
		return Result{}, TooLittleError("the test needs two samples, and the group holds " + a.labels.describe())
	}
	if a.samples == nil {
		return Result{}, TooLittleError("there are no rows without NULLs to test")
	}
	return Hotelling(ctx, a.samples.clone(), Defaults())
}
