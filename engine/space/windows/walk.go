package windows

import (
	"errors"
	"math/rand/v2"
	"slices"

	"lsdb/engine/lattice"
)

// neighboursAtOnce is how many neighbours are trained, side by side, before the walk may move.
const neighboursAtOnce = 4

// start returns wide, sparse windows, through which the output sees the whole
// image. With window=5 they are checkerboards. In the later ones a point
// lies off the pattern, or else half of the pixels would never be read.
func (s space) start() lattice.Model {
	windows := make([]Window, s.Layers())
	for layer := range windows {
		for _, p := range s.points() {
			if s.Span == 3 || s.Span == 5 && (p[0]+p[1])%2 == 0 || p[0] == p[1] || p[0] == -p[1] {
				windows[layer] = append(windows[layer], p)
			}
		}
		if s.Span > 3 && layer >= min(2, len(windows)-1) {
			windows[layer] = windows[layer].toggle(Offset{-1, 0})
			if s.Span == 5 {
				windows[layer] = windows[layer].toggle(Offset{2, 0})
			}
		}
	}
	return s.encode(windows)
}

// walk is Algorithm 3 as far as its first strong local minimum. A model takes
// seconds to score, so it moves to the first better neighbour, not the best.
func (s space) walk(w lattice.Walker) error {
	goal, random := w.Goal(), rand.New(rand.NewPCG(w.Seed(), 0))
	first := s.start()
	for !goal.Allows(s.Size(first)) {
		steps := s.Below(first)
		if s.Size(first) < goal.MinSize {
			steps = s.Above(first)
		}
		nearer := slices.Collect(steps)
		if len(nearer) == 0 {
			return nil
		}
		first = nearer[random.IntN(len(nearer))]
	}
	scored, err := w.Visit(first, first)
	for moved := true; moved && err == nil; {
		current := slices.MinFunc(scored, lattice.Compare)
		near := slices.AppendSeq(slices.Collect(s.Below(current.Model)), s.Above(current.Model))
		near = slices.DeleteFunc(near, func(m lattice.Model) bool { return !goal.Allows(s.Size(m)) })
		random.Shuffle(len(near), func(i, j int) { near[i], near[j] = near[j], near[i] })
		moved = false
		for some := range slices.Chunk(near, neighboursAtOnce) {
			if scored, err = w.Visit(current.Model, some...); err != nil {
				break
			}
			if moved = lattice.Compare(slices.MinFunc(scored, lattice.Compare), current) < 0; moved {
				break
			}
		}
	}
	return err
}

func refuseGreedy(lattice.Walker) error {
	return errors.New("a greedy search would train thousands of W-operators; use search=auto, with budget= to search for longer")
}
