package shell

import (
	"context"
	"runtime/debug"

	"lsdb/corpora"
	"lsdb/engine/report"
)

const tagGCPercent = 40

func tagCommand() Command {
	return Command{
		Name:    "tag",
		Summary: "Tag a corpus's untagged documents, and store the tags",
		Details: "It fills the views sentences and tokens. It commits as it goes, so after a stop, .tag NAME does the rest.",
		Example: "INSERT INTO documents(corpus, text) VALUES ('news', 'The mill reopens.');\n.tag news\nSELECT word, lemma, upos FROM tokens;",
		New:     func() Grammar { return new(tagAction) },
	}
}

type tagAction struct {
	Name    string `arg:""`
	Model   string `placeholder:"M" help:"A tagger in the models table, in place of the built-in English one."`
	Replace bool   `help:"First remove the corpus's tags, imported ones too."`
}

func (a *tagAction) Run(ctx context.Context, s *Session) error {
	// The heap is texts and tables without pointers, so collecting it early costs little and lowers the peak.
	defer debug.SetGCPercent(debug.SetGCPercent(tagGCPercent))
	tagged, err := corpora.Tag(ctx, s.Conn, a.Name, corpora.TagOptions{Model: a.Model, Replace: a.Replace})
	switch {
	case err != nil && tagged.Documents > 0:
		report.Notef(ctx, "the tags of %s were stored; .tag without --replace does the rest", count(tagged.Documents, "document"))
	case err == nil && tagged.Documents == 0:
		report.Notef(ctx, "%s has no untagged documents; --replace tags it again", a.Name)
	case err == nil:
		s.Console.Confirm("tagged %s in %s", count(tagged.Words, "word"), count(tagged.Documents, "document"))
	}
	return err
}
