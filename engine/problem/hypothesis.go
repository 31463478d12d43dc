package problem

import (
	"context"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
)

// Hypothesis is what was learned on a model. Classes are indexes into the
// target's levels, which the fit around it keeps.
type Hypothesis interface {
	// Kind names its Decoder. It is stored in fits, so it never changes.
	Kind() string
	// Encode writes all that the Decoder needs.
	Encode(w *fit.Writer)
	// Bind reads the columns that it needs from a table of new rows, usually
	// with frame.Apply. For a test error the table is the whole Source, and
	// only the test rows are predicted.
	Bind(ctx context.Context, table *dataset.Table) (Predictor, error)
	// Describe lists its coefficients, cells or contexts.
	Describe(classes []dataset.Value) []Term
}

// Decoder reads a hypothesis of so many classes, 0 for a regression. It checks
// sizes and indexes with r.Require, and its caller checks r for damage.
type Decoder func(r *fit.Reader, classes int) Hypothesis

// Predictor predicts a row of the bound table. It is called from one goroutine.
type Predictor func(row int) Prediction

// Prediction is a number for a regression, and else a class.
type Prediction struct {
	Value float64
	// Class is NoClass for a row that has no prediction, as with a NULL image.
	Class int
	// Probabilities has one entry for each class, valid until the next call.
	// It may be nil if the hypothesis has none and never meets the log loss.
	Probabilities []float64
}

// NoClass is the class of a row that cannot be predicted.
const NoClass = -1

// Term is one row of a description. Fields that do not apply stay NULL.
type Term struct {
	// Name is "(intercept)", a column, "column=level", or the JSON of a cell or context.
	Name string
	// Class is the class that a coefficient belongs to.
	Class       dataset.Value
	Coefficient dataset.Value
	// Prediction and Probability are those of a cell, and Weight is that of its training rows.
	Prediction, Probability, Weight dataset.Value
	// Detail is JSON with anything else.
	Detail dataset.Value
}
