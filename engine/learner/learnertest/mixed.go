package learnertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/frame"
)

// MixedColumns draws correlated numbers among constants, copies, sums and
// categories, some of them rare. The signal is a sum over some of the columns.
func MixedColumns(t testing.TB, random *rand.Rand, rows, count int) (columns []*frame.Column, signal []float64) {
	t.Helper()
	numbers := [][]float64{Fill(rows, func(int) float64 { return random.NormFloat64() })}
	signal = slices.Clone(numbers[0])
	for i := range count {
		name, kind := fmt.Sprint("x", i), random.IntN(20)
		a, b := numbers[random.IntN(len(numbers))], numbers[random.IntN(len(numbers))]
		values := Fill(rows, func(row int) float64 {
			switch {
			case i == 0 || kind == 0:
				return a[row]
			case kind == 1:
				return 3
			case kind == 2:
				return a[row] + 2*b[row]
			case kind == 3:
				return float64(1 - min(row, 1))
			case kind == 4:
				return float64(max(2-row, 0) + 3*random.IntN(2))
			case kind <= 6:
				return float64(random.IntN(kind - 2))
			case kind == 7:
				return a[row] + 1e-4*random.NormFloat64()
			}
			return a[row]/2 + random.NormFloat64()
		})
		if i > 0 && kind >= 3 && kind <= 6 {
			columns = append(columns, Categories(name, Fill(rows, func(row int) int { return int(values[row]) })))
		} else {
			columns, numbers = append(columns, Numbers(t, name, values)), append(numbers, values)
		}
		if random.IntN(3) == 0 {
			floats.AddScaled(signal, 0.5, values)
		}
	}
	return columns, signal
}

// Terms returns ones, then the raw values of numeric columns that vary, and an
// indicator for each category but the first.
func Terms(data *frame.Frame, columns []int) [][]float64 {
	terms := [][]float64{slices.Repeat([]float64{1}, data.Len())}
	for _, column := range frame.Pick(data.Columns, columns) {
		if column.Numeric && slices.Min(column.Values) < slices.Max(column.Values) {
			terms = append(terms, column.Values)
		}
		for level := 1; level < column.Categories(); level++ {
			marks := make([]float64, data.Len())
			for row, code := range column.Codes {
				if int(code) == level {
					marks[row] = 1
				}
			}
			terms = append(terms, marks)
		}
	}
	return terms
}
