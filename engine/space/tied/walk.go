package tied

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/lattice"
	"lsdb/engine/learner/design"
)

// walkSeconds is the expected work after which the walk stops improving its model.
const walkSeconds = 5

// walk is for lattices too large to list, where a group can also be split in
// too many ways to try. It scores a chain of models that tie ever less alike
// coefficients, then improves the best by moving columns and uniting groups.
func (l *learner) walk(ctx context.Context, w lattice.Walker) error {
	untied, err := l.fit(ctx, l.space.Greatest(), l.problem.Frame)
	if err != nil {
		return err
	}
	goal, best, spent := w.Goal(), lattice.Candidate{Score: lattice.Score{Error: math.Inf(1)}}, 0.0
	try := func(models []lattice.Model) error {
		models = slices.DeleteFunc(models, func(m lattice.Model) bool { return !goal.Allows(l.space.Size(m)) })
		scored, err := w.Visit(l.space.Least(), models...)
		for _, c := range scored {
			if spent += l.Seconds(c.Size); lattice.Compare(c, best) < 0 {
				best = c
			}
		}
		return err
	}
	if err := try(l.chain(untied)); err != nil || best.Size == 0 {
		return err
	}
	for before := lattice.Model(""); before != best.Model; {
		before = best.Model
		for column := 0; column < len(l.space.names) && spent < walkSeconds; column++ {
			if err := try(l.moves(best.Model, column)); err != nil {
				return err
			}
		}
	}
	return nil
}

// chain clusters the coefficients by Ward's method, and lists its steps from the smallest model up.
func (l *learner) chain(untied *design.Hypothesis) []lattice.Model {
	labels := l.space.Labels(l.space.Greatest())
	centres, sizes := make([][]float64, len(labels)), slices.Repeat([]float64{1}, len(labels))
	for column, effect := range untied.Effects {
		centres[column] = slices.Clone(effect.Weights)
	}
	models := []lattice.Model{l.space.Greatest()}
	for range len(labels) - 1 {
		into, from, least := -1, -1, 0.0
		for b := range centres {
			for a := 0; a < b && sizes[b] > 0; a++ {
				cost := floats.Distance(centres[a], centres[b], 2) * math.Sqrt(sizes[a]*sizes[b]/(sizes[a]+sizes[b]))
				if sizes[a] > 0 && (into < 0 || cost < least) {
					into, from, least = a, b, cost
				}
			}
		}
		share := sizes[from] / (sizes[into] + sizes[from])
		floats.Scale(1-share, centres[into])
		floats.AddScaled(centres[into], share, centres[from])
		sizes[into], sizes[from] = sizes[into]+sizes[from], 0
		relabel(labels, from, into)
		models = append(models, l.space.Of(labels))
	}
	slices.Reverse(models)
	return models
}

// moves lists the models that put a column in another group or a new one. If
// it is the first of its group, so do those that take the whole group along.
func (l *learner) moves(m lattice.Model, column int) (models []lattice.Model) {
	labels, size := l.space.Labels(m), l.space.Size(m)
	own := labels[column]
	for group := range min(size+1, len(labels)) {
		moved := slices.Clone(labels)
		moved[column] = group
		if models = append(models, l.space.Of(moved)); group < own && slices.Index(labels, own) == column {
			relabel(moved, own, group)
			models = append(models, l.space.Of(moved))
		}
	}
	slices.Sort(models)
	return slices.Compact(models)
}

func relabel(labels []int, from, to int) {
	for i, label := range labels {
		if label == from {
			labels[i] = to
		}
	}
}
