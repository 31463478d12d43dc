package meantest

import (
	"context"
	"slices"

	"lsdb/engine/report"
)

// redundancy finds constant columns and exact copies as rows stream past. It
// looks only at the columns still in doubt, which are none after a few rows of most data.
type redundancy struct {
	first  [2][]float64 // the first row of each sample
	steady []int        // columns that have been constant within each sample
	alike  [][]int      // groups of columns that have been equal in every row
}

func (r *redundancy) observe(sample int, row []float64) {
	if r.steady == nil {
		r.steady, r.alike = indexes(len(row)), [][]int{indexes(len(row))}
	}
	if r.first[sample] == nil {
		r.first[sample] = slices.Clone(row)
	}
	r.steady = slices.DeleteFunc(r.steady, func(j int) bool { return row[j] != r.first[sample][j] })
	var parts [][]int
	r.alike = slices.DeleteFunc(r.alike, func(group []int) bool {
		differs := slices.ContainsFunc(group, func(j int) bool { return row[j] != row[group[0]] })
		if differs {
			parts = append(parts, equalParts(group, row)...)
		}
		return differs
	})
	r.alike = append(r.alike, parts...)
}

// equalParts splits columns by their value in a row, and returns the parts that have two or more.
func equalParts(columns []int, row []float64) (parts [][]int) {
	leaders, partOf := make(map[float64]int, len(columns)), map[int]int{}
	for _, column := range columns {
		leader, seen := leaders[row[column]]
		if !seen {
			leaders[row[column]] = column
			continue
		}
		if _, started := partOf[leader]; !started {
			partOf[leader], parts = len(parts), append(parts, []int{leader})
		}
		parts[partOf[leader]] = append(parts[partOf[leader]], column)
	}
	return parts
}

// sorted lists three kinds of column: constants that agree with the null
// hypothesis, those that contradict it, and the other copies of an earlier column.
func (r *redundancy) sorted() (constants, decisive, copies []int) {
	for _, j := range r.steady {
		var difference float64
		for sample, first := range r.first {
			if first != nil {
				difference += first[j] * float64(1-2*sample)
			}
		}
		if difference == 0 {
			constants = append(constants, j)
		} else {
			decisive = append(decisive, j)
		}
	}
	for _, group := range r.alike {
		if _, isConstant := slices.BinarySearch(constants, group[0]); !isConstant {
			copies = append(copies, group[1:]...)
		}
	}
	slices.Sort(copies)
	return constants, decisive, copies
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// noteColumns makes a note that names the first few of some columns, if there are any.
func noteColumns(ctx context.Context, format string, columns []int, name func(int) string) {
	if len(columns) > 0 {
		report.Notef(ctx, format, listed(columns, name))
	}
}

func listed(columns []int, name func(int) string) string {
	const shown = 6
	names := make([]string, len(columns))
	for i, column := range columns[:min(len(columns), shown)] {
		names[i] = name(column)
	}
	return report.ListSome(names, shown)
}
