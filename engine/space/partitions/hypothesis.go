package partitions

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/problem"
	"lsdb/engine/space/blocks"
)

const kind = "partition"

// patterns spells out the points, which are in sorted order.
type patterns struct {
	encodings []frame.Encoding
	codes     [][]int32 // by column, then point
}

// name writes a point as its value, or with several columns as an array of them.
func (p patterns) name(point int) blocks.Cell {
	cells := make([]blocks.Cell, len(p.encodings))
	for i, encoding := range p.encodings {
		cells[i] = blocks.CellOf(encoding.Levels[p.codes[i][point]])
	}
	if len(cells) == 1 {
		return cells[0]
	}
	return blocks.List(cells)
}

type hypothesis struct {
	patterns
	labels []int // the block of each point
	votes  blocks.Votes
}

// locate finds the blocks of rows. A pattern that took no part in the selection is in none.
func (h *hypothesis) locate(columns []*frame.Column) func(row int) int {
	return func(row int) int {
		point, found := sort.Find(len(h.labels), func(point int) int {
			for i, column := range columns {
				if order := cmp.Compare(column.Codes[row], h.codes[i][point]); order != 0 {
					return order
				}
			}
			return 0
		})
		if !found {
			return blocks.None
		}
		return h.labels[point]
	}
}

func (h *hypothesis) Kind() string { return kind }

func (h *hypothesis) Bind(_ context.Context, table *dataset.Table) (problem.Predictor, error) {
	columns, err := frame.Apply(table, h.encodings)
	return h.votes.Predictor(h.locate(columns)), err
}

func (h *hypothesis) Describe(classes []dataset.Value) []problem.Term {
	members := make([][]int, h.votes.Len())
	for point, block := range h.labels {
		members[block] = append(members[block], point)
	}
	var terms []problem.Term
	for block, points := range members {
		terms = append(terms, h.votes.Term(block, string(space{name: h.name}.formatBlock(points)), classes))
	}
	return terms
}

func (h *hypothesis) Encode(w *fit.Writer) {
	frame.WriteEncodings(w, h.encodings)
	h.votes.Encode(w)
	w.Ints(h.labels)
	for _, codes := range h.codes {
		fit.WriteArray(w, codes)
	}
}

func decode(r *fit.Reader, classes int) problem.Hypothesis {
	h := &hypothesis{patterns: patterns{encodings: frame.ReadEncodings(r)}, votes: blocks.ReadVotes(r, classes)}
	h.labels = fit.ReadList(r, func() int { return r.Index(h.votes.Len()) })
	for _, encoding := range h.encodings {
		codes := fit.ReadArray[int32](r)
		unknown := func(code int32) bool { return code < 0 || int(code) >= encoding.Categories() }
		r.Require(len(codes) == len(h.labels) && !encoding.Numeric && !slices.ContainsFunc(codes, unknown))
		h.codes = append(h.codes, codes)
	}
	return h
}
