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
var palette = []color.RGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff}, {0xf0, 0xe4, 0x42, 0xff},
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
func drawLegend(c draw.Canvas, names []string) {
	at, style := vg.Point{X: c.Min.X + 4, Y: c.Max.Y + legendHeight/2 + 2}, textStyle(textSize, text.XLeft)
	for i, name := range names {
		c.DrawGlyphNoClip(dot(palette[i], 3.5), at)
		c.FillText(style, vg.Point{X: at.X + 7, Y: at.Y}, name)
		at.X += style.Width(name) + 22
	}
}

// addLegend makes room for a legend, and returns the width that it needs.
func addLegend(p *gonum.Plot, names []string) (width vg.Length) {
	p.Title.Text, p.Title.Padding = " ", legendHeight-p.Title.TextStyle.Font.Size
	p.Add(painter(func(c draw.Canvas, _ *gonum.Plot) { drawLegend(c, names) }))
	for _, name := range names {
		width += textStyle(textSize, text.XLeft).Width(name) + 22
	}
	return width + 70
}
