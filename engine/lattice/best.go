package lattice

import (
	"cmp"
	"math"
	"slices"
)

// tolerance is the relative difference within which two errors tie.
const tolerance = 1e-10

// CompareErrors orders two errors, and gives 0 when they tie.
func CompareErrors(a, b float64) int {
	if gap := math.Abs(a - b); gap <= tolerance*max(math.Abs(a), math.Abs(b)) && !math.IsInf(gap, 0) {
		return 0
	}
	return cmp.Compare(a, b)
}

// Candidate is a model with its size and score.
type Candidate struct {
	Model Model
	Size  int
	Score
}

// Compare is the tie rule: least error, then least size, then least VC
// dimension, then the model that sorts first.
func Compare(a, b Candidate) int {
	if order := CompareErrors(a.Error, b.Error); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.VCDim, b.VCDim), cmp.Compare(a.Model, b.Model))
}

// NoLimit is the MaxSize of a goal that allows every size.
const NoLimit = math.MaxInt32

// Goal says which models a search should return.
type Goal struct {
	// Top is how many of the best models to keep. PerSize ignores it.
	Top int
	// PerSize keeps the best model of each size.
	PerSize bool
	// MinSize and MaxSize are the limits on size, both allowed. Search takes
	// a MaxSize of 0 for NoLimit.
	MinSize, MaxSize int
}

// Allows reports whether a size is within the limits.
func (g Goal) Allows(size int) bool { return size >= g.MinSize && size <= g.MaxSize }

// Best collects the models that meet a goal. It is not safe for concurrent use.
type Best struct {
	goal Goal
	// kept is in the order of Compare, or under PerSize indexed by size, with
	// an infinite error where there is no model yet.
	kept []Candidate
}

// NewBest returns an empty collector.
func NewBest(goal Goal) *Best {
	goal.Top = max(goal.Top, 1)
	return &Best{goal: goal}
}

// Goal returns what is being collected.
func (b *Best) Goal() Goal { return b.goal }

// Clone returns an independent copy.
func (b *Best) Clone() *Best { return &Best{goal: b.goal, kept: slices.Clone(b.kept)} }

// Offer keeps a candidate if it is among the best so far, and reports whether
// it did. A model may be offered more than once.
func (b *Best) Offer(c Candidate) bool {
	if !(c.Error <= b.Limit(c.Size)) || math.IsInf(c.Error, 0) {
		return false
	}
	if b.goal.PerSize {
		for len(b.kept) <= c.Size {
			b.kept = append(b.kept, Candidate{Score: Score{Error: math.Inf(1)}})
		}
		better := Compare(c, b.kept[c.Size]) < 0
		if better {
			b.kept[c.Size] = c
		}
		return better
	}
	at, found := slices.BinarySearchFunc(b.kept, c, Compare)
	// A model whose error was rounded differently before lies close by.
	const reach = 16
	near := b.kept[max(at-reach, 0):min(at+reach, len(b.kept))]
	if found || at == b.goal.Top || slices.ContainsFunc(near, func(kept Candidate) bool { return kept.Model == c.Model }) {
		return false
	}
	b.kept = slices.Insert(b.kept[:min(len(b.kept), b.goal.Top-1)], at, c)
	return true
}

// Limit returns the error above which no model of this size would be kept,
// ties allowed for. It is +Inf while there is room, and -Inf for a size that
// is not allowed. A solver compares with it before it builds a Candidate.
func (b *Best) Limit(size int) float64 {
	rival := math.Inf(1)
	switch {
	case !b.goal.Allows(size):
		return math.Inf(-1)
	case b.goal.PerSize && size < len(b.kept):
		rival = b.kept[size].Error
	case !b.goal.PerSize && len(b.kept) == b.goal.Top:
		worst := &b.kept[len(b.kept)-1]
		if rival = worst.Error; size > worst.Size {
			// A larger model loses a tie, so it must be clearly better.
			return math.Nextafter(rival-tolerance*math.Abs(rival), math.Inf(-1))
		}
	}
	return rival + tolerance*math.Abs(rival)
}

// Admits reports whether any model with an error of at least lower, and a
// size from minSize to maxSize, might be kept. If not, a branch can be pruned.
func (b *Best) Admits(lower float64, minSize, maxSize int) bool {
	minSize, maxSize = max(minSize, b.goal.MinSize), min(maxSize, b.goal.MaxSize)
	for size := minSize; size <= maxSize; size++ {
		if lower <= b.Limit(size) {
			return true
		}
		if !b.goal.PerSize {
			break
		}
	}
	return false
}

// Candidates returns what was kept: best first, or by size under PerSize.
func (b *Best) Candidates() []Candidate {
	return slices.DeleteFunc(slices.Clone(b.kept), func(c Candidate) bool { return math.IsInf(c.Error, 1) })
}
