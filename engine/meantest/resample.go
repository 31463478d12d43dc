package meantest

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"

	"lsdb/engine/kernel"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
)

// A draw marks some rows, one bit each: those whose sign is flipped, or those
// put in the smaller of two samples.
type draw []uint64

func newDraw(rows int) draw { return make(draw, (rows+63)/64) }

func (d draw) marks(row int) bool { return d[row/64]>>(row%64)&1 == 1 }

func (d draw) toggle(row int) { d[row/64] ^= 1 << (row % 64) }

// scheme is a way to draw, with the draw that stands for the data as observed.
type scheme struct {
	rows int
	// marked is the number of marks in a permutation, and 0 for sign flips.
	marked   int
	observed draw
}

func signFlips(rows int) scheme { return scheme{rows: rows, observed: newDraw(rows)} }

// permutations marks the smaller sample, or that of the first row, so that the samples' names do not matter.
func permutations(s *Samples) scheme {
	markSecond := s.counts[1] < s.counts[0] || s.counts[1] == s.counts[0] && s.second[0]
	p := scheme{rows: s.total(), marked: min(s.counts[0], s.counts[1]), observed: newDraw(s.total())}
	for i, second := range s.second {
		if second == markSecond {
			p.observed.toggle(i)
		}
	}
	return p
}

// fill makes a uniform draw. For a permutation it marks each row with nearly
// the right chance, 64 at a time, then toggles random rows until the count is
// right. No step favours a row, and it is many times faster than a shuffle.
func (s scheme) fill(d draw, source *rand.PCG) {
	chance, count := uint8(128), 0 // in 256ths
	if s.marked > 0 {
		chance = uint8(256 * s.marked / s.rows)
	}
	for i := range d {
		var word uint64
		for digit := bits.TrailingZeros8(chance); digit < 8; digit++ {
			if chance>>digit&1 == 1 {
				word |= source.Uint64()
			} else {
				word &= source.Uint64()
			}
		}
		d[i] = word & (1<<min(s.rows-64*i, 64) - 1)
		count += bits.OnesCount64(d[i])
	}
	for random := rand.New(source); s.marked > 0 && count != s.marked; {
		if row := random.IntN(s.rows); d.marks(row) && count > s.marked {
			d.toggle(row)
			count--
		} else if !d.marks(row) && count < s.marked {
			d.toggle(row)
			count++
		}
	}
}

// drawValues turns four bits of a draw into four numbers.
type drawValues [16][4]float64

func newDrawValues(unmarked, marked float64) *drawValues {
	var values drawValues
	for nibble := range values {
		for bit := range values[nibble] {
			if values[nibble][bit] = unmarked; nibble>>bit&1 == 1 {
				values[nibble][bit] = marked
			}
		}
	}
	return &values
}

// batch is a worker's current draws, and its scratch space.
type batch struct {
	size, words     int
	bits            []uint64
	values, results []float64
}

func (b *batch) draw(i int) draw { return b.bits[i*b.words:][:b.words] }

// expand writes rows [from, to) of each draw as numbers. from is a multiple of 64.
func (b *batch) expand(from, to int, values *drawValues) matrix {
	words := (to - from + 63) / 64
	b.values = kernel.Resized(b.values, b.size*words*64)
	expanded := kernel.View(b.size, words*64, b.values)
	for i := range b.size {
		for w, word := range b.draw(i)[from/64:][:words] {
			out := (*[64]float64)(expanded.Row(i)[w*64:])
			for at := 0; at < 64; at, word = at+4, word>>4 {
				four := &values[word&15]
				out[at], out[at+1], out[at+2], out[at+3] = four[0], four[1], four[2], four[3]
			}
		}
	}
	return expanded.ColRange(0, to-from)
}

// product returns a matrix of zeros with a row for each draw.
func (b *batch) product(cols int) matrix {
	b.results = kernel.Resized(b.results, b.size*cols)
	clear(b.results)
	return kernel.View(b.size, cols, b.results)
}

// times multiplies the draws, as rows of numbers, by m.
func (b *batch) times(ctx context.Context, values *drawValues, m matrix) matrix {
	const stretch = 256 // rows at a time, as a batch of long draws would not fit in cache
	sums := b.product(m.Cols)
	for top := 0; top < m.Rows && ctx.Err() == nil; top += stretch {
		bottom := min(top+stretch, m.Rows)
		kernel.MulAdd(sums, 1, b.expand(top, bottom, values), m.RowRange(top, bottom))
	}
	return sums
}

// statistic gives a value for each draw of a batch. It may give up once ctx is cancelled.
type statistic func(ctx context.Context, b *batch) []float64

// batchSize is a multiple of the product's tile. With the seed it fixes the draws, whatever the threads.
const batchSize = 252

func (s scheme) observe(ctx context.Context, of statistic) float64 {
	return of(ctx, &batch{size: 1, words: len(s.observed), bits: s.observed})[0]
}

// hitThreshold allows for rounding in a resample that equals the observed value.
func hitThreshold(observed float64) float64 {
	return min(observed*(1-1e-9), observed*(1+1e-9))
}

// pValue returns (1 + hits) / (1 + resamples), a hit being a draw whose statistic reaches the observed one.
func (s scheme) pValue(ctx context.Context, of statistic, observed float64, o Options) (float64, error) {
	task := report.Start(ctx, "resampling", int64(o.Resamples))
	defer task.Done()
	var hits atomic.Int64
	threshold, batches := hitThreshold(observed), make([]batch, parallel.Threads(ctx))
	err := parallel.For(ctx, (o.Resamples+batchSize-1)/batchSize, func(worker, index int) error {
		b, source := &batches[worker], rand.NewPCG(o.Seed, uint64(index)*0x9e3779b97f4a7c15)
		b.size, b.words = min(batchSize, o.Resamples-index*batchSize), len(s.observed)
		b.bits = kernel.Resized(b.bits, b.size*b.words)
		for i := range b.size {
			s.fill(b.draw(i), source)
		}
		for _, value := range of(ctx, b) {
			if value >= threshold || math.IsNaN(value) {
				hits.Add(1)
			}
		}
		task.Add(int64(b.size))
		return ctx.Err()
	})
	return float64(1+hits.Load()) / float64(1+o.Resamples), err
}
