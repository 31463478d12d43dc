package intervals

import (
	"context"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/problem"
	"lsdb/engine/space/blocks"
)

const kind = "intervals"

type hypothesis struct {
	encodings []frame.Encoding
	parts     []interval
	votes     blocks.Votes
}

func (h *hypothesis) locate(columns []*frame.Column) func(row int) int {
	splits := treeOf(h.parts)
	return func(row int) int { return splits.find(patternOf(columns, row)) }
}

func (h *hypothesis) Kind() string { return kind }

func (h *hypothesis) Bind(_ context.Context, table *dataset.Table) (problem.Predictor, error) {
	columns, err := frame.Apply(table, h.encodings)
	return h.votes.Predictor(h.locate(columns)), err
}

// Describe names each interval, and spells out its fixed columns in the detail.
func (h *hypothesis) Describe(classes []dataset.Value) []problem.Term {
	terms := make([]problem.Term, len(h.parts))
	for i, part := range h.parts {
		var conditions []string
		for column, encoding := range h.encodings {
			if part.fixed>>column&1 == 1 {
				value := encoding.Levels[min(int(part.ones>>column&1), len(encoding.Levels)-1)]
				conditions = append(conditions, problem.Quote(encoding.Name)+":"+problem.JSON(value))
			}
		}
		name := space{columns: len(h.encodings)}.formatInterval(part)
		terms[i] = h.votes.Term(i, name, classes, `"where":{`+strings.Join(conditions, ",")+"}")
	}
	return terms
}

func (h *hypothesis) Encode(w *fit.Writer) {
	frame.WriteEncodings(w, h.encodings)
	h.votes.Encode(w)
	fit.WriteList(w, h.parts, func(part interval) {
		w.Int(int(part.fixed))
		w.Int(int(part.ones))
	})
}

func decode(r *fit.Reader, classes int) problem.Hypothesis {
	h := &hypothesis{encodings: frame.ReadEncodings(r), votes: blocks.ReadVotes(r, classes)}
	h.parts = fit.ReadList(r, func() interval { return interval{uint64(r.Int()), uint64(r.Int())} })
	r.Require(len(h.encodings) <= maxColumns && len(h.parts) == h.votes.Len() && treeOf(h.parts) != nil)
	for _, encoding := range h.encodings {
		r.Require(!encoding.Numeric)
	}
	return h
}
