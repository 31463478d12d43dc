package blocks

import (
	"context"
	"slices"
	"sort"

	"lsdb/engine/estimate"
	"lsdb/engine/lattice"
	"lsdb/engine/report"
)

// Choice is one way to cut a block by repeated splits: not at all, or into
// two parts that are each cut in their own way.
type Choice struct {
	Cost float64
	Size int32
	// Label is the space's own note of the split.
	Label int32
	// Print is the sum of a hash of each block, which tells two orders of the same
	// splits from two models. It is 0 in a space where that cannot arise.
	Print       uint64
	Left, Right *Choice
}

// Frontier collects the choices for a block that could be part of a model
// that the goal wants. Costs add, so these come from the frontiers of its parts.
type Frontier struct {
	top int
	// Most is the greatest size of a whole model, or NoLimit.
	Most int
	// bySize keeps the best of each size, and everySize even those that a smaller choice beats.
	bySize, everySize bool
	// merged, if not 0, is the size from which all choices compete as one.
	merged int
	kept   [][]Choice
}

// Frugal reports whether only splits that lower the cost matter.
func (f *Frontier) Frugal() bool { return f.top == 1 && !f.everySize }

// Add offers a choice.
func (f *Frontier) Add(c Choice) {
	slot := 0
	if f.bySize {
		slot = int(c.Size)
	}
	if f.merged > 0 {
		slot = min(slot, f.merged)
	}
	for len(f.kept) <= slot {
		f.kept = slices.Grow(f.kept, 1)[:len(f.kept)+1]
	}
	kept := f.kept[slot]
	at := len(kept)
	for at > 0 && better(&c, &kept[at-1]) {
		at--
	}
	if at == f.top || c.Print != 0 && slices.ContainsFunc(kept, func(old Choice) bool { return old.Print == c.Print }) {
		return
	}
	f.kept[slot] = slices.Insert(kept[:min(len(kept), f.top-1)], at, c)
}

func better(a, b *Choice) bool {
	order := lattice.CompareErrors(a.Cost, b.Cost)
	return order < 0 || order == 0 && a.Size < b.Size
}

// Join offers each pair of a left and a right choice; where sizes count, only those of at most room blocks.
func (f *Frontier) Join(left, right []Choice, label int32, room int) {
	for i := range left {
		for j := range right {
			a, b := &left[i], &right[j]
			// Without sizes, both lists run from the best, and so (i+1)(j+1) pairs are no worse than this.
			if f.bySize && int(a.Size+b.Size) > room || !f.bySize && (i+1)*(j+1) > f.top {
				break
			}
			if size := int(a.Size + b.Size); f.bySize && size < len(f.kept) && size != f.merged && len(f.kept[size]) == f.top &&
				a.Cost+b.Cost >= f.kept[size][f.top-1].Cost {
				continue
			}
			f.Add(Choice{a.Cost + b.Cost, a.Size + b.Size, label, a.Print + b.Print, a, b})
		}
	}
}

// Take returns the choices worth keeping, and empties the frontier.
func (f *Frontier) Take() []Choice {
	var taken []Choice
	var least []float64 // the top least costs so far, all of choices that are no larger
	for slot, kept := range f.kept {
		for _, c := range kept {
			if f.bySize && !f.everySize {
				if len(least) == f.top && lattice.CompareErrors(c.Cost, least[f.top-1]) >= 0 {
					continue
				}
				at, _ := slices.BinarySearch(least, c.Cost)
				least = slices.Insert(least[:min(len(least), f.top-1)], at, c.Cost)
			}
			taken = append(taken, c)
		}
		f.kept[slot] = kept[:0]
	}
	f.kept = f.kept[:0]
	return taken
}

// Splitter is a space whose models come from splitting blocks again and again.
type Splitter struct {
	// Choices returns the frontier of the block of all rows. It asks proceed
	// before it splits a block, and leaves the block whole if that says no.
	Choices func(f *Frontier, proceed func() bool) []Choice
	// Model returns the model that a choice for all rows stands for.
	Model func(c *Choice) lattice.Model
}

// pathSizes is the least size that a path reaches when no limit is given.
const pathSizes = 64

// PassCost guesses how many times slower than the plain search the search for a goal is.
func (t *Tally) PassCost(goal lattice.Goal) float64 {
	if goal.PerSize || goal.MinSize > 1 {
		return 8
	}
	return float64(max(goal.Top, 1))
}

// Split offers the best models of a space of splits to a run. It first ignores
// size, which is far cheaper and often enough, and only then solves the knapsack.
func (t *Tally) Split(ctx context.Context, s Splitter, run *lattice.Run) error {
	stopped := false
	proceed := func() bool {
		stopped = stopped || !run.Visit(1) || run.Visited%64 == 0 && ctx.Err() != nil
		return !stopped
	}
	offer := func(choices []Choice) {
		for i, c := range choices {
			size := int(c.Size)
			if score := (lattice.Score{Error: t.Error(c.Cost, size), VCDim: float64(size)}); score.Error <= run.Limit(size) && ctx.Err() == nil {
				run.Offer(lattice.Candidate{Model: s.Model(&choices[i]), Size: size, Score: score})
			}
		}
	}
	goal := run.Goal()
	if goal.PerSize {
		goal.Top = 1
	}
	free := s.Choices(&Frontier{top: goal.Top, Most: goal.MaxSize}, proceed)
	offer(free)
	fits := !slices.ContainsFunc(free, func(c Choice) bool { return !goal.Allows(int(c.Size)) })
	if fits && !goal.PerSize && t.Plan.Estimator != estimate.SRM {
		return ctx.Err()
	}
	sized := &Frontier{top: goal.Top, Most: goal.MaxSize, bySize: true, everySize: goal.PerSize || goal.MinSize > 1}
	switch best := free[0]; {
	case t.Plan.Estimator == estimate.SRM && !goal.PerSize && goal.Top == 1 && goal.MinSize <= 1:
		// No model beats the single block once its penalty outweighs all that it could gain.
		whole := s.Choices(&Frontier{top: 1, Most: 1}, proceed)[0]
		sized.Most = sort.Search(min(goal.MaxSize, int(best.Size))+1, func(size int) bool {
			return size > 1 && t.Error(best.Cost, size) > t.Error(whole.Cost, 1)
		}) - 1
	case goal.PerSize && goal.MaxSize == lattice.NoLimit:
		sized.Most = max(int(best.Size), max(goal.MinSize, 1)+pathSizes-1)
		report.Notef(ctx, "sizes above %d were not searched, since none has a lower error; max_size sets another limit", sized.Most)
	case goal.MaxSize == lattice.NoLimit && t.Plan.Estimator != estimate.SRM:
		// Past the least size allowed, the sizes need not be told apart.
		sized.merged = goal.MinSize
	}
	offer(s.Choices(sized, proceed))
	return ctx.Err()
}
