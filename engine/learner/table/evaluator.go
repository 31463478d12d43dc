package table

import (
	"context"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/lattice"
)

// evaluator scores one model at a time. It belongs to one goroutine.
type evaluator struct {
	*scorer
	learner *Learner
	// patterns numbers each row's pattern of the leading columns.
	patterns  []int32
	histogram []float64
	buffers   [2]partition
	// slot is each root record's place among the counts of a pattern, and
	// kinds has a record of the fold and class that each place stands for.
	slot  []int32
	kinds []record
	cell  []record

	// centre is the model whose neighbours were last scored.
	centre struct {
		known   bool
		columns []int
		cells   partition
		losses  []float64
		squares float64
	}
}

func newEvaluator(l *Learner) *evaluator {
	e := &evaluator{scorer: newScorer(l.samples()), learner: l}
	folds := e.count + len(e.root.cells)
	if e.classes == 0 || len(e.root.cells) > 1 || folds*e.classes > e.root.active {
		return e
	}
	e.kinds, e.slot = make([]record, folds*e.classes), make([]int32, e.root.active)
	for i, r := range e.root.records {
		e.slot[i] = r.fold*int32(e.classes) + e.class[r.row]
		e.kinds[e.slot[i]] = r
	}
	return e
}

func (e *evaluator) evaluate(ctx context.Context, columns []int) (lattice.Score, error) {
	e.reset()
	if e.countable(columns) {
		_, patterns := e.number(columns)
		return e.score(columns, e.scoreByCounting(patterns)), ctx.Err()
	}
	cells, err := e.partitionOf(ctx, columns)
	if err != nil {
		return lattice.Score{}, err
	}
	return e.scoreCells(columns, cells), nil
}

func (e *evaluator) evaluateNear(ctx context.Context, centre, columns []int) (lattice.Score, error) {
	added, ok := addedColumn(centre, columns)
	if !ok || e.countable(columns) {
		return e.evaluate(ctx, columns)
	}
	if c := &e.centre; !c.known || !slices.Equal(c.columns, centre) {
		e.reset()
		cells, err := e.partitionOf(ctx, centre)
		if err != nil {
			return lattice.Score{}, err
		}
		c.cells, *cells = *cells, c.cells
		c.known, c.columns, c.losses, c.squares = true, centre, append(c.losses[:0], e.losses...), e.squares
	}
	copy(e.losses, e.centre.losses)
	e.squares = e.centre.squares
	column := e.learner.data.Columns[added]
	e.refine(&e.buffers[0], &e.centre.cells, column.Codes, column.Categories())
	return e.scoreCells(columns, &e.buffers[0]), ctx.Err()
}

// addedColumn finds the one column that an ascending list has beyond those of centre.
func addedColumn(centre, columns []int) (added int, ok bool) {
	if len(columns) != len(centre)+1 {
		return 0, false
	}
	at := 0
	for at < len(centre) && centre[at] == columns[at] {
		at++
	}
	return columns[at], slices.Equal(centre[at:], columns[at+1:])
}

// countable reports whether a table of counts by pattern, fold and class is
// small enough to be faster than sorting the rows.
func (e *evaluator) countable(columns []int) bool {
	size := len(e.kinds)
	for _, column := range columns {
		if size *= e.learner.data.Columns[column].Categories(); size > 2*e.root.active {
			return false
		}
	}
	return size > 0
}

// number fills e.patterns from as many leading columns as keep its range
// within a few times the rows. It returns the other columns and that range.
func (e *evaluator) number(columns []int) (rest []int, patterns int) {
	data := e.learner.data
	e.patterns, patterns = kernel.Resized(e.patterns, data.Len()), 1
	clear(e.patterns)
	for ; len(columns) > 0; columns = columns[1:] {
		column := data.Columns[columns[0]]
		levels := column.Categories()
		if patterns*levels > 4*data.Len() {
			break
		}
		numbers := e.patterns[:len(column.Codes)]
		for row, code := range column.Codes {
			numbers[row] = numbers[row]*int32(levels) + code
		}
		patterns *= levels
	}
	return columns, patterns
}

func (e *evaluator) scoreByCounting(patterns int) (cells int) {
	width := len(e.kinds)
	e.histogram = kernel.Resized(e.histogram, patterns*width)
	clear(e.histogram)
	histogram, slot, numbers := e.histogram, e.slot, e.patterns
	for i, r := range e.root.records {
		histogram[int(numbers[r.row])*width+int(slot[i])] += r.weight
	}
	for counts := range slices.Chunk(histogram, width) {
		e.cell = e.cell[:0]
		for kind, weight := range counts {
			if weight > 0 {
				e.cell = append(e.cell, record{e.kinds[kind].row, e.kinds[kind].fold, weight})
			}
		}
		if len(e.cell) > 0 {
			e.cellLoss(e.cell)
			cells++
		}
	}
	return cells
}

// partitionOf returns a model's cells, in one of the evaluator's buffers.
func (e *evaluator) partitionOf(ctx context.Context, columns []int) (*partition, error) {
	rest, patterns := e.number(columns)
	cells, spare := &e.buffers[0], &e.buffers[1]
	e.refine(cells, &e.root, e.patterns, patterns)
	for ; len(rest) > 0 && cells.active > 0 && ctx.Err() == nil; rest = rest[1:] {
		column := e.learner.data.Columns[rest[0]]
		e.refine(spare, cells, column.Codes, column.Categories())
		cells, spare = spare, cells
	}
	return cells, ctx.Err()
}

func (e *evaluator) scoreCells(columns []int, cells *partition) lattice.Score {
	e.totalLoss(cells)
	return e.score(columns, cells.settledCells+len(cells.cells))
}

func (e *evaluator) score(columns []int, cells int) lattice.Score {
	l := e.learner
	if e.resubstitute {
		return l.plan.Penalised(e.losses[0], l.parameters(cells), l.vcDim(columns))
	}
	return l.plan.Validated(e.losses, e.squares, l.vcDim(columns))
}
