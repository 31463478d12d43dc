package layer

import "lsdb/engine/kernel"

// Gates is how many outputs an LSTM's layer has for each unit: the input, forget and
// output gates, then the candidate. Its inputs are a step's own, then the last step's outputs.
const Gates = 4

// OpenForgetGates makes a new LSTM remember until it learns to forget.
func (a Affine) OpenForgetGates() {
	width := len(a.Biases) / Gates
	for unit := range width {
		a.Biases[width+unit] = 1
	}
}

// Steps lays out some sequences, the longest first, so that those still running at
// any step are the first few. It holds each step's first row, and then their end.
type Steps []int

// LayOut sets the steps for a number of sequences, given their lengths.
func (s *Steps) LayOut(sequences int, length func(sequence int) int) {
	*s = append((*s)[:0], 0)
	for step, running := 0, sequences; step < length(0); step++ {
		for length(running-1) <= step {
			running--
		}
		*s = append(*s, (*s)[step]+running)
	}
}

// LSTM is one direction's work. Its matrices have a row for each sequence at each step, as Steps lays them out.
type LSTM struct {
	// Inputs and DOutputs, a gradient, are for the caller to fill; Outputs and DInputs to read.
	Inputs, Outputs, DInputs, DOutputs Matrix

	steps Steps
	// joined holds Inputs beside the last step's outputs.
	joined Matrix
	// gates holds activations after Forward, and their inputs' gradients after Backward.
	gates           Matrix
	cells, squashed Matrix // the cells, and their tanh

	noCells, dCells, recurrent Matrix
}

// Start clears the matrices for a layer and some steps.
func (l *LSTM) Start(layer Affine, steps Steps) {
	rows, width := steps[len(steps)-1], len(layer.Biases)/Gates
	l.steps, l.Inputs = steps, Reuse(&l.joined, rows, layer.Weights.Rows).ColRange(0, layer.Weights.Rows-width)
	for _, m := range [...]*Matrix{&l.Outputs, &l.DOutputs, &l.cells, &l.squashed} {
		Reuse(m, rows, width)
	}
	Reuse(&l.noCells, 1, width)
}

func (l *LSTM) cellsBefore(step, sequence int) []float32 {
	if step == 0 {
		return l.noCells.Data
	}
	return l.cells.Row(l.steps[step-1] + sequence)
}

// split parts a row of gates, each as long as the cells.
func split(gates []float32, width int) (in, forget, out, candidate []float32) {
	return gates[:width], gates[width:][:width], gates[2*width:][:width], gates[3*width:][:width]
}

// Forward sets Outputs. Each tanh(x) is taken as 2 sigmoid(2x) - 1, so that one vector kernel serves.
func (l *LSTM) Forward(layer Affine) {
	width, own := l.Outputs.Cols, l.Inputs.Cols
	layer.Apply(Reuse(&l.gates, l.Inputs.Rows, Gates*width), l.Inputs)
	for step := range len(l.steps) - 1 {
		top, bottom := l.steps[step], l.steps[step+1]
		if step > 0 {
			last := l.Outputs.RowRange(l.steps[step-1], l.steps[step-1]+bottom-top)
			layer.recur(l.gates.RowRange(top, bottom), last)
			for sequence := range last.Rows {
				copy(l.joined.Row(top + sequence)[own:], last.Row(sequence))
			}
		}
		for row := top; row < bottom; row++ {
			in, forget, out, candidate := split(l.gates.Row(row), width)
			cell, squashed, output, before := l.cells.Row(row)[:width], l.squashed.Row(row)[:width], l.Outputs.Row(row)[:width], l.cellsBefore(step, row-top)[:width]
			kernel.Add32(candidate, candidate)
			kernel.Sigmoid32(l.gates.Row(row))
			for j := range cell {
				candidate[j] = 2*candidate[j] - 1
				cell[j] = in[j]*candidate[j] + forget[j]*before[j]
				squashed[j] = 2 * cell[j]
			}
			kernel.Sigmoid32(squashed)
			for j := range cell {
				squashed[j] = 2*squashed[j] - 1
				output[j] = out[j] * squashed[j]
			}
		}
	}
}

// Backward goes through time from DOutputs, which it uses up. It adds the layer's gradient, and sets DInputs.
func (l *LSTM) Backward(layer, gradient Affine) {
	width, own := l.Outputs.Cols, l.Inputs.Cols
	Reuse(&l.dCells, l.steps[1], width)
	// Transposed once here, not at every step.
	Reuse(&l.recurrent, Gates*width, width)
	for unit := range width {
		for gate, weight := range layer.Weights.Row(own + unit) {
			l.recurrent.Data[gate*width+unit] = weight
		}
	}
	for step := len(l.steps) - 2; step >= 0; step-- {
		top, bottom := l.steps[step], l.steps[step+1]
		for row := top; row < bottom; row++ {
			ins, forgets, outs, candidates := split(l.gates.Row(row), width)
			squashed, dOutput, dCell, before := l.squashed.Row(row)[:width], l.DOutputs.Row(row)[:width], l.dCells.Row(row - top)[:width], l.cellsBefore(step, row-top)[:width]
			for j := range dCell {
				in, forget, out, candidate := ins[j], forgets[j], outs[j], candidates[j]
				d := dCell[j] + dOutput[j]*out*(1-squashed[j]*squashed[j])
				if d*d < Tiny { // a vanishing gradient would become subnormal, and slow
					d = 0
				}
				ins[j] = d * candidate * in * (1 - in)
				forgets[j] = d * before[j] * forget * (1 - forget)
				outs[j] = dOutput[j] * squashed[j] * out * (1 - out)
				candidates[j] = d * in * (1 - candidate*candidate)
				dCell[j] = d * forget
			}
		}
		if step > 0 {
			kernel.MulAdd(l.DOutputs.RowRange(l.steps[step-1], l.steps[step-1]+bottom-top), 1, l.gates.RowRange(top, bottom), l.recurrent)
		}
	}
	gradient.Accumulate(l.joined, l.gates)
	layer.Propagate(Reuse(&l.DInputs, l.Inputs.Rows, own), l.gates)
}
