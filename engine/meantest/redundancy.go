package meantest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/report"
)

// redundancy finds constant columns and exact copies as rows stream past. It
// looks only at the columns still in doubt, which are none after a few rows of most data.
type redundancy struct {
	first    []float64
	constant []int
	alike    [][]int // groups of columns that have been equal in every row
}

func (r *redundancy) observe(row []float64) {
	if r.first == nil {
		r.first, r.constant = slices.Clone(row), indexes(len(row))
		r.alike = [][]int{indexes(len(row))}
	}
	r.constant = slices.DeleteFunc(r.constant, func(j int) bool { return row[j] != r.first[j] })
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

// useless lists the constant columns, and the other columns that copy an earlier one.
// In one sample a constant other than zero is of use, as it contradicts the tested mean.
func (r *redundancy) useless(design Design) (constants, copies []int) {
	constants = slices.DeleteFunc(slices.Clone(r.constant), func(j int) bool { return design != TwoSamples && r.first[j] != 0 })
	for _, group := range r.alike {
		if _, isConstant := slices.BinarySearch(constants, group[0]); !isConstant {
			copies = append(copies, group[1:]...)
		}
	}
	slices.Sort(copies)
	return constants, copies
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
	var names []string
	for _, column := range columns[:min(len(columns), shown)] {
		names = append(names, name(column))
	}
	if len(columns) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(columns)-shown)
	}
	return strings.Join(names, ", ")
}
