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

// node is a context that a model or a walk has looked at.
type node struct {
	rows     []entry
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
		l.sorter.count(l.scratch, n.rows)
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
	pending, members := [][]entry{sorter.rows}, make([]int32, 0, on.Len())
	for at, context := range l.nodes(m) {
		rows := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		members = members[:0]
		for _, e := range rows {
			members = append(members, e.row)
		}
		if voting.Add(members); m[at] == split {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			pending = sorter.divide(pending, rows, len(context))
			slices.Reverse(pending[len(pending)-len(l.alphabet):])
		}
	}
	return &hypothesis{space: l.space, inputs: l.inputs, tree: m, votes: voting.Votes}, nil
}
