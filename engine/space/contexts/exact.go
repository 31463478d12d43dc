package contexts

import (
	"context"
	"math"

	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

// The labels of a choice that joins two others. A split joins its branches one at a time.
const (
	someBranches = iota
	allBranches
)

// solver finds the best trees from the best subtrees of each context.
type solver struct {
	*learner
	*blocks.Frontier
	sorter  *sorter
	scratch *blocks.Scratch
	proceed func() bool
	// free holds, by length, the choices of any context that costs nothing however it is split.
	free map[int][]blocks.Choice
}

func (l *learner) plan(_ context.Context, goal lattice.Goal) (*lattice.Plan, error) {
	rows, branches := float64(l.data.Len()), float64(len(l.alphabet))
	depth := float64(min(l.depth, (goal.MaxSize-1)/(len(l.alphabet)-1)+1))
	// Past this depth most contexts have a single row, and only a wider goal splits those.
	crowded := min(depth, math.Log(rows)/math.Log(branches)+1)
	splits := min(math.Pow(branches, depth-1), rows)
	if l.PassCost(goal) > 1 {
		splits *= 1 + depth - crowded
	}
	seconds := 6e-9*rows*crowded*float64(1+len(l.Plan.Draws)) + splits*l.PassCost(goal)*(4e-7+3e-8*branches)
	if goal.MaxSize != lattice.NoLimit {
		seconds += 1e-9 * splits * min(float64(goal.MaxSize), splits)
	}
	// Every size up to this one is solved at every context. Under a penalty a path cannot be padded.
	everySize := goal.MinSize
	if goal.PerSize && l.Plan.Estimator.Penalised() && goal.MaxSize != lattice.NoLimit {
		everySize = goal.MaxSize
	}
	seconds += 1e-9 * splits * math.Pow(min(float64(everySize)/(branches-1), splits), 2)
	return blocks.OneShard("context tree", seconds, func(ctx context.Context, run *lattice.Run) error {
		return l.Split(ctx, blocks.Splitter{Choices: l.solve, Model: treeOf, Step: len(l.alphabet) - 1, Pad: l.pad}, run)
	}), nil
}

func (l *learner) solve(f *blocks.Frontier, proceed func() bool) []blocks.Choice {
	s := &solver{l, f, l.newSorter(l.data), l.NewScratch(), proceed, map[int][]blocks.Choice{}}
	return s.choices(s.sorter.rows, 0, 0)
}

// choices returns the frontier of a context.
func (s *solver) choices(rows []entry, length int, branch int32) []blocks.Choice {
	s.sorter.count(s.scratch, rows)
	whole := blocks.Choice{Cost: s.Price(s.scratch.Counts, s.scratch.Classes, nil), Size: 1}
	// The splits that lead here have used up some of the leaves.
	room := s.Most - length*(len(s.alphabet)-1)
	last := !s.canSplit(length, branch) || room < len(s.alphabet) || s.Frugal() && s.Settled(whole.Cost)
	free := whole.Cost == 0 && (last || s.Free(s.scratch.Counts, s.scratch.Classes))
	if free && last {
		length = s.depth
	}
	if free && s.free[length] != nil {
		return s.free[length]
	}
	var joined []blocks.Choice
	if !last && s.proceed() {
		joined = s.split(rows, length, room)
	}
	s.Add(whole)
	for _, c := range joined {
		s.Add(c)
	}
	kept := s.Take()
	if free {
		s.free[length] = kept
	}
	return kept
}

func (s *solver) split(rows []entry, length, room int) (joined []blocks.Choice) {
	parts := s.sorter.divide(make([][]entry, 0, 4), rows, length)
	for branch, part := range parts {
		choices := s.choices(part, length+1, int32(branch))
		if branch == 0 {
			joined = choices
			continue
		}
		toCome, label := len(parts)-1-branch, int32(someBranches)
		if toCome == 0 {
			label = allBranches
		}
		s.Join(joined, choices, label, room-toCome)
		joined = s.Take()
	}
	return joined
}

// pad splits a leaf whose branches cost just what it does, if there is one.
func (l *learner) pad(m lattice.Model) (lattice.Model, bool) {
	for at, p := range l.priced(m) {
		if m[at] == leaf && l.splittable(p.context) && l.rise(p) == 0 {
			return m[:at] + l.twig() + m[at+1:], true
		}
	}
	return m, false
}

func treeOf(c *blocks.Choice) lattice.Model { return lattice.Model(appendTree(nil, c)) }

func appendTree(tree []byte, c *blocks.Choice) []byte {
	if c.Left == nil {
		return append(tree, leaf)
	}
	if c.Label == allBranches {
		tree = append(tree, split)
	}
	return appendTree(appendTree(tree, c.Left), c.Right)
}
