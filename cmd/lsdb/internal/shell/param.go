package shell

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
	"lsdb/internal/words"
	"lsdb/store"
)

func paramCommand() Command {
	return Command{
		Name:    "param",
		Summary: "Give values to parameters such as :name",
		Details: "VALUE is the rest of the line: an SQL expression, or else plain text. :name, @name and $name are the same parameter.",
		Example: ".param set :city 'Saint-Malo'\nSELECT length(:city) AS letters;",
		New:     func() Grammar { return new(paramGrammar) },
		Split:   splitParam,
	}
}

// splitParam leaves a value as typed, so that '007' stays text.
func splitParam(arguments string) ([]string, error) {
	verb, rest := cutWord(arguments)
	if name, value := cutWord(rest); verb == "set" && value != "" {
		return []string{verb, "--", name, value}, nil
	}
	return words.Split(arguments)
}

type paramGrammar struct {
	Set   paramSet   `cmd:"" help:"Give a parameter a value."`
	Unset paramUnset `cmd:"" help:"Forget one parameter."`
	List  paramList  `cmd:"" default:"1" help:"Show the parameters."`
	Clear paramClear `cmd:"" help:"Forget them all."`
}

func parameterKey(name string) string { return strings.TrimLeft(name, ":@$?") }

type paramSet struct {
	Name  string `arg:""`
	Value string `arg:""`
}

func (a *paramSet) Run(ctx context.Context, s *Session) error {
	// As in sqlite3, double quotes only group the words.
	if grouped, err := words.Split(a.Value); err == nil && len(grouped) == 1 && a.Value[0] == '"' {
		a.Value = grouped[0]
	}
	value := dataset.TextValue(a.Value)
	err := s.With(ctx, func(ctx context.Context, db *store.Store) error {
		statement, notSQL := db.Conn.Prepare(ctx, "SELECT ("+a.Value+"\n)")
		if notSQL == nil {
			defer statement.Close()
			if err := s.Bind(statement); err != nil {
				return err
			}
			if statement.Next() {
				value = statement.Value(0)
			}
			return statement.Err()
		}
		if strings.HasPrefix(a.Value, "(") { // meant as a query, so its mistake matters
			return notSQL
		}
		return nil
	})
	if err != nil {
		return err
	}
	if s.parameters == nil {
		s.parameters = map[string]dataset.Value{}
	}
	s.parameters[parameterKey(a.Name)] = value
	return nil
}

type paramUnset struct {
	Name string `arg:""`
}

func (a *paramUnset) Run(_ context.Context, s *Session) error {
	delete(s.parameters, parameterKey(a.Name))
	return nil
}

type paramList struct{}

func (*paramList) Run(ctx context.Context, s *Session) error {
	var rows [][]dataset.Value
	for _, name := range slices.Sorted(maps.Keys(s.parameters)) {
		rows = append(rows, []dataset.Value{dataset.TextValue(":" + name), s.parameters[name]})
	}
	return s.Show(ctx, []string{"name", "value"}, rows)
}

type paramClear struct{}

func (*paramClear) Run(_ context.Context, s *Session) error {
	clear(s.parameters)
	return nil
}

// Bind gives a statement the values from .param. One without a value is an error, not a silent NULL.
func (s *Session) Bind(statement *sqlite.Stmt) error {
	for i, name := range statement.Parameters() {
		if name == "" {
			name = fmt.Sprintf("?%d", i+1)
		}
		value, set := s.parameters[parameterKey(name)]
		if !set {
			return fmt.Errorf("the parameter %s has no value; give it one with .param set %[1]s VALUE", name)
		}
		statement.BindValue(i+1, value)
	}
	return nil
}
