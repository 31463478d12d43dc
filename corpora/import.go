package corpora

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"lsdb/corpora/input"
	"lsdb/corpora/table"
	"lsdb/engine/dataset"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
	"lsdb/store"
)

// TableOptions settles what a table file leaves open: its format, encoding, delimiter and so on.
type TableOptions = table.Options

// ImportOptions are the ways to import a table. The zero value suits most files.
type ImportOptions struct {
	TableOptions
	// Append adds the rows to an existing table, matching columns by name.
	Append bool
	// Replace drops an existing table first.
	Replace bool
	// Stdin is what the path "-" reads; os.Stdin if nil.
	Stdin io.Reader
}

// Imported tells what Import did.
type Imported struct {
	Rows    int64
	Columns []string
	// Notes tell of all that was left out, converted or chosen for the caller.
	Notes []string
}

// Import reads a CSV, TSV, JSON, JSON Lines, xlsx, Parquet or IDX file, gzipped
// or not, into the named table. The path "-" is standard input.
func Import(ctx context.Context, db DB, path, name string, options ImportOptions) (Imported, error) {
	if options.Append && options.Replace {
		return Imported{}, errors.New("choose one of --append and --replace")
	}
	job := importJob{name: name, options: options}
	err := store.With(ctx, db, func(ctx context.Context, s *store.Store) (err error) {
		ctx, notes := report.Collect(ctx)
		job.store = s
		if job.file, err = input.Open(ctx, path, options.Stdin); err != nil {
			return err
		}
		defer job.file.Close()
		attempt := func() error { return job.run(ctx) }
		if err = s.Write(ctx, attempt); errors.Is(err, table.ErrRetyped) {
			err = s.Write(ctx, attempt)
		}
		job.result.Notes = notes.List()
		return err
	})
	if err != nil {
		return Imported{}, err
	}
	return job.result, nil
}

type importJob struct {
	store   *store.Store
	file    *input.File
	name    string
	options ImportOptions
	rows    *table.Table // kept for a second attempt, whose types are then final
	result  Imported
}

func (j *importJob) run(ctx context.Context) error {
	existing, err := j.existingColumns(ctx)
	if err != nil {
		return err
	}
	if j.rows == nil {
		if j.rows, err = table.Guess(ctx, j.file, j.options.TableOptions, destination(existing)); err != nil {
			return err
		}
	}
	var columns []store.DatasetColumn
	j.result.Columns = nil
	for _, c := range j.rows.Columns {
		columns = append(columns, store.DatasetColumn{Name: c.Name, Kind: c.Kind, PrimaryKey: c.PrimaryKey, Elements: c.Elements})
		j.result.Columns = append(j.result.Columns, c.Name)
	}
	if existing != nil {
		err = j.checkAppend(ctx, existing)
	} else {
		err = j.store.CreateDataset(ctx, j.name, j.file.Name, columns)
	}
	if err != nil {
		return err
	}
	writer, err := j.store.NewDatasetWriter(ctx, j.name, columns)
	if err != nil {
		return err
	}
	defer writer.Close()
	if err := j.rows.Batches(ctx, writer.Write); err != nil {
		return err
	}
	j.result.Rows = writer.Rows
	return writer.Finish(ctx)
}

// existingColumns returns the columns to append to, or nil if a table is to be made.
func (j *importJob) existingColumns(ctx context.Context) ([]store.DatasetColumn, error) {
	existing, err := j.store.DatasetColumns(ctx, j.name)
	if err != nil || existing != nil && j.options.Append {
		return existing, err
	}
	if err = j.store.CheckDatasetName(j.name); err == nil && existing != nil && !j.options.Replace {
		err = fmt.Errorf("there is already a table %q; add --append or --replace, or choose another name", j.name)
	}
	return nil, err
}

func destination(existing []store.DatasetColumn) table.Destination {
	to := table.Destination{MaxColumns: store.MaxColumns}
	for _, column := range existing {
		switch column.Kind {
		case dataset.Text:
			to.Text = append(to.Text, column.Name)
		case dataset.Integer, dataset.Real:
			to.Numeric = append(to.Numeric, column.Name)
		}
		to.Numeric = append(to.Numeric, column.Elements...)
	}
	return to
}

// checkAppend refuses rows that the existing table would change or misplace.
func (j *importJob) checkAppend(ctx context.Context, existing []store.DatasetColumn) error {
	var names, absent []string
	for _, column := range existing {
		names = append(names, column.Name)
		if !slices.ContainsFunc(j.result.Columns, func(name string) bool { return strings.EqualFold(name, column.Name) }) {
			absent = append(absent, column.Name)
		}
	}
	for _, column := range j.rows.Columns {
		at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, column.Name) })
		switch {
		case at < 0:
			return fmt.Errorf("%s has a column %q, which table %q lacks%s", j.file.Name, column.Name, j.name, suggest.Hint(column.Name, names))
		case column.Fault != "" && (existing[at].Kind == dataset.Integer || existing[at].Kind == dataset.Real):
			return fmt.Errorf("%s: column %q of table %q holds numbers, but %s is not a plain number; correct it, or import into a new table",
				j.file.Name, column.Name, j.name, column.Fault)
		case column.Elements != nil && existing[at].Elements != nil && !slices.Equal(column.Elements, existing[at].Elements):
			return fmt.Errorf("%s does not have the columns that were packed into table %q, in their order", j.file.Name, j.name)
		}
	}
	if len(absent) > 0 {
		report.Notef(ctx, "%s lacks the columns %s, which got their defaults", j.file.Name, strings.Join(absent, ", "))
	}
	return nil
}
