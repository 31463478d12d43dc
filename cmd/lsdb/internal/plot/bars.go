package plot

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/engine/dataset"
)

const mostBars = 200

// bars lie on their side, so that labels of any length can be read.
type bars struct {
	name   string
	labels []string
	values []float64 // NaN for NULL
}

func newBars(table *dataset.Table) (Figure, error) {
	if len(table.Columns) != 2 {
		return nil, errors.New("a bar plot takes two columns: a label and a number")
	}
	if table.Len() > mostBars {
		return nil, fmt.Errorf("a bar plot takes at most %d rows; add ORDER BY and LIMIT, or use hist", mostBars)
	}
	values, err := numbers(table.Columns[1])
	f := &bars{name: label(table.Columns[1].Name), values: values}
	for row := range values {
		f.labels = append(f.labels, cellLabel(table.Columns[0].Value(row)))
	}
	return f, err
}

// lengths returns the values, with 0 for NULL.
func (f *bars) lengths() plotter.Values {
	lengths := slices.Clone(f.values)
	for i, length := range lengths {
		if math.IsNaN(length) {
			lengths[i] = 0
		}
	}
	return lengths
}

func (f *bars) lines(width int) []string {
	labelWidth, figureWidth := 1, 0
	figures := make([]string, len(f.values))
	for i, value := range f.values {
		if figures[i] = number(value); math.IsNaN(value) {
			figures[i] = "NULL"
		}
		labelWidth, figureWidth = max(labelWidth, console.Width(f.labels[i])), max(figureWidth, len(figures[i]))
	}
	labelWidth = min(labelWidth, width/3)
	lengths := f.lengths()
	low, high := widen(min(slices.Min(lengths), 0), max(slices.Max(lengths), 0))
	scale := float64(width-labelWidth-figureWidth-4) / (high - low)
	zero := int(math.Ceil(-min(slices.Min(lengths), 0) * scale))
	lines := []string{strings.Repeat(" ", labelWidth+1) + f.name}
	for i, length := range lengths {
		eighths := int(math.Round(math.Abs(length) * scale * 8))
		bar := strings.Repeat("█", eighths/8)
		if length < 0 {
			bar = alignRight(bar, zero)
		} else {
			bar = strings.Repeat(" ", zero) + bar + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
		}
		name := alignRight(console.Cut(f.labels[i], labelWidth), labelWidth)
		lines = append(lines, fmt.Sprintf("%s %*s %s", name, figureWidth, figures[i], bar))
	}
	return lines
}

func (f *bars) picture() (*gonum.Plot, vg.Length, vg.Length, error) {
	const pitch = 18
	// The first row goes on top, and the axis counts upwards.
	lengths, labels := f.lengths(), slices.Clone(f.labels)
	slices.Reverse(lengths)
	slices.Reverse(labels)
	chart, err := plotter.NewBarChart(lengths, pitch*0.7)
	if err != nil {
		return nil, 0, 0, err
	}
	chart.Horizontal, chart.Color, chart.LineStyle.Width = true, palette[0], 0
	p := newChart(f.name, "")
	p.Add(chart)
	p.NominalY(labels...)
	p.X.Min, p.X.Max = widen(p.X.Min, p.X.Max)
	return p, chartWidth, 70 + pitch*vg.Length(len(labels)), nil
}
