// Package partitions is the Partition Lattice Learning Space (Marcondes,
// Example 1.12). Its points are the patterns that the rows show, and a model
// groups them into blocks that must be predicted alike.
package partitions

import (
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"lsdb/engine/lattice"
	"lsdb/engine/space/blocks"
)

// A model gives each point's block in two big-endian bytes, with the blocks
// numbered in the order of their first points.
const (
	labelSize = 2
	maxPoints = 1 << (8 * labelSize)
)

// encode returns the model of any labels below the number of points.
func encode(labels []int) lattice.Model {
	encoded, renumbered, count := make([]byte, 0, labelSize*len(labels)), make([]int32, len(labels)), int32(0)
	for _, label := range labels {
		if renumbered[label] == 0 {
			count++
			renumbered[label] = count
		}
		block := renumbered[label] - 1
		encoded = append(encoded, byte(block>>8), byte(block))
	}
	return lattice.Model(encoded)
}

func blockOf(m lattice.Model, point int) int {
	return int(m[labelSize*point])<<8 | int(m[labelSize*point+1])
}

func labelsOf(m lattice.Model) []int {
	labels := make([]int, len(m)/labelSize)
	for point := range labels {
		labels[point] = blockOf(m, point)
	}
	return labels
}

// space is the lattice of partitions of some points, from one block up to a block for each.
type space struct {
	points int
	// name gives a point as users write it.
	name func(point int) blocks.Cell
}

func (s space) Least() lattice.Model { return encode(make([]int, s.points)) }

func (s space) Greatest() lattice.Model {
	labels := make([]int, s.points)
	for point := range labels {
		labels[point] = point
	}
	return encode(labels)
}

func (s space) Size(m lattice.Model) (size int) {
	for point := range s.points {
		size = max(size, blockOf(m, point)+1)
	}
	return size
}

func (s space) members(m lattice.Model) [][]int {
	members := make([][]int, s.Size(m))
	for point := range s.points {
		members[blockOf(m, point)] = append(members[blockOf(m, point)], point)
	}
	return members
}

// Above yields every way to break one block in two.
func (s space) Above(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		labels, members := labelsOf(m), s.members(m)
		for block, points := range members {
			// Count in binary over all but the block's first point; overflow restores the labels.
			for {
				next := 1
				for ; next < len(points) && labels[points[next]] != block; next++ {
					labels[points[next]] = block
				}
				if next == len(points) {
					break
				}
				if labels[points[next]] = len(members); !yield(encode(labels)) {
					return
				}
			}
		}
	}
}

// Below yields every way to unite two blocks.
func (s space) Below(m lattice.Model) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		labels := labelsOf(m)
		for block, points := range s.members(m) {
			for into := range block + 1 {
				for _, point := range points {
					labels[point] = into
				}
				if into < block && !yield(encode(labels)) {
					return
				}
			}
		}
	}
}

// Contains reports whether outer refines inner.
func (s space) Contains(outer, inner lattice.Model) bool {
	parents := make([]int, 0, 32)
	for point := range s.points {
		if block := blockOf(outer, point); block == len(parents) {
			parents = append(parents, blockOf(inner, point))
		} else if parents[block] != blockOf(inner, point) {
			return false
		}
	}
	return true
}

func (s space) Sample(random *rand.Rand, maxSize int) lattice.Model {
	labels, size := make([]int, s.points), 1+random.IntN(min(maxSize, s.points))
	for point := range labels {
		labels[point] = random.IntN(size)
	}
	return encode(labels)
}

// Count sums Stirling numbers of the second kind.
func (s space) Count(minSize, maxSize int) (count float64) {
	const overflows = 1100 // points, at which even two blocks can be had in over 1e308 ways
	points := min(s.points, overflows)
	ways := make([]float64, min(maxSize, points)+1)
	ways[0] = 1
	for range points {
		for size := len(ways) - 1; size > 0; size-- {
			ways[size] = float64(size)*ways[size] + ways[size-1]
		}
		ways[0] = 0
	}
	if s.points > overflows && minSize > 1 {
		return math.Inf(1)
	}
	for _, each := range ways[min(minSize, len(ways)):] {
		count += each
	}
	return count
}

// All yields the restricted growth strings within the limits.
func (s space) All(minSize, maxSize int) iter.Seq[lattice.Model] {
	return func(yield func(lattice.Model) bool) {
		labels := make([]int, s.points)
		var place func(point, size int) bool
		place = func(point, size int) bool {
			if size+s.points-point < minSize {
				return true
			}
			if point == s.points {
				return yield(encode(labels))
			}
			for block := range min(size+1, maxSize) {
				if labels[point] = block; !place(point+1, max(size, block+1)) {
					return false
				}
			}
			return true
		}
		place(0, 0)
	}
}

func (s space) formatBlock(points []int) blocks.Cell {
	names := make([]blocks.Cell, len(points))
	for i, point := range points {
		names[i] = s.name(point)
	}
	return blocks.List(names)
}

func (s space) Format(m lattice.Model) string {
	var listed []blocks.Cell
	for _, points := range s.members(m) {
		listed = append(listed, s.formatBlock(points))
	}
	return string(blocks.List(listed))
}

func (s space) Parse(text string) (lattice.Model, error) {
	var listed [][]blocks.Cell
	if err := json.Unmarshal([]byte(text), &listed); err != nil {
		return "", fmt.Errorf("a partition is a JSON array of blocks of patterns, such as [[1],[2,3]], not %.60q", text)
	}
	points := make(map[blocks.Cell]int, s.points)
	for point := range s.points {
		points[s.name(point)] = point
	}
	labels := slices.Repeat([]int{blocks.None}, s.points)
	for _, names := range listed {
		for _, name := range names {
			point, known := points[name]
			if !known {
				return "", fmt.Errorf("the partition lists %.60s, which no row has; a pattern here looks like %.60s", name, s.name(0))
			}
			if labels[point] != blocks.None {
				return "", fmt.Errorf("the partition lists %.60s twice", name)
			}
			labels[point] = points[names[0]]
		}
	}
	if missing := slices.Index(labels, blocks.None); missing >= 0 {
		return "", fmt.Errorf("the partition must list every pattern in the rows, and it lacks %.60s", s.name(missing))
	}
	return encode(labels), nil
}
