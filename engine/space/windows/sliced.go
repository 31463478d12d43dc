package windows

import (
	"context"

	"lsdb/engine/parallel"
)

// A slice holds one pixel of 512 images, a bit for each, so that one word
// operation serves 64 images.
type slice [sliceWords]uint64

const (
	sliceWords  = 8
	sliceImages = 64 * sliceWords
)

// gate is a node of a decision diagram: the value of gate high where a pixel
// is set, and of gate low elsewhere. Gates 0 and 1 are the constants.
type gate struct{ step, low, high int32 }

// circuit is a layer compiled for slices.
type circuit struct {
	gates  []gate // inputs come before the gates that read them
	output int32
	pixels []int32 // those that reach the operator's output
}

// compile reduces a table to its ordered decision diagram, from the last bit up.
func compile(table []uint8, steps []int) circuit {
	c := circuit{gates: make([]gate, 2)}
	level := make([]int32, len(table))
	for pattern, output := range table {
		level[pattern] = int32(output)
	}
	for _, step := range steps {
		known := map[gate]int32{}
		for i := range len(level) / 2 {
			node := gate{int32(step), level[2*i], level[2*i+1]}
			id, seen := known[node]
			if node.low == node.high {
				id = node.low
			} else if !seen {
				id = int32(len(c.gates))
				known[node], c.gates = id, append(c.gates, node)
			}
			level[i] = id
		}
		level = level[:len(level)/2]
	}
	c.output = level[0]
	return c
}

// run applies the layer in place, which is safe in ascending order because a
// pixel is stored at the first corner of the square that it is computed from.
func (c *circuit) run(plane, values []slice) {
	for _, at := range c.pixels {
		corner := plane[at:]
		for i := 2; i < len(c.gates); i++ {
			g := c.gates[i]
			x, low, high, out := &corner[g.step], &values[g.low], &values[g.high], &values[i]
			out[0] = low[0] ^ (low[0]^high[0])&x[0]
			out[1] = low[1] ^ (low[1]^high[1])&x[1]
			out[2] = low[2] ^ (low[2]^high[2])&x[2]
			out[3] = low[3] ^ (low[3]^high[3])&x[3]
			out[4] = low[4] ^ (low[4]^high[4])&x[4]
			out[5] = low[5] ^ (low[5]^high[5])&x[5]
			out[6] = low[6] ^ (low[6]^high[6])&x[6]
			out[7] = low[7] ^ (low[7]^high[7])&x[7]
		}
		plane[at] = values[c.output]
	}
}

// circuits compiles every layer, working back from the output pixel to find those it depends on.
func (o *Operator) circuits() []circuit {
	stride := o.sideAfter(0)
	circuits := make([]circuit, len(o.Layers))
	needed := make([]bool, stride*stride)
	needed[0] = true
	for l := len(o.Layers) - 1; l >= 0; l-- {
		steps := o.steps(o.Layers[l].Window, stride)
		c := compile(o.Layers[l].Table, steps)
		read := make([]bool, len(needed))
		for at := range needed {
			if needed[at] {
				c.pixels = append(c.pixels, int32(at))
				for _, step := range steps {
					read[at+step] = true
				}
			}
		}
		circuits[l], needed = c, read
	}
	return circuits
}

// Classify returns the operator's output, 0 or 1, for each image.
func (o *Operator) Classify(ctx context.Context, images []string) ([]uint8, error) {
	outputs := make([]uint8, len(images))
	if len(images) < 64 { // too few to repay compiling
		for i, image := range images {
			outputs[i] = o.After(image, len(o.Layers))[0] & 1
		}
		return outputs, nil
	}
	circuits, gates := o.circuits(), 0
	for _, c := range circuits {
		gates = max(gates, len(c.gates))
	}
	area := o.sideAfter(0) * o.sideAfter(0)
	scratch := make([][]slice, parallel.Threads(ctx))
	return outputs, parallel.For(ctx, (len(images)+sliceImages-1)/sliceImages, func(worker, block int) error {
		if scratch[worker] == nil {
			scratch[worker] = make([]slice, area+gates)
		}
		plane, values := scratch[worker][:area], scratch[worker][area:]
		for word := range values[1] {
			values[1][word] = ^uint64(0)
		}
		first := block * sliceImages
		batch := images[first:min(first+sliceImages, len(images))]
		o.transpose(plane, batch)
		for _, c := range circuits {
			c.run(plane, values)
		}
		for i := range batch {
			outputs[first+i] = uint8(plane[0][i/64] >> (i % 64) & 1)
		}
		return nil
	})
}

// transpose fills a plane with up to sliceImages images, eight pixels of eight images at a time.
func (s Shape) transpose(plane []slice, images []string) {
	clear(plane)
	stride, margin := s.sideAfter(0), s.margin()
	for first := 0; first < len(images); first += 8 {
		group := images[first:min(first+8, len(images))]
		for row := range s.Side {
			for column := 0; column < s.Side; column += 8 {
				var lanes uint64
				for i, image := range group {
					lanes |= setPixels(image[row*s.Side+column:], s.Side-column) << i
				}
				for at := (row+margin)*stride + margin + column; lanes != 0; at, lanes = at+1, lanes>>8 {
					plane[at][first/64] |= lanes & 0xff << (first % 64)
				}
			}
		}
	}
}

// setPixels returns a byte for each of the first count pixels, eight at most: 1 if it is set.
func setPixels(p string, count int) uint64 {
	const lowBits, ones = 0x7f7f7f7f7f7f7f7f, 0x0101010101010101
	var grey uint64
	if len(p) >= 8 {
		grey = uint64(p[0]) | uint64(p[1])<<8 | uint64(p[2])<<16 | uint64(p[3])<<24 |
			uint64(p[4])<<32 | uint64(p[5])<<40 | uint64(p[6])<<48 | uint64(p[7])<<56
	} else {
		for i := range len(p) {
			grey |= uint64(p[i]) << (8 * i)
		}
	}
	return (grey&lowBits + lowBits | grey) >> 7 & (ones >> (8 * max(8-count, 0)))
}
