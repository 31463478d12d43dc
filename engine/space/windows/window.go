// Package windows is the Learning Space of multilayer W-operators (Marcondes
// 4.3). Each layer relabels every pixel of a binary image from the pixels in
// its window and trims the border, until one pixel, the class, is left. A
// model is a window for each layer, and a hypothesis a table for each window.
package windows

import (
	"cmp"
	"fmt"
	"slices"
)

// Limits on the shape of a problem.
const (
	// MaxPoints is the most points in a window, whose table has 2^points entries.
	MaxPoints = 16
	// MaxSide is the width of the largest image.
	MaxSide = 64
)

// Offset is a point of a window: rows down, then columns right, from its centre.
type Offset [2]int

// Window lists the pixels that a layer reads. The first is the leftmost bit of a pattern.
type Window []Offset

func compareOffsets(a, b Offset) int {
	return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]))
}

// connected reports whether a king can walk from each point to every other.
func (w Window) connected() bool {
	reached := slices.Clone(w[:1])
	for next := 0; next < len(reached); next++ {
		from := reached[next]
		for _, to := range w {
			if max(from[0]-to[0], to[0]-from[0], from[1]-to[1], to[1]-from[1]) == 1 && !slices.Contains(reached, to) {
				reached = append(reached, to)
			}
		}
	}
	return len(reached) == len(w)
}

// toggle returns the sorted window with a point added or, if it was there, removed.
func (w Window) toggle(point Offset) Window {
	at, found := slices.BinarySearchFunc(w, point, compareOffsets)
	if found {
		return slices.Delete(slices.Clone(w), at, at+1)
	}
	return slices.Insert(slices.Clone(w), at, point)
}

// Shape is the geometry that all the operators of a problem share.
type Shape struct {
	Side int // width and height of an image
	Span int // width and height of the square that holds each window
}

func (s Shape) check() error {
	switch {
	case s.Span != 3 && s.Span != 5 && s.Span != 7:
		return fmt.Errorf("window must be 3, 5 or 7, not %d", s.Span)
	case s.Side < 2 || s.Side > MaxSide:
		return fmt.Errorf("the images are %d by %d pixels, and their side must be from 2 to %d", s.Side, s.Side, MaxSide)
	}
	return nil
}

// Layers returns how many layers bring an image down to one pixel.
func (s Shape) Layers() int { return (s.Side + s.Span - 3) / (s.Span - 1) }

// sideAfter returns the image's width after so many layers; after none, its padded width.
func (s Shape) sideAfter(layers int) int { return (s.Layers()-layers)*(s.Span-1) + 1 }

// margin is the padding above and to the left, which gets the odd row and column.
func (s Shape) margin() int { return (s.sideAfter(0) - s.Side + 1) / 2 }

// steps turns a window into distances, in a plane of the given stride, from
// the corner of its square. The step for bit b of a pattern is at index b.
func (s Shape) steps(w Window, stride int) []int {
	steps := make([]int, len(w))
	for i, point := range w {
		steps[len(w)-1-i] = (point[0]+s.Span/2)*stride + point[1] + s.Span/2
	}
	return steps
}

// points lists every offset that a window may hold, in sorted order.
func (s Shape) points() []Offset {
	points := make([]Offset, s.Span*s.Span)
	for i := range points {
		points[i] = Offset{i/s.Span - s.Span/2, i%s.Span - s.Span/2}
	}
	return points
}

func (s Shape) checkWindow(w Window) error {
	if len(w) == 0 || len(w) > MaxPoints {
		return fmt.Errorf("a window needs from 1 to %d points, not %d", MaxPoints, len(w))
	}
	for i, point := range w {
		if radius := s.Span / 2; min(point[0], point[1]) < -radius || max(point[0], point[1]) > radius {
			return fmt.Errorf("the offset [%d,%d] lies outside window=%d", point[0], point[1], s.Span)
		}
		if slices.Contains(w[:i], point) {
			return fmt.Errorf("the offset [%d,%d] is listed twice", point[0], point[1])
		}
	}
	if !w.connected() {
		return fmt.Errorf("the points of a window must be connected, by sides or corners, and %v are not", w)
	}
	return nil
}
