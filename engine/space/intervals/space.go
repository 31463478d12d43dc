// Package intervals is a Learning Space of interval partitions of binary
// patterns (Marcondes 4.4). An interval fixes some columns and leaves the rest
// free, and a model is a partition reached by splitting an interval on one
// free column at a time.
package intervals

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

// maxColumns is the width of a mask.
const maxColumns = 64

// interval is the patterns that agree with ones on the fixed columns. Column c is bit c.
type interval struct{ fixed, ones uint64 }

func (v interval) halves(column int) (zero, one interval) {
	bit := uint64(1) << column
	return interval{v.fixed | bit, v.ones}, interval{v.fixed | bit, v.ones | bit}
}

func (v interval) contains(inner interval) bool {
	return v.fixed&^inner.fixed == 0 && inner.ones&v.fixed == v.ones
}

// A model is its intervals in the order of their least patterns, as two masks each.
const intervalSize = 16

// encode sorts the intervals and returns their model.
func encode(parts []interval) lattice.Model {
	slices.SortFunc(parts, func(a, b interval) int { return cmp.Compare(bits.Reverse64(a.ones), bits.Reverse64(b.ones)) })
	encoded := make([]byte, 0, intervalSize*len(parts))
	for _, part := range parts {
		encoded = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(encoded, part.fixed), part.ones)
	}
	return lattice.Model(encoded)
}

func partsOf(m lattice.Model) []interval {
	parts := make([]interval, 0, len(m)/intervalSize+1)
	for raw := range slices.Chunk([]byte(m), intervalSize) {
		parts = append(parts, interval{binary.BigEndian.Uint64(raw), binary.BigEndian.Uint64(raw[8:])})
	}
	return parts
}

// tree finds the interval of a pattern. Its first node is the root.
type tree []fork

// fork splits on a column, or with a negative column is the leaf for interval next[0].
type fork struct {
	column int
	next   [2]int
}

// treeOf returns splits that lead to the intervals, or nil if none do. Any
// column that all the intervals fix can be split first.
func treeOf(parts []interval) tree {
	order := make([]int, len(parts))
	for i := range order {
		order[i] = i
	}
	var t tree
	var grow func(whole interval, inside []int) bool
	grow = func(whole interval, inside []int) bool {
		if len(inside) == 0 {
			return false
		}
		if len(inside) == 1 {
			t = append(t, fork{-1, [2]int{inside[0]}})
			return parts[inside[0]] == whole
		}
		shared := ^whole.fixed
		for _, i := range inside {
			shared &= parts[i].fixed
		}
		if shared == 0 {
			return false
		}
		column, at := bits.TrailingZeros64(shared), len(t)
		zeros := sift(inside, func(i int) bool { return parts[i].ones>>column&1 == 0 })
		zero, one := whole.halves(column)
		if t = append(t, fork{column, [2]int{at + 1}}); !grow(zero, inside[:zeros]) {
			return false
		}
		t[at].next[1] = len(t)
		return grow(one, inside[zeros:])
	}
	if !grow(interval{}, order) {
		return nil
	}
	return t
}

// sift moves the items that pass to the front, and returns how many they are.
func sift(items []int, passes func(int) bool) (passed int) {
	for i, item := range items {
		if passes(item) {
			items[i], items[passed] = items[passed], item
			passed++
		}
	}
	return passed
}

// find returns the index of the interval that holds a pattern, or None if that depends on an unknown column.
func (t tree) find(pattern, unknown uint64) int {
	node := t[0]
	for node.column >= 0 {
		if unknown>>node.column&1 == 1 {
			return blocks.None
		}
		node = t[node.next[pattern>>node.column&1]]
	}
	return node.next[0]
}

// space is the partitions whose intervals fix at most depth of the columns.
type space struct{ columns, depth int }

func (s space) Least() lattice.Model { return encode([]interval{{}}) }

func (s space) Size(m lattice.Model) int { return len(m) / intervalSize }

func (s space) Above(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		parts := partsOf(m)
		for i, part := range parts {
			for column := range s.columns {
				if part.fixed>>column&1 == 0 && bits.OnesCount64(part.fixed) < s.depth {
					zero, one := part.halves(column)
					if !yield(encode(slices.Replace(slices.Clone(parts), i, i+1, zero, one))) {
						return
					}
				}
			}
		}
	}
}

func (s space) Below(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		parts := partsOf(m)
		for j, one := range parts {
			for i, zero := range parts[:j] {
				if bit := zero.ones ^ one.ones; zero.fixed == one.fixed && bit&(bit-1) == 0 {
					merged := slices.Delete(slices.Clone(parts), j, j+1)
					merged[i].fixed &^= bit
					if treeOf(merged) != nil && !yield(encode(merged)) {
						return
					}
				}
			}
		}
	}
}

func (s space) Contains(outer, inner lattice.Model) bool {
	coarse := partsOf(inner)
	return !slices.ContainsFunc(partsOf(outer), func(part interval) bool {
		return !slices.ContainsFunc(coarse, func(whole interval) bool { return whole.contains(part) })
	})
}

// Count is the lesser of two bounds: the orders of splits within the depth, and those within the size.
func (s space) Count(_, maxSize int) float64 {
	deep, small := 1.0, 1.0
	for free := s.columns - s.depth + 1; free <= s.columns; free++ {
		deep = 1 + float64(free)*deep*deep
	}
	for size := 1; size < maxSize && small < deep; size++ {
		small += small * float64(size*s.columns)
	}
	return min(deep, small)
}

func (s space) formatInterval(v interval) string {
	text := []byte(strings.Repeat("*", s.columns))
	for column := range text {
		if v.fixed>>column&1 == 1 {
			text[column] = '0' + byte(v.ones>>column&1)
		}
	}
	return string(text)
}

func (s space) Format(m lattice.Model) string {
	var texts []string
	for _, part := range partsOf(m) {
		texts = append(texts, s.formatInterval(part))
	}
	return `["` + strings.Join(texts, `","`) + `"]`
}

func (s space) Parse(text string) (lattice.Model, error) {
	var texts []string
	if err := json.Unmarshal([]byte(text), &texts); err != nil {
		return "", fmt.Errorf(`a model is a JSON array of intervals, such as ["0**","1*0","1*1"], not %.60q`, text)
	}
	parts := make([]interval, len(texts))
	for i, text := range texts {
		if len(text) != s.columns || strings.Trim(text, "01*") != "" {
			return "", fmt.Errorf("an interval has a 0, 1 or * for each of the %d columns, unlike %.70q", s.columns, text)
		}
		for column, mark := range text {
			if mark != '*' {
				parts[i].fixed |= 1 << column
				parts[i].ones |= uint64(mark-'0') << column
			}
		}
		if bits.OnesCount64(parts[i].fixed) > s.depth {
			return "", fmt.Errorf("the interval %q has fewer points than min_interval allows", text)
		}
	}
	if treeOf(parts) == nil {
		return "", errors.New("the intervals must hold every pattern once, and come from splitting on one column at a time")
	}
	return encode(parts), nil
}
