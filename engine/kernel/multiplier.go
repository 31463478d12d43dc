package kernel

import "sync"

// A product is cut into blocks of b that fit the second-level cache. Each block
// is packed into panels, and a tile multiplies six rows of a by one panel.
const (
	tileRows   = 6
	widestTile = 64
	blockDepth = 256
	blockCols  = 256
)

// tile adds alpha a b to tileRows by width entries of c. b is a packed panel, and depth is above 0.
type tile[T Float] struct {
	width int
	run   func(depth int, alpha T, a []T, aRowStep, aStep int, b, c []T, cRowStep int)
}

// multiplier uses wide tiles where they fit and narrow ones for the rest.
// Both add in the same order, so an entry does not depend on its place.
type multiplier[T Float] struct {
	wide, narrow tile[T]
	spare        sync.Pool // of *scratch[T]
}

type scratch[T Float] struct {
	panels []T
	edgeA  [tileRows * blockDepth]T
	edgeC  [tileRows * widestTile]T
}

var (
	multiplier32 = newMultiplier(tile[float32]{64, tileAVX512F32}, tile[float32]{16, tileAVX2F32})
	multiplier64 = newMultiplier(tile[float64]{32, tileAVX512F64}, tile[float64]{8, tileAVX2F64})
)

func newMultiplier[T Float](avx512, avx2 tile[T]) *multiplier[T] {
	switch {
	case hasAVX512:
		return &multiplier[T]{wide: avx512, narrow: avx2}
	case hasAVX2:
		return &multiplier[T]{wide: avx2, narrow: avx2}
	}
	portable := tile[T]{portableWidth, tilePortable[T]}
	return &multiplier[T]{wide: portable, narrow: portable}
}

func multiplierOf[T Float]() *multiplier[T] {
	if m, ok := any(multiplier32).(*multiplier[T]); ok {
		return m
	}
	return any(multiplier64).(*multiplier[T])
}

func (m *multiplier[T]) tileFor(colsLeft int) tile[T] {
	if colsLeft > m.wide.width/2 {
		return m.wide
	}
	return m.narrow
}

// add adds alpha a b to c. With lowerOnly it may skip entries above the diagonal.
func (m *multiplier[T]) add(c Matrix[T], alpha T, a, b Matrix[T], lowerOnly bool) {
	m.addBlocks(c, alpha, a, b, lowerOnly, nil)
}

// addBlocks is add, given b's blocks if they are packed already.
func (m *multiplier[T]) addBlocks(c Matrix[T], alpha T, a, b Matrix[T], lowerOnly bool, packed [][]T) {
	checkShapes(c, a, b)
	if c.Rows == 0 || c.Cols == 0 || a.Cols == 0 {
		return
	}
	a.checkBounds()
	c.checkBounds()
	s, ok := m.spare.Get().(*scratch[T])
	if !ok {
		s = new(scratch[T])
	}
	defer m.spare.Put(s)
	if size := blockSize(b); len(s.panels) < size {
		s.panels = make([]T, size)
	}
	for left := 0; left < c.Cols; left += blockCols {
		right, first := min(left+blockCols, c.Cols), 0
		if lowerOnly {
			first = left
		}
		for from := 0; from < a.Cols; from += blockDepth {
			to := min(from+blockDepth, a.Cols)
			panels := s.panels
			if len(packed) > 0 {
				panels, packed = packed[0], packed[1:]
			} else {
				m.pack(panels, b.Slice(from, to, left, right))
			}
			for top := first; top < c.Rows; top += tileRows {
				bottom, needed := min(top+tileRows, c.Rows), right-left
				if lowerOnly {
					needed = min(needed, bottom-left)
				}
				m.addRows(s, panels, c.Slice(top, bottom, left, right), alpha, a.Slice(top, bottom, from, to), needed)
			}
		}
	}
}

// blockSize is the room that any block of b takes when it is packed.
func blockSize[T Float](b Matrix[T]) int {
	return min(b.Rows, blockDepth) * min(b.Cols+widestTile, blockCols)
}

// pack lays a block out as panels, each as wide as its tile and padded with zeros.
func (m *multiplier[T]) pack(panels []T, b Matrix[T]) {
	for left := 0; left < b.Cols; {
		width := m.tileFor(b.Cols - left).width
		panel, cols := panels[left*b.Rows:][:width*b.Rows], min(width, b.Cols-left)
		if cols < width {
			clear(panel)
		}
		copyInto(panel, width, b.ColRange(left, left+cols))
		left += width
	}
}

// copyInto writes the rows of src to dst, step apart.
func copyInto[T Float](dst []T, step int, src Matrix[T]) {
	if src.ColStep == 1 {
		for i := range src.Rows {
			copy(dst[i*step:], src.Row(i))
		}
		return
	}
	columns, j := src.T(), 0
	for ; j+4 <= src.Cols; j += 4 {
		c0 := columns.Row(j)
		c1, c2, c3 := columns.Row(j + 1)[:len(c0)], columns.Row(j + 2)[:len(c0)], columns.Row(j + 3)[:len(c0)]
		for i := range c0 {
			four := (*[4]T)(dst[i*step+j:])
			four[0], four[1], four[2], four[3] = c0[i], c1[i], c2[i], c3[i]
		}
	}
	for ; j < src.Cols; j++ {
		for i, entry := range columns.Row(j) {
			dst[i*step+j] = entry
		}
	}
}

// addRows multiplies up to tileRows rows of a by the packed block, as far as the needed columns.
func (m *multiplier[T]) addRows(s *scratch[T], panels []T, c Matrix[T], alpha T, a Matrix[T], needed int) {
	depth := a.Cols
	if a.Rows < tileRows {
		padded := View(tileRows, depth, s.edgeA[:])
		clear(padded.Data)
		copyInto(padded.Data, depth, a)
		a = padded
	}
	for left := 0; left < needed; {
		t, panel := m.tileFor(c.Cols-left), panels[left*depth:]
		if c.Rows == tileRows && left+t.width <= c.Cols {
			t.run(depth, alpha, a.Data, a.RowStep, a.ColStep, panel, c.Data[left:], c.RowStep)
		} else {
			part, edge := c.ColRange(left, min(left+t.width, c.Cols)), View(tileRows, t.width, s.edgeC[:])
			clear(edge.Data)
			copyInto(edge.Data, t.width, part)
			t.run(depth, alpha, a.Data, a.RowStep, a.ColStep, panel, edge.Data, t.width)
			copyInto(part.Data, part.RowStep, edge.Slice(0, part.Rows, 0, part.Cols))
		}
		left += t.width
	}
}
