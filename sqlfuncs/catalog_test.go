package sqlfuncs_test

import (
	"strings"
	"testing"

	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs"
)

// open returns an empty store in memory.
func open(t testing.TB, options ...sqlfuncs.Option) sqltest.DB {
	t.Helper()
	return sqltest.Wrap(t)(sqlfuncs.Open(":memory:", options...))
}

func TestEveryFunctionIsDocumented(t *testing.T) {
	for _, function := range sqlfuncs.Catalog() {
		t.Run(function.Name+"/"+string(function.Kind), func(t *testing.T) {
			helps := map[string]string{"the summary": function.Summary}
			for _, arg := range function.Args {
				helps["argument "+arg.Name] = arg.Help
			}
			for _, option := range function.Options {
				helps["option "+option.Key] = option.Help
			}
			for _, column := range function.Columns {
				helps["column "+column.Name] = column.Help
			}
			for what, help := range helps {
				if !strings.HasSuffix(help, ".") {
					t.Errorf("%s needs help that ends with a full stop, not %q", what, help)
				}
			}
			if !strings.Contains(function.Example, function.Name+"(") {
				t.Error("the example does not call the function")
			}
			// The driver runs a script's statements in turn and returns the rows of the last.
			rows, err := open(t).QueryContext(t.Context(), function.Example)
			if err != nil {
				t.Fatalf("the example fails: %v", err)
			}
			defer rows.Close()
			count := 0
			for rows.Next() {
				count++
			}
			if count == 0 || rows.Err() != nil {
				t.Errorf("the example gives %d rows and the error %v", count, rows.Err())
			}
		})
	}
}
