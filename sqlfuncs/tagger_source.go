package sqlfuncs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/annotation"
	"lsdb/engine/dataset"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/store"
)

// annotatedArgument reads the tagged words that the call's first argument
// gives. hasText is false for a table of words, which has no raw text to split.
func annotatedArgument(c *fn.Call) (documents []*annotation.Document, hasText bool, err error) {
	text, err := c.Name(0)
	if err != nil {
		return nil, false, err
	}
	words, err := readWordTable(c, text)
	if err != nil {
		return nil, false, err
	}
	if words != nil {
		document, err := documentOfWords(words)
		return []*annotation.Document{document}, false, err
	}
	scope, err := c.Store.OpenScope(c.Ctx, text)
	if err != nil {
		return nil, false, err
	}
	documents, err = scope.Annotated(c.Ctx)
	return documents, true, err
}

// readWordTable returns nil unless text is a source of tagged words. What is
// wrong with any other text is for OpenScope to say.
func readWordTable(c *fn.Call, text string) (*dataset.Table, error) {
	_, noCorpus := store.CorpusScope(c.Ctx, c.Store.Conn, text)
	source, noSource := c.Store.OpenSource(c.Ctx, text)
	if noSource == nil {
		defer source.Close()
		has := func(name string) bool {
			_, err := source.Index(name)
			return err == nil
		}
		if noCorpus != nil && has("word") && (has("upos") || has("xpos")) {
			if !has("sentence") {
				return nil, errors.New("a table of tagged words needs a column called sentence, to tell its sentences apart")
			}
			return source.Read(c.Ctx, func(name string) bool {
				return slices.Contains([]string{"document", "sentence", "word", "lemma", "upos", "xpos"}, strings.ToLower(name))
			})
		}
	}
	return nil, nil
}

// documentOfWords starts a sentence wherever the document or the sentence changes.
func documentOfWords(table *dataset.Table) (*annotation.Document, error) {
	cells := func(name string) func(row int) string {
		column, missing := table.Column(name)
		return func(row int) string {
			if missing == nil && row < table.Len() && column.Kind(row) != dataset.Null {
				return column.Value(row).String()
			}
			return ""
		}
	}
	document, sentence, word := cells("document"), cells("sentence"), cells("word")
	lemma, upos, xpos := cells("lemma"), cells("upos"), cells("xpos")
	var builder annotation.Builder
	var words []annotation.Word
	for row := range table.Len() {
		if word(row) == "" {
			return nil, fmt.Errorf("row %d has no word; leave it out with WHERE word <> ''", row+1)
		}
		words = append(words, annotation.Word{Form: word(row), Lemma: lemma(row), UPOS: upos(row), XPOS: xpos(row)})
		if row+1 == table.Len() || document(row+1) != document(row) || sentence(row+1) != sentence(row) {
			builder.Add(annotation.Sentence{Words: words}, "", false)
			words = nil
		}
	}
	return builder.Finish(""), nil
}
