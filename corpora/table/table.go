// Package table reads and writes table files as streams of typed rows.
//
// A column's type depends on all its cells, yet memory must not grow with the
// file, so a file is read more than once. Open reads it through to settle the
// types. Guess takes them from the first rows and checks them on the way, which
// saves that pass for a caller who can start again.
package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
)

// ErrRetyped reports that later rows overturned what Guess took from the
// first. The Columns are now final: discard the rows so far and read again.
var ErrRetyped = errors.New("later rows changed the type of a column")

var errEnough = errors.New("enough rows were read")

const (
	mostColumns = 100_000
	// A batch ends at about so many bytes, which bounds the memory in use. Wide rows
	// may take it further, since a batch's evidence is as large as a dozen of them.
	batchBytes, wideBatchBytes = 384 << 10, 8 << 20
	leastBatchRows             = 32
	cellBytes                  = 40
	// guessBytes is how much of a file's batches Guess reads.
	guessBytes = 3 << 20
)

// Column describes one column of the rows.
type Column struct {
	Name string
	// Kind is that of every cell but the NULLs.
	Kind       dataset.Kind
	PrimaryKey bool
	// Elements names the entries of a packed vector.
	Elements []string
	// Fault says which cell, if any, kept a text column from being numeric.
	Fault string
}

// Table is an open table file.
type Table struct {
	Columns []Column

	file    *input.File
	options Options
	source  *source
	rules   []rule // one for each column of the source
	unnamed []bool // the columns that the header left without a name
	layout  layout
	settled bool // whether the rules rest on the whole file
	// numeric and text name the columns whose type the destination has fixed.
	numeric, text []string
	// limit is the most columns that the destination can hold, or 0.
	limit int
}

// Destination describes the table that the rows are meant for.
type Destination struct {
	// MaxColumns makes a wider table pack its numeric columns into one vector.
	MaxColumns int
	// Numeric and Text name the columns that it already has, by their type.
	Numeric, Text []string
}

// Open finds a file's columns and their types. The file must stay open while the table is read.
func Open(ctx context.Context, file *input.File, options Options) (*Table, error) {
	t, err := Guess(ctx, file, options, Destination{})
	if err == nil && !t.settled {
		if err = t.Batches(ctx, nil); errors.Is(err, ErrRetyped) {
			err = nil
		}
	}
	return t, err
}

// Guess is Open on the evidence of the first rows. Reading may then fail, once, with ErrRetyped.
func Guess(ctx context.Context, file *input.File, options Options, to Destination) (*Table, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	t := &Table{file: file, options: options, numeric: to.Numeric, text: slices.Concat(options.Text, to.Text), limit: to.MaxColumns}
	return t, t.named(parallel.Protect(func() error { return t.guess(ctx) }))
}

func (t *Table) guess(ctx context.Context) error {
	format, err := chooseFormat(t.file, t.options.Format)
	if err != nil {
		return err
	}
	if t.source, err = format.open(ctx, t.file, t.options); err != nil {
		return err
	}
	if len(t.source.names) > mostColumns {
		return fmt.Errorf("there are %d columns, and at most %d can be read", len(t.source.names), mostColumns)
	}
	names := cleanNames(ctx, t.source.names)
	t.source.names, t.unnamed = names, nameUnnamed(names)
	for _, name := range slices.Concat(t.options.Text, t.options.Keep) {
		if indexFold(names, name) < 0 {
			return fmt.Errorf("there is no column %q%s", name, suggest.Hint(name, names))
		}
	}
	t.rules = make([]rule, len(names))
	seen, size := make([]evidence, len(names)), 0
	err = t.split(func(b *batch) error {
		t.convert(b)
		mergeEvidence(seen, b.seen)
		defer spareBatches.Put(b)
		if size += b.size; size >= guessBytes {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return err
	}
	return t.decide(ctx, seen, err == nil)
}

// Each calls yield with every row in order. The slice is valid only during the call.
func (t *Table) Each(ctx context.Context, yield func(row []dataset.Value) error) error {
	return t.Batches(ctx, func(cells []dataset.Value) error {
		for row := range slices.Chunk(cells, len(t.Columns)) {
			if err := yield(row); err != nil {
				return err
			}
		}
		return nil
	})
}

// Batches is Each for many rows at a time, laid end to end. yield runs on the
// calling goroutine while others read ahead.
func (t *Table) Batches(ctx context.Context, yield func(cells []dataset.Value) error) error {
	task := report.Start(ctx, "reading rows of "+t.file.Name, 0)
	defer task.Done()
	seen, holds := make([]evidence, len(t.rules)), true
	var yieldErr error
	err := parallel.Ordered(ctx, t.split,
		func(_ int, b *batch) (*batch, error) {
			t.convert(b)
			b.cells = t.layout.apply(b.cells, len(t.rules))
			return b, nil
		},
		func(b *batch) error {
			defer spareBatches.Put(b)
			task.Add(int64(len(b.places)))
			mergeEvidence(seen, b.seen)
			if holds = holds && !b.misfit; holds && yield != nil {
				yieldErr = yield(b.cells)
			}
			return yieldErr
		})
	switch {
	case yieldErr != nil:
		return yieldErr
	case err != nil:
		return t.named(err)
	case t.settled && !holds:
		return t.named(errors.New("the file changed while it was being read"))
	case t.settled:
		return nil
	}
	guessed := slices.Clone(t.rules)
	if err := t.decide(ctx, seen, true); err != nil {
		return t.named(err)
	}
	if !holds || !slices.Equal(guessed, t.rules) {
		return ErrRetyped
	}
	return nil
}

// named puts the file's name before an error.
func (t *Table) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", t.file.Name, err)
}

// batch is a run of records, each padded to the source's width.
type batch struct {
	cells  []dataset.Value
	places []int
	seen   []evidence
	size   int
	// misfit says that some cell broke its column's rule.
	misfit bool
}

var spareBatches = sync.Pool{New: func() any { return new(batch) }}

func newBatch() *batch {
	b := spareBatches.Get().(*batch)
	b.cells, b.places, b.size, b.misfit = b.cells[:0], b.places[:0], 0, false
	return b
}

// split reads the source in batches.
func (t *Table) split(emit func(*batch) error) error {
	b, width := newBatch(), len(t.rules)
	err := t.source.scan(func(place int, cells []dataset.Value) error {
		b.cells, b.places = append(b.cells, cells...), append(b.places, place)
		for range width - len(cells) {
			b.cells = append(b.cells, dataset.Value{})
		}
		size := b.size + width*cellBytes
		for i := range cells {
			size += len(cells[i].Bytes)
		}
		if b.size = size; size < batchBytes || size < wideBatchBytes && len(b.places) < leastBatchRows {
			return nil
		}
		full := b
		b = newBatch()
		return emit(full)
	})
	if err != nil || len(b.places) == 0 {
		return err
	}
	return emit(b)
}
