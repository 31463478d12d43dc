package shell

import (
	"context"

	"lsdb/corpora"
	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

func corpusCommand() Command {
	return Command{
		Name:    "corpus",
		Summary: "Add, list, pair, index or drop corpora",
		Details: "A PATH is a folder, a pattern such as *.txt, - for standard input, or a file: text, HTML, CoNLL-U, word/TAG text, " +
			"a MediaWiki XML dump, or with --text any table that .import reads. Adding a file again makes no duplicates, " +
			"and an add that fails changes nothing.",
		Example: ".export stories.csv SELECT 'The mill reopens.' AS body, 'local' AS section\n" +
			".corpus add news stories.csv --text body\nSELECT name, text, meta FROM documents;",
		New: func() Grammar { return new(corpusGrammar) },
	}
}

type corpusGrammar struct {
	Add   corpusAddAction   `cmd:"" help:"Add files and folders to a corpus, creating it if need be."`
	List  corpusListAction  `cmd:"" default:"1" help:"Count each corpus's documents, sentences and words."`
	Pair  corpusPairAction  `cmd:"" help:"Match the documents of two corpora, into document_pairs."`
	Index corpusIndexAction `cmd:"" help:"Update the full-text index after documents were changed through SQL."`
	Drop  corpusDropAction  `cmd:"" help:"Remove a corpus with its documents, tags and pairs."`
}

type corpusAddAction struct {
	Corpus      string   `arg:"" name:"name"`
	Path        []string `arg:""`
	Text        string   `placeholder:"COL" help:"The column of a table that holds the texts. The others become meta."`
	Name        string   `placeholder:"COL" help:"The column that holds the documents' names."`
	Description string   `placeholder:"TEXT" help:"What the corpus is."`
	Format      string   `placeholder:"NAME" help:"text, html, conllu, tagged, wiki or a table format, if the file does not tell."`
	TableFlags
}

func (a *corpusAddAction) Run(ctx context.Context, s *Session) error {
	for _, path := range a.Path {
		if err := s.CheckInput(path); err != nil {
			return err
		}
	}
	options := corpora.AddOptions{TextColumn: a.Text, NameColumn: a.Name, Description: a.Description, TableOptions: a.Options(), Stdin: s.Stdin}
	options.Format = a.Format
	added, err := corpora.AddCorpus(ctx, s.Conn, a.Corpus, a.Path, options)
	if err != nil {
		return err
	}
	if added.Unchanged > 0 {
		report.Notef(ctx, "%s already had %s of these", a.Corpus, count(added.Unchanged, "document"))
	}
	if added.Updated > 0 {
		report.Notef(ctx, "updated %s that had changed in the files", count(added.Updated, "document"))
	}
	s.Console.Confirm("added %s to %s", count(added.New, "document"), a.Corpus)
	return nil
}

type corpusListAction struct{}

func (*corpusListAction) Run(ctx context.Context, s *Session) error {
	list, err := corpora.ListCorpora(ctx, s.Conn)
	if err != nil {
		return err
	}
	var rows [][]dataset.Value
	for _, c := range list {
		var description dataset.Value
		if c.Description != "" {
			description = dataset.TextValue(c.Description)
		}
		rows = append(rows, []dataset.Value{
			dataset.TextValue(c.Name), dataset.IntValue(c.Documents), dataset.IntValue(c.Tagged),
			dataset.IntValue(c.Sentences), dataset.IntValue(c.Words), description,
		})
	}
	return s.Show(ctx, []string{"name", "documents", "tagged", "sentences", "words", "description"}, rows)
}

type corpusPairAction struct {
	Complex   string `arg:""`
	Simple    string `arg:""`
	On        string `placeholder:"KEY" help:"Match on this key of meta, not on names."`
	Balanced  bool   `help:"Keep only pairs whose simple text is 0.5 to 1.5 times as long as the complex."`
	MinLength int    `placeholder:"N" help:"With --balanced, the fewest characters in each text; 10 by default."`
}

func (a *corpusPairAction) Run(ctx context.Context, s *Session) error {
	pairs, err := corpora.Pair(ctx, s.Conn, a.Complex, a.Simple, corpora.PairOptions{On: a.On, Balanced: a.Balanced, MinLength: a.MinLength})
	if err == nil {
		s.Console.Confirm("made %s", count(int64(pairs), "pair"))
	}
	return err
}

type corpusIndexAction struct{}

func (*corpusIndexAction) Run(ctx context.Context, s *Session) error {
	return corpora.IndexCorpora(ctx, s.Conn)
}

type corpusDropAction struct {
	Name string `arg:""`
}

func (a *corpusDropAction) Run(ctx context.Context, s *Session) error {
	err := corpora.DropCorpus(ctx, s.Conn, a.Name)
	if err == nil {
		s.Console.Confirm("dropped %s", a.Name)
	}
	return err
}
