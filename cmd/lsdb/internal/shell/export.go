package shell

import (
	"context"

	"lsdb/corpora"
)

func exportCommand() Command {
	return Command{
		Name:    "export",
		Summary: "Write a table, a query or a corpus to a file",
		Details: "The extension picks CSV, TSV, JSON, JSON Lines, Parquet or, for a corpus, CoNLL-U; a further .gz compresses. " +
			"A query takes the rest of the line, so flags go before it. In CSV and TSV, a text that a spreadsheet " +
			"would run as a formula gets a leading apostrophe.",
		Example: ".export squares.jsonl SELECT column1 AS n, column1 * column1 AS square FROM (VALUES (2), (3))",
		New:     func() Grammar { return new(exportAction) },
		Split:   SplitBeforeQuery,
	}
}

type exportAction struct {
	File   string `arg:""`
	Source string `arg:""`
	Format string `placeholder:"NAME" help:"csv, tsv, json, jsonl, parquet or conllu, if the extension does not tell."`
	Raw    bool   `help:"Write texts unchanged, even those that a spreadsheet would run."`
}

func (a *exportAction) Run(ctx context.Context, s *Session) error {
	options := corpora.ExportOptions{Format: a.Format, Raw: a.Raw, Stdout: s.Output()}
	exported, err := corpora.Export(ctx, s.Conn, a.File, a.Source, options)
	if err == nil && a.File != "-" {
		s.Console.Confirm("wrote %s to %s", count(exported.Rows, "record"), a.File)
	}
	return err
}
