package linear

import (
	"math"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/learner/design"
)

// maxInflation is the greatest variance inflation factor of a tree's free
// terms. Its arithmetic loses about that factor in accuracy.
const maxInflation = 1e7

// plant makes the root of a branch's tree, and returns -1. If the free columns
// are collinear or nearly so, it returns the index of one that is to blame.
// Either way it leaves the fit of the largest model in s.fitters[0].
func (s *search) plant(fixed, free []int) (culprit int) {
	t := &s.tree
	terms := s.design.AppendTerms(nil, fixed...)
	first := len(terms)
	terms = s.design.AppendTerms(terms, free...)
	for len(t.nodes) <= len(free) {
		t.nodes = append(t.nodes, &node{})
	}
	root, matrices := t.nodes[0], 2*len(s.guide.systems)-1
	root.reshape(1+len(terms)-first, matrices)
	root.groups, t.screens, t.slack = root.groups[:0], true, 0
	s.seconds += s.addSeconds(float64(len(terms))) * float64(2*len(terms))

	for i, system := range s.guide.systems {
		f := &s.fitters[i]
		if s.err = f.fit(s.ctx, system, terms); s.err != nil {
			return 0
		}
		steps, dead := f.Steps()[1:], s.guide.dead[i]
		for at, term := range terms {
			if at < first && steps[at].Ambiguous && !dead[term] {
				t.screens = false
			} else if at >= first && steps[at].Aliased && !dead[term] {
				return s.owner(free, term)
			}
		}
		if i == 0 {
			t.fixedRank = f.Steps()[first].Rank
			if culprit := s.listGroups(root, free); culprit >= 0 {
				return culprit
			}
		}
		if worst := t.fill(root, i, &f.Factor, first+1); worst >= 0 {
			return s.owner(free, terms[first+worst])
		}
	}
	return -1
}

func (s *search) owner(columns []int, term int) int {
	return slices.IndexFunc(columns, func(column int) bool {
		from, to := s.design.Span(column)
		return from <= term && term < to
	})
}

// listGroups returns the index of a column that adds nothing to the rank, or -1.
func (s *search) listGroups(root *node, free []int) (constant int) {
	at := 1
	for i, column := range free {
		from, to := s.design.Span(column)
		g := group{column: column, at: at, width: to - from}
		for _, dead := range s.guide.dead[0][from:to] {
			if !dead {
				g.live++
			}
		}
		if g.live == 0 {
			return i
		}
		root.groups, at = append(root.groups, g), at+g.width
	}
	return -1
}

// fill sets the root's matrices for one system, from the steps of its fit
// that start at first. It returns the free term that is too inflated, or -1.
func (t *tree) fill(root *node, system int, f *design.Factor, first int) (worst int) {
	steps, size := f.Steps()[first:], root.size
	// With W the inverse of the free terms' triangle, V = WW' and b = Wz. So
	// the whole matrix is the Gram matrix of z on top of W, but for its corner.
	t.buffer = kernel.Resized(t.buffer, size*len(steps))
	clear(t.buffer)
	transposed := kernel.View(len(steps), size, t.buffer)
	for b, step := range steps {
		if step.Aliased {
			continue
		}
		row, shrink := transposed.Row(b), 1/step.R[first+b]
		for a := range b {
			kernel.Axpy(row[1:a+2], -step.R[first+a]*shrink, transposed.Row(a)[1:])
		}
		row[0], row[1+b] = step.Z, shrink
	}
	v := kernel.View(size, size, root.matrices[max(2*system-1, 0)])
	kernel.Gram(v, transposed.T())
	training, validation := f.Residuals()
	explained := v.Data[0]
	v.Data[0] = -kernel.Dot(training, training)

	m := v
	if system > 0 {
		// Dropping a term moves the validation residuals along its column of XV = QW'.
		m = kernel.View(size, size, root.matrices[2*system])
		t.moves = kernel.Resized(t.moves, size*len(validation))
		clear(t.moves)
		moves := kernel.View(size, len(validation), t.moves)
		kernel.Axpy(moves.Row(0), -1, validation)
		for b, step := range steps {
			for a := 1; a <= 1+b && !step.Aliased; a++ {
				kernel.Axpy(moves.Row(a), transposed.At(b, a), step.Q[len(training):])
			}
		}
		kernel.Gram(m, moves)
	}

	inflation := 1.0
	for a, step := range steps {
		diagonal := (1 + a) * (size + 1)
		if step.Aliased {
			v.Data[diagonal] = 1 // with a coefficient of zero, so dropping it changes nothing
		} else if own := max(v.Data[diagonal], m.Data[diagonal]) * step.Length * step.Length; !(own <= inflation) {
			inflation, worst = own, a
		}
	}
	if !(inflation <= maxInflation) {
		return worst
	}
	scale := math.Sqrt(explained - v.Data[0] + math.Abs(m.Data[0]))
	t.slack += 1e-14 * float64(size) * inflation * scale
	return -1
}
