package linear

import (
	"context"
	"math"
	"slices"

	"lsdb/engine/frame"
	"lsdb/engine/kernel"
	"lsdb/engine/learner/design"
	"lsdb/engine/parallel"
)

// intercept is the term that every model has, before those of the design.
const intercept = -1

// system is a weighted least-squares problem as plain vectors: training
// entries first, then validation entries.
type system struct {
	design   *design.Design
	training int
	// rows and roots are each entry's row and the root of its weight.
	rows  []int32
	roots []float64
	// target is centred.
	target []float64
	// vectors, if the system is compressed, has the intercept and each term.
	vectors [][]float64
}

func newSystem(terms *design.Design, train, validate []float64) *system {
	s, target := &system{design: terms}, terms.Frame.Target
	add := func(weights []float64) {
		for row, weight := range weights {
			if weight > 0 {
				root := math.Sqrt(weight)
				s.rows, s.roots = append(s.rows, int32(row)), append(s.roots, root)
				s.target = append(s.target, root*(target.Values[row]-target.Mean))
			}
		}
	}
	add(train)
	s.training = len(s.rows)
	add(validate)
	return s
}

func allWeights(data *frame.Frame) []float64 {
	if data.Weights != nil {
		return data.Weights
	}
	return slices.Repeat([]float64{1}, data.Len())
}

// vector returns a term's entries, which it may write into buffer.
func (s *system) vector(term int, buffer *[]float64) []float64 {
	switch {
	case s.vectors != nil:
		return s.vectors[term-intercept]
	case term == intercept:
		return s.roots
	}
	*buffer = kernel.Resized(*buffer, len(s.rows))
	s.gather(*buffer, term, 0)
	return *buffer
}

func (s *system) gather(entries []float64, term, from int) {
	values, rows, roots := s.design.Values(term), s.rows[from:][:len(entries)], s.roots[from:][:len(entries)]
	for i, row := range rows {
		entries[i] = roots[i] * values[row]
	}
}

// worthCompressing reports whether the triangular factors of all terms are
// shorter than the rows, and take at most a few seconds and 400 MB.
func worthCompressing(terms *design.Design, samples int) bool {
	width, rows := float64(terms.Terms()+2), float64(terms.Frame.Len())
	entries := width * width * float64(samples)
	return 2*width < rows && entries*rows < 3e10 && entries < 25e6
}

// compress replaces each part of the system by its triangular factor, which
// has the same inner products, so that fits no longer depend on the rows.
func (s *system) compress(ctx context.Context) error {
	train, err := s.triangle(ctx, 0, s.training)
	if err != nil {
		return err
	}
	validate, err := s.triangle(ctx, s.training, len(s.rows))
	if err != nil {
		return err
	}
	vectors := make([][]float64, len(train))
	for i := range vectors {
		if vectors[i] = train[i]; s.training < len(s.rows) {
			vectors[i] = append(train[i], validate[i]...)
		}
	}
	last := len(vectors) - 1
	*s = system{design: s.design, training: len(vectors), vectors: vectors[:last], target: vectors[last]}
	return nil
}

// triangle returns the columns of R for the entries in [from, to), folding
// them in by Householder reflections, a cache-sized block at a time.
func (s *system) triangle(ctx context.Context, from, to int) ([][]float64, error) {
	const blockRows = 256
	width := s.design.Terms() + 2
	r, block := make([][]float64, width), make([][]float64, width)
	for i := range r {
		r[i], block[i] = make([]float64, width), make([]float64, min(blockRows, to-from))
	}
	for ; from < to && ctx.Err() == nil; from += blockRows {
		for i := range block {
			switch block[i] = block[i][:min(blockRows, to-from)]; i {
			case 0:
				copy(block[i], s.roots[from:])
			case width - 1:
				copy(block[i], s.target[from:])
			default:
				s.gather(block[i], i+intercept, from)
			}
		}
		reflect(r, block)
	}
	return r, ctx.Err()
}

// reflect updates the triangle r to cover the rows of block too, and spends the block.
func reflect(r, block [][]float64) {
	for j, below := range block {
		squares, diagonal := kernel.Dot(below, below), r[j][j]
		if squares < 1e-280 { // nothing but the dust of collinear terms, whose reciprocal would overflow
			continue
		}
		r[j][j] = -math.Copysign(math.Sqrt(diagonal*diagonal+squares), diagonal)
		head := diagonal - r[j][j]
		scale := 2 / (head*head + squares)
		for k := j + 1; k < len(block); k++ {
			along := scale * (head*r[k][j] + kernel.Dot(below, block[k]))
			r[k][j] -= along * head
			kernel.Axpy(block[k], -along, below)
		}
	}
}

// system builds the problem of some training and validation weights.
func (l *Learner) system(ctx context.Context, train, validate []float64) (*system, error) {
	s := newSystem(l.design, train, validate)
	if l.compressed {
		return s, s.compress(ctx)
	}
	return s, nil
}

// sampleSystems returns the system of each of the estimator's samples.
func (l *Learner) sampleSystems(ctx context.Context) ([]*system, error) {
	return l.samples.get(func() ([]*system, error) {
		systems := make([]*system, l.plan.Samples)
		return systems, parallel.For(ctx, len(systems), func(_, sample int) (err error) {
			train, validate := l.plan.Sample(sample, nil, nil)
			if l.plan.Estimator.Penalised() {
				validate = nil
			}
			systems[sample], err = l.system(ctx, train, validate)
			return err
		})
	})
}
