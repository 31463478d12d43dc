package fn

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
	"lsdb/sqlfuncs/internal/option"
)

// The options that analyses of a source share.
var (
	ColumnsOption = option.List("columns", "Use only these columns.")
	ExcludeOption = option.List("exclude", "Leave these columns out.")
	ByOption      = option.Column("by", "Run one analysis for each value of this column, returned in subgroup.")
	SeedOption    = option.Int("seed", 1, math.MinInt, math.MaxInt, "The seed of the random numbers.")
)

// SourceOptions returns a function's own options, then columns=, exclude= and by=.
func SourceOptions(own ...option.Declared) []option.Declared {
	return slices.Concat(own, []option.Declared{ColumnsOption, ExcludeOption, ByOption})
}

// Input is a source, read for an analysis.
type Input struct {
	// Table holds the candidates and the columns with a role, in source order.
	Table *dataset.Table
	// Candidates names the columns to analyse, as the source spells them: in
	// the order of columns= if that is given, else in source order.
	Candidates []string
}

// Needs is what an analysis asks of its source, beyond the columns that its COL options name.
type Needs struct {
	// Roles are columns to read that are never candidates, such as the target.
	Roles []string
	// Keep are candidates that stay even if they look like identifiers.
	Keep []string
	// Unpack gives each entry of a vector a column. Otherwise a vector stays
	// whole unless an option names one of its entries.
	Unpack bool
	// KeepText leaves the judging of text columns to an analysis that takes only numbers.
	KeepText bool
	// RolesOnly is for an analysis that has no candidates.
	RolesOnly bool
}

// ReadInput reads the source that an argument gives, and picks the candidates.
// From here on, the call keeps its notes for Analyse.
func (c *Call) ReadInput(arg int, needs Needs) (*Input, error) {
	c.Ctx, c.notes = report.Collect(c.Ctx)
	roles := slices.Clone(needs.Roles)
	for _, declared := range c.doc.Options {
		if spec := declared.Describe(); spec.Placeholder == option.ColumnPlaceholder && c.Options[spec.Key] != "" {
			roles = append(roles, c.Options[spec.Key])
		}
	}
	listed, excluded := ColumnsOption.Get(c.Options), ExcludeOption.Get(c.Options)
	mentioned := slices.Concat(roles, listed, excluded, needs.Keep)

	source, err := c.OpenSource(arg)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	isRole, isListed, isExcluded := newNames(roles), newNames(listed), newNames(excluded)
	isKept, inSource := newNames(needs.Keep), newNames(source.Names)
	// A name that the source lacks may be an entry of any vector.
	namesEntries := slices.ContainsFunc(mentioned, func(name string) bool { return !inSource.has(name) })
	table, err := source.Read(c.Ctx, func(name string) bool {
		wanted := !needs.RolesOnly && !isExcluded.has(name) && (listed == nil || isListed.has(name) || isKept.has(name))
		return wanted || isRole.has(name) || namesEntries
	})
	if err != nil {
		return nil, err
	}
	vectorOf := map[*dataset.Column]string{}
	if needs.Unpack || namesEntries {
		stays := func(name string) bool { return isRole.has(name) || isExcluded.has(name) }
		if vectorOf, err = unpackVectors(table, stays); err != nil {
			return nil, err
		}
	}
	if err := checkMentioned(mentioned, slices.Concat(source.Names, table.Names())); err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(listed, isRole.has); at >= 0 {
		return nil, fmt.Errorf("column %q has another role in this call, so it cannot be in columns=", listed[at])
	}

	in := &Input{Table: &dataset.Table{}}
	place := map[string]int{}
	for _, column := range table.Columns {
		name := column.Name
		at, named := isListed[strings.ToLower(name)]
		if vector, isEntry := vectorOf[column]; isEntry && !named {
			at, named = isListed[strings.ToLower(vector)]
		}
		switch {
		case isRole.has(name):
		case needs.RolesOnly, isExcluded.has(name):
			continue
		case named, isKept.has(name), listed == nil && (needs.KeepText && column.Count(dataset.Text) > 0 && !column.PrimaryKey || !c.leavesOut(column)):
			in.Candidates, place[name] = append(in.Candidates, name), at
		default:
			continue
		}
		in.Table.Columns = append(in.Table.Columns, column)
	}
	slices.SortStableFunc(in.Candidates, func(a, b string) int { return place[a] - place[b] })
	switch {
	case len(in.Table.Columns) == 0:
		return nil, errors.New("no column of the source is left to analyse; name some in columns=")
	case in.Table.Len() == 0:
		return nil, errors.New("the source has no rows")
	}
	return in, nil
}

// names maps column names, without regard to case, to their place in a list.
type names map[string]int

func newNames(list []string) names {
	set := make(names, len(list))
	for place, name := range list {
		set[strings.ToLower(name)] = place
	}
	return set
}

func (n names) has(name string) bool {
	_, ok := n[strings.ToLower(name)]
	return ok
}

func checkMentioned(mentioned, known []string) error {
	isKnown := newNames(known)
	for _, name := range mentioned {
		if !isKnown.has(name) {
			return fmt.Errorf("the source has no column %q%s", name, suggest.Hint(name, known))
		}
	}
	return nil
}

// unpackVectors replaces vector columns by their entries, and tells which vector each came from.
func unpackVectors(table *dataset.Table, stays func(name string) bool) (map[*dataset.Column]string, error) {
	var columns []*dataset.Column
	vectorOf := map[*dataset.Column]string{}
	for _, column := range table.Columns {
		if stays(column.Name) || column.VectorWidth() == 0 {
			columns = append(columns, column)
			continue
		}
		entries, err := table.Unpack(column)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			columns, vectorOf[entry] = append(columns, entry), column.Name
		}
	}
	table.Columns = columns
	return vectorOf, nil
}

// leavesOut reports, with a note, a column that names the rows instead of describing them.
func (c *Call) leavesOut(column *dataset.Column) bool {
	reason := identifierReason(column)
	if reason != "" {
		report.Notef(c.Ctx, "left out %q, which %s; name it in columns= to use it", column.Name, reason)
	}
	return reason != ""
}

func identifierReason(column *dataset.Column) string {
	// In a few rows, any ordinary category may happen never to repeat.
	const leastRows, uniqueShare = 10, 0.9
	distinct := func() int {
		levels, _ := column.Levels()
		return len(levels)
	}
	texts := column.Count(dataset.Text) + column.Count(dataset.Blob)
	switch {
	case column.PrimaryKey && distinct() == column.Len(): // through a join, a key repeats and is a category
		return "is a primary key"
	case numbersRows(column):
		return "only numbers the rows"
	case texts >= leastRows && texts+column.Count(dataset.Null) == column.Len() &&
		column.VectorWidth() == 0 && float64(distinct()) > uniqueShare*float64(texts):
		return "is nearly unique text"
	}
	return ""
}

func numbersRows(column *dataset.Column) bool {
	if column.Len() < 3 || column.Float(0) != 0 && column.Float(0) != 1 {
		return false
	}
	for row := range column.Len() {
		if column.Float(row) != column.Float(0)+float64(row) {
			return false
		}
	}
	return true
}
