package contexts

import (
	"context"
	"iter"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/blocks"
)

// sorter sorts a frame's rows by their past, one symbol at a time, so that the
// rows of each context lie together and stay in the order of time.
type sorter struct {
	symbols, places []int32 // places has each frame row's index in symbols
	shift           int32   // from a symbol to its branch
	rows, spare     []int32
	next            []int32
}

func (l *learner) newSorter(data *frame.Frame) *sorter {
	s := &sorter{
		symbols: l.past.symbols, places: frame.Pick(l.past.place, data.Origin),
		rows: make([]int32, data.Len()), spare: make([]int32, data.Len()), next: make([]int32, len(l.alphabet)),
	}
	if l.padded {
		s.shift = -gap
	}
	for row := range s.rows {
		s.rows[row] = int32(row)
	}
	return s
}

// divide sorts the rows of a context of the given length by the symbol before
// it, and appends the rows of each branch to parts.
func (s *sorter) divide(parts [][]int32, rows []int32, length int) [][]int32 {
	back, places, symbols, shift, next := int32(length+1), s.places, s.symbols, s.shift, s.next
	spare := s.spare[:len(rows)]
	if len(next) == 2 {
		// Writing to both sides and advancing one takes a single pass and no branch.
		zeros, ones := 0, 0
		for _, row := range rows {
			one := int(symbols[places[row]-back] + shift)
			rows[zeros], spare[ones] = row, row
			zeros, ones = zeros+1-one, ones+one
		}
		copy(rows[zeros:], spare)
		return append(parts, rows[:zeros], rows[zeros:])
	}
	clear(next)
	for _, row := range rows {
		next[symbols[places[row]-back]+shift]++
	}
	start := int32(0)
	for branch, count := range next {
		parts = append(parts, rows[start:start+count])
		next[branch], start = start, start+count
	}
	copy(spare, rows)
	for _, row := range spare {
		branch := symbols[places[row]-back] + shift
		rows[next[branch]] = row
		next[branch]++
	}
	return parts
}

// node is a context that a model or a walk has looked at.
type node struct {
	rows     []int32
	branches []node
	// losses is nil until the node is priced, and for a node with no rows.
	losses blocks.Losses
	cost   float64
}

// learner is the table learner on context trees. It remembers the contexts
// that it has priced, so that a model near an earlier one costs no pass over the rows.
type learner struct {
	*space
	*blocks.Tally
	inputs inputs
	past   *history
	data   *frame.Frame

	mu      sync.Mutex
	root    *node
	sorter  *sorter
	scratch *blocks.Scratch
}

// placed is a remembered node with its context.
type placed struct {
	*node
	context []int32
}

// priced yields the place in m of each node, and the node. It holds the lock meanwhile.
func (l *learner) priced(m lattice.Model) iter.Seq2[int, placed] {
	return func(yield func(int, placed) bool) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.root == nil {
			l.sorter, l.scratch = l.newSorter(l.data), l.NewScratch()
			l.root = &node{rows: l.sorter.rows}
			l.price(l.root)
		}
		path := []*node{l.root}
		for at, context := range l.nodes(m) {
			if length := len(context); length > 0 {
				path = append(path[:length], &l.branchesOf(path[length-1], length-1)[context[length-1]])
			}
			if !yield(at, placed{path[len(context)], context}) {
				return
			}
		}
	}
}

// rise returns how much more a node's branches cost than it does.
func (l *learner) rise(p placed) float64 {
	split := 0.0
	for _, branch := range l.branchesOf(p.node, len(p.context)) {
		split += branch.cost
	}
	return split - p.cost
}

// branchesOf returns a node's branches. Each is priced at once, while its rows
// are in order of time, so that rounding does not depend on what was asked before.
func (l *learner) branchesOf(n *node, length int) []node {
	if n.branches == nil {
		n.branches = make([]node, len(l.alphabet))
		for branch, rows := range l.sorter.divide(nil, n.rows, length) {
			n.branches[branch].rows = rows
			l.price(&n.branches[branch])
		}
	}
	return n.branches
}

func (l *learner) price(n *node) {
	if len(n.rows) > 0 {
		l.scratch.Count(n.rows)
		n.losses = l.NewLosses()
		n.cost = l.Price(l.scratch.Counts, l.scratch.Classes, n.losses)
	}
}

func (l *learner) Seconds(size int) float64 { return 5e-7 + 3e-8*float64(size) }

func (l *learner) Evaluate(ctx context.Context, m lattice.Model) (lattice.Score, error) {
	sum := l.NewLosses()
	for at, p := range l.priced(m) {
		if m[at] == leaf && p.losses != nil {
			floats.Add(sum, p.losses)
		}
		if at%1024 == 0 && ctx.Err() != nil {
			return lattice.Score{}, ctx.Err()
		}
	}
	return l.Score(sum, l.Size(m)), nil
}

// Fit counts the inner nodes too, which predict a row whose past is too short to reach a leaf.
func (l *learner) Fit(ctx context.Context, m lattice.Model, on *frame.Frame) (problem.Hypothesis, error) {
	sorter, voting := l.newSorter(on), blocks.NewVoting(on)
	pending := [][]int32{sorter.rows}
	for at, context := range l.nodes(m) {
		rows := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if voting.Add(rows); m[at] == split {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			pending = sorter.divide(pending, rows, len(context))
			slices.Reverse(pending[len(pending)-len(l.alphabet):])
		}
	}
	return &hypothesis{space: l.space, inputs: l.inputs, tree: m, votes: voting.Votes}, nil
}
