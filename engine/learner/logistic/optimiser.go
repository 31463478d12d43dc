package logistic

import (
	"context"
	"errors"
	"slices"

	"lsdb/engine/kernel"
)

const (
	// tolerance is twice the fall in the objective that is left when training stops.
	tolerance = 1e-15
	maxSteps  = 5000
	// remembered is how many steps correct the curvature.
	remembered = 24
	// maxNewton is the most parameters whose Hessian is worth factoring.
	maxNewton = 640
)

// optimiser is limited-memory BFGS that starts from a true Hessian. A new
// Hessian makes the next step Newton's, and is computed only when the steps
// since the last one have cost as much. So samples usually share one.
type optimiser struct {
	point, gradient        []float64
	trial, next, direction []float64
	// root is W with W'W the inverse Hessian. It has no rows when there is none.
	root    kernel.Matrix[float64]
	scratch []float64
	history []secant
}

// secant is a step and the change of gradient over it.
type secant struct {
	step, change []float64
	// curvature is their product, and along is scratch.
	curvature, along float64
}

func (t *trainer) minimise(ctx context.Context, s *sample) error {
	cold := !t.begin(s)
	if cold {
		t.root.Rows = 0
	}
	size := len(t.point)
	for _, vector := range []*[]float64{&t.gradient, &t.trial, &t.next, &t.direction, &t.scratch} {
		*vector = zeroed(*vector, size)
	}
	t.gradientAt(t.gradient, t.point, cold)
	t.history = t.history[:0]
	// The factor's own cost counts too when there are few rows.
	hessianSteps := 2 + size/6 + size*size/(8*len(t.labels))
	age, lastFall := 0, 0.0
	for range maxSteps {
		fall := t.findDirection()
		stale := t.root.Rows == 0 || age >= hessianSteps && fall > lastFall/30
		if stale && size > 0 && size <= maxNewton {
			if err := t.factorHessian(ctx); err != nil {
				return err
			}
			age, fall = 0, t.findDirection()
		}
		if !(fall > tolerance) || ctx.Err() != nil {
			break
		}
		t.advance(fall)
		age, lastFall = age+1, fall
	}
	return ctx.Err()
}

func (t *trainer) factorHessian(ctx context.Context) error {
	size := len(t.point)
	t.root, t.history = kernel.View(size, size, zeroed(t.root.Data, size*size)), t.history[:0]
	if err := t.hessian(ctx, t.root); err != nil {
		return err
	}
	err := kernel.InvertCholesky(ctx, t.root)
	if errors.Is(err, kernel.ErrNotPositive) {
		t.root.Clear()
		for i := range size {
			t.root.Row(i)[i] = 1
		}
		return nil
	}
	return err
}

// findDirection returns the rate at which the objective falls along the new direction.
func (o *optimiser) findDirection() float64 {
	d := o.direction
	clear(d)
	kernel.Axpy(d, -1, o.gradient)
	for i := range slices.Backward(o.history) {
		s := &o.history[i]
		s.along = kernel.Dot(s.step, d) / s.curvature
		kernel.Axpy(d, -s.along, s.change)
	}
	o.precondition(d)
	for _, s := range o.history {
		kernel.Axpy(d, s.along-kernel.Dot(s.change, d)/s.curvature, s.step)
	}
	return -kernel.Dot(d, o.gradient)
}

// precondition multiplies d by the first guess at the inverse Hessian.
func (o *optimiser) precondition(d []float64) {
	if o.root.Rows == 0 {
		if len(o.history) > 0 {
			last := o.history[len(o.history)-1]
			kernel.Axpy(d, last.curvature/kernel.Dot(last.change, last.change)-1, d)
		}
		return
	}
	for i := range d {
		o.scratch[i] = kernel.Dot(d[:i+1], o.root.Row(i))
	}
	clear(d)
	for i, weight := range o.scratch {
		kernel.Axpy(d[:i+1], weight, o.root.Row(i))
	}
}

// advance steps along the direction, judging by slopes alone, which spares a
// logarithm for each row. The objective is convex, so it has fallen if it is
// still falling; and where scores barely move it is nearly a parabola.
func (t *trainer) advance(fall float64) {
	length, reach := 1.0, t.scoreChange(t.direction)
	for range 60 {
		copy(t.trial, t.point)
		kernel.Axpy(t.trial, length, t.direction)
		t.gradientAt(t.next, t.trial, true)
		slope := kernel.Dot(t.next, t.direction)
		if slope <= 0 || slope <= fall/2 && length*reach <= 1 {
			break
		}
		length *= min(max(fall/(fall+slope), 0.1), 0.9)
	}
	t.remember()
	t.point, t.trial, t.gradient, t.next = t.trial, t.point, t.next, t.gradient
}

func (o *optimiser) remember() {
	if len(o.history) == remembered {
		oldest := o.history[0]
		o.history = append(append(o.history[:0], o.history[1:]...), oldest)[:remembered-1]
	}
	o.history = slices.Grow(o.history, 1)[:len(o.history)+1] // an old secant lends its memory
	s := &o.history[len(o.history)-1]
	s.step, s.change = append(s.step[:0], o.trial...), append(s.change[:0], o.next...)
	kernel.Axpy(s.step, -1, o.point)
	kernel.Axpy(s.change, -1, o.gradient)
	if s.curvature = kernel.Dot(s.step, s.change); !(s.curvature > 0) {
		o.history = o.history[:len(o.history)-1]
	}
}
