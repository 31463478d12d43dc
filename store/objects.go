package store

import (
	"context"
	"slices"
	"strings"

	"lsdb/internal/sqlite"
	"lsdb/migrations"
)

// Object is a table, view, index or trigger.
type Object struct {
	Schema, Type, Name string
	// Table is the table that an index or trigger belongs to, or else Name.
	Table string
	SQL   string
}

// Objects lists what every attached database holds, by table, leaving out the internal tables.
func (s *Store) Objects(ctx context.Context) ([]Object, error) {
	schemas, err := s.Conn.Texts(ctx, "SELECT name FROM pragma_database_list()")
	if err != nil {
		return nil, err
	}
	var objects []Object
	for _, schema := range schemas {
		query := "SELECT type, name, tbl_name, sql FROM " + sqlite.Quote(schema) + `.sqlite_schema
			WHERE sql NOT NULL AND tbl_name NOT GLOB 'sqlite_*' AND tbl_name NOT GLOB 'lsdb_*' AND name NOT GLOB 'lsdb_*'
			ORDER BY tbl_name COLLATE NOCASE, rowid`
		err := s.Conn.Each(ctx, query, nil, func(row *sqlite.Stmt) error {
			objects = append(objects, Object{schema, row.Text(0), row.Text(1), row.Text(2), row.Text(3)})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// Owns reports whether a name is kept for one of the store's own tables or views.
func (s *Store) Owns(name string) bool {
	name = strings.ToLower(name)
	for format := 1; s.isStore && format <= migrations.Latest; format++ {
		script, _ := migrations.Script(format) // It is embedded, and has run.
		if slices.ContainsFunc([]string{"TABLE", "VIEW"}, func(kind string) bool {
			return strings.Contains(script, "CREATE "+kind+" "+name+" ")
		}) {
			return true
		}
	}
	return s.isStore && strings.HasPrefix(name, "lsdb_")
}
