package concord

import (
	"errors"
	"fmt"
	"slices"
)

// mostStates bounds a pattern once its repeats are written out.
const mostStates = 256

// automaton matches CQL. It is Glushkov's: a state for each word of the
// pattern. It runs backwards over a sentence, each live state carrying the
// farthest end that it leads to, so that one pass in linear time gives the
// longest hit at every word.
type automaton struct {
	*query
	tests    []*test
	passes   [][]bool // by test, then by type
	states   []state
	finals   []int
	canEnd   []bool // by type: some final state accepts it
	work     int
	live     []thread
	next     []thread
	reversed []hit
	kind     Type // being learned
}

type state struct {
	test     int
	previous []int
	initial  bool
	slot     int // its place in next, if it is there
}

type thread struct{ state, end int }

// fragment is the states that can begin and end part of a pattern.
type fragment struct {
	first, last []int
	optional    bool
}

func newAutomaton(q *query) (matcher, error) {
	a := &automaton{query: q}
	whole := a.build(q.root)
	if a.tooLarge() {
		return nil, fmt.Errorf("the pattern is over %d words long once its repeats are written out; use * or + for a long repeat", mostStates)
	}
	if len(whole.first) == 0 {
		return nil, errors.New("the pattern can match no word")
	}
	for _, s := range whole.first {
		a.states[s].initial = true
	}
	a.finals, a.passes = whole.last, make([][]bool, len(a.tests))
	return a, nil
}

func (a *automaton) tooLarge() bool { return len(a.states) > mostStates || a.work > 200*mostStates }

func (a *automaton) build(n *node) fragment {
	result := fragment{optional: !n.choice}
	if a.work++; a.tooLarge() {
		return result
	}
	switch {
	case n.test != nil:
		if !slices.Contains(a.tests, n.test) {
			a.tests = append(a.tests, n.test)
		}
		a.states = append(a.states, state{test: slices.Index(a.tests, n.test)})
		return fragment{first: []int{len(a.states) - 1}, last: []int{len(a.states) - 1}}
	case n.repeat:
		return a.buildRepeat(n)
	}
	for _, child := range n.children {
		if part := a.build(child); n.choice {
			result = fragment{slices.Concat(result.first, part.first), slices.Concat(result.last, part.last), result.optional || part.optional}
		} else {
			result = a.join(result, part)
		}
	}
	return result
}

// buildRepeat writes x{2,4} as x x (x x?)?, and x{2,} as x x+.
func (a *automaton) buildRepeat(n *node) fragment {
	copies := n.max
	if n.max == unbounded {
		copies = max(n.min, 1)
	}
	result := fragment{optional: true}
	for i := copies; i > 0; i-- {
		part := a.build(n.children[0])
		if i == copies && n.max == unbounded {
			a.link(part.last, part.first)
		}
		result = a.join(part, result)
		result.optional = result.optional || i > n.min
	}
	return result
}

func (a *automaton) join(left, right fragment) fragment {
	a.link(left.last, right.first)
	joined := fragment{left.first, right.last, left.optional && right.optional}
	if left.optional {
		joined.first = slices.Concat(left.first, right.first)
	}
	if right.optional {
		joined.last = slices.Concat(left.last, right.last)
	}
	return joined
}

func (a *automaton) link(from, to []int) {
	for _, s := range to {
		previous := append(a.states[s].previous, from...)
		slices.Sort(previous)
		a.states[s].previous = slices.Compact(previous)
	}
}

func (a *automaton) clues() []Clue { return a.root.clues() }

// clues lists what every match of a node holds.
func (n *node) clues() (clues []Clue) {
	switch {
	case n.test != nil && n.test.clue != nil:
		return []Clue{n.test.clue}
	case n.repeat && n.min == 0:
		return nil
	case n.choice && len(n.children) > 1:
		one := Clue{}
		for _, child := range n.children {
			own := child.clues()
			if own == nil {
				return nil
			}
			one = either(one, own[0])
		}
		return []Clue{one}
	}
	for _, child := range n.children {
		clues = append(clues, child.clues()...)
	}
	return clues
}

func (a *automaton) learn(types Types) {
	for id := len(a.canEnd); id < types.Len(); id++ {
		types.Unpack(id, &a.kind)
		for i, test := range a.tests {
			a.passes[i] = append(a.passes[i], test.holds(&a.kind))
		}
		a.canEnd = append(a.canEnd, slices.ContainsFunc(a.finals, func(s int) bool { return a.passes[a.states[s].test][id] }))
	}
}

func (a *automaton) find(sentence []Token, hits []hit) []hit {
	a.live, a.reversed = a.live[:0], a.reversed[:0]
	for at := len(sentence) - 1; at >= 0; at-- {
		kind := sentence[at].Type()
		canEnd := a.canEnd[kind] && (!a.closes || at == len(sentence)-1)
		if len(a.live) == 0 && !canEnd {
			continue
		}
		// Threads stay in order of falling end, so the first to reach a state is its best.
		a.next = a.next[:0]
		for _, t := range a.live {
			a.enter(a.states[t.state].previous, kind, t.end)
		}
		if canEnd {
			a.enter(a.finals, kind, at+1)
		}
		a.live, a.next = a.next, a.live
		for _, t := range a.live {
			if a.states[t.state].initial && (!a.opens || at == 0) {
				a.reversed = append(a.reversed, hit{at, t.end})
				break
			}
		}
	}
	for _, found := range slices.Backward(a.reversed) {
		hits = appendHit(hits, found.start, found.end)
	}
	return hits
}

func (a *automaton) enter(states []int, kind uint32, end int) {
	for _, id := range states {
		s := &a.states[id]
		if a.passes[s.test][kind] && (s.slot >= len(a.next) || a.next[s.slot].state != id) {
			s.slot = len(a.next)
			a.next = append(a.next, thread{id, end})
		}
	}
}
