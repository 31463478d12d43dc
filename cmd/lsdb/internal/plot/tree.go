package plot

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lsdb/engine/dataset"
)

const (
	mostLeaves = 1024
	deepest    = 128
	// mostDetails is how many columns label a leaf.
	mostDetails = 3
)

// node is a context: the symbols on the path from the root, latest first.
type node struct {
	symbol, caption string
	children        []*node
}

// newTree takes a whole model, as in [[0],[1,0],[1,1]], or a row for each
// context, whose other columns become its caption.
func newTree(table *dataset.Table) (Figure, error) {
	root, leaves := &node{symbol: "now"}, 0
	for row := range table.Len() {
		contexts, caption := readContexts(table, row)
		if contexts == nil {
			return nil, fmt.Errorf("row %d has no context tree; select the model of space=contexts, or the rows of its describe_model", row+1)
		}
		if len(contexts) > 1 && table.Len() > 1 {
			return nil, errors.New("the query returns several trees; select one")
		}
		for _, symbols := range contexts {
			if leaves++; leaves > mostLeaves || len(symbols) > deepest {
				return nil, fmt.Errorf("a tree plot takes at most %d contexts of %d symbols", mostLeaves, deepest)
			}
			if leaf := root.descend(symbols); len(contexts) == 1 {
				leaf.caption = caption
			}
		}
	}
	return root, nil
}

func readContexts(table *dataset.Table, row int) (contexts [][]json.RawMessage, caption string) {
	var details []string
	for _, column := range table.Columns {
		cell := column.Value(row)
		var symbols []json.RawMessage
		if contexts != nil || json.Unmarshal([]byte(cell.Bytes), &symbols) != nil {
			if cell.Kind != dataset.Null {
				details = append(details, label(column.Name)+" "+cellLabel(cell))
			}
		} else if len(symbols) == 0 || symbols[0][0] != '[' || json.Unmarshal([]byte(cell.Bytes), &contexts) != nil {
			contexts = [][]json.RawMessage{symbols}
		}
	}
	return contexts, strings.Join(details[:min(len(details), mostDetails)], ", ")
}

func (n *node) descend(symbols []json.RawMessage) *node {
	for _, raw := range symbols {
		symbol := jsonText(raw)
		at := slices.IndexFunc(n.children, func(child *node) bool { return child.symbol == symbol })
		if at < 0 {
			at, n.children = len(n.children), append(n.children, &node{symbol: symbol})
		}
		n = n.children[at]
	}
	return n
}

// jsonText writes a JSON value as it is, but a string without its quotes.
func jsonText(raw json.RawMessage) string {
	text := string(raw)
	_ = json.Unmarshal(raw, &text) // which leaves any other value alone
	return text
}

func (n *node) title() string { return strings.TrimSpace(label(n.symbol) + "   " + n.caption) }

func (n *node) lines(int) []string { return n.branches() }

func (n *node) branches() []string {
	lines := []string{n.title()}
	for i, child := range n.children {
		branch, trunk := "├─ ", "│  "
		if i == len(n.children)-1 {
			branch, trunk = "└─ ", "   "
		}
		for _, line := range child.branches() {
			lines, branch = append(lines, branch+line), trunk
		}
	}
	return lines
}

// picture runs from the root on the left into the past, with a line for each leaf.
func (n *node) picture() (*gonum.Plot, vg.Length, vg.Length, error) {
	const pitch, gap = 16, 22
	style := textStyle(textSize, text.XLeft)
	places := map[*node]vg.Point{} // y counts down from the top
	var width, height vg.Length
	var arrange func(n *node, x vg.Length) vg.Length
	arrange = func(n *node, x vg.Length) (y vg.Length) {
		right := x + style.Width(n.title())
		if width = max(width, right); len(n.children) == 0 {
			y, height = height+pitch/2, height+pitch
		}
		for _, child := range n.children {
			y += arrange(child, right+gap) / vg.Length(len(n.children))
		}
		places[n] = vg.Point{X: x, Y: y}
		return y
	}
	arrange(n, 0)

	var paint func(c draw.Canvas, n *node)
	paint = func(c draw.Canvas, n *node) {
		x, y := c.Min.X+places[n].X, c.Max.Y-places[n].Y
		c.FillText(style, vg.Point{X: x, Y: y}, n.title())
		from := x + style.Width(n.title()) + 3
		for _, child := range n.children {
			fork, childY := from+gap/2-3, c.Max.Y-places[child].Y
			c.StrokeLines(draw.LineStyle{Color: palette[0], Width: 1},
				[]vg.Point{{X: from, Y: y}, {X: fork, Y: y}, {X: fork, Y: childY}, {X: from + gap - 6, Y: childY}})
			paint(c, child)
		}
	}
	return newDiagram(func(c draw.Canvas) { paint(c, n) }), width + 24, height + 24, nil
}
