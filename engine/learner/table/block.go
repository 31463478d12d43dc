package table

import (
	"context"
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

// tally is one goroutine's tables for a block.
type tally interface {
	// count returns the errors that a node's unsettled cells make when every
	// fold predicts its favourite class, and how many of those each subset
	// saves, by the mask of its columns.
	count(ctx context.Context, node *partition) (unaided int64, gains []int64)
}

func (b *block) newTally() tally {
	if b.narrow() {
		return newTables(b, kernel.Lanes16, kernel.AddMargins16)
	}
	return newTables(b, kernel.Lanes32, kernel.AddMargins32)
}

type tables[T kernel.Count] struct {
	*block
	lanes int
	add   func(sum, a, b []T, m kernel.Margins) int32
	// byDepth has a table for each number of columns summed out.
	byDepth [][]T
	zeros   []T
	gains   []int64
}

func newTables[T kernel.Count](b *block, lanes int, add func(sum, a, b []T, m kernel.Margins) int32) *tables[T] {
	return &tables[T]{
		block: b, lanes: lanes, add: add, byDepth: make([][]T, len(b.columns)+1),
		zeros: make([]T, b.vectors()*b.contests*b.rivals*2*lanes), gains: make([]int64, 1<<len(b.columns)),
	}
}

func (t *tables[T]) count(ctx context.Context, node *partition) (unaided int64, gains []int64) {
	clear(t.gains)
	for cells := range slices.Chunk(node.cells, t.vectors()*t.lanes) {
		if ctx.Err() != nil {
			break
		}
		width := (len(cells) + t.lanes - 1) / t.lanes * t.lanes * 2 * t.contests * t.rivals
		unaided += t.fill(node, cells, width)
		t.sumOut(width)
	}
	return unaided, t.gains
}

// fill makes the full table of some cells, with width margins for each pattern.
func (t *tables[T]) fill(node *partition, cells []span, width int) (unaided int64) {
	s, layout, lanes := t.learner.samples(), t.layout(), t.lanes
	t.byDepth[0] = resized(t.byDepth[0], int(t.patterns)*width)
	clear(t.byDepth[0])
	for i, cell := range cells {
		lane := t.byDepth[0][i/lanes*lanes*2*t.contests*t.rivals+i%lanes:]
		for _, r := range node.cell(cell) {
			class, weight := s.class[r.row], T(r.weight)
			margins := lane[int(layout.pattern[r.row])*width:]
			for _, e := range layout.effects[int(r.fold)*s.classes+int(class)] {
				margins[int(e.margin)*lanes] += T(e.sign) * weight
			}
			if int(r.fold) < s.count {
				wrong := int64(weight)
				if class == s.ranking[r.fold][0] {
					wrong = 0
				}
				unaided += wrong
			}
		}
	}
	return unaided
}

func (t *tables[T]) sumOut(width int) {
	copyOf := func(to, from []T, patterns int) (gain int64) {
		return int64(t.add(to, from, t.zeros, kernel.Margins{Runs: patterns, Run: width, AStep: width, Rivals: t.rivals}))
	}
	t.gains[len(t.gains)-1] += copyOf(t.byDepth[0], t.byDepth[0], int(t.patterns))
	for _, s := range t.layout().steps {
		run := s.inner * width
		if len(t.byDepth[s.depth]) < s.outer*run {
			t.byDepth[s.depth] = make([]T, s.outer*run)
		}
		from, to := t.byDepth[s.depth-1], t.byDepth[s.depth]
		if s.levels == 1 {
			t.gains[s.mask] += copyOf(to, from, s.outer*s.inner)
			continue
		}
		shape := kernel.Margins{Runs: s.outer, Run: run, AStep: s.levels * run, BStep: s.levels * run, Rivals: t.rivals}
		gain := t.add(to, from, from[run:], shape)
		shape.AStep = run
		for level := 2; level < s.levels; level++ {
			gain = t.add(to, to, from[level*run:], shape)
		}
		t.gains[s.mask] += int64(gain)
	}
}
