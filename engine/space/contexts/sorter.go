package contexts

import (
	"math/bits"

	"lsdb/engine/frame"
	"lsdb/engine/space/blocks"
)

// entry is a frame's row. It carries its class and the next few branches of
// its past, since looking them up would miss the processor's cache.
type entry struct {
	row int32
	// packed has the class in its lowest field, and above it the branches, latest first.
	packed uint32
}

// sorter sorts a frame's rows by their past, one symbol at a time, so that the
// rows of each context lie together and stay in the order of time.
type sorter struct {
	data  *frame.Frame
	past  *history
	shift int32 // from a symbol to its branch
	// A field has width bits, and an entry has room for so many branches.
	width, carried int
	rows, spare    []entry
	next           []int32
}

func (l *learner) newSorter(data *frame.Frame) *sorter {
	s := &sorter{
		data: data, past: l.past, width: bits.Len(uint(len(l.alphabet) - 1)),
		rows: make([]entry, data.Len()), spare: make([]entry, data.Len()), next: make([]int32, len(l.alphabet)),
	}
	if s.carried = 32/s.width - 1; l.padded {
		s.shift = -gap
	}
	var branches uint32
	last := int32(-1)
	for row, origin := range data.Origin {
		place := s.past.place[origin]
		if place == last+1 {
			branches = branches<<s.width | uint32(max(s.past.symbols[last]+s.shift, 0))<<s.width
		} else {
			branches = s.pack(place, 0)
		}
		s.rows[row], last = entry{int32(row), branches | uint32(data.Target.Codes[row])}, place
	}
	return s
}

// pack returns the fields of the branches that follow a context of some length, as far as a gap.
func (s *sorter) pack(place int32, length int) (branches uint32) {
	for field := 1; field <= s.carried; field++ {
		symbol := s.past.symbols[int(place)-length-field]
		if symbol == gap {
			break
		}
		branches |= uint32(symbol+s.shift) << (field * s.width)
	}
	return branches
}

// divide sorts the rows of a context of the given length by the symbol before
// it, and appends the rows of each branch to parts.
func (s *sorter) divide(parts [][]entry, rows []entry, length int) [][]entry {
	mask, next, spare := uint32(1)<<s.width-1, s.next, s.spare[:len(rows)]
	if length > 0 && length%s.carried == 0 {
		for i, e := range rows {
			rows[i].packed = e.packed&mask | s.pack(s.past.place[s.data.Origin[e.row]], length)
		}
	}
	field := uint((1+length%s.carried)*s.width) & 31
	if len(next) == 2 {
		// Writing to both sides and advancing one takes a single pass and no branch.
		zeros, ones := 0, 0
		for _, e := range rows {
			one := int(e.packed >> field & 1)
			rows[zeros], spare[ones] = e, e
			zeros, ones = zeros+1-one, ones+one
		}
		copy(rows[zeros:], spare)
		return append(parts, rows[:zeros], rows[zeros:])
	}
	clear(next)
	for _, e := range rows {
		next[e.packed>>field&mask]++
	}
	start := int32(0)
	for branch, count := range next {
		parts = append(parts, rows[start:start+count])
		next[branch], start = start, start+count
	}
	copy(spare, rows)
	for _, e := range spare {
		branch := e.packed >> field & mask
		rows[next[branch]] = e
		next[branch]++
	}
	return parts
}

// count makes some rows the scratch's block.
func (s *sorter) count(scratch *blocks.Scratch, rows []entry) {
	mask := uint32(1)<<s.width - 1
	scratch.Reset()
	for _, e := range rows {
		scratch.Add(e.row, int32(e.packed&mask))
	}
}
