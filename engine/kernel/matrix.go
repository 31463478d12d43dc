package kernel

// Matrix is a view of numbers as rows and columns. Copies share the numbers.
type Matrix[T Float] struct {
	Rows, Cols int
	// Data holds entry (i, j) at i*RowStep + j*ColStep. One of the steps is 1.
	Data             []T
	RowStep, ColStep int
}

// New returns a matrix of zeros, stored row after row.
func New[T Float](rows, cols int) Matrix[T] { return View(rows, cols, make([]T, rows*cols)) }

// View reads the start of data as a matrix stored row after row.
func View[T Float](rows, cols int, data []T) Matrix[T] {
	return Matrix[T]{Rows: rows, Cols: cols, Data: data[:rows*cols], RowStep: cols, ColStep: 1}
}

// T returns the transpose, without copying.
func (m Matrix[T]) T() Matrix[T] {
	return Matrix[T]{Rows: m.Cols, Cols: m.Rows, Data: m.Data, RowStep: m.ColStep, ColStep: m.RowStep}
}

// At returns an entry.
func (m Matrix[T]) At(i, j int) T { return m.Data[i*m.RowStep+j*m.ColStep] }

// Row returns a row of a matrix that is not transposed.
func (m Matrix[T]) Row(i int) []T {
	if m.ColStep != 1 && m.Cols > 1 {
		panic("kernel: the rows of a transposed matrix are not slices")
	}
	return m.Data[i*m.RowStep:][:m.Cols]
}

// Slice returns the rows in [top, bottom) and the columns in [left, right).
func (m Matrix[T]) Slice(top, bottom, left, right int) Matrix[T] {
	if top < 0 || left < 0 || top > bottom || left > right || bottom > m.Rows || right > m.Cols {
		panic("kernel: slice out of range")
	}
	if m.Rows, m.Cols = bottom-top, right-left; m.Rows > 0 && m.Cols > 0 {
		m.Data = m.Data[top*m.RowStep+left*m.ColStep:]
	}
	return m
}

// RowRange returns the rows in [top, bottom).
func (m Matrix[T]) RowRange(top, bottom int) Matrix[T] { return m.Slice(top, bottom, 0, m.Cols) }

// ColRange returns the columns in [left, right).
func (m Matrix[T]) ColRange(left, right int) Matrix[T] { return m.Slice(0, m.Rows, left, right) }

// Clear zeroes a matrix that is not transposed.
func (m Matrix[T]) Clear() {
	for i := 0; i < m.Rows && m.Cols > 0; i++ {
		clear(m.Row(i))
	}
}

// MirrorLower copies the lower triangle of a square matrix onto the upper.
func (m Matrix[T]) MirrorLower() {
	const band = 32 // rows at a time, so that the columns being written stay in cache
	for top := 0; top < m.Rows; top += band {
		bottom := min(top+band, m.Rows)
		for j := range bottom {
			row := m.Row(j)
			for i := max(top, j+1); i < bottom; i++ {
				row[i] = m.Data[i*m.RowStep+j]
			}
		}
	}
}

// checkBounds proves that every entry lies inside Data, since assembly checks nothing.
func (m Matrix[T]) checkBounds() {
	if m.RowStep < 0 || m.ColStep < 0 || (m.Rows-1)*m.RowStep+(m.Cols-1)*m.ColStep >= len(m.Data) {
		panic("kernel: a matrix reaches past its data")
	}
}
