package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/suggest"
	"lsdb/internal/sqlite"
)

// Source is a table, a view or one read-only query, ready to be read on the
// caller's connection. Rows streams it and Read loads it. The caller closes it.
type Source struct {
	Rows *sqlite.Stmt
	// Names are those of the columns.
	Names []string
	// Table is the quoted name of the table or view, or "" for a query.
	Table string
	// MaxBytes bounds what Read loads, so that an endless query fails.
	MaxBytes int

	store *Store
}

// OpenSource resolves the name of a table or view, or the text of a query.
func (s *Store) OpenSource(ctx context.Context, text string) (*Source, error) {
	query, table, err := s.SourceQuery(ctx, text)
	if err != nil {
		return nil, err
	}
	rows, err := s.Conn.Prepare(ctx, query)
	switch {
	case errors.Is(err, sqlite.ErrSeveralStatements):
		return nil, errors.New("a source is one query, and this has several statements")
	case err != nil && strings.HasPrefix(err.Error(), "no such table"):
		return nil, fmt.Errorf("the source cannot be read: %w (%s)", err, outerTablesHint)
	case err != nil:
		return nil, fmt.Errorf("the source cannot be read: %w", err)
	case !rows.ReadOnly():
		rows.Close()
		return nil, errors.New("a source must only read, and this query writes")
	}
	return &Source{Rows: rows, Names: rows.Columns(), Table: table, MaxBytes: maxSourceBytes, store: s}, nil
}

const (
	maxSourceBytes = 2000 << 20
	// maxSourceRows is just under a power of two, where the columns would double in size.
	maxSourceRows = 33_000_000
)

const outerTablesHint = "a source cannot see the WITH tables of the query around it"

// SourceQuery returns the query that reads a source, and its quoted name if it is a table or view.
func (s *Store) SourceQuery(ctx context.Context, text string) (query, table string, err error) {
	// Nothing else is compiled: a PRAGMA would take effect just by being compiled.
	isQuery := sqlite.StartsQuery(text)
	if isQuery && len(strings.Fields(text)) > 3 {
		return text, "", nil
	}
	const list = `SELECT schema, name FROM pragma_table_list() ORDER BY schema <> 'temp', schema <> 'main'`
	err = s.Conn.Each(ctx, list, nil, func(row *sqlite.Stmt) error {
		schema, name := row.Text(0), row.Text(1)
		if table == "" && namesTable(strings.TrimSpace(text), schema, name) {
			table = sqlite.Quote(schema) + "." + sqlite.Quote(name)
		}
		return nil
	})
	switch {
	case err != nil:
		return "", "", err
	case table != "":
		return "SELECT * FROM " + table, table, nil
	case isQuery:
		return text, "", nil
	case len(strings.Fields(text)) > 1:
		return "", "", fmt.Errorf("the source %.60q is neither a table, a view nor a SELECT query", text)
	}
	hint := suggest.HintIfClose(text, s.TableNames(ctx))
	return "", "", fmt.Errorf("there is no table or view named %q (%s)%s", text, outerTablesHint, hint)
}

// TableNames lists the tables and views meant for users, to suggest or complete a name.
func (s *Store) TableNames(ctx context.Context) []string {
	// A schema that cannot be read has nothing to suggest.
	names, _ := s.Conn.Texts(ctx, `SELECT DISTINCT name FROM pragma_table_list()
		WHERE type <> 'shadow' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'lsdb_*' ORDER BY name`)
	return names
}

func namesTable(text, schema, name string) bool {
	spellings := []string{name, sqlite.Quote(name), schema + "." + name, schema + "." + sqlite.Quote(name)}
	return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.EqualFold(text, spelling) })
}

// Close frees the source.
func (src *Source) Close() { src.Rows.Close() }

// Index finds a column without regard to case.
func (src *Source) Index(name string) (int, error) {
	index := slices.IndexFunc(src.Names, func(other string) bool { return strings.EqualFold(name, other) })
	if index < 0 {
		return 0, fmt.Errorf("the source has no column %q%s", name, suggest.Hint(name, src.Names))
	}
	return index, nil
}

// Read loads the columns that pick accepts, or all of them if pick is nil.
func (src *Source) Read(ctx context.Context, pick func(name string) bool) (*dataset.Table, error) {
	table := &dataset.Table{}
	var positions []int
	seen := map[string]bool{}
	for position, name := range src.Names {
		if pick != nil && !pick(name) {
			continue
		}
		if seen[strings.ToLower(name)] {
			return nil, fmt.Errorf("the source has two columns named %q; rename one with AS", name)
		}
		seen[strings.ToLower(name)] = true
		table.Columns, positions = append(table.Columns, dataset.NewColumn(name)), append(positions, position)
	}
	if err := src.describeColumns(ctx, table, positions); err != nil {
		return nil, err
	}
	for rows := 0; src.Rows.Next(); rows++ {
		// Doubling copies far less than append's own growth would.
		grow := rows >= 256 && rows&(rows-1) == 0
		size := 0
		for i, column := range table.Columns {
			if grow {
				column.Grow(rows)
			}
			src.Rows.AppendTo(column, positions[i])
			size += column.Size()
		}
		if size > src.MaxBytes || rows >= maxSourceRows {
			return nil, fmt.Errorf("the source is over the limit of %d rows and %d MB in memory; select fewer rows or columns",
				maxSourceRows, src.MaxBytes>>20)
		}
	}
	return table, src.Rows.Err()
}

// describeColumns adds what the schema knows of the stored columns behind a source.
func (src *Source) describeColumns(ctx context.Context, table *dataset.Table, positions []int) error {
	elements, err := src.Elements(ctx)
	if err != nil {
		return err
	}
	keys := map[sqlite.Origin][]string{}
	for i, column := range table.Columns {
		column.Elements = elements[positions[i]]
		origin := src.Rows.Origin(positions[i])
		if origin.Table == "" {
			continue
		}
		owner := sqlite.Origin{Schema: origin.Schema, Table: origin.Table}
		key, known := keys[owner]
		if !known {
			key, err = src.store.Conn.Texts(ctx, "SELECT name FROM pragma_table_info(?, ?) WHERE pk", origin.Table, origin.Schema)
			if err != nil {
				return err
			}
			keys[owner] = key
		}
		column.PrimaryKey = len(key) == 1 && key[0] == origin.Column
	}
	return nil
}
