package lattice

import (
	"math"
	"slices"
)

const (
	fruitlessRestarts = 150 // in a row, after which a walk has seen enough minima
	fewestRestarts    = 20  // in a row, before a costly walk gives up
	fruitlessSeconds  = 0.5
	scoutSeconds      = 0.25
	eliteModels       = 8 // local minima that restarts stay close to
	longestKick       = 4 // random steps down, and up, from one of those
	detours           = 2 // neighbours on each side through which a minimum is left
	sampledNeighbours = 32
	longestClimb      = 64
)

// scout runs floating searches up, and down where that is cheap.
func (s *search) scout() error {
	if err := s.forward(true, scoutSeconds); err != nil {
		return err
	}
	topped, ok := s.space.(Topped)
	if !ok {
		return nil
	}
	size := s.space.Size(topped.Greatest())
	visits := float64(size * size)
	if visits*s.seconds(size) > scoutSeconds || size > 2*s.Goal.MaxSize || (s.Budget > 0 && 4*visits > float64(s.Budget)) {
		return nil
	}
	return s.backward(true)
}

// explore is the U-curve walk on a lattice too large to list. Nothing is
// pruned there: the walk descends to one local minimum after another, starting
// each time a few random steps from one of the best.
func (s *search) explore() error {
	elite := s.best
	if !s.Goal.PerSize {
		elite = NewBest(Goal{Top: eliteModels, MinSize: s.Goal.MinSize, MaxSize: s.Goal.MaxSize})
		for _, c := range s.best.Candidates() {
			elite.Offer(c)
		}
	}
	first := true
	return s.restart(func() error {
		var start Model
		limits := s.Goal
		switch starts := elite.Candidates(); {
		case len(starts) == 0:
			start = s.sample()
		case first && !s.Goal.PerSize:
			start = starts[0].Model
		default:
			from := starts[s.random.IntN(len(starts))]
			if s.Goal.PerSize {
				limits.MinSize, limits.MaxSize = from.Size, from.Size
			}
			start = s.kick(from.Model, limits)
		}
		first = false
		end, err := s.descendWithDetours(start, limits)
		if err == nil {
			elite.Offer(end)
		}
		return err
	})
}

// restart repeats a descent until many in a row have found nothing better.
func (s *search) restart(descend func() error) error {
	// A user who sets a limit would rather see it used.
	limited, patience := math.IsInf(s.allowance, 1), fruitlessRestarts
	if limited {
		patience *= 20
	}
	lastGain := s.spent
	for fruitless := 0; fruitless < patience; fruitless++ {
		if !limited && fruitless >= fewestRestarts && s.spent > lastGain+fruitlessSeconds {
			break
		}
		before := s.best.Clone()
		if err := descend(); err != nil {
			return err
		}
		if len(s.best.gainsOver(before)) > 0 {
			fruitless, lastGain = 0, s.spent
		}
		if s.spent > s.allowance {
			return errBudget
		}
	}
	return nil
}

// descendWithDetours goes to the best neighbour while it is better. From a
// local minimum it tries a step down and a step up, or the reverse, which
// exchanges one part of the model for another.
func (s *search) descendWithDetours(start Model, limits Goal) (Candidate, error) {
	current, err := s.visitOne(start)
	improved := func(scored []Candidate) bool {
		at := slices.IndexFunc(scored, func(c Candidate) bool { return limits.Allows(c.Size) })
		if at < 0 || (limits.Allows(current.Size) && Compare(scored[at], current) >= 0) {
			return false
		}
		current = scored[at]
		return true
	}
	for moved := true; moved && err == nil; {
		var near, far []Candidate
		near, err = s.ranked(current.Model, append(s.below(current.Model), s.above(current.Model, limits.MaxSize)...))
		moved = improved(near)
		var lower, upper int
		for _, via := range near {
			if moved || err != nil {
				break
			}
			if via.Size < current.Size && lower < detours {
				lower++
				far, err = s.ranked(via.Model, s.above(via.Model, limits.MaxSize))
			} else if via.Size > current.Size && upper < detours {
				upper++
				far, err = s.ranked(via.Model, s.below(via.Model))
			}
			moved = improved(far)
		}
	}
	return current, err
}

// kick takes a few random steps down, then a few up.
func (s *search) kick(m Model, limits Goal) Model {
	for range s.random.IntN(longestKick + 1) {
		m = s.pick(s.below(m), m)
	}
	return s.wander(m, 1+s.random.IntN(longestKick), limits)
}

// wander takes random steps up: so many, and more until the size is allowed.
func (s *search) wander(m Model, steps int, limits Goal) Model {
	for ; steps > 0 || s.space.Size(m) < limits.MinSize; steps-- {
		upper := s.above(m, limits.MaxSize)
		if s.spent += float64(len(upper)) * containsSeconds; len(upper) == 0 {
			break
		}
		m = s.pick(upper, m)
	}
	return m
}

func (s *search) pick(models []Model, otherwise Model) Model {
	if len(models) == 0 {
		return otherwise
	}
	return models[s.random.IntN(len(models))]
}

// sample draws a model within the size limits, small ones more often.
func (s *search) sample() Model {
	if sampled, ok := s.space.(Sampled); ok {
		return s.wander(sampled.Sample(s.random, s.Goal.MaxSize), 0, s.Goal)
	}
	return s.wander(s.space.Least(), int(math.Pow(longestClimb, s.random.Float64()))-1, s.Goal)
}

// stochastic is the stochastic U-curve algorithm of Marcondes 3.6. It starts
// from random models, looks at neighbours in random samples, and prunes nothing.
func (s *search) stochastic() error {
	first := true
	return s.restart(func() error {
		start := s.space.Least()
		if !first {
			start = s.sample()
		}
		first = false
		current, err := s.visitOne(start)
		for moved := true; moved && err == nil; {
			current, moved, err = s.stepAtRandom(current)
		}
		return err
	})
}

// stepAtRandom moves to the best of the first sample of neighbours that has a better one.
func (s *search) stepAtRandom(current Candidate) (next Candidate, moved bool, err error) {
	near := s.above(current.Model, s.Goal.MaxSize)
	if current.Size > s.Goal.MinSize {
		near = append(near, s.below(current.Model)...)
	}
	s.spent += float64(len(near)) * containsSeconds
	s.random.Shuffle(len(near), func(i, j int) { near[i], near[j] = near[j], near[i] })
	for sample := range slices.Chunk(near, sampledNeighbours) {
		scored, err := s.ranked(current.Model, sample)
		if err != nil {
			return current, false, err
		}
		if Compare(scored[0], current) < 0 {
			return scored[0], true, nil
		}
	}
	return current, false, nil
}
