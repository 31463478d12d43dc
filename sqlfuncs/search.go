package sqlfuncs

import (
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
	"lsdb/store"
)

var searchSnippet = option.Int("snippet", 12, 1, 64, "How many words a snippet has.")

var searchTable = &fn.Table[store.Match]{
	Doc: fn.Doc{
		Name: "search_documents", Topic: fn.Corpora,
		Summary: "Full-text search through FTS5: the documents that match a query, best first. " +
			"It ignores case and accents, and needs no tags.",
		Args:    []fn.Arg{scopeArg, {Name: "query", Help: `In FTS5's syntax: words, "a phrase", prefix*, AND, OR, NOT and NEAR(a b, 5).`}},
		Options: []option.Declared{searchSnippet},
		Example: corpusExample + `SELECT document, snippet FROM search_documents('pets', 'dog AND bark*');`,
	},
	Columns: []fn.Column[store.Match]{
		fn.Int("document", "The document's id.", func(m *store.Match) int64 { return m.Document }),
		fn.OptionalString("name", "Its name.", func(m *store.Match) string { return m.Name }),
		fn.Float("score", "Its BM25 score among all the store's documents; higher is better.", func(m *store.Match) float64 { return m.Score }),
		fn.String("snippet", "Its best passage, with the matches in square brackets.", func(m *store.Match) string { return m.Snippet }),
	},
	Rows: func(c *fn.Call) ([]store.Match, error) {
		scope, err := openScope(c, 0)
		if err != nil || c.Null(1) {
			return nil, err
		}
		words := 0
		if c.Uses("snippet") {
			words = searchSnippet.Get(c.Options)
		}
		return scope.Search(c.Ctx, c.Text(1), words)
	},
}
