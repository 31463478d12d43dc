package plot

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/engine/dataset"
)

const (
	mostTiles  = 200
	mostPixels = 1 << 20
	// farthestOffset is the reach of the widest window that is drawn.
	farthestOffset = 32
)

// tile is a square image, a byte a pixel, in which greater is darker.
type tile struct {
	pixels  []byte
	side    int
	caption string
	ruled   bool
}

type images struct {
	tiles  []tile
	across int
}

// newImages draws each BLOB, and each window of a W-operator's model. A row's other cells are its caption.
func newImages(table *dataset.Table) (Figure, error) {
	f, pixels := &images{}, 0
	for row := range table.Len() {
		tiles, err := rowTiles(table, row)
		if err != nil {
			return nil, err
		}
		for _, t := range tiles {
			pixels += len(t.pixels)
		}
		if f.tiles, f.across = append(f.tiles, tiles...), max(f.across, len(tiles)); len(f.tiles) > mostTiles || pixels > mostPixels {
			return nil, fmt.Errorf("an image plot takes at most %d images and %d pixels; add LIMIT", mostTiles, mostPixels)
		}
	}
	if len(f.tiles) == 0 {
		return nil, errors.New("an image plot needs a column of square BLOBs, a byte a pixel, or the model of space=windows")
	}
	if f.across == 1 {
		f.across = min(len(f.tiles), 10)
	}
	return f, nil
}

func rowTiles(table *dataset.Table, row int) (tiles []tile, err error) {
	var details []string
	for _, column := range table.Columns {
		cell := column.Value(row)
		var windows [][][2]int
		switch side := int(math.Sqrt(float64(len(cell.Bytes)))); {
		case cell.Kind == dataset.Blob && (side == 0 || side*side != len(cell.Bytes)):
			return nil, fmt.Errorf("column %q, row %d: %d bytes are not a square image", label(column.Name), row+1, len(cell.Bytes))
		case cell.Kind == dataset.Blob:
			tiles = append(tiles, tile{pixels: []byte(cell.Bytes), side: side, caption: label(column.Name)})
		case json.Unmarshal([]byte(cell.Bytes), &windows) == nil && len(windows) <= mostTiles:
			drawn, err := windowTiles(windows)
			if err != nil {
				return nil, err
			}
			tiles = append(tiles, drawn...)
		default:
			details = append(details, cellLabel(cell))
		}
	}
	if caption := strings.Join(details, ", "); len(tiles) == 1 && !tiles[0].ruled {
		tiles[0].caption = caption
	} else if len(tiles) > 0 && caption != "" {
		tiles[0].caption += ": " + caption
	}
	return tiles, nil
}

func windowTiles(windows [][][2]int) (tiles []tile, err error) {
	reach := 1
	for _, offset := range slices.Concat(windows...) {
		if min(offset[0], offset[1]) < -farthestOffset || max(offset[0], offset[1]) > farthestOffset {
			return nil, fmt.Errorf("a window may reach at most %d pixels from its centre", farthestOffset)
		}
		reach = max(reach, offset[0], -offset[0], offset[1], -offset[1])
	}
	side := 2*reach + 1
	for layer, window := range windows {
		t := tile{pixels: make([]byte, side*side), side: side, caption: fmt.Sprint("layer ", layer+1), ruled: true}
		for _, offset := range window {
			t.pixels[(reach+offset[0])*side+reach+offset[1]] = 1
		}
		tiles = append(tiles, t)
	}
	return tiles, nil
}

const tileSide, tileGap, captionHeight vg.Length = 70, 8, 16

func (f *images) picture() (*gonum.Plot, vg.Length, vg.Length, error) {
	pitch := vg.Point{X: tileSide + tileGap, Y: tileSide + captionHeight + tileGap}
	p := newDiagram(func(c draw.Canvas) {
		for i, t := range f.tiles {
			t.paint(c, vg.Point{X: c.Min.X + pitch.X*vg.Length(i%f.across), Y: c.Max.Y - pitch.Y*vg.Length(i/f.across)})
		}
	})
	down := (len(f.tiles) + f.across - 1) / f.across
	return p, pitch.X*vg.Length(f.across) + 14, pitch.Y*vg.Length(down) + 14, nil
}

// paint draws pixels as boxes, which stay sharp at any size. The darkest is black, so images of 0 and 1 show too.
func (t tile) paint(c draw.Canvas, topLeft vg.Point) {
	size, darkest := tileSide/vg.Length(t.side), max(int(slices.Max(t.pixels)), 1)
	fillBox(c, faint, topLeft, topLeft.Add(vg.Point{X: tileSide, Y: -tileSide}))
	for i, pixel := range t.pixels {
		corner := topLeft.Add(vg.Point{X: size * vg.Length(i%t.side), Y: -size * vg.Length(i/t.side)})
		opposite := corner.Add(vg.Point{X: size, Y: -size})
		if pixel > 0 {
			// A slight overlap keeps seams from showing between neighbours.
			shade := color.Gray{Y: uint8(int(faint.Y) * (darkest - int(pixel)) / darkest)}
			fillBox(c, shade, corner, opposite.Add(vg.Point{X: 0.3, Y: -0.3}))
		}
		if t.ruled {
			c.SetLineStyle(draw.LineStyle{Color: color.White, Width: 1})
			c.Stroke(vg.Rectangle{Min: corner, Max: opposite}.Path())
		}
	}
	below := topLeft.Add(vg.Point{X: tileSide / 2, Y: -tileSide - captionHeight/2})
	c.FillText(textStyle(textSize-2, text.XCenter), below, console.Cut(t.caption, 18))
}
