package plot

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lsdb/engine/dataset"
)

const (
	mostNodes = 1024
	// widestLabelled is the most models of one size that still get their names.
	widestLabelled = 20
)

// lattice is a Hasse diagram: each model above those that it covers.
type lattice struct {
	levels  [][]*latticeNode
	byModel map[string]*latticeNode
	minima  []string // their kinds, in order of colour
}

type latticeNode struct {
	name, minimum string
	loss          float64
	covers        []json.RawMessage
	at            vg.Point
}

func newLattice(table *dataset.Table) (Figure, error) {
	columns := map[string]*dataset.Column{}
	for _, name := range []string{"model", "size", "error", "minimum", "covers"} {
		column, err := table.Column(name)
		if err != nil {
			return nil, errors.New("a lattice plot takes the columns of ucurve_lattice: model, size, error, minimum and covers")
		}
		columns[name] = column
	}
	if table.Len() > mostNodes {
		return nil, fmt.Errorf("a lattice plot takes at most %d models; choose fewer columns", mostNodes)
	}
	sizes, levelOf := columns["size"].Levels()
	f := &lattice{levels: make([][]*latticeNode, len(sizes)), byModel: map[string]*latticeNode{}}
	for row := range table.Len() {
		model := columns["model"].Value(row).String()
		n := &latticeNode{name: modelName(model), minimum: label(columns["minimum"].Value(row).Bytes), loss: columns["error"].Float(row)}
		if covers := columns["covers"].Value(row); covers.Kind != dataset.Null && json.Unmarshal([]byte(covers.Bytes), &n.covers) != nil {
			return nil, fmt.Errorf("in row %d, covers is not a JSON array of models", row+1)
		}
		if n.minimum != "" && !slices.Contains(f.minima, n.minimum) && len(f.minima) < len(palette) {
			f.minima = append(f.minima, n.minimum)
		}
		f.byModel[model], f.levels[levelOf[row]] = n, append(f.levels[levelOf[row]], n)
	}
	slices.Sort(f.minima)
	return f, nil
}

// modelName writes a model with an item on each line.
func modelName(model string) string {
	var items []json.RawMessage
	if json.Unmarshal([]byte(model), &items) != nil {
		return label(model)
	}
	names := []string{"none"}
	for i, item := range items {
		names = append(names[:i], label(strings.ReplaceAll(jsonText(item), `"`, "")))
	}
	return strings.Join(names, "\n")
}

func (f *lattice) picture() (*gonum.Plot, vg.Length, vg.Length, error) {
	style := textStyle(textSize-1, text.XCenter)
	widest := len(slices.MaxFunc(f.levels, func(a, b []*latticeNode) int { return len(a) - len(b) }))
	const padding, lineHeight = 4, 11
	caption := func(n *latticeNode) []string {
		if widest > widestLabelled {
			return nil
		}
		return append(strings.Split(n.name, "\n"), number(n.loss))
	}
	box := func(n *latticeNode) vg.Point { // half of its size
		lines := caption(n)
		return vg.Point{X: style.Width(strings.Join(lines, "\n"))/2 + padding, Y: lineHeight*vg.Length(len(lines))/2 + padding}
	}
	width, height := chartWidth, vg.Length(0)
	for _, level := range f.levels {
		var half vg.Point
		for _, n := range level {
			half = vg.Point{X: max(half.X, box(n).X), Y: max(half.Y, box(n).Y)}
		}
		pitch := max(2*half.X+6, chartWidth/vg.Length(widest+1))
		for i, n := range level {
			n.at = vg.Point{X: pitch * (vg.Length(i) - vg.Length(len(level)-1)/2), Y: height + half.Y}
		}
		width, height = max(width, pitch*vg.Length(len(level))), height+2*half.Y+36
	}

	nodes := slices.Concat(f.levels...)
	p := newDiagram(func(c draw.Canvas) {
		origin := vg.Point{X: c.Center().X, Y: c.Min.Y + 2}
		for _, n := range nodes {
			for _, model := range n.covers {
				if lower := f.byModel[string(model)]; lower != nil {
					from, to := n.at.Add(origin), lower.at.Add(origin)
					c.StrokeLine2(draw.LineStyle{Color: muted, Width: 0.4}, from.X, from.Y-box(n).Y, to.X, to.Y+box(lower).Y)
				}
			}
		}
		for _, n := range nodes {
			at, half := n.at.Add(origin), box(n)
			shade, ink := f.colours(n.minimum)
			fillBox(c, shade, at.Sub(half), at.Add(half))
			style.Color, at.Y = ink, at.Y+half.Y-padding-lineHeight/2+1
			for _, line := range caption(n) {
				c.FillText(style, at, line)
				at.Y -= lineHeight
			}
		}
	})
	names, shades := make([]string, len(f.minima)), make([]color.Color, len(f.minima))
	for i, kind := range f.minima {
		names[i] = kind + " minimum"
		shades[i], _ = f.colours(kind)
	}
	return p, max(width+24, addLegend(p, names, shades)), height + legendHeight, nil
}

// colours returns the background of a kind of minimum and the ink that can be
// read on it. Local minima are many, so they are pale.
func (f *lattice) colours(minimum string) (shade, ink color.Color) {
	switch kind := slices.Index(f.minima, minimum); {
	case minimum == "global":
		return palette[0], color.White
	case kind >= 0:
		r, g, b, _ := palette[kind].RGBA()
		pale := func(channel uint32) uint8 { return uint8(0xff - (0xff-channel>>8)*2/5) }
		return color.RGBA{R: pale(r), G: pale(g), B: pale(b), A: 0xff}, color.Black
	}
	return faint, color.Black
}
