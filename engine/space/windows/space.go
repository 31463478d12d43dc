package windows

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"

	"lsdb/engine/lattice"
)

// A model is a mask for each layer, over the offsets that a window may hold.
const maskSize = 8

// space is the lattice of connected windows, ordered by inclusion in every
// layer. Its searches keep each window's centre, so that it has a least model.
type space struct{ Shape }

func (s space) encode(windows []Window) lattice.Model {
	var encoded []byte
	for _, window := range windows {
		var mask uint64
		for _, point := range window {
			mask |= 1 << ((point[0]+s.Span/2)*s.Span + point[1] + s.Span/2)
		}
		encoded = binary.BigEndian.AppendUint64(encoded, mask)
	}
	return lattice.Model(encoded)
}

func (s space) windowsOf(m lattice.Model) []Window {
	windows, points := make([]Window, s.Layers()), s.points()
	for i := range windows {
		for mask := binary.BigEndian.Uint64([]byte(m[i*maskSize:])); mask != 0; mask &= mask - 1 {
			windows[i] = append(windows[i], points[bits.TrailingZeros64(mask)])
		}
	}
	return windows
}

func (s space) Least() lattice.Model { return s.encode(slices.Repeat([]Window{{{}}}, s.Layers())) }

// Size counts the points of all the windows.
func (s space) Size(m lattice.Model) (size int) {
	for i := range len(m) {
		size += bits.OnesCount8(m[i])
	}
	return size
}

// entries counts the entries of all the tables, which bounds the VC dimension.
func entries(windows []Window) (count int) {
	for _, window := range windows {
		count += 1 << len(window)
	}
	return count
}

func (s space) Above(m lattice.Model) iter.Seq[lattice.Model] { return s.neighbours(m, +1) }

func (s space) Below(m lattice.Model) iter.Seq[lattice.Model] { return s.neighbours(m, -1) }

func (s space) neighbours(m lattice.Model, growth int) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		windows := s.windowsOf(m)
		for layer, window := range windows {
			for _, point := range s.points() {
				windows[layer] = window.toggle(point)
				moves := point != Offset{} && len(windows[layer]) == len(window)+growth
				if moves && s.checkWindow(windows[layer]) == nil && !yield(s.encode(windows)) {
					return
				}
			}
			windows[layer] = window
		}
	}
}

func (s space) Contains(outer, inner lattice.Model) bool {
	for i := range len(inner) {
		if inner[i]&^outer[i] != 0 {
			return false
		}
	}
	return true
}

// Count takes no account of which windows are connected.
func (s space) Count(_, maxSize int) (count float64) {
	free, ways := s.Layers()*(s.Span*s.Span-1), 1.0
	for added := 0; added <= min(free, maxSize-s.Layers()) && !math.IsInf(count, 1); added++ {
		count, ways = count+ways, ways*float64(free-added)/float64(added+1)
	}
	return count
}

func (s space) Format(m lattice.Model) string { return toJSON(s.windowsOf(m)) }

func toJSON[T Window | []Window](v T) string {
	// Arrays of integers always have a JSON form.
	text, _ := json.Marshal(v)
	return string(text)
}

func (s space) Parse(text string) (lattice.Model, error) {
	var layers [][][]int
	malformed := fmt.Errorf("a model is a JSON array with the [row,column] offsets of each layer's window, "+
		"such as [[[0,0],[0,1]],[[0,0],[1,0]]], not %.60q", text)
	if json.Unmarshal([]byte(text), &layers) != nil {
		return "", malformed
	}
	if len(layers) != s.Layers() {
		return "", fmt.Errorf("images of side %d with window=%d take %d layers, and the model has %d", s.Side, s.Span, s.Layers(), len(layers))
	}
	windows := make([]Window, len(layers))
	for i, points := range layers {
		for _, point := range points {
			if len(point) != len(Offset{}) {
				return "", malformed
			}
			windows[i] = append(windows[i], Offset(point))
		}
		if err := s.checkWindow(windows[i]); err != nil {
			return "", fmt.Errorf("layer %d: %w", i+1, err)
		}
	}
	return s.encode(windows), nil
}
