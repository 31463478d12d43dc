package plot

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"lsdb/engine/dataset"
)

// points is a line or scatter plot of one or more series.
type points struct {
	xName, yName string
	names        []string
	series       []plotter.XYs
	joined       bool
	// categories names each whole x, when the first column is text such as dates.
	categories []string
}

func newLines(table *dataset.Table) (Figure, error)   { return newPoints(table, true) }
func newScatter(table *dataset.Table) (Figure, error) { return newPoints(table, false) }

// newPoints takes y; or x and a y for each series; or x, y and a text that names the series.
func newPoints(table *dataset.Table, joined bool) (Figure, error) {
	f := &points{joined: joined}
	xs, columns, err := f.readX(table)
	if err != nil {
		return nil, err
	}
	groups, groupOf := []dataset.Value{{}}, make([]int32, table.Len())
	grouped := len(columns) == 2 && columns[1].Count(dataset.Text) > 0
	if grouped {
		groups, groupOf = columns[1].Levels()
		columns = columns[:1]
	}
	if count := len(columns) * len(groups); count > len(palette) {
		return nil, fmt.Errorf("a plot shows at most %d series, and this has %d; select fewer", len(palette), count)
	}
	if len(columns) == 1 {
		f.yName = label(columns[0].Name)
	}
	for _, column := range columns {
		ys, err := numbers(column)
		if err != nil {
			return nil, err
		}
		series := make([]plotter.XYs, len(groups))
		for row, y := range ys {
			if !math.IsNaN(xs[row] + y) {
				series[groupOf[row]] = append(series[groupOf[row]], plotter.XY{X: xs[row], Y: y})
			}
		}
		for group, xys := range series {
			name := label(column.Name)
			if grouped {
				name = cellLabel(groups[group])
			}
			if len(xys) > 0 {
				slices.SortStableFunc(xys, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
				f.names, f.series = append(f.names, name), append(f.series, xys)
			}
		}
	}
	if len(f.series) == 0 {
		return nil, errors.New("every point has a NULL, so there is nothing to plot")
	}
	return f, nil
}

// readX returns each row's x, and the columns that remain.
func (f *points) readX(table *dataset.Table) (xs []float64, rest []*dataset.Column, err error) {
	first, rest := table.Columns[0], table.Columns[1:]
	f.xName, xs = label(first.Name), make([]float64, table.Len())
	switch {
	case len(rest) == 0:
		f.xName, rest = "row", table.Columns
		for row := range xs {
			xs[row] = float64(row + 1)
		}
	case first.Count(dataset.Text) == first.Len():
		place := map[dataset.Value]int{}
		for row := range xs {
			cell := first.Value(row)
			if _, seen := place[cell]; !seen {
				place[cell], f.categories = len(place), append(f.categories, cellLabel(cell))
			}
			xs[row] = float64(place[cell])
		}
	default:
		xs, err = numbers(first)
	}
	return xs, rest, err
}

func (f *points) bounds() (left, right, bottom, top float64) {
	left, right, bottom, top = plotter.XYRange(slices.Concat(f.series...))
	left, right = widen(left, right)
	bottom, top = widen(bottom, top)
	return left, right, bottom, top
}

func (f *points) xTicks(low, high float64) []gonum.Tick {
	ticks := roundTicks(low, high)
	if f.categories == nil {
		return ticks
	}
	ticks = slices.DeleteFunc(ticks, func(tick gonum.Tick) bool {
		return tick.Value != math.Trunc(tick.Value) || tick.Value < 0 || int(tick.Value) >= len(f.categories)
	})
	for i := range ticks {
		ticks[i].Label = f.categories[int(ticks[i].Value)]
	}
	return ticks
}

// fewPoints is the most points that a line marks one by one.
const fewPoints = 60

func (f *points) picture() (*gonum.Plot, vg.Length, vg.Length, error) {
	p, width := newChart(f.xName, f.yName), chartWidth
	for i, xys := range f.series {
		line, dots, err := plotter.NewLinePoints(xys)
		if err != nil {
			return nil, 0, 0, err
		}
		line.Color, line.Width, dots.GlyphStyle = palette[i], 1.5, dot(palette[i], 2.5)
		if len(xys) > 1000 {
			dots.Radius = 1
		}
		if f.joined {
			p.Add(line)
		}
		if !f.joined || len(xys) <= fewPoints {
			p.Add(dots)
		}
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = f.bounds()
	p.X.Tick.Marker = gonum.TickerFunc(f.xTicks)
	if len(f.series) > 1 {
		width = max(width, addLegend(p, f.names, palette))
	}
	return p, width, chartHeight, nil
}
