package sqlfuncs

import (
	"errors"
	"math"

	"lsdb/engine/concord"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
	"lsdb/store"
)

var (
	corpusAttribute   = option.Choice("attribute", "What is matched and counted of each word.", concord.Word, concord.Lemma, concord.UPOS, concord.XPOS)
	corpusCase        = option.Choice("case", "Whether capitals matter in words and lemmas. Where they do not, terms come in lower case.", "ignore", "match")
	corpusWindow      = option.Int("window", 5, 0, 10_000, "How many words to take on each side of a hit.")
	corpusMinCount    = option.Int("min_count", 1, 0, math.MaxInt, "The least count of a row.")
	corpusPunctuation = option.Choice("punctuation", "Whether words with no letter or digit are counted.", "keep", "skip")
	collocationSide   = option.Choice("side", "Which side of a hit its window covers.", "both", "left", "right")
	collocationChance = option.Choice("expected", "What the expected count is proportional to: the hits, or the words in their windows.", "hits", "window")

	patternArg = fn.Arg{Name: "pattern", Help: `Plain words, in which * is any word or part of one; or CQL, as in [upos="ADJ"]+ [lemma="idea"].`}
)

const corpusExample = `
INSERT INTO documents(corpus, text) VALUES
  ('pets', 'The cat likes its bowl. The old cat doesn''t like the dog.'),
  ('pets', 'The dog barks, and the cat hides.'),
  ('farm', 'The cow eats grass. The dog watches the cow.');
`

func corpusOptions(c *fn.Call) concord.Options {
	return concord.Options{
		Attribute:       corpusAttribute.Get(c.Options),
		MatchCase:       corpusCase.Get(c.Options) == "match",
		SkipPunctuation: corpusPunctuation.Get(c.Options) == "skip",
		Window:          corpusWindow.Get(c.Options),
		MinCount:        corpusMinCount.Get(c.Options),
	}
}

var errEnoughRows = errors.New("the query needs no more rows")

// streamScope makes a Stream of a function that reads its first argument's scope and emits batches of rows.
func streamScope[R any](run func(c *fn.Call, scope *store.Scope, emit func([]R) error) error) func(*fn.Call, func([]R) bool) error {
	return func(c *fn.Call, yield func([]R) bool) error {
		scope, err := openScope(c, 0)
		if err != nil {
			return err
		}
		err = run(c, scope, func(batch []R) error {
			if !yield(batch) {
				return errEnoughRows
			}
			return c.Ctx.Err()
		})
		if errors.Is(err, errEnoughRows) {
			return nil
		}
		return err
	}
}

// streamRows is streamScope for a function that emits rows one by one. Batches start small, for the sake of LIMIT.
func streamRows[R any](run func(c *fn.Call, scope *store.Scope, emit func(R) error) error) func(*fn.Call, func([]R) bool) error {
	const largestBatch = 512
	return streamScope(func(c *fn.Call, scope *store.Scope, emit func([]R) error) error {
		var batch []R
		size := 8
		err := run(c, scope, func(row R) error {
			if batch = append(batch, row); len(batch) < size {
				return nil
			}
			full := batch
			batch, size = batch[:0], min(2*size, largestBatch)
			return emit(full)
		})
		if err != nil || len(batch) == 0 {
			return err
		}
		return emit(batch)
	})
}

var kwicTable = &fn.Table[concord.Line]{
	Doc: fn.Doc{
		Name: "kwic", Topic: fn.Corpora,
		Summary: "A concordance: each hit of a pattern with the words around it, in the order of the text. " +
			"A hit lies within one sentence, and is the longest that starts at its word.",
		Args:    []fn.Arg{scopeArg, patternArg},
		Options: []option.Declared{corpusAttribute, corpusCase, corpusWindow},
		Example: corpusExample + `SELECT before, hit, after FROM kwic('pets', '[upos="ADJ"]* [lemma="cat"]', 'window=3');`,
	},
	Columns: []fn.Column[concord.Line]{
		fn.Int("document", "The document's id.", func(l *concord.Line) int64 { return l.Document }),
		fn.Int("sentence", "The sentence's number in it, from 1.", func(l *concord.Line) int { return l.Sentence }),
		fn.Int("position", "The place in the sentence of the hit's first word, from 1.", func(l *concord.Line) int { return l.Position }),
		fn.TextBytes("before", "The words before the hit, as written.", (*concord.Line).Before),
		fn.TextBytes("hit", "The words that matched, as written.", (*concord.Line).Hit),
		fn.TextBytes("after", "The words after the hit, as written.", (*concord.Line).After),
		fn.Int("hit_words", "How many words the hit has.", func(l *concord.Line) int { return l.Words }).Hide(),
	},
	Detach: (*concord.Line).Detach,
	Stream: streamScope(func(c *fn.Call, scope *store.Scope, emit func([]concord.Line) error) error {
		if c.Null(1) {
			return nil
		}
		options := corpusOptions(c)
		if !c.Uses("before") && !c.Uses("after") {
			options.Window = 0
		}
		return concord.Concordance(c.Ctx, scope, c.Text(1), options, emit)
	}),
}

var ngramsTable = &fn.Table[concord.NGram]{
	Doc: fn.Doc{
		Name: "ngrams", Topic: fn.Corpora,
		Summary: "Counts the runs of n words within sentences, most frequent first. With n = 1 it is the word list.",
		Args:    []fn.Arg{scopeArg, {Name: "n", Help: "How many words each run has."}},
		Options: []option.Declared{corpusAttribute, corpusCase, corpusMinCount, corpusPunctuation},
		Example: corpusExample + `SELECT ngram, count, documents FROM ngrams('pets', 2, 'min_count=2');`,
	},
	Columns: []fn.Column[concord.NGram]{
		fn.String("ngram", "The words, with a space between each two.", func(g *concord.NGram) string { return g.Text }),
		fn.Int("count", "How often it occurs.", func(g *concord.NGram) int { return g.Count }),
		fn.Int("documents", "How many documents have it.", func(g *concord.NGram) int { return g.Documents }),
		fn.Float("per_million", "Its count in a million words of the scope.", func(g *concord.NGram) float64 { return g.PerMillion }),
		fn.Float("dispersion", "Gries's DP over the documents: 0 if it is spread evenly, near 1 if it is all in one place.",
			func(g *concord.NGram) float64 { return g.Dispersion }),
	},
	Stream: streamRows(func(c *fn.Call, scope *store.Scope, emit func(concord.NGram) error) error {
		n, err := c.Int(1)
		if err != nil {
			return err
		}
		return concord.NGrams(c.Ctx, scope, n, corpusOptions(c), emit)
	}),
}

var collocationsTable = &fn.Table[concord.Collocate]{
	Doc: fn.Doc{
		Name: "collocations", Topic: fn.Corpora,
		Summary: "The words that occur near a pattern's hits, in the same sentence, with measures of association. " +
			"Those that it attracts most, by log-likelihood, come first.",
		Args:    []fn.Arg{scopeArg, patternArg},
		Options: []option.Declared{corpusAttribute, corpusCase, corpusWindow, corpusMinCount, corpusPunctuation, collocationSide, collocationChance},
		Example: corpusExample + `SELECT collocate, count, round(log_dice, 2) FROM collocations('pets', 'cat', 'window=2');`,
	},
	Columns: []fn.Column[concord.Collocate]{
		fn.String("collocate", "The word.", func(k *concord.Collocate) string { return k.Term }),
		fn.Int("count", "How many of its occurrences lie in the window of a hit.", func(k *concord.Collocate) int { return k.Count }),
		fn.Float("pmi", "Pointwise mutual information, in bits.", func(k *concord.Collocate) float64 { return k.PMI }),
		fn.Float("t_score", "The count less the expected count, over the root of the count.", func(k *concord.Collocate) float64 { return k.TScore }),
		fn.Float("log_likelihood", "Dunning's G², over all four cells.", func(k *concord.Collocate) float64 { return k.LogLikelihood }),
		fn.Float("log_dice", "Rychlý's logDice, which does not depend on the size of the scope.", func(k *concord.Collocate) float64 { return k.LogDice }),
		fn.Int("frequency", "The collocate's count in the whole scope.", func(k *concord.Collocate) int { return k.Frequency }).Hide(),
	},
	Rows: func(c *fn.Call) ([]concord.Collocate, error) {
		scope, err := openScope(c, 0)
		if err != nil || c.Null(1) {
			return nil, err
		}
		side := collocationSide.Get(c.Options)
		near := concord.Neighbourhood{Left: side != "right", Right: side != "left", Corrected: collocationChance.Get(c.Options) == "window"}
		return concord.Collocations(c.Ctx, scope, c.Text(1), near, corpusOptions(c))
	},
}

var keywordsTable = &fn.Table[concord.Keyword]{
	Doc: fn.Doc{
		Name: "keywords", Topic: fn.Corpora,
		Summary: "Compares each term's frequency in a scope with that in a reference, from the most overused to the most underused. " +
			"With min_count=0 it includes terms that only the reference has.",
		Args:    []fn.Arg{scopeArg, {Name: "reference", Help: "The scope to compare with."}},
		Options: []option.Declared{corpusAttribute, corpusCase, corpusMinCount, corpusPunctuation},
		Example: corpusExample + `SELECT term, count, reference_count, round(log_ratio, 2) FROM keywords('pets', 'farm') LIMIT 3;`,
	},
	Columns: []fn.Column[concord.Keyword]{
		fn.String("term", "The word.", func(k *concord.Keyword) string { return k.Term }),
		fn.Int("count", "Its count in the scope.", func(k *concord.Keyword) int { return k.Count }),
		fn.Int("reference_count", "Its count in the reference.", func(k *concord.Keyword) int { return k.ReferenceCount }),
		fn.Float("log_likelihood", "Dunning's G², over all four cells. It has no sign.", func(k *concord.Keyword) float64 { return k.LogLikelihood }),
		fn.Float("log_ratio", "The base-2 logarithm of the ratio of relative frequencies; a count of 0 is taken as 0.5.",
			func(k *concord.Keyword) float64 { return k.LogRatio }),
	},
	Rows: func(c *fn.Call) ([]concord.Keyword, error) {
		scope, err := openScope(c, 0)
		if err != nil {
			return nil, err
		}
		reference, err := openScope(c, 1)
		if err != nil {
			return nil, err
		}
		return concord.Keywords(c.Ctx, scope, reference, corpusOptions(c))
	},
}

var tfidfTable = &fn.Table[concord.Weight]{
	Doc: fn.Doc{
		Name: "tfidf", Topic: fn.Corpora,
		Summary: "Weighs each term of each document by tf-idf, as scikit-learn does by default. " +
			"min_count hides rows and changes no weight.",
		Args:    []fn.Arg{scopeArg},
		Options: []option.Declared{corpusAttribute, corpusCase, corpusMinCount, corpusPunctuation},
		Example: corpusExample + `SELECT document, term, round(tfidf, 3) FROM tfidf('pets', 'punctuation=skip') ORDER BY tfidf DESC LIMIT 3;`,
	},
	Columns: []fn.Column[concord.Weight]{
		fn.Int("document", "The document's id.", func(w *concord.Weight) int64 { return w.Document }),
		fn.String("term", "The word.", func(w *concord.Weight) string { return w.Term }),
		fn.Int("count", "Its count in the document.", func(w *concord.Weight) int { return w.Count }),
		fn.Float("tfidf", "count × (ln((1 + N)/(1 + df)) + 1), scaled so that the document's weights have length 1.",
			func(w *concord.Weight) float64 { return w.TFIDF }),
	},
	Stream: streamRows(func(c *fn.Call, scope *store.Scope, emit func(concord.Weight) error) error {
		return concord.TFIDF(c.Ctx, scope, corpusOptions(c), emit)
	}),
}
