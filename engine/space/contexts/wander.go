package contexts

import (
	"math/rand/v2"
	"strings"

	"lsdb/engine/lattice"
)

// defaultLeaves ends the walk when there is no max_size. It is the greatest limit that Marcondes tried.
const defaultLeaves = 512

// move turns the leaf at a place into a twig, or the reverse.
type move struct {
	at   int
	grow bool
}

// wander is Algorithm 5. From each full tree that the size limit allows, it
// moves to a random neighbour of lower error or, failing that, to a random
// upper neighbour of equal error. Then it undoes the splits that gained nothing.
// A neighbour differs in one split, so only the trees moved to are scored whole.
func (l *learner) wander(w lattice.Walker) error {
	goal, random := w.Goal(), rand.New(rand.NewPCG(w.Seed(), 0))
	most := goal.MaxSize
	if most == lattice.NoLimit {
		most = max(defaultLeaves, goal.MinSize+len(l.alphabet), 16*len(l.alphabet))
	}
	for order, start := 0, l.Least(); order <= l.depth && l.Size(start) <= most; order, start = order+1, l.deepen(start) {
		tree := start
		for _, growing := range []bool{true, false} {
			for {
				if _, err := w.Visit(tree, tree); err != nil {
					return err
				}
				moves := l.moves(tree, growing, goal.MinSize, most)
				if len(moves) == 0 {
					break
				}
				if m := moves[random.IntN(len(moves))]; m.grow {
					tree = tree[:m.at] + l.twig() + tree[m.at+1:]
				} else {
					tree = tree[:m.at] + l.Least() + tree[m.at+len(l.twig()):]
				}
			}
		}
	}
	return nil
}

// deepen splits every leaf that can be split.
func (s *space) deepen(m lattice.Model) lattice.Model {
	var deeper strings.Builder
	twig := string(s.twig())
	for at, context := range s.nodes(m) {
		if m[at] == leaf && s.splittable(context) {
			deeper.WriteString(twig)
		} else {
			deeper.WriteByte(m[at])
		}
	}
	return lattice.Model(deeper.String())
}

// moves lists the moves that lower the error or, if there are none, those that
// keep it and grow the tree, or shrink it once the growing is over. A tree
// below the least size must grow whatever that costs.
func (l *learner) moves(m lattice.Model, growing bool, least, most int) []move {
	type change struct {
		move
		cost float64
	}
	var changes []change
	size, step, twig, total := l.Size(m), len(l.alphabet)-1, string(l.twig()), 0.0
	for at, p := range l.priced(m) {
		if m[at] == leaf {
			total += p.cost
		}
		grows := m[at] == leaf && growing && size+step <= most && l.splittable(p.context)
		if grows || size-step >= least && strings.HasPrefix(string(m[at:]), twig) {
			changes = append(changes, change{move{at, grows}, l.rise(p)})
		}
	}
	var lower, level []move
	now := l.Error(total, size)
	for _, c := range changes {
		then := l.Error(total-c.cost, max(size-step, 1))
		if c.grow {
			then = l.Error(total+c.cost, size+step)
		}
		if order := lattice.CompareErrors(then, now); order < 0 {
			lower = append(lower, c.move)
		} else if order == 0 && c.grow == growing || size < least {
			level = append(level, c.move)
		}
	}
	if len(lower) > 0 {
		return lower
	}
	return level
}
