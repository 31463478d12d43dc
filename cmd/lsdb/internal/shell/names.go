package shell

import (
	"context"
	"slices"
	"strings"

	"lsdb/store"
)

// These lists serve hints and completion, where a failure only means fewer suggestions.

// FunctionNames lists the functions, SQLite's and table functions included.
func FunctionNames(ctx context.Context, db *store.Store) []string {
	names, _ := db.Conn.Texts(ctx, `SELECT name FROM pragma_function_list() WHERE name GLOB '[a-z]*'
		UNION SELECT name FROM pragma_module_list() WHERE name NOT GLOB 'pragma_*'`)
	return names
}

// ColumnNames lists the columns of the tables and table functions that some SQL mentions.
func ColumnNames(ctx context.Context, db *store.Store, text string) (names []string) {
	text = strings.ToLower(text)
	for _, table := range slices.Concat(db.TableNames(ctx), FunctionNames(ctx, db)) {
		if strings.Contains(text, strings.ToLower(table)) {
			columns, _ := db.Conn.Texts(ctx, "SELECT name FROM pragma_table_xinfo(?) WHERE name NOT GLOB '_arg*'", table)
			names = append(names, columns...)
		}
	}
	return names
}
