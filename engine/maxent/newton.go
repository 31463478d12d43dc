package maxent

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
)

// checkEvery is how many examples pass between two looks at the context.
const checkEvery = 1024

// objective is the penalised mean log loss of some examples, with its
// derivatives at the point last given to differentiate.
type objective struct {
	examples *Examples
	rows     []int
	total    float64 // the rows' weight
	parts    [][]int
	penalty  float64

	gradient, diagonal []float64
	probabilities      []float32 // a row for each of rows
	columns, scores    []float64 // scratch
}

func newObjective(model *Model, examples *Examples, rows []int) *objective {
	o := &objective{
		examples: examples, rows: rows, parts: model.Parts,
		columns: make([]float64, model.Columns), scores: make([]float64, len(model.Parts)),
	}
	for _, row := range rows {
		o.total += float64(examples.weights[row])
	}
	return o
}

// visit is one example, with its share of the weight.
type visit struct {
	index, label int
	share        float64
	features     []int32
	values       []float32
}

// each calls do for every example, with o.scores holding its scores under w.
func (o *objective) each(ctx context.Context, w []float64, do func(visit)) error {
	for index, row := range o.rows {
		if index%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		features, values := o.examples.row(row)
		sumRows(o.columns, w, features, values, kernel.Axpy)
		labelScores(o.scores, o.columns, o.parts)
		do(visit{index, int(o.examples.labels[row]), float64(o.examples.weights[row]) / o.total, features, values})
	}
	return nil
}

// loss returns the objective at w.
func (o *objective) loss(ctx context.Context, w []float64) (float64, error) {
	loss := o.penalty * floats.Dot(w, w) / 2
	err := o.each(ctx, w, func(v visit) {
		own := o.scores[v.label]
		loss += v.share * (Softmax(o.scores) - own)
	})
	return loss, err
}

// differentiate finds the gradient and the Hessian's diagonal at w.
func (o *objective) differentiate(ctx context.Context, w []float64) error {
	labels := len(o.parts)
	if o.gradient == nil {
		o.gradient, o.diagonal = make([]float64, len(w)), make([]float64, len(w))
		o.probabilities = make([]float32, len(o.rows)*labels)
	}
	for i := range w {
		o.gradient[i], o.diagonal[i] = o.penalty*w[i], o.penalty
	}
	var squares []float32
	return o.each(ctx, w, func(v visit) {
		Softmax(o.scores)
		for label, p := range o.scores {
			o.probabilities[v.index*labels+label] = float32(p)
		}
		columnSums(o.columns, o.scores, o.parts)
		for j, p := range o.columns {
			o.columns[j] = v.share * p * max(0, 1-p)
		}
		squares = squares[:0]
		for _, value := range v.values {
			squares = append(squares, value*value)
		}
		addToRows(o.diagonal, o.columns, v.features, squares)

		o.scores[v.label]--
		o.addScores(o.gradient, v)
	})
}

// addScores carries o.scores, a derivative for each label, back to the weights.
func (o *objective) addScores(sum []float64, v visit) {
	columnSums(o.columns, o.scores, o.parts)
	for j := range o.columns {
		o.columns[j] *= v.share
	}
	addToRows(sum, o.columns, v.features, v.values)
}

// curve sets product to the Hessian times direction.
func (o *objective) curve(ctx context.Context, product, direction []float64) error {
	floats.ScaleTo(product, o.penalty, direction)
	return o.each(ctx, direction, func(v visit) {
		probabilities := o.probabilities[v.index*len(o.scores):][:len(o.scores)]
		mean := 0.0
		for label, p := range probabilities {
			mean += float64(p) * o.scores[label]
		}
		for label, p := range probabilities {
			o.scores[label] = float64(p) * (o.scores[label] - mean)
		}
		o.addScores(product, v)
	})
}

// step solves Hessian · step = -gradient by preconditioned conjugate
// gradients, until the residual has shrunk by the factor tolerance.
func (o *objective) step(ctx context.Context, tolerance float64, iterations int) ([]float64, error) {
	n := len(o.gradient)
	step, residual, direction, scratch := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	floats.ScaleTo(residual, -1, o.gradient)
	// The diagonal alone overrates rare features, which mostly occur together.
	floor := floats.Sum(o.diagonal) / float64(n)
	precondition := func() float64 {
		for i, r := range residual {
			scratch[i] = r / (o.diagonal[i] + floor)
		}
		return floats.Dot(residual, scratch)
	}
	size := precondition()
	copy(direction, scratch)
	for goal := size * tolerance * tolerance; size > goal && iterations > 0; iterations-- {
		if err := o.curve(ctx, scratch, direction); err != nil {
			return nil, err
		}
		length := size / floats.Dot(direction, scratch)
		floats.AddScaled(step, length, direction)
		floats.AddScaled(residual, -length, scratch)
		next := precondition()
		floats.AddScaledTo(direction, scratch, next/size, direction)
		size = next
	}
	return step, nil
}

// closedForm sets w to the Newton step from zero, where labels are uniform.
func (o *objective) closedForm(ctx context.Context, w []float64, iterations int) error {
	clear(w)
	if err := o.differentiate(ctx, w); err != nil {
		return err
	}
	step, err := o.step(ctx, 1e-3, iterations)
	copy(w, step)
	return err
}

// minimise moves w to the least of the objective, stopping once a step
// promises less than the share tolerance of it.
func (o *objective) minimise(ctx context.Context, w []float64, tolerance float64) error {
	loss, err := o.loss(ctx, w)
	if err != nil {
		return err
	}
	trial := make([]float64, len(w))
	for range 100 {
		if err := o.differentiate(ctx, w); err != nil {
			return err
		}
		step, err := o.step(ctx, 0.1, 50)
		if err != nil {
			return err
		}
		promise := -floats.Dot(step, o.gradient)
		next := math.Inf(1)
		for length := 1.0; length > 1e-6; length /= 2 {
			floats.AddScaledTo(trial, w, length, step)
			if next, err = o.loss(ctx, trial); err != nil {
				return err
			}
			if next <= loss-1e-4*length*promise {
				break
			}
		}
		if !(next < loss) {
			return nil
		}
		copy(w, trial)
		if loss = next; promise < tolerance*loss {
			return nil
		}
	}
	return nil
}
