// Package tied is the Learning Space of Marcondes's Example 1.13. A model
// partitions the columns into groups that share one linear or logistic
// coefficient, which is the same as fitting each group's sum.
package tied

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/lattice"
	"lsdb/engine/problem"
	"lsdb/engine/space/partitions"
	"lsdb/engine/space/subsets"
)

// maxColumns keeps the fit with no ties, which guides the walk, quick.
const maxColumns = 200

// Family is space=tied.
func Family() *problem.Family {
	return &problem.Family{
		Name: "tied", Learners: []string{"logistic", "linear"},
		Open: func(context.Context, problem.Source) (*problem.Layout, error) {
			return &problem.Layout{Build: build}, nil
		},
	}
}

func build(ctx context.Context, p *problem.Problem) (*problem.Instance, error) {
	for _, column := range p.Frame.Columns {
		if !column.Numeric {
			return nil, fmt.Errorf("space=tied adds columns together, and %q is not numeric; leave it out with exclude=", column.Name)
		}
	}
	switch count := len(p.Frame.Columns); {
	case count == 0:
		return nil, errors.New("space=tied needs at least one numeric column")
	case count > maxColumns:
		return nil, fmt.Errorf("space=tied takes at most %d columns, and there are %d; choose some with columns=", maxColumns, count)
	}
	untied, err := p.Method.New(ctx, p)
	if err != nil {
		return nil, err
	}
	s := space{partitions.NewLattice(len(p.Frame.Columns)), p.Frame.Names()}
	l := &learner{space: s, problem: p, untied: untied}
	walk := func(w lattice.Walker) error { return l.walk(ctx, w) }
	return &problem.Instance{Space: s, Learner: l, Walks: map[lattice.Strategy]lattice.Walk{lattice.Auto: walk}}, nil
}

type space struct {
	partitions.Lattice
	names subsets.Names
}

func (s space) Format(m lattice.Model) string {
	var groups []string
	for _, columns := range s.Members(m) {
		groups = append(groups, s.names.Format(subsets.Of(columns...)))
	}
	return "[" + strings.Join(groups, ",") + "]"
}

func (s space) Parse(text string) (lattice.Model, error) {
	var groups [][]string
	if err := json.Unmarshal([]byte(text), &groups); err != nil {
		return "", fmt.Errorf(`a tied model is a JSON array of groups of column names, such as [["a","b"],["c"]], not %.60q`, text)
	}
	const unplaced = -1
	labels := slices.Repeat([]int{unplaced}, len(s.names))
	for _, group := range groups {
		columns, err := s.names.Find(group)
		if err != nil {
			return "", err
		}
		for _, column := range columns {
			if labels[column] != unplaced {
				return "", fmt.Errorf("column %q is in two groups of the model", s.names[column])
			}
			labels[column] = columns[0]
		}
	}
	if missing := slices.Index(labels, unplaced); missing >= 0 {
		return "", fmt.Errorf("column %q is in no group of the model; add it, or leave it out with exclude=", s.names[missing])
	}
	return s.Of(labels), nil
}
