// Package maxent trains log-linear models, p(label | x) ∝ exp(w_label · x), on
// sparse real-valued features with any number of labels (Issouani 2023, 2.4).
//
// There is no separate intercept: give every example a constant feature.
package maxent

import (
	"context"
	"errors"
	"fmt"
	"math"

	"lsdb/engine/kernel"
)

// Method is a way to find the weights.
type Method int

const (
	// Likelihood minimises mean log loss + Penalty |w|²/2, by Newton's method.
	Likelihood Method = iota
	// ClosedForm is (S + Penalty I)⁻¹ (mean - mu), where mean is the mean of
	// the observed features, and mu and S are their mean and covariance under
	// uniform labels. It is the first Newton step of Likelihood.
	ClosedForm
	// Stochastic follows the likelihood one example at a time, with AdaGrad
	// steps, and is penalised by Dropout in place of Penalty. It suits many
	// labels and examples, and leaves most weights at zero.
	Stochastic
	// Dual minimises what Likelihood does, less exactly and one example at a
	// time. It is several times faster where features outnumber examples.
	Dual
)

// Options describes a model and its training. Only Labels is required.
type Options struct {
	Method Method
	// Labels is the number of labels, which count from 0.
	Labels int
	// Features is the number of features, if more than the examples show.
	Features int
	// Parts lets labels share weights: a label's score is the sum of the
	// columns that it lists. By default each label has its own column, but of
	// two labels the first has none, which leaves one weight for each feature.
	Parts [][]int
	// Penalty is chosen on held-out examples if it is 0, and the model is then
	// trained on them all.
	Penalty float64
	// HeldOut marks the examples that choose the penalty. The default is a
	// fifth of them, drawn in runs of two so that adjacent pairs stay together.
	HeldOut []bool
	// Epochs is the passes over the examples: 10 by default for Stochastic, and
	// at most 100 by default for the conjugate gradients of ClosedForm.
	Epochs int
	// Rate (default 0.1) and Dropout, the share of an example's features hidden
	// at each visit, are for Stochastic.
	Rate, Dropout float64
	Seed          uint64
}

// Model is a trained model. It is safe for concurrent use.
type Model struct {
	// Weights holds a row of Columns weights for each feature. With two labels
	// and default Parts, Weights[f] is what feature f adds to the log odds of label 1.
	Weights []float32
	Columns int
	Parts   [][]int
	// Penalty is the one that was given or chosen.
	Penalty float64
}

// Train fits a model. The same examples and options give the same weights.
func Train(ctx context.Context, examples *Examples, options Options) (*Model, error) {
	if examples.Len() == 0 {
		return nil, errors.New("there are no examples to train on")
	}
	if examples.labelLimit > options.Labels {
		return nil, fmt.Errorf("an example has label %d, but there are only %d labels", examples.labelLimit-1, options.Labels)
	}
	model := &Model{Parts: options.Parts, Penalty: options.Penalty}
	if model.Parts == nil {
		model.Parts = defaultParts(options.Labels)
	}
	for _, columns := range model.Parts {
		for _, column := range columns {
			model.Columns = max(model.Columns, column+1)
		}
	}
	model.Columns = max(model.Columns, 1)
	model.Weights = make([]float32, max(options.Features, examples.featureLimit)*model.Columns)
	train := trainNewton
	if options.Method == Stochastic {
		train = trainStochastic
	}
	if err := train(ctx, model, examples, options); err != nil {
		return nil, err
	}
	return model, nil
}

func defaultParts(labels int) [][]int {
	if labels == 2 {
		return [][]int{{}, {0}}
	}
	parts := make([][]int, labels)
	for label := range parts {
		parts[label] = []int{label}
	}
	return parts
}

// Probabilities returns the probability of each label. Nil values are all 1.
func (m *Model) Probabilities(features []int32, values []float32) []float64 {
	columns, scores := make([]float32, m.Columns), make([]float64, len(m.Parts))
	sumRows(columns, m.Weights, features, values, kernel.Axpy32)
	labelScores(scores, columns, m.Parts)
	Softmax(scores)
	return scores
}

// Softmax turns scores into probabilities in place, and returns the logarithm
// of the sum of their exponentials.
func Softmax(scores []float64) float64 {
	// Below this gap a term is lost in the rounding of float32 weights.
	const negligible = -16
	top := math.Inf(-1)
	for _, score := range scores {
		if score > top {
			top = score
		}
	}
	sum := 0.0
	for i, score := range scores {
		if scores[i] = 0; score-top > negligible || len(scores) == 2 {
			scores[i] = math.Exp(score - top)
			sum += scores[i]
		}
	}
	scale := 1 / sum
	for i := range scores {
		scores[i] *= scale
	}
	return top + math.Log(sum)
}

func labelScores[T float](scores []float64, columns []T, parts [][]int) {
	for label, own := range parts {
		var score T
		for _, column := range own {
			score += columns[column]
		}
		scores[label] = float64(score)
	}
}

// columnSums is the transpose of labelScores.
func columnSums[T float](columns []T, byLabel []float64, parts [][]int) {
	clear(columns)
	for label, own := range parts {
		if value := T(byLabel[label]); value != 0 {
			for _, column := range own {
				columns[column] += value
			}
		}
	}
}
