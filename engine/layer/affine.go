// Package layer holds the parts of a neural network that the sentence classifier and the parser share.
package layer

import (
	"math"
	"math/rand/v2"

	"lsdb/engine/kernel"
)

// Matrix has a row for each word or text.
type Matrix = kernel.Matrix[float32]

// Tiny is as good as zero, and far above the subnormal numbers, which are slow.
const Tiny = 1e-30

// Affine is a layer's weights, with a row for each input, and its biases. It may also hold their gradients.
type Affine struct {
	Weights Matrix
	Biases  []float32

	// Freeze sets these: the weights of the inputs that Apply is given, and the rest.
	given     *kernel.Panels
	recurrent kernel.Bands
}

// Freeze speeds up a layer that will learn no more, and whose Apply gets so many inputs.
func (a *Affine) Freeze(inputs int) {
	a.given, a.recurrent = kernel.NewPanels(a.Weights.RowRange(0, inputs)), kernel.NewBands(a.Weights.RowRange(inputs, a.Weights.Rows))
}

// Take views the start of some parameters as a layer, and leaves them with the rest.
func Take(parameters *[]float32, inputs, outputs int) Affine {
	all := *parameters
	*parameters = all[(inputs+1)*outputs:]
	return Affine{Weights: kernel.View(inputs, outputs, all), Biases: all[inputs*outputs:][:outputs]}
}

// Randomize draws Glorot's uniform weights.
func (a Affine) Randomize(random *rand.Rand) {
	Fill(a.Weights.Data, math.Sqrt(6/float64(a.Weights.Rows+a.Weights.Cols)), random)
}

// Fill draws numbers between -limit and limit.
func Fill(values []float32, limit float64, random *rand.Rand) {
	for i := range values {
		values[i] = float32(limit * (2*random.Float64() - 1))
	}
}

// Apply sets out to the biases plus in times the first rows of the weights.
func (a Affine) Apply(out, in Matrix) {
	for i := range out.Rows {
		copy(out.Row(i), a.Biases)
	}
	if a.given != nil && in.Rows > 1 {
		a.given.MulAdd(out, in)
	} else {
		mulAdd(out, in, a.Weights.RowRange(0, in.Cols))
	}
}

// recur adds to out what the last step's outputs give, by the last rows of the weights.
func (a Affine) recur(out, last Matrix) {
	if a.recurrent != nil && last.Rows == 1 {
		a.recurrent.MulAdd(out.Row(0), last.Row(0))
	} else {
		mulAdd(out, last, a.Weights.RowRange(a.Weights.Rows-last.Cols, a.Weights.Rows))
	}
}

// Accumulate adds the gradient of a layer that turned in into outputs with the gradient dOut.
func (a Affine) Accumulate(in, dOut Matrix) {
	kernel.MulAdd(a.Weights, 1, in.T(), dOut)
	for i := range dOut.Rows {
		kernel.Add32(a.Biases, dOut.Row(i))
	}
}

// Propagate adds to dIn the gradient of the inputs that Apply read.
func (a Affine) Propagate(dIn, dOut Matrix) {
	kernel.MulAdd(dIn, 1, dOut, a.Weights.RowRange(0, dIn.Cols).T())
}

// mulAdd adds a b to c, where b is whole rows of weights. For a single row, packing b would cost more than the product.
func mulAdd(c, a, b Matrix) {
	if a.Rows == 1 {
		kernel.WeighRows32(c.Row(0), b.Data, a.Row(0))
	} else {
		kernel.MulAdd(c, 1, a, b)
	}
}

// Reuse makes m a matrix of zeros, in its old memory if that is large enough.
func Reuse(m *Matrix, rows, cols int) Matrix {
	if cap(m.Data) < rows*cols {
		m.Data = make([]float32, rows*cols*5/4)
	}
	*m = kernel.View(rows, cols, m.Data)
	clear(m.Data)
	return *m
}

// Indicator compiles to no branch, which matters where the outcome is as good as random.
func Indicator(holds bool) float32 {
	var one int32
	if holds {
		one = 1
	}
	return float32(one)
}
