package shell

import (
	"cmp"
	"context"
	"errors"
	"io"

	"lsdb/cmd/lsdb/internal/render"
	"lsdb/corpora/output"
	"lsdb/corpora/table"
	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// defaultBoxRows is how many rows of a result a terminal shows.
const defaultBoxRows = 40

// redirection is a file that .once named.
type redirection struct {
	path string
	raw  bool
	out  io.Writer
	used bool
}

var errNoOutput = errors.New("the step had no output")

func (r *redirection) use() io.Writer {
	r.used = true
	return r.out
}

// redirect runs a step with its output in the file that .once named, if any.
func (s *Session) redirect(run func() error) error {
	to, outer := s.once, s.redirected
	if to == nil {
		return run()
	}
	s.once, s.redirected = nil, to
	defer func() { s.redirected = outer }()
	err := output.Write(to.path, func(out io.Writer) error {
		to.out = out
		if err := run(); err != nil || to.used {
			return err
		}
		return errNoOutput
	})
	if errors.Is(err, errNoOutput) { // The file waits for a step that has a result.
		s.once, err = cmp.Or(s.once, to), nil
	}
	return err
}

// Output is where a command prints text that may hold users' data.
func (s *Session) Output() io.Writer {
	if s.redirected != nil {
		return s.redirected.use()
	}
	return s.Console.Plain()
}

// Canvas is where a command draws, with the limits of the screen. Users' data
// must pass through console.EscapeLine on its way there.
func (s *Session) Canvas() (io.Writer, render.Screen) {
	var screen render.Screen
	if s.redirected != nil {
		return s.redirected.use(), screen
	}
	if s.Console.IsTerminal() {
		screen = render.Screen{Palette: s.Console.Palette(), Rows: defaultBoxRows}
		screen.Width, _ = s.Console.Size()
	}
	if s.boxRows != nil {
		screen.Rows = *s.boxRows
	}
	return s.Console.Styled(), screen
}

func (s *Session) newResult(ctx context.Context, names []string) (table.Writer, error) {
	if s.Format == "box" {
		out, screen := s.Canvas()
		return render.New(out, s.Format, names, screen)
	}
	if s.redirected != nil && !s.redirected.raw && (s.Format == "csv" || s.Format == "tsv") {
		return table.NewSpreadsheetWriter(ctx, s.Output(), s.Format, names)
	}
	return render.New(s.Output(), s.Format, names, render.Screen{})
}

// Show prints rows in the session's format.
func (s *Session) Show(ctx context.Context, names []string, rows [][]dataset.Value) error {
	result, err := s.newResult(ctx, names)
	for i := 0; err == nil && i < len(rows); i++ {
		err = result.Write(rows[i])
	}
	if err != nil {
		return err
	}
	return result.Close()
}

func (s *Session) showStatement(ctx context.Context, statement *sqlite.Stmt) error {
	// A statement that fails before its first row prints nothing, not even a header.
	more := statement.Next()
	names := statement.Columns()
	if statement.Err() != nil || len(names) == 0 {
		return statement.Err()
	}
	result, err := s.newResult(ctx, names)
	row := make([]dataset.Value, len(names))
	for ; err == nil && more; more = statement.Next() {
		for i := range row {
			row[i] = statement.Value(i)
		}
		err = result.Write(row)
	}
	if err != nil {
		return err
	}
	// A closed box or JSON array would pass for the whole result.
	if statement.Err() != nil && (s.Format == "box" || s.Format == "json") {
		return statement.Err()
	}
	if err := result.Close(); err != nil {
		return err
	}
	return statement.Err()
}
