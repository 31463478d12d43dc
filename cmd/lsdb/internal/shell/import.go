package shell

import (
	"context"
	"errors"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"lsdb/corpora"
	"lsdb/corpora/input"
)

func importCommand() Command {
	return Command{
		Name:    "import",
		Summary: "Read a file into a table",
		Details: "The file is CSV, TSV, JSON, JSON Lines, xlsx, Parquet or IDX, gzipped or not; - is standard input. " +
			"Each column's type is inferred from all its cells. An import that fails changes nothing.",
		Example: ".export cities.csv SELECT 'Lyon' AS city, 522250 AS people\n.import cities.csv cities\nSELECT * FROM cities;",
		New:     func() Grammar { return new(importAction) },
	}
}

// TableFlags are the flags of every command that reads table files.
type TableFlags struct {
	Encoding  string `placeholder:"NAME" help:"The encoding of text that is not UTF-8, such as windows-1252."`
	Delimiter string `placeholder:"CHAR" help:"The character between fields, or tab."`
	Quote     string `placeholder:"on|off" help:"Whether double quotes enclose fields."`
	Decimal   string `placeholder:".|," help:"The decimal mark."`
	Skip      *int   `placeholder:"N" help:"The number of lines above the header."`
	NoHeader  bool   `help:"The first row is data; name the columns column1, column2, ..."`
	Sheet     string `placeholder:"NAME" help:"The sheet of a workbook, by name or number."`
}

// Options returns the flags as package corpora takes them.
func (f TableFlags) Options() corpora.TableOptions {
	return corpora.TableOptions{
		Encoding: f.Encoding, Delimiter: f.Delimiter, Quote: f.Quote, Decimal: f.Decimal,
		Skip: f.Skip, NoHeader: f.NoHeader, Sheet: f.Sheet,
	}
}

// CheckInput refuses the path "-" when standard input is not free to be read.
func (s *Session) CheckInput(path string) error {
	if path == input.Stdin && s.Stdin == nil {
		return errors.New(`standard input holds the commands, so it cannot hold data too; give them as arguments, as in: lsdb study.db ".import - t"`)
	}
	return nil
}

type importAction struct {
	File    string `arg:""`
	Table   string `arg:""`
	Append  bool   `help:"Add the rows to an existing table, matching columns by name."`
	Replace bool   `help:"Replace an existing table."`
	Format  string `placeholder:"NAME" help:"csv, tsv, json, jsonl, xlsx, parquet or idx, if the file does not tell."`
	TableFlags
	Text []string `placeholder:"COL" help:"Columns to keep as text whatever they hold."`
	Keep []string `placeholder:"COL" help:"Numeric columns to leave out of the vector of a table wider than 2,000 columns."`
}

func (a *importAction) Run(ctx context.Context, s *Session) error {
	if err := s.CheckInput(a.File); err != nil {
		return err
	}
	options := corpora.ImportOptions{TableOptions: a.Options(), Append: a.Append, Replace: a.Replace, Stdin: s.Stdin}
	options.Format, options.Text, options.Keep = a.Format, a.Text, a.Keep
	imported, err := corpora.Import(ctx, s.Conn, a.File, a.Table, options)
	if err == nil {
		s.Console.Confirm("imported %s of %s into %s", count(imported.Rows, "row"), count(int64(len(imported.Columns)), "column"), a.Table)
	}
	return err
}

// count words a number of things, as in "1,200 rows".
func count(n int64, thing string) string {
	return humanize.Comma(n) + " " + english.PluralWord(int(n), thing, "")
}
