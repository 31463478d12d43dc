package lattice

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// MaxDiagram is the most models that a Diagram holds.
const MaxDiagram = 1 << 16

// Diagram is a whole small lattice with every model's score: its Hasse
// diagram, with the smallest models first.
type Diagram []Node

// Node is a model of a Diagram, with the indexes of its neighbours.
type Node struct {
	Candidate
	Above, Below []int
}

// Survey scores every model within the size limits of the options' goal. Of
// the other options it uses only the Memory.
func Survey(ctx context.Context, space Space, learner Learner, options Options) (Diagram, error) {
	s := newSearch(ctx, space, learner, Options{Goal: options.Goal, Memory: options.Memory})
	if s.count() > MaxDiagram {
		return nil, fmt.Errorf("the lattice has more than %d models, too many to list; offer fewer columns or set max_size", MaxDiagram)
	}
	models := slices.Collect(All(space, s.Goal.MinSize, s.Goal.MaxSize))
	slices.SortStableFunc(models, func(a, b Model) int { return space.Size(a) - space.Size(b) })
	s.progress, s.total = startProgress(ctx, "scoring every model", true), float64(len(models))
	defer s.progress.Done()
	if _, near := learner.(NearLearner); near {
		s.Memory = forgetful{} // whose scores may be rounded differently
	}
	scored, err := s.visit(nil, models)
	if err != nil {
		return nil, err
	}
	diagram, index := make(Diagram, len(models)), make(map[Model]int, len(models))
	for i, c := range scored {
		diagram[i].Candidate, index[c.Model] = c, i
		for m := range space.Below(c.Model) {
			if lower, ok := index[m]; ok {
				diagram[i].Below, diagram[lower].Above = append(diagram[i].Below, lower), append(diagram[lower].Above, i)
			}
		}
	}
	return diagram, ctx.Err()
}

func (d Diagram) better(a, b int) bool { return CompareErrors(d[a].Error, d[b].Error) < 0 }

// beaten counts the nodes that have a lower error than node.
func (d Diagram) beaten(node int, by []int) (count int) {
	for _, rival := range by {
		if d.better(rival, node) {
			count++
		}
	}
	return count
}

// Minimum is a kind of minimum (Marcondes, Definition 1.17).
type Minimum string

// The kinds of minimum, strongest first.
const (
	// Global has the least error of all.
	Global Minimum = "global"
	// Strong has no better neighbour.
	Strong Minimum = "strong"
	// SupStrong has upper neighbours, and none is better.
	SupStrong Minimum = "sup-strong"
	// InfStrong has lower neighbours, and none is better.
	InfStrong Minimum = "inf-strong"
	// WeakMinimum has an upper and a lower neighbour that are no better.
	WeakMinimum Minimum = "weak"
	// NoMinimum is any other model.
	NoMinimum Minimum = ""
)

// Minima gives the strongest kind of minimum that each node is.
func (d Diagram) Minima() []Minimum {
	least := 0
	for i := range d {
		if d.better(i, least) {
			least = i
		}
	}
	kinds := make([]Minimum, len(d))
	for i, node := range d {
		switch above, below := d.beaten(i, node.Above), d.beaten(i, node.Below); {
		case !d.better(least, i):
			kinds[i] = Global
		case above+below == 0:
			kinds[i] = Strong
		case above == 0 && len(node.Above) > 0:
			kinds[i] = SupStrong
		case below == 0 && len(node.Below) > 0:
			kinds[i] = InfStrong
		case above < len(node.Above) && below < len(node.Below):
			kinds[i] = WeakMinimum
		}
	}
	return kinds
}

// Verdict says whether a property holds in a Diagram.
type Verdict struct {
	Property string
	// Counterexample is nil if it does. For a U-curve property it is a local
	// minimum and a model on a chain through it with a lower error. For
	// convexity it is two models' meet, the two models, and their join.
	Counterexample []int
}

// Check tests the four U-curve properties of Marcondes's Definition 3.1, and
// the lattice convexity of his Theorem 3.4, on the diagram's own errors.
func (d Diagram) Check() []Verdict {
	// The best model at or above each node, and at or below it.
	top, bottom := make([]int, len(d)), make([]int, len(d))
	bestOf := func(best int, neighbours, reach []int) int {
		for _, n := range neighbours {
			if d.better(reach[n], best) {
				best = reach[n]
			}
		}
		return best
	}
	for i := range d {
		j := len(d) - 1 - i
		bottom[i], top[j] = bestOf(i, d[i].Below, bottom), bestOf(j, d[j].Above, top)
	}
	verdicts := []Verdict{{Property: "strong"}, {Property: "weak"}, {Property: "sup-weak"}, {Property: "inf-weak"}}
	refute := func(property int, applies bool, node, rival int) {
		if applies && verdicts[property].Counterexample == nil && d.better(rival, node) {
			verdicts[property].Counterexample = []int{node, rival}
		}
	}
	for i, node := range d {
		// A node is a weak local minimum of every chain that starts at it and
		// goes on through a neighbour that is no better.
		for _, upper := range node.Above {
			refute(0, !d.better(upper, i), i, top[upper])
		}
		for _, lower := range node.Below {
			refute(0, !d.better(lower, i), i, bottom[lower])
		}
		sup, inf := d.beaten(i, node.Above) == 0, d.beaten(i, node.Below) == 0
		refute(1, sup && inf, i, top[i])
		refute(1, sup && inf, i, bottom[i])
		refute(2, sup, i, top[i])
		refute(3, inf, i, bottom[i])
	}
	return append(verdicts, Verdict{Property: "convexity", Counterexample: d.concaveDiamond()})
}

// concaveDiamond finds two models, each one step from their meet and their
// join, with error(join) < error(a) + error(b) - error(meet).
func (d Diagram) concaveDiamond() []int {
	for meet := range d {
		// The worst side of each diamond so far decides whether it can fail.
		worst := map[int]int{}
		for _, b := range d[meet].Above {
			for _, join := range d[b].Above {
				a, ok := worst[join]
				if ok && !math.IsInf(d[join].Error, 1) && CompareErrors(d[join].Error+d[meet].Error, d[a].Error+d[b].Error) < 0 {
					return []int{meet, a, b, join}
				}
				if !ok || d[b].Error > d[a].Error {
					worst[join] = b
				}
			}
		}
	}
	return nil
}
