package lattice

import "slices"

// staleSteps is how far past its best model a costly forward search goes on.
const staleSteps = 5

// forward adds the best neighbour at each step. It climbs the whole way while
// that costs less than leisure, since the error can fall again, and after
// that only as long as it gains.
func (s *search) forward(floating bool, leisure float64) error {
	leisure += s.spent
	up := func(m Model) []Model { return s.above(m, s.Goal.MaxSize) }
	return s.greedy(s.space.Least(), up, s.below, floating, func(best, current Candidate) bool {
		return !s.Goal.PerSize && s.spent > leisure && s.Goal.Allows(best.Size) && current.Size >= best.Size+staleSteps
	})
}

// backward removes the least useful part at each step, from the greatest model down.
func (s *search) backward(floating bool) error {
	down := func(m Model) []Model {
		if s.space.Size(m) <= s.Goal.MinSize {
			return nil
		}
		return s.below(m)
	}
	up := func(m Model) []Model { return s.above(m, NoLimit) }
	return s.greedy(s.greatest(), down, up, floating, func(_, _ Candidate) bool { return false })
}

// greedy follows the best step ahead until there is none. When floating, it
// first steps back for as long as that beats every earlier model of that size
// (Pudil, Novovičová and Kittler 1994), which also makes it end.
func (s *search) greedy(start Model, ahead, back func(Model) []Model, floating bool, enough func(best, current Candidate) bool) error {
	current, err := s.visitOne(start)
	if err != nil {
		return err
	}
	best, records := current, map[int]Candidate{}
	record := func(c Candidate) bool {
		if s.Goal.Allows(c.Size) && (!s.Goal.Allows(best.Size) || Compare(c, best) < 0) {
			best = c
		}
		rival, ok := records[c.Size]
		if ok && CompareErrors(c.Error, rival.Error) >= 0 {
			return false
		}
		records[c.Size] = c
		return true
	}
	for record(current); !enough(best, current); {
		scored, err := s.visit(&current.Model, ahead(current.Model))
		if err != nil || len(scored) == 0 {
			return err
		}
		current = slices.MinFunc(scored, Compare)
		for record(current); floating; {
			if scored, err = s.visit(&current.Model, back(current.Model)); err != nil {
				return err
			}
			if len(scored) == 0 || !record(slices.MinFunc(scored, Compare)) {
				break
			}
			current = slices.MinFunc(scored, Compare)
		}
	}
	return nil
}

func (s *search) greatest() Model {
	if topped, ok := s.space.(Topped); ok {
		return topped.Greatest()
	}
	return s.climb(s.space.Least(), func(Model) bool { return false })
}

// climb takes the first step up until a model will do, or none is above it.
func (s *search) climb(m Model, willDo func(Model) bool) Model {
	for moved := true; moved && !willDo(m); {
		moved = false
		for next := range s.space.Above(m) {
			m, moved = next, true
			break
		}
	}
	return m
}
