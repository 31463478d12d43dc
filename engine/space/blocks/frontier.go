package blocks

import (
	"slices"

	"lsdb/engine/lattice"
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
	// ended reports whether the search was cancelled.
	ended func() bool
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
		if i%256 == 255 && f.ended() {
			return
		}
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
