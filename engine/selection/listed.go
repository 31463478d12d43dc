package selection

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"lsdb/engine/lattice"
	"lsdb/engine/problem"
)

// listedSpace is the user's own Learning Space: some models of another space,
// in its order. Walks start from that space's least model even if it is not listed.
type listedSpace struct {
	lattice.Space
	models []lattice.Model // smallest first
	has    map[lattice.Model]bool
}

func newListedSpace(space problem.Space, texts []string) (*listedSpace, error) {
	listed := &listedSpace{Space: space, has: map[lattice.Model]bool{}}
	for _, text := range texts {
		m, err := space.Parse(text)
		if err != nil {
			return nil, err
		}
		if !listed.has[m] && space.Contains(m, space.Least()) {
			listed.models, listed.has[m] = append(listed.models, m), true
		}
	}
	if len(listed.models) == 0 {
		return nil, fmt.Errorf("no listed model holds all of %s", space.Format(space.Least()))
	}
	slices.SortFunc(listed.models, func(a, b lattice.Model) int { return cmp.Or(space.Size(a)-space.Size(b), cmp.Compare(a, b)) })
	return listed, nil
}

// nearest yields the models that lie beyond m with none in between, given
// them nearest first and a test of whether a lies beyond b.
func nearest(models iter.Seq2[int, lattice.Model], m lattice.Model, beyond func(a, b lattice.Model) bool) iter.Seq[lattice.Model] {
	var found []lattice.Model
	for _, other := range models {
		if other != m && beyond(other, m) && !slices.ContainsFunc(found, func(nearer lattice.Model) bool { return beyond(other, nearer) }) {
			found = append(found, other)
		}
	}
	return slices.Values(found)
}

func (l *listedSpace) Above(m lattice.Model) iter.Seq[lattice.Model] {
	return nearest(slices.All(l.models), m, l.Contains)
}

func (l *listedSpace) Below(m lattice.Model) iter.Seq[lattice.Model] {
	return nearest(slices.Backward(l.models), m, func(a, b lattice.Model) bool { return l.Contains(b, a) })
}

func (l *listedSpace) Greatest() lattice.Model { return l.models[len(l.models)-1] }

func (l *listedSpace) within(minSize, maxSize int) []lattice.Model {
	return slices.DeleteFunc(slices.Clone(l.models), func(m lattice.Model) bool { return l.Size(m) < minSize || l.Size(m) > maxSize })
}

func (l *listedSpace) All(minSize, maxSize int) iter.Seq[lattice.Model] {
	return slices.Values(l.within(minSize, maxSize))
}

func (l *listedSpace) Count(minSize, maxSize int) float64 {
	return float64(len(l.within(minSize, maxSize)))
}

// listedLearner refuses the models that are not listed, and keeps that
// refusal out of the memory, which other searches share.
type listedLearner struct {
	problem.Learner
	lattice.Memory
	space *listedSpace
}

var refused = lattice.Score{Error: math.Inf(1), StdError: math.NaN()}

func (l listedLearner) Evaluate(ctx context.Context, m lattice.Model) (lattice.Score, error) {
	if !l.space.has[m] {
		return refused, nil
	}
	return l.Learner.Evaluate(ctx, m)
}

func (l listedLearner) Score(m lattice.Model) (lattice.Score, bool) {
	if !l.space.has[m] {
		return refused, false
	}
	return l.Memory.Score(m)
}

func (l listedLearner) KeepScore(m lattice.Model, score lattice.Score) {
	if l.space.has[m] {
		l.Memory.KeepScore(m, score)
	}
}

// nearListedLearner keeps a NearLearner one, so that its returned scores are
// still computed afresh.
type nearListedLearner struct{ listedLearner }

func (l nearListedLearner) EvaluateNear(ctx context.Context, _ lattice.Model, models []lattice.Model, scores []lattice.Score) (err error) {
	for i := 0; i < len(models) && err == nil; i++ {
		scores[i], err = l.Evaluate(ctx, models[i])
	}
	return err
}
