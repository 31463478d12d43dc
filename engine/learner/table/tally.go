package table

import (
	"context"
	"slices"

	"lsdb/engine/kernel"
)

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
	t.byDepth[0] = kernel.Resized(t.byDepth[0], int(t.patterns)*width)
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
