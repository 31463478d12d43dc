package plot

import (
	"math"
	"strings"

	"lsdb/cmd/lsdb/internal/console"
)

const textRows = 16

// marks tell series apart without colour. A single series is drawn in Braille, which is finer.
var marks = []rune("•+x○*□△◇")

// dotGrid has 2 by 4 dots in each character, as Braille does.
type dotGrid struct {
	cells   [textRows][]rune
	braille bool
}

// set marks the dot that is x from the left and y from the top.
func (g *dotGrid) set(x, y, series int) {
	const blank = '\u2800'
	cell := &g.cells[y/4][x/2]
	if !g.braille {
		*cell = marks[series]
		return
	}
	*cell = max(*cell, blank) | [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}[y%4][x%2]
}

// place maps a value between two ends to one of count positions.
func place(value, from, to float64, count int) int {
	return min(max(int(math.Round((value-from)/(to-from)*float64(count-1))), 0), count-1)
}

func (f *points) lines(width int) []string {
	left, right, bottom, top := f.bounds()
	var yLabels [textRows]string
	margin := 0
	for _, tick := range roundTicks(bottom, top) {
		yLabels[place(tick.Value, top, bottom, 4*textRows)/4], margin = tick.Label, max(margin, len(tick.Label))
	}
	columns := width - margin - 3
	grid := dotGrid{braille: len(f.series) == 1}
	for row := range grid.cells {
		grid.cells[row] = []rune(strings.Repeat(" ", columns))
	}
	for series, xys := range f.series {
		var lastX, lastY int
		for i, point := range xys {
			x, y := place(point.X, left, right, 2*columns), place(point.Y, top, bottom, 4*textRows)
			if steps := max(x-lastX, y-lastY, lastY-y); f.joined && i > 0 {
				for step := range steps {
					grid.set(lastX+(x-lastX)*step/steps, lastY+(y-lastY)*step/steps, series)
				}
			}
			grid.set(x, y, series)
			lastX, lastY = x, y
		}
	}

	heading := f.yName
	if !grid.braille {
		for i, name := range f.names {
			heading += "  " + string(marks[i]) + " " + name
		}
	}
	lines := []string{strings.TrimSpace(heading)}
	for row, cells := range grid.cells {
		edge := " │"
		if yLabels[row] != "" {
			edge = " ┤"
		}
		lines = append(lines, alignRight(yLabels[row], margin)+edge+string(cells))
	}
	axis, xLabels := []rune(strings.Repeat("─", columns)), ""
	for _, tick := range f.xTicks(left, right) {
		column, size := place(tick.Value, left, right, 2*columns)/2, console.Width(tick.Label)
		start := min(margin+2+column-size/2, width-size)
		if gap := start - console.Width(xLabels); gap > 0 {
			axis[column], xLabels = '┬', xLabels+strings.Repeat(" ", gap)+tick.Label
		}
	}
	return append(lines, strings.Repeat(" ", margin)+" └"+string(axis), xLabels, alignRight(f.xName, width-1))
}
