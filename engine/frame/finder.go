package frame

import (
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
)

// finder looks columns up by name, among them the entries of vector columns,
// which it unpacks only when a name is otherwise missing.
type finder struct {
	table  *dataset.Table
	byName map[string]*dataset.Column
}

func newFinder(table *dataset.Table) *finder {
	f := &finder{table: table, byName: make(map[string]*dataset.Column, len(table.Columns))}
	f.add(table.Columns)
	return f
}

func (f *finder) add(columns []*dataset.Column) {
	for _, column := range columns {
		if name := strings.ToLower(column.Name); f.byName[name] == nil {
			f.byName[name] = column
		}
	}
}

func (f *finder) find(name string) (*dataset.Column, error) {
	folded := strings.ToLower(name)
	if column := f.byName[folded]; column != nil {
		return column, nil
	}
	for _, column := range f.table.Columns {
		named := slices.ContainsFunc(column.Elements, func(element string) bool { return strings.EqualFold(element, name) })
		if !named && !strings.HasPrefix(folded, strings.ToLower(column.Name)+"[") {
			continue
		}
		entries, err := f.table.Unpack(column)
		if err != nil {
			return nil, err
		}
		if f.add(entries); f.byName[folded] != nil {
			return f.byName[folded], nil
		}
	}
	return nil, fmt.Errorf("the model needs a column %q, which the source lacks", name)
}
