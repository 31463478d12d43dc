package contexts

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/blocks"
)

const kind = "context tree"

// pastColumn may stand in for the target in new rows, with each row's past as a JSON array.
const pastColumn = "past"

// inputs names the columns that a tree reads. The last two may be empty.
type inputs struct{ target, order, sequence string }

type hypothesis struct {
	*space
	inputs
	tree  lattice.Model
	votes blocks.Votes // of each node of the tree
}

func (h *hypothesis) Kind() string { return kind }

// Bind forecasts each row's symbol from those before it. The row's own symbol may be NULL.
func (h *hypothesis) Bind(_ context.Context, table *dataset.Table) (problem.Predictor, error) {
	read := h.readSequences
	if _, err := table.Column(h.target); err != nil {
		read = h.readPasts
	}
	behind, err := read(table)
	if err != nil {
		return nil, err
	}
	// branches lists the nodes below each split.
	branches, path := make([][]int32, len(h.tree)), []int(nil)
	for at, context := range h.nodes(h.tree) {
		if path = append(path[:len(context)], at); len(context) > 0 {
			parent := path[len(context)-1]
			branches[parent] = append(branches[parent], int32(at))
		}
	}
	return h.votes.Predictor(func(row int) int {
		at := int32(0)
		for length := 0; branches[at] != nil; length++ {
			branch := behind(row, length)
			if branch < 0 {
				break
			}
			at = branches[at][branch]
		}
		return int(at)
	}), nil
}

// lookBack gives the branch that a row takes below a context of some length, or a negative number.
type lookBack func(row, length int) int32

func (h *hypothesis) readSequences(table *dataset.Table) (lookBack, error) {
	const unseen = gap - 1
	symbols := frame.Encoding{Levels: h.alphabet}
	column, err := table.Column(h.target)
	if err != nil {
		return nil, err
	}
	levels, codes := column.Levels()
	branchOf := make([]int32, len(levels))
	for i, level := range levels {
		if branchOf[i] = symbols.Code(level); level.Kind == dataset.Null {
			branchOf[i] = gap
		} else if branchOf[i] == frame.Unseen {
			branchOf[i] = unseen
		}
	}
	for row, code := range codes {
		codes[row] = branchOf[code]
	}
	past, err := newHistory(table, codes, h.order, h.sequence)
	return func(row, length int) int32 {
		branch := past.symbols[int(past.place[row])-1-length]
		if branch == gap && h.padded {
			return 0
		}
		return branch
	}, err
}

func (h *hypothesis) readPasts(table *dataset.Table) (lookBack, error) {
	column, err := table.Column(pastColumn)
	if err != nil {
		return nil, fmt.Errorf("the model needs a column %q with the sequence, or a column %q with a JSON array of symbols, latest first",
			h.target, pastColumn)
	}
	pasts, branches := make([][]int32, column.Len()), h.branches()
	for row := range pasts {
		var symbols []blocks.Cell
		if cell := column.Value(row); cell.Kind != dataset.Null && json.Unmarshal([]byte(cell.Bytes), &symbols) != nil {
			return nil, fmt.Errorf("column %q, row %d: a past is a JSON array of symbols, latest first, not %.40q",
				column.Name, table.RowNumber(row), cell.String())
		}
		pasts[row] = branches(symbols)
	}
	return func(row, length int) int32 {
		if length >= len(pasts[row]) {
			return gap
		}
		return pasts[row][length]
	}, nil
}

func (h *hypothesis) Describe(classes []dataset.Value) []problem.Term {
	var terms []problem.Term
	format := h.formatter()
	for at, context := range h.nodes(h.tree) {
		if h.tree[at] == leaf {
			terms = append(terms, h.votes.Term(at, string(format(context)), classes))
		}
	}
	return terms
}

func (h *hypothesis) Encode(w *fit.Writer) {
	fit.WriteList(w, h.alphabet, func(symbol dataset.Value) { frame.WriteValue(w, symbol) })
	w.Int(h.depth)
	w.String(h.target)
	w.String(h.order)
	w.String(h.sequence)
	w.String(string(h.tree))
	h.votes.Encode(w)
}

func decode(r *fit.Reader, classes int) problem.Hypothesis {
	h := &hypothesis{
		space:  &space{alphabet: fit.ReadList(r, func() dataset.Value { return frame.ReadValue(r) }), depth: r.Index(maxDepth + 1)},
		inputs: inputs{r.Text(), r.Text(), r.Text()}, tree: lattice.Model(r.Text()), votes: blocks.ReadVotes(r, classes),
	}
	h.padded = h.sequence != ""
	r.Require(len(h.alphabet) > 1 && h.votes.Len() == len(h.tree) && h.end(h.tree, 0) == len(h.tree) &&
		strings.Trim(string(h.tree), string([]rune{leaf, split})) == "")
	if r.Err() == nil {
		for at, context := range h.nodes(h.tree) {
			r.Require(h.tree[at] == leaf || h.splittable(context))
		}
	}
	return h
}
