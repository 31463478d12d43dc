// Package subsets is the Boolean lattice of variable selection: a model is a
// set of columns.
package subsets

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/suggest"
)

// A model is its columns' indexes in ascending order, in two big-endian bytes
// each, so that the model with the earliest columns sorts first.
const indexSize = 2

// MaxColumns is the most candidates that a model can index.
const MaxColumns = 1 << (8 * indexSize)

// Of returns the model of these distinct columns, given in any order.
func Of(columns ...int) lattice.Model {
	if !slices.IsSorted(columns) {
		columns = slices.Sorted(slices.Values(columns))
	}
	encoded := make([]byte, 0, 64)
	for _, column := range columns {
		encoded = append(encoded, byte(column>>8), byte(column))
	}
	return lattice.Model(encoded)
}

// Columns returns a model's columns in ascending order.
func Columns(m lattice.Model) []int { return AppendColumns(make([]int, 0, Size(m)), m) }

// AppendColumns appends a model's columns to dst.
func AppendColumns(dst []int, m lattice.Model) []int {
	for i := range Size(m) {
		dst = append(dst, columnAt(m, i))
	}
	return dst
}

// Size returns the number of a model's columns.
func Size(m lattice.Model) int { return len(m) / indexSize }

func columnAt(m lattice.Model, i int) int { return int(m[indexSize*i])<<8 | int(m[indexSize*i+1]) }

// Names are the candidates' names, by which users read and write models.
type Names []string

// Format writes a model as a JSON array of names.
func (n Names) Format(m lattice.Model) string {
	quoted := make([]string, Size(m))
	for i := range quoted {
		quoted[i] = problem.Quote(n[columnAt(m, i)])
	}
	return "[" + strings.Join(quoted, ",") + "]"
}

// Parse reads a JSON array of names, in any order.
func (n Names) Parse(text string) (lattice.Model, error) {
	var names []string
	if err := json.Unmarshal([]byte(text), &names); err != nil || names == nil {
		return "", fmt.Errorf(`a model is a JSON array of column names, such as ["a","b"], not %.60q`, text)
	}
	columns, err := n.Find(names)
	return Of(columns...), err
}

// Find returns the distinct indexes of some names, in ascending order.
func (n Names) Find(names []string) ([]int, error) {
	columns := make([]int, len(names))
	for i, name := range names {
		columns[i] = slices.IndexFunc(n, func(known string) bool { return strings.EqualFold(known, name) })
		if columns[i] < 0 {
			return nil, fmt.Errorf("%q is not among the candidate columns%s", name, suggest.Hint(name, n))
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns), nil
}

// Prefix returns the model of m's first columns.
func Prefix(m lattice.Model, size int) lattice.Model { return m[:indexSize*size] }
