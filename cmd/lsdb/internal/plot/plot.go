// Package plot draws the result of a query, as text for a terminal or as an SVG or PNG picture.
package plot

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/engine/dataset"
	"lsdb/engine/suggest"
)

// MaxBytes is the most data that any plot takes: about two million points.
const MaxBytes = 40 << 20

// Figure is data checked and arranged for one kind of plot.
type Figure interface {
	// picture returns the drawing and its size.
	picture() (p *gonum.Plot, width, height vg.Length, err error)
}

// textFigure is a Figure that a terminal can show too.
type textFigure interface {
	lines(width int) []string
}

var kinds = []struct {
	name    string
	arrange func(*dataset.Table) (Figure, error)
}{
	{"line", newLines},
	{"bar", newBars},
	{"scatter", newScatter},
	{"hist", newHistogram},
	{"tree", newTree},
	{"lattice", newLattice},
	{"image", newImages},
}

// Kinds names the kinds of plot.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.name
	}
	return names
}

// Arranger returns what turns a query's result into a figure of a kind.
func Arranger(kind string) (func(*dataset.Table) (Figure, error), error) {
	for _, known := range kinds {
		if known.name == kind {
			return func(table *dataset.Table) (Figure, error) {
				if table.Len() == 0 {
					return nil, errors.New("the query returned no rows, so there is nothing to plot")
				}
				return known.arrange(table)
			}, nil
		}
	}
	return nil, fmt.Errorf("there is no kind of plot named %q%s", kind, suggest.Hint(kind, Kinds()))
}

// WriteText draws a figure for a terminal of some width.
func WriteText(w io.Writer, figure Figure, width int) error {
	drawable, ok := figure.(textFigure)
	if !ok {
		return errors.New("this kind of plot needs a picture; add --out FILE.svg or --out FILE.png")
	}
	for _, line := range drawable.lines(min(max(width, 40), 100)) {
		if _, err := fmt.Fprintln(w, strings.TrimRight(line, " ")); err != nil {
			return err
		}
	}
	return nil
}

// Picture draws a figure in the format of a file name's extension.
func Picture(figure Figure, extension string) (io.WriterTo, error) {
	p, width, height, err := figure.picture()
	if err != nil {
		return nil, err
	}
	var canvas vg.CanvasWriterTo
	switch strings.ToLower(extension) {
	case ".svg":
		canvas = vgsvg.New(width, height)
	case ".png":
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(144))}
	default:
		return nil, errors.New("the name of the picture must end in .svg or .png")
	}
	const margin = 10
	page := draw.New(canvas)
	page.SetColor(p.BackgroundColor)
	page.Fill(page.Path())
	p.Draw(draw.Crop(page, margin, -margin, margin, -margin))
	return canvas, nil
}

const longestLabel = 40

// label makes a user's text safe for a terminal and for XML, and short enough to draw.
func label(raw string) string {
	safe := strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, raw)
	return console.Cut(safe, longestLabel)
}

func alignRight(text string, width int) string {
	return strings.Repeat(" ", max(width-console.Width(text), 0)) + text
}

func number(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e9 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.4g", x)
}

// cellLabel writes a cell, with a number cut to the digits that a reader needs.
func cellLabel(cell dataset.Value) string {
	if cell.Kind == dataset.Real {
		return number(cell.Float)
	}
	return label(cell.String())
}

// largest keeps the width of an axis finite.
const largest = 1e150

// numbers returns a column's values, with NaN for NULL.
func numbers(column *dataset.Column) ([]float64, error) {
	values := make([]float64, column.Len())
	for row := range values {
		values[row] = column.Float(row)
		if column.Kind(row) != dataset.Null && !(math.Abs(values[row]) <= largest) {
			return nil, fmt.Errorf("column %q must hold numbers that can be drawn, but row %d has %q",
				label(column.Name), row+1, label(column.Value(row).String()))
		}
	}
	return values, nil
}
