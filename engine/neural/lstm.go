package neural

import "lsdb/engine/kernel"

// lstmPass is one direction's work. Its matrices have a row for each text at each step, step after step.
type lstmPass struct {
	inputs matrix
	// gates holds activations after forward, and their inputs' gradients after backward.
	gates           matrix
	cells, squashed matrix // the cells, and their tanh

	dCells, dPooled, recurrent matrix
}

type (
	unitRow = [width]float32
	gateRow = [gates]float32
)

// noCells stands for the cells before the first step.
var noCells unitRow

func (l *lstmPass) cellsBefore(stepStarts []int, step, text int) *unitRow {
	if step == 0 {
		return &noCells
	}
	return (*unitRow)(l.cells.Row(stepStarts[step-1] + text))
}

// forward runs over the left half of inputs, and leaves each text's last output in outputs.
// Each tanh(x) is taken as 2 sigmoid(2x) - 1, so that one vector kernel serves.
func (l *lstmPass) forward(layer affine, stepStarts []int, outputs matrix) {
	rows := l.inputs.Rows
	layer.apply(reuse(&l.gates, rows, gates), l.inputs.ColRange(0, width))
	reuse(&l.cells, rows, width)
	reuse(&l.squashed, rows, width)
	for step := range len(stepStarts) - 1 {
		top, bottom := stepStarts[step], stepStarts[step+1]
		if step > 0 {
			mulAdd(l.gates.RowRange(top, bottom), outputs.RowRange(0, bottom-top), layer.weights.RowRange(width, 2*width))
		}
		for text := range bottom - top {
			g, output := (*gateRow)(l.gates.Row(top+text)), (*unitRow)(outputs.Row(text))
			cell, squashed := (*unitRow)(l.cells.Row(top+text)), (*unitRow)(l.squashed.Row(top+text))
			before := l.cellsBefore(stepStarts, step, text)
			copy(l.inputs.Row(top + text)[width:], output[:])
			kernel.Add32(g[3*width:], g[3*width:])
			kernel.Sigmoid32(g[:])
			for j := range width {
				g[3*width+j] = 2*g[3*width+j] - 1
				cell[j] = g[j]*g[3*width+j] + g[width+j]*before[j]
				squashed[j] = 2 * cell[j]
			}
			kernel.Sigmoid32(squashed[:])
			for j := range width {
				squashed[j] = 2*squashed[j] - 1
				output[j] = g[2*width+j] * squashed[j]
			}
		}
	}
}

// backward goes through time from the gradient of the last outputs, which it
// uses up. It adds the layer's gradient, and sets dPooled to that of its inputs.
func (l *lstmPass) backward(layer affine, stepStarts []int, dOutputs matrix, gradient affine) {
	reuse(&l.dCells, dOutputs.Rows, width)
	// Transposed once here, not at every step.
	reuse(&l.recurrent, gates, width)
	for unit := range width {
		for gate, weight := range layer.weights.Row(width + unit) {
			l.recurrent.Data[gate*width+unit] = weight
		}
	}
	for step := len(stepStarts) - 2; step >= 0; step-- {
		top, bottom := stepStarts[step], stepStarts[step+1]
		for text := range bottom - top {
			g, squashed := (*gateRow)(l.gates.Row(top+text)), (*unitRow)(l.squashed.Row(top+text))
			dOutput, dCell := (*unitRow)(dOutputs.Row(text)), (*unitRow)(l.dCells.Row(text))
			before := l.cellsBefore(stepStarts, step, text)
			for j := range width {
				in, forget, out, candidate := g[j], g[width+j], g[2*width+j], g[3*width+j]
				d := dCell[j] + dOutput[j]*out*(1-squashed[j]*squashed[j])
				if d*d < tiny { // a vanishing gradient would become subnormal, and slow
					d = 0
				}
				g[j] = d * candidate * in * (1 - in)
				g[width+j] = d * before[j] * forget * (1 - forget)
				g[2*width+j] = dOutput[j] * squashed[j] * out * (1 - out)
				g[3*width+j] = d * in * (1 - candidate*candidate)
				dCell[j] = d * forget
			}
		}
		if running := dOutputs.RowRange(0, bottom-top); step > 0 {
			kernel.Mul(running, l.gates.RowRange(top, bottom), l.recurrent)
		}
	}
	gradient.accumulate(l.inputs, l.gates)
	kernel.MulAdd(reuse(&l.dPooled, l.inputs.Rows, width), 1, l.gates, layer.weights.RowRange(0, width).T())
}
