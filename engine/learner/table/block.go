package table

import (
	"math"
	"slices"
	"sync"

	"lsdb/engine/kernel"
)

const (
	maxBlockColumns = 14
	maxBlockBytes   = 16 << 20
	maxBlockNanos   = 0.3e9
	// cachedBytes is the size of table that stays in the second-level cache.
	cachedBytes = 256 << 10
	// rivalBytes is the size of a rival's two vectors.
	rivalBytes = 64
)

// block scores every subset of a few columns under the 0-1 loss, on top of a
// node's cells. It fills a table of vote margins by pattern of those columns,
// with one lane for each of the node's cells, and then sums out one column at
// a time. For d binary columns that is 3^d updates, whatever the rows.
type block struct {
	learner *Learner
	// columns go from the fastest-changing digit of a pattern to the slowest.
	columns []int
	// ways counts the subsets of each size.
	ways []int64
	// patterns is the length of the full table, and updates that of all subsets' tables.
	patterns, updates float64
	// Each lane has a contest for each fold that it validates.
	contests, rivals int
	layout           func() *layout
}

func newBlock(l *Learner, columns []int) *block {
	b := &block{learner: l, columns: columns, patterns: 1, updates: 1, contests: l.plan.Samples, rivals: l.data.Classes() - 1}
	if l.plan.Draws != nil {
		b.contests = 1
	}
	for _, column := range columns {
		levels := float64(l.levels(column))
		b.patterns, b.updates = b.patterns*levels, b.updates*(levels+1)
	}
	for size := range len(columns) + 1 {
		b.ways = append(b.ways, int64(math.Round(choose(len(columns), size))))
	}
	b.layout = sync.OnceValue(b.newLayout)
	return b
}

func (b *block) size() int {
	if b == nil {
		return 0
	}
	return len(b.columns)
}

// bytes is the size of the full table for one vector of lanes.
func (b *block) bytes() float64 { return b.patterns * float64(b.contests*b.rivals*rivalBytes) }

func (b *block) fits() bool {
	return b.bytes() <= maxBlockBytes && float64(b.contests*b.contests*(b.rivals+1)*b.rivals) <= maxBlockBytes
}

// narrow reports whether every margin fits in 16 bits, which doubles the lanes.
func (b *block) narrow() bool { return b.learner.samples().heaviest <= math.MaxInt16 }

// vectors is how many vectors of lanes are worked on together.
func (b *block) vectors() int { return max(int(cachedBytes/b.bytes()), 1) }

// nanos is the expected time for a node with so many unsettled records and cells.
func (b *block) nanos(records, cells float64) float64 {
	lanes, each := float64(kernel.Lanes32), 1.2
	if b.narrow() {
		lanes = kernel.Lanes16
	}
	if b.bytes() > 2*cachedBytes {
		each *= 1.5
	}
	vectors, subsets := math.Ceil(cells/lanes), float64(int(1)<<len(b.columns))
	merges := b.updates*float64(b.learner.levels(b.columns[0]))/2 + b.patterns
	return records*(6+3*float64(b.contests)) + subsets*(8+25*math.Ceil(vectors/float64(b.vectors()))) +
		vectors*merges*float64(b.contests*b.rivals)*each
}

// layout is what the tallies of a block share.
type layout struct {
	// pattern is each row's place in the full table.
	pattern []int32
	// effects says, by fold and class, which margins a record moves.
	effects [][]effect
	steps   []step
}

// effect adds a record's weight, times sign, to one of a lane's margins.
type effect struct{ margin, sign int32 }

// step makes the table of a subset by summing one column out of the table of
// the depth before, which has outer × levels × inner patterns.
type step struct{ depth, mask, outer, levels, inner int }

func (b *block) newLayout() *layout {
	l, s := b.learner, b.learner.samples()
	t := &layout{pattern: make([]int32, l.data.Len())}
	for _, column := range slices.Backward(b.columns) {
		levels := int32(l.levels(column))
		for row, code := range l.data.Columns[column].Codes {
			t.pattern[row] = t.pattern[row]*levels + code
		}
	}
	for fold := range s.count + len(s.root.cells) {
		for class := range s.classes {
			t.effects = append(t.effects, b.effectsOf(s, fold, int32(class)))
		}
	}
	// Columns leave in ascending order, so each subset is made once, and the
	// runs that the kernel adds grow longer.
	var remove func(depth, mask, from, inner, patterns int)
	remove = func(depth, mask, from, inner, patterns int) {
		for i := from; i < len(b.columns); i++ {
			levels := l.levels(b.columns[i])
			t.steps = append(t.steps, step{depth, mask &^ (1 << i), patterns / inner / levels, levels, inner})
			remove(depth+1, mask&^(1<<i), i+1, inner, patterns/levels)
			inner *= levels
		}
	}
	remove(1, 1<<len(b.columns)-1, 0, 1, int(b.patterns))
	return t
}

func (b *block) effectsOf(s *samples, fold int, class int32) (effects []effect) {
	for contest := range b.contests {
		sample := contest
		if b.contests < s.count {
			sample = fold % s.count
		}
		for i, rival := range s.ranking[sample][1:] {
			margin, sign := int32(2*(contest*b.rivals+i)), int32(1)
			if class == s.ranking[sample][0] {
				sign = -1
			} else if class != rival {
				continue
			}
			if fold != sample || s.resubstitute {
				effects = append(effects, effect{margin, sign})
			}
			if fold == sample {
				effects = append(effects, effect{margin + 1, sign})
			}
		}
	}
	return effects
}
