package selection

import (
	"fmt"
	"hash/maphash"
	"slices"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/subsets"
)

// refuseInterpolation stops AIC and BIC where an allowed least-squares model
// has a coefficient for every row. It would fit exactly, and so win.
func (t *trial) refuseInterpolation() error {
	if t.Plan.Loss != estimate.Squared || (t.Plan.Estimator != estimate.AIC && t.Plan.Estimator != estimate.BIC) {
		return nil
	}
	rows := t.Frame.Len()
	for _, columns := range t.widestModels() {
		if count := t.coefficients(columns); count >= rows {
			return fmt.Errorf("a model of %s has a coefficient for each of the %d rows, so under estimator=%s it would win by "+
				"interpolating; use estimator=cv, or lower max_size", plural(len(columns), "column"), rows, t.Plan.Estimator)
		}
	}
	return nil
}

// widestModels lists allowed sets of columns, among them that with the most coefficients.
func (t *trial) widestModels() (models [][]int) {
	space, byColumns := t.Space.(problem.ColumnSpace)
	whole, isWhole := t.searched.(*subsets.Space)
	if byColumns && !isWhole {
		for m := range lattice.All(t.searched, t.Goal.MinSize, t.Goal.MaxSize) {
			models = append(models, space.Columns(m))
		}
		return models
	}
	if !isWhole {
		whole = subsets.New(t.Frame.Names(), nil)
	}
	free := slices.SortedStableFunc(slices.Values(whole.Free()), func(a, b int) int {
		return width(t.Frame.Columns[b]) - width(t.Frame.Columns[a])
	})
	widest := slices.Concat(whole.Keep(), free)
	return [][]int{widest[:min(len(widest), t.Goal.MaxSize)]}
}

// width is the number of coefficients that a column adds to a linear model.
func width(column *frame.Column) int {
	if !column.Numeric {
		return column.Categories() - 1
	}
	if isConstant(column) {
		return 0
	}
	return 1
}

// coefficients bounds a model's parameters: the width of its design, or the cells of its table.
func (t *trial) coefficients(columns []int) int {
	count := 1
	if t.Method.Numeric {
		for _, column := range columns {
			count += width(t.Frame.Columns[column])
		}
		return count
	}
	cells, seed := make([]uint64, t.Frame.Len()), maphash.MakeSeed()
	for _, column := range columns {
		for row, code := range t.Frame.Columns[column].Codes {
			cells[row] = maphash.Comparable(seed, [2]uint64{cells[row], uint64(code)})
		}
	}
	slices.Sort(cells)
	return len(slices.Compact(cells))
}
