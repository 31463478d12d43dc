package windows

import (
	"cmp"
	"context"
	"fmt"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/problem"
	"lsdb/engine/space/blocks"
)

const kind = "w-operator"

// Hypothesis is a trained operator. Its output 1 is the class that sorts second.
type Hypothesis struct {
	*Operator
	column string
	// votes has the training images of each output, which give a prediction its probability.
	votes blocks.Votes
}

// Kind implements problem.Hypothesis.
func (h *Hypothesis) Kind() string { return kind }

// Bind classifies all the images of a table at once.
func (h *Hypothesis) Bind(ctx context.Context, table *dataset.Table) (problem.Predictor, error) {
	column, err := table.Column(h.column)
	if err != nil {
		return nil, fmt.Errorf("the model needs a column %q, which the source lacks", h.column)
	}
	if err := h.checkColumn(table, column); err != nil {
		return nil, err
	}
	images, blank := make([]string, column.Len()), string(make([]byte, h.Side*h.Side))
	for row := range images {
		images[row] = cmp.Or(column.Value(row).Bytes, blank)
	}
	outputs, err := h.Classify(ctx, images)
	vote := h.votes.Predictor(func(row int) int { return int(outputs[row]) })
	return func(row int) problem.Prediction {
		if column.Kind(row) == dataset.Null {
			return problem.Prediction{Class: problem.NoClass}
		}
		return problem.Prediction{Class: int(outputs[row]), Probabilities: vote(row).Probabilities}
	}, err
}

// Describe gives each layer's window, with its table as a 0 or 1 for each pattern in binary order.
func (h *Hypothesis) Describe([]dataset.Value) []problem.Term {
	terms := make([]problem.Term, len(h.Layers))
	for i, layer := range h.Layers {
		table := make([]byte, len(layer.Table))
		for pattern, output := range layer.Table {
			table[pattern] = '0' + output
		}
		terms[i] = problem.Term{
			Name:   toJSON(layer.Window),
			Detail: dataset.TextValue(fmt.Sprintf(`{"layer":%d,"side":%d,"table":"%s"}`, i+1, h.sideAfter(i+1), table)),
		}
	}
	return terms
}

// Encode implements problem.Hypothesis.
func (h *Hypothesis) Encode(w *fit.Writer) {
	h.encode(w)
	w.String(h.column)
	h.votes.Encode(w)
}

func decode(r *fit.Reader, classes int) problem.Hypothesis {
	h := &Hypothesis{Operator: decodeOperator(r), column: r.Text(), votes: blocks.ReadVotes(r, classes)}
	r.Require(classes == 2 && h.votes.Len() == 2)
	return h
}
