package lattice

import (
	"container/heap"
	"slices"
)

// ucurve is the U-curve algorithm of Marcondes 3.5, with the improvements of
// 3.6: it scores a whole neighbourhood at once, moves to its best model, and
// never starts again from a model that it has scored.
func (s *search) ucurve() error {
	if s.Property == SupWeak || (s.Upward && s.Property == Unproven) {
		return s.ucurveUpward()
	}
	if s.Property == Unproven {
		// Pruning may then hide the best model, so greedy chains through the
		// whole lattice come first.
		if err := s.scout(); err != nil {
			return err
		}
	}
	if s.count() > mostListed {
		return s.explore()
	}
	return s.ucurveListed()
}

// proves reports whether pruning loses nothing that the goal asks for. A
// U-curve property speaks only of the one least error.
func (s *search) proves() bool { return s.Property != Unproven && s.Goal.Top == 1 && !s.Goal.PerSize }

// isMinimum reports whether no neighbour has a lower error.
func isMinimum(c Candidate, neighbours []Candidate) bool {
	return !slices.ContainsFunc(neighbours, func(n Candidate) bool { return CompareErrors(n.Error, c.Error) < 0 })
}

// ucurveListed is Algorithm 3. A strong local minimum prunes every model
// above and below it, and the walk starts again from a model that is left.
func (s *search) ucurveListed() error {
	left := slices.Collect(All(s.space, s.Goal.MinSize, s.Goal.MaxSize))
	s.random.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	start, skipped, degree := s.space.Least(), false, 0
	if found := s.best.Candidates(); len(found) > 0 {
		start = slices.MinFunc(found, Compare).Model
	}
	for {
		end, minimum, neighbours, err := s.descendToMinimum(start)
		if err != nil {
			return err
		}
		if degree = max(degree, neighbours); minimum && s.Goal.Allows(end.Size) {
			left = slices.DeleteFunc(left, func(m Model) bool {
				pruned := s.space.Contains(m, end.Model) || s.space.Contains(end.Model, m)
				skipped = skipped || (pruned && !s.visited(m))
				return pruned
			})
		}
		for len(left) > 0 && s.visited(left[0]) {
			left = left[1:]
		}
		if len(left) <= degree {
			// One more neighbourhood would cost as much as all that is left.
			_, err := s.visit(nil, left)
			s.result.Optimal = err == nil && (s.proves() || !skipped)
			return err
		}
		start = left[0]
	}
}

// descendToMinimum moves to the best neighbour within the size limits while
// there is a better one. The tie rule carries it on down through equal errors,
// as Remark 3.9 asks. It reports whether it ended on a strong local minimum.
func (s *search) descendToMinimum(start Model) (end Candidate, minimum bool, degree int, err error) {
	// A proof needs the neighbours beyond the size limit too.
	maxSize := s.Goal.MaxSize
	if s.Property != Unproven {
		maxSize = NoLimit
	}
	for end, err = s.visitOne(start); err == nil; {
		upper, allUpper := s.neighbours(s.space.Above(end.Model), maxSize)
		lower, allLower := s.neighbours(s.space.Below(end.Model), maxSize)
		var scored []Candidate
		scored, err = s.ranked(end.Model, append(lower, upper...))
		next := slices.IndexFunc(scored, func(c Candidate) bool { return s.Goal.Allows(c.Size) })
		if next < 0 || Compare(scored[next], end) >= 0 {
			return end, allUpper && allLower && isMinimum(end, scored), len(scored), err
		}
		end = scored[next]
	}
	return end, false, 0, err
}

// ucurveUpward is Algorithm 4. A sup-strong local minimum prunes every model
// above it. What is left can be reached from the least model by steps up, so
// the walk keeps only its frontier, and goes on from the best model there.
func (s *search) ucurveUpward() error {
	least, err := s.visitOne(s.space.Least())
	if err != nil {
		return err
	}
	var minima []Model
	queued, frontier, complete := map[digest]bool{}, &queue{least}, true
	for frontier.Len() > 0 {
		current := heap.Pop(frontier).(Candidate)
		if s.spent += float64(len(minima)) * containsSeconds; s.spent > s.allowance {
			return errBudget
		}
		if current.Size >= s.Goal.MaxSize || slices.ContainsFunc(minima, func(m Model) bool { return s.space.Contains(current.Model, m) }) {
			continue
		}
		upper, all := s.neighbours(s.space.Above(current.Model), NoLimit)
		scored, err := s.visit(&current.Model, upper)
		if err != nil {
			return err
		}
		complete = complete && all
		if all && !s.Goal.PerSize && s.Goal.Allows(current.Size) && isMinimum(current, scored) {
			minima = append(minima, current.Model)
			continue
		}
		for _, c := range scored {
			if key := s.hash.of(c.Model); !queued[key] {
				queued[key] = true
				heap.Push(frontier, c)
			}
		}
		if len(queued) > mostSeen {
			return errBudget
		}
	}
	s.result.Optimal = complete && (s.proves() || len(minima) == 0)
	return nil
}

const containsSeconds = 20e-9

// queue is a heap of candidates, the best on top.
type queue []Candidate

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return Compare(q[i], q[j]) < 0 }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(c any)        { *q = append(*q, c.(Candidate)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
