package plot

import (
	"errors"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"lsdb/engine/dataset"
)

// histogram has bins of a round width, each of which includes its lower edge.
type histogram struct {
	name   string
	bins   []plotter.HistogramBin
	counts bars
}

func newHistogram(table *dataset.Table) (Figure, error) {
	if len(table.Columns) != 1 {
		return nil, errors.New("a histogram takes one column of numbers")
	}
	values, err := numbers(table.Columns[0])
	if err != nil {
		return nil, err
	}
	if values = slices.DeleteFunc(values, math.IsNaN); len(values) == 0 {
		return nil, errors.New("every value is NULL, so there is nothing to plot")
	}
	least, most := slices.Min(values), slices.Max(values)
	low, high := widen(least, most)
	step := roundStep((high - low) / min(max(4*math.Cbrt(float64(len(values))), 8), 40))
	if !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) }) {
		step = max(step, 1) // narrower bins would leave false gaps between whole numbers
	}
	// The nudge keeps 0.3 out of the bin below it, where 0.3/0.1 would fall.
	binOf := func(x float64) float64 { return math.Floor(x/step + 1e-9) }
	f := &histogram{name: label(table.Columns[0].Name)}
	f.counts = bars{name: "rows by " + f.name, values: make([]float64, int(binOf(most)-binOf(least))+1)}
	for _, x := range values {
		f.counts.values[int(binOf(x)-binOf(least))]++
	}
	for i, count := range f.counts.values {
		from, fromText := multiple(binOf(least)+float64(i), step)
		to, toText := multiple(binOf(least)+float64(i+1), step)
		f.bins = append(f.bins, plotter.HistogramBin{Min: from, Max: to, Weight: count})
		f.counts.labels = append(f.counts.labels, "["+fromText+", "+toText+")")
	}
	return f, nil
}

func (f *histogram) lines(width int) []string { return f.counts.lines(width) }

func (f *histogram) picture() (*gonum.Plot, vg.Length, vg.Length, error) {
	p := newChart(f.name, "rows")
	chart := &plotter.Histogram{Bins: f.bins, FillColor: palette[0]}
	chart.Color, chart.LineStyle.Width = p.BackgroundColor, 0.75
	p.Add(chart)
	return p, chartWidth, chartHeight, nil
}
