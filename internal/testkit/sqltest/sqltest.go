// Package sqltest runs real SQL in tests.
package sqltest

import (
	"context"
	"database/sql"
	"math"
	"strings"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
	"lsdb/internal/testkit"
	"lsdb/store"
)

// DB is an open store whose methods fail the test on an error.
type DB struct {
	*sql.DB
	t testing.TB
}

// Wrap takes the results of an Open, as in Wrap(t)(sqlfuncs.Open(path)), and closes the store with the test.
func Wrap(t testing.TB) func(*sql.DB, error) DB {
	return func(db *sql.DB, err error) DB {
		t.Helper()
		testkit.Must(t, err)
		t.Cleanup(func() { testkit.Must(t, db.Close()) })
		return DB{db, t}
	}
}

// Run runs a script.
func (db DB) Run(script string, args ...any) {
	db.t.Helper()
	if _, err := db.ExecContext(db.t.Context(), script, args...); err != nil {
		db.t.Fatalf("%s\nfailed: %v", script, err)
	}
}

func (db DB) rows(query string, args []any) (rows [][]dataset.Value, err error) {
	err = store.With(db.t.Context(), db.DB, func(ctx context.Context, s *store.Store) error {
		return s.Conn.Each(ctx, query, args, func(row *sqlite.Stmt) error {
			cells := make([]dataset.Value, len(row.Columns()))
			for i := range cells {
				cells[i] = row.Value(i)
			}
			rows = append(rows, cells)
			return nil
		})
	})
	return rows, err
}

// Rows returns every cell of a query.
func (db DB) Rows(query string, args ...any) [][]dataset.Value {
	db.t.Helper()
	rows, err := db.rows(query, args)
	if err != nil {
		db.t.Fatalf("%s\nfailed: %v", query, err)
	}
	return rows
}

// Text returns a query's result with | between cells and a newline between rows.
func (db DB) Text(query string, args ...any) string {
	db.t.Helper()
	var lines []string
	for _, row := range db.Rows(query, args...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cell.String()
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, "\n")
}

// Want checks a query's result, written as Text gives it.
func (db DB) Want(query, want string, args ...any) {
	db.t.Helper()
	if got := db.Text(query, args...); got != want {
		db.t.Errorf("%s\ngot:\n%s\nwant:\n%s", query, got, want)
	}
}

// Float returns the number that is a query's only cell.
func (db DB) Float(query string, args ...any) float64 {
	db.t.Helper()
	if rows := db.Rows(query, args...); len(rows) == 1 && len(rows[0]) == 1 {
		if number, ok := rows[0][0].Number(); ok {
			return number
		}
	}
	db.t.Fatalf("%s\ngot %q, want one number", query, db.Text(query, args...))
	return 0
}

// WantNear checks the numbers in a query's only row, each to a relative tolerance.
func (db DB) WantNear(query string, tolerance float64, want ...float64) {
	db.t.Helper()
	rows := db.Rows(query)
	if len(rows) != 1 || len(rows[0]) != len(want) {
		db.t.Fatalf("%s\ngot %v, want one row of %v", query, rows, want)
	}
	for i, cell := range rows[0] {
		if got, ok := cell.Number(); !ok || got != want[i] && !(math.Abs(got-want[i]) <= tolerance*math.Abs(want[i])) {
			db.t.Errorf("%s\ncolumn %d: got %v, want %v", query, i+1, cell, want[i])
		}
	}
}

// WantError checks that a statement fails with a message that holds every part.
func (db DB) WantError(query string, parts ...string) {
	db.t.Helper()
	_, err := db.rows(query, nil)
	if err == nil {
		db.t.Errorf("%s\nsucceeded, want an error with %q", query, parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			db.t.Errorf("%s\ngot error %q, want one with %q", query, err, part)
		}
	}
}

// Load stores a table, such as one from testkit.Table, under a name.
func (db DB) Load(name string, table *dataset.Table) {
	db.t.Helper()
	columns := table.Names()
	for i, column := range columns {
		columns[i] = sqlite.Quote(column)
	}
	name = sqlite.Quote(name)
	db.Run("CREATE TABLE " + name + " (" + strings.Join(columns, ", ") + ")")
	testkit.Must(db.t, store.With(db.t.Context(), db.DB, func(ctx context.Context, s *store.Store) error {
		insert, err := s.Conn.Prepare(ctx, "INSERT INTO "+name+" VALUES (?"+strings.Repeat(", ?", len(columns)-1)+")")
		if err != nil {
			return err
		}
		defer insert.Close()
		return s.Write(ctx, func() error {
			for row := 0; row < table.Len() && err == nil; row++ {
				for i, column := range table.Columns {
					insert.BindValue(i+1, column.Value(row))
				}
				err = insert.Exec()
			}
			return err
		})
	}))
}
