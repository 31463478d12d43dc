package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// MaxColumns is SQLite's limit on the columns of a table.
const MaxColumns = 2000

// DatasetColumn describes a column of an imported table.
type DatasetColumn struct {
	Name string
	// Kind is Null for an existing column that converts nothing.
	Kind       dataset.Kind
	PrimaryKey bool
	// Elements names the entries of a packed vector.
	Elements []string
}

// DatasetColumns describes a table of the main database. It returns nil if there is none of that name.
func (s *Store) DatasetColumns(ctx context.Context, table string) (columns []DatasetColumn, err error) {
	err = s.Conn.Each(ctx, "SELECT name, upper(type) FROM pragma_table_info(?, 'main')", []any{table}, func(row *sqlite.Stmt) error {
		columns = append(columns, DatasetColumn{Name: row.Text(0), Kind: affinity(row.Text(1))})
		return nil
	})
	if err != nil || columns == nil {
		return nil, err
	}
	vector, elements, err := s.packedVector(ctx, table)
	if at := slices.IndexFunc(columns, func(c DatasetColumn) bool { return c.Name == vector }); at >= 0 {
		columns[at].Elements = elements
	}
	return columns, err
}

// affinity tells what SQLite makes of values in a column of the declared type.
// It gives Null for types such as DATE, which usually hold text.
func affinity(declared string) dataset.Kind {
	holds := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(declared, part) })
	}
	switch {
	case holds("INT"):
		return dataset.Integer
	case holds("CHAR", "CLOB", "TEXT"):
		return dataset.Text
	case holds("REAL", "FLOA", "DOUBLE", "NUM", "DEC"):
		return dataset.Real
	}
	return dataset.Null
}

// packedVector returns the column that an import packed a table into, if any, and the names of its entries.
func (s *Store) packedVector(ctx context.Context, table string) (vector string, elements []string, err error) {
	if !s.isStore {
		return "", nil, nil
	}
	err = s.Conn.Each(ctx, "SELECT vector, elements FROM main.lsdb_imports WHERE name = ? AND vector NOT NULL", []any{table},
		func(row *sqlite.Stmt) error {
			vector = row.Text(0)
			return json.Unmarshal(row.Bytes(1), &elements)
		})
	return vector, elements, err
}

// Elements gives, for each column of a source, the names of its entries if an import packed it.
func (src *Source) Elements(ctx context.Context) ([][]string, error) {
	all := make([][]string, len(src.Names))
	for i := range all {
		origin := src.Rows.Origin(i)
		if origin.Schema != "main" || !strings.HasPrefix(origin.Column, "vector") {
			continue
		}
		vector, elements, err := src.store.packedVector(ctx, origin.Table)
		if err != nil {
			return nil, err
		}
		if vector == origin.Column {
			all[i] = elements
		}
	}
	return all, nil
}

// CreateDataset makes an empty table for an import, in place of any table of that name. Call it within Write.
func (s *Store) CreateDataset(ctx context.Context, table, origin string, columns []DatasetColumn) error {
	if err := s.CheckDatasetName(table); err != nil {
		return err
	}
	var definitions []string
	var vector, elements dataset.Value
	for _, column := range columns {
		definition := sqlite.Quote(column.Name) + [...]string{
			dataset.Integer: " INTEGER", dataset.Real: " REAL", dataset.Text: " TEXT", dataset.Blob: " BLOB",
		}[column.Kind]
		if column.PrimaryKey {
			definition += " PRIMARY KEY"
		}
		definitions = append(definitions, definition)
		if column.Elements != nil {
			names, err := json.Marshal(column.Elements)
			if err != nil {
				return err
			}
			vector, elements = dataset.TextValue(column.Name), dataset.TextValue(string(names))
		}
	}
	err := s.Conn.Exec(ctx, fmt.Sprintf("DROP TABLE IF EXISTS main.%s; CREATE TABLE main.%[1]s (\n  %s\n)", sqlite.Quote(table), strings.Join(definitions, ",\n  ")))
	if err != nil || !s.isStore {
		return err
	}
	const record = "INSERT OR REPLACE INTO main.lsdb_imports (name, origin, rows, vector, elements) VALUES (?, ?, 0, ?, ?)"
	return s.Conn.Exec(ctx, record, table, origin, vector, elements)
}

// CheckDatasetName refuses a name that an imported table cannot have.
func (s *Store) CheckDatasetName(table string) error {
	if strings.TrimSpace(table) == "" {
		return errors.New("the table needs a name")
	}
	if s.Owns(table) {
		return fmt.Errorf("the name %q belongs to one of lsdb's own tables; choose another", table)
	}
	return nil
}

// DatasetWriter adds rows to a table, many to a statement, which saves most of SQLite's cost for each.
type DatasetWriter struct {
	// Rows counts those written.
	Rows int64

	store     *Store
	table     string
	width     int
	many, one *sqlite.Stmt
	manyCells int
}

// NewDatasetWriter prepares to fill some columns of a table. Call it within Write, and close it.
func (s *Store) NewDatasetWriter(ctx context.Context, table string, columns []DatasetColumn) (*DatasetWriter, error) {
	const cellsInStatement = 512
	var names []string
	for _, column := range columns {
		names = append(names, sqlite.Quote(column.Name))
	}
	row, rows := "(?"+strings.Repeat(",?", len(names)-1)+")", max(1, cellsInStatement/len(names))
	insert := fmt.Sprintf("INSERT INTO main.%s (%s) VALUES %s", sqlite.Quote(table), strings.Join(names, ","), row)
	w := &DatasetWriter{store: s, table: table, width: len(names), manyCells: rows * len(names)}
	var err error
	if w.one, err = s.Conn.Prepare(ctx, insert); err == nil {
		w.many, err = s.Conn.Prepare(ctx, insert+strings.Repeat(","+row, rows-1))
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Write adds rows, whose cells are laid end to end.
func (w *DatasetWriter) Write(cells []dataset.Value) error {
	w.Rows += int64(len(cells) / w.width)
	for len(cells) > 0 {
		insert, count := w.many, w.manyCells
		if len(cells) < count {
			insert, count = w.one, w.width
		}
		for i := range count {
			insert.BindValue(i+1, cells[i])
		}
		if err := insert.Exec(); err != nil {
			return err
		}
		cells = cells[count:]
	}
	return nil
}

// Finish adds the rows written to the table's entry in datasets.
func (w *DatasetWriter) Finish(ctx context.Context) error {
	if !w.store.isStore {
		return nil
	}
	const update = "UPDATE main.lsdb_imports SET rows = rows + ?, imported_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now') WHERE name = ?"
	return w.store.Conn.Exec(ctx, update, w.Rows, w.table)
}

// Close frees the writer.
func (w *DatasetWriter) Close() {
	w.one.Close()
	w.many.Close()
}
