package design

import (
	"context"
	"math"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/kernel"
	"lsdb/engine/problem"
)

// Kind names a Hypothesis in fits.
const Kind = "coefficients"

// Hypothesis is a linear function of columns in their own units. It has one
// output for a regression, and else a score for each class, whose softmax is
// the probabilities.
type Hypothesis struct {
	// Intercept has an entry for each output: -Inf for a class with no training row.
	Intercept []float64
	Effects   []Effect
	classes   int
}

// Effect is what one column adds to the outputs.
type Effect struct {
	Encoding frame.Encoding
	// Weights has a row of outputs for a numeric column. Otherwise it has one
	// for an unseen category, which is the training mean, then one for each category.
	Weights []float64
	// indicated lists the categories that had a term.
	indicated []int
}

// Hypothesis turns the coefficients of standardised terms into a hypothesis.
// Each output has its intercept, then a coefficient for each of the columns' terms.
func (d *Design) Hypothesis(columns []int, outputs [][]float64) *Hypothesis {
	h := &Hypothesis{classes: d.Frame.Classes()}
	for _, coefficients := range outputs {
		h.Intercept = append(h.Intercept, coefficients[0])
	}
	width, next := len(outputs), 1
	for _, column := range columns {
		effect := Effect{Encoding: d.Frame.Columns[column].Encoding}
		effect.Weights = make([]float64, (1+effect.Encoding.Categories())*width)
		for _, term := range d.terms[d.first[column]:d.first[column+1]] {
			row, values := 0, term.values()
			if !effect.Encoding.Numeric {
				row, effect.indicated = 1+int(term.level), append(effect.indicated, int(term.level))
			}
			for output, coefficients := range outputs {
				weight := coefficients[next] / values.scale
				effect.Weights[row*width+output] = weight
				h.Intercept[output] -= weight * values.mean
			}
			next++
		}
		if !effect.Encoding.Numeric {
			d.averageUnseen(&effect, column, width)
		}
		h.Effects = append(h.Effects, effect)
	}
	return h
}

// averageUnseen gives the mean effect to every category without training rows.
func (d *Design) averageUnseen(effect *Effect, column, width int) {
	weights, total := make([]float64, effect.Encoding.Categories()), 0.0
	for row, code := range d.Frame.Columns[column].Codes {
		weights[code] += d.Frame.Weight(row)
		total += d.Frame.Weight(row)
	}
	mean := effect.Weights[:width]
	for level, weight := range weights {
		kernel.Axpy(mean, weight/total, effect.Weights[(1+level)*width:])
	}
	for level, weight := range weights {
		if weight == 0 {
			copy(effect.Weights[(1+level)*width:], mean)
		}
	}
}

// scoreTie is the gap within which two classes' scores tie. It is wider than
// what is left when training stops, so that rounding picks no class.
const scoreTie = 1e-6

// Choose returns the class of the highest score, and of tied ones the first.
func Choose(scores []float64) (class int) {
	for other, score := range scores {
		if score > scores[class]+scoreTie {
			class = other
		}
	}
	return class
}

// Softmax replaces scores by probabilities.
func Softmax(scores []float64) {
	highest, total := slices.Max(scores), 0.0
	for class, score := range scores {
		if scores[class] = 1; score < highest {
			scores[class] = math.Exp(score - highest)
		}
		total += scores[class]
	}
	for class := range scores {
		scores[class] /= total
	}
}

// Kind implements problem.Hypothesis.
func (h *Hypothesis) Kind() string { return Kind }

// Bind implements problem.Hypothesis.
func (h *Hypothesis) Bind(_ context.Context, table *dataset.Table) (problem.Predictor, error) {
	encodings := make([]frame.Encoding, len(h.Effects))
	for i, effect := range h.Effects {
		encodings[i] = effect.Encoding
	}
	columns, err := frame.Apply(table, encodings)
	if err != nil {
		return nil, err
	}
	outputs := make([]float64, len(h.Intercept))
	return func(row int) problem.Prediction {
		copy(outputs, h.Intercept)
		for i, column := range columns {
			if weights := h.Effects[i].Weights; column.Numeric {
				kernel.Axpy(outputs, column.Values[row], weights)
			} else {
				kernel.Axpy(outputs, 1, weights[int(column.Codes[row]-frame.Unseen)*len(outputs):])
			}
		}
		if h.classes == 0 {
			return problem.Prediction{Value: outputs[0]}
		}
		class := Choose(outputs)
		Softmax(outputs)
		return problem.Prediction{Class: class, Probabilities: outputs}
	}, nil
}

// Describe lists the coefficients of each output. Of two classes it lists
// only the second, whose score is its log-odds.
func (h *Hypothesis) Describe(classes []dataset.Value) (terms []problem.Term) {
	width := len(h.Intercept)
	for output, intercept := range h.Intercept {
		if math.IsInf(intercept, -1) || h.classes == 2 && output == 0 && !math.IsInf(h.Intercept[1], -1) {
			continue
		}
		add := func(name string, coefficient float64) {
			term := problem.Term{Name: name, Coefficient: dataset.RealValue(coefficient)}
			if h.classes > 0 {
				term.Class = classes[output]
			}
			terms = append(terms, term)
		}
		add("(intercept)", intercept)
		for _, effect := range h.Effects {
			if effect.Encoding.Numeric {
				add(effect.Encoding.Name, effect.Weights[output])
			}
			for _, level := range effect.indicated {
				add(effect.Encoding.Name+"="+levelName(effect.Encoding.Levels[level]), effect.Weights[(1+level)*width+output])
			}
		}
	}
	return terms
}

func levelName(level dataset.Value) string {
	if level.Kind == dataset.Text {
		return level.Bytes
	}
	return problem.JSON(level)
}

// Encode implements problem.Hypothesis.
func (h *Hypothesis) Encode(w *fit.Writer) {
	fit.WriteArray(w, h.Intercept)
	fit.WriteList(w, h.Effects, func(effect Effect) {
		effect.Encoding.Write(w)
		fit.WriteArray(w, effect.Weights)
		w.Ints(effect.indicated)
	})
}

// Decode is the problem.Decoder of a Hypothesis.
func Decode(r *fit.Reader, classes int) problem.Hypothesis {
	h := &Hypothesis{classes: classes, Intercept: fit.ReadArray[float64](r)}
	r.Require(len(h.Intercept) == max(classes, 1))
	h.Effects = fit.ReadList(r, func() Effect {
		effect := Effect{Encoding: frame.ReadEncoding(r), Weights: fit.ReadArray[float64](r)}
		categories := effect.Encoding.Categories()
		effect.indicated = fit.ReadList(r, func() int { return r.Index(categories) })
		r.Require(len(effect.Weights) == (1+categories)*len(h.Intercept))
		return effect
	})
	return h
}
