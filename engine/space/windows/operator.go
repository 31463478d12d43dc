package windows

import (
	"fmt"
	"math"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
)

// Layer is one W-operator.
type Layer struct {
	Window Window
	Table  []uint8 // the output, 0 or 1, for each pattern
}

// Operator is a multilayer W-operator. An image is a string with a byte for
// each pixel, row by row, and a pixel is set if it is above 0.
type Operator struct {
	Shape
	Layers []Layer
}

// After returns an image as it leaves the given number of layers, with 255 for
// a set pixel. After none it is the padded black-and-white input.
func (o *Operator) After(image string, layers int) []byte {
	side, margin := o.sideAfter(0), o.margin()
	pixels := make([]byte, side*side)
	for at := range len(image) {
		pixels[(at/o.Side+margin)*side+at%o.Side+margin] = min(image[at], 1)
	}
	for _, layer := range o.Layers[:layers] {
		steps, width := o.steps(layer.Window, side), side-o.Span+1
		next := make([]byte, width*width)
		for at := range next {
			corner, pattern := pixels[at/width*side+at%width:], 0
			for bit, step := range steps {
				pattern |= int(corner[step]) << bit
			}
			next[at] = layer.Table[pattern]
		}
		pixels, side = next, width
	}
	for at := range pixels {
		pixels[at] *= math.MaxUint8
	}
	return pixels
}

// CheckImage refuses a cell that is not an image of this shape.
func (s Shape) CheckImage(cell dataset.Value) error {
	if cell.Kind != dataset.Blob {
		return fmt.Errorf("an image must be a BLOB with a byte for each pixel, not %.20q", cell.String())
	}
	if len(cell.Bytes) != s.Side*s.Side {
		return fmt.Errorf("the images must all be of one size, and this has %d pixels instead of %d by %d", len(cell.Bytes), s.Side, s.Side)
	}
	return nil
}

func (o *Operator) encode(w *fit.Writer) {
	w.Int(o.Side)
	w.Int(o.Span)
	fit.WriteList(w, o.Layers, func(layer Layer) {
		fit.WriteList(w, layer.Window, func(point Offset) {
			w.Int(point[0])
			w.Int(point[1])
		})
		packed := make([]byte, (len(layer.Table)+7)/8)
		for pattern, output := range layer.Table {
			packed[pattern/8] |= output << (pattern % 8)
		}
		w.Bytes(packed)
	})
}

func decodeOperator(r *fit.Reader) *Operator {
	o := &Operator{Shape: Shape{Side: r.Int(), Span: r.Int()}}
	r.Require(o.check() == nil)
	o.Layers = fit.ReadList(r, func() Layer {
		window := Window(fit.ReadList(r, func() Offset { return Offset{r.Int(), r.Int()} }))
		packed := r.Bytes()
		if r.Require(o.checkWindow(window) == nil && len(packed) == (1<<len(window)+7)/8); r.Err() != nil {
			return Layer{}
		}
		table := make([]uint8, 1<<len(window))
		for pattern := range table {
			table[pattern] = packed[pattern/8] >> (pattern % 8) & 1
		}
		return Layer{window, table}
	})
	r.Require(r.Err() == nil && len(o.Layers) == o.Shape.Layers())
	return o
}
