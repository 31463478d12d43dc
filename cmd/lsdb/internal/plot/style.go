package plot

import (
	"image/color"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	chartWidth  vg.Length = 480
	chartHeight vg.Length = 300
	textSize    vg.Length = 10
)

// palette is Okabe and Ito's, which people with any common colour blindness can tell apart.
var palette = []color.Color{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0x000000), rgb(0xf0e442)}

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

var (
	faint = color.Gray{Y: 0xe4}
	muted = color.Gray{Y: 0xa0}
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func textStyle(size vg.Length, align text.XAlignment) text.Style {
	return text.Style{Color: color.Black, Font: sans(size), XAlign: align, YAlign: text.YCenter, Handler: gonum.DefaultTextHandler}
}

// newChart returns a plot with labelled axes and a faint grid.
func newChart(xName, yName string) *gonum.Plot {
	p := gonum.New()
	p.X.Label.Text, p.Y.Label.Text = xName, yName
	for _, axis := range []*gonum.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(textSize+1), sans(textSize)
		axis.Label.Padding = 4
		axis.Tick.Marker = gonum.TickerFunc(roundTicks)
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = faint, faint
	p.Add(grid)
	return p
}

// painter draws anything on a plot's canvas.
type painter func(c draw.Canvas, p *gonum.Plot)

func (paint painter) Plot(c draw.Canvas, p *gonum.Plot) { paint(c, p) }

// newDiagram returns a plot with no axes.
func newDiagram(paint func(c draw.Canvas)) *gonum.Plot {
	p := gonum.New()
	p.HideAxes()
	p.X.Padding, p.Y.Padding = 0, 0
	p.Add(painter(func(c draw.Canvas, _ *gonum.Plot) { paint(c) }))
	return p
}

func dot(shade color.Color, radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: shade, Radius: radius, Shape: draw.CircleGlyph{}}
}

func fillBox(c draw.Canvas, shade color.Color, corner, opposite vg.Point) {
	c.SetColor(shade)
	c.Fill(vg.Rectangle{Min: corner, Max: opposite}.Path())
}

// legendHeight is the room that drawLegend needs above a canvas.
const legendHeight = 2 * textSize

// drawLegend names the colours in a row above the canvas, where it can hide no data.
func drawLegend(c draw.Canvas, names []string, shades []color.Color) {
	at, style := vg.Point{X: c.Min.X + 4, Y: c.Max.Y + legendHeight/2 + 2}, textStyle(textSize, text.XLeft)
	for i, name := range names {
		c.DrawGlyphNoClip(dot(shades[i], 4), at)
		c.FillText(style, vg.Point{X: at.X + 7, Y: at.Y}, name)
		at.X += style.Width(name) + 22
	}
}

// addLegend makes room for a legend, and returns the width that it needs.
func addLegend(p *gonum.Plot, names []string, shades []color.Color) (width vg.Length) {
	p.Title.Text, p.Title.Padding = " ", legendHeight-p.Title.TextStyle.Font.Size
	p.Add(painter(func(c draw.Canvas, _ *gonum.Plot) { drawLegend(c, names, shades) }))
	for _, name := range names {
		width += textStyle(textSize, text.XLeft).Width(name) + 22
	}
	return width + 70
}
