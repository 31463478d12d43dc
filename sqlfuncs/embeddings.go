package sqlfuncs

import (
	"context"
	"math"

	"lsdb/engine/concord"
	"lsdb/engine/dataset"
	"lsdb/engine/embedding"
	"lsdb/engine/report"
	"lsdb/engine/segment"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var (
	embeddingMethod     = option.Choice("method", "Predict each word from the mean of its neighbours, or from each in turn, which is slower and better for rare words.", embedding.CBOW, embedding.SkipGram)
	embeddingDimensions = option.Int("dimensions", 100, 1, embedding.MaxDimensions, "The length of a vector.")
	embeddingWindow     = option.Int("window", 5, 1, 100, "How many words on each side, within the sentence, are a word's neighbours.")
	embeddingMinCount   = option.Int("min_count", 1, 1, math.MaxInt, "Words seen fewer times get no vector. 5 suits a large corpus.")
	embeddingEpochs     = option.Int("epochs", 5, 1, 100_000, "How many times to read the text.")
	embeddingNegative   = option.Int("negative", 5, 1, 100, "How many random words to set against each true one.")
	embeddingSubsample  = option.Float("subsample", 0.001, 0, 1, "Words more frequent than about this share of the text are often skipped; 0 skips none.")
	embeddingRate       = option.Float("learning_rate", 0.025, 1e-6, 1, "The first step size, which falls linearly to nearly zero.")
	embeddingWeight     = option.Choice("weight", "Weigh the words equally, or by tf-idf, with the idf of the training documents.", "plain", "tfidf")
	similarTop          = option.Int("top", 10, 1, math.MaxInt, "How many words to return.")

	embeddingNameArg = fn.Arg{Name: "name", Help: "The name of a fit from train_embeddings, in the models table."}
)

const embeddingExample = `
INSERT INTO documents(corpus, text)
  SELECT 'toy', iif(value % 2, 'The ' || iif(value % 3, 'cat', 'dog') || ' sleeps.', 'A ' || iif(value % 3, 'bus', 'car') || ' stops.')
  FROM generate_series(1, 600);
INSERT INTO models(name, fit) SELECT 'toy', fit FROM train_embeddings('toy', 'dimensions=8 subsample=0');
`

type trainedEmbeddings struct {
	*embedding.Model
	method embedding.Method
	notes  []string
}

var trainEmbeddings = &fn.Table[trainedEmbeddings]{
	Doc: fn.Doc{
		Name: "train_embeddings", Topic: fn.Corpora, Args: []fn.Arg{scopeArg},
		Summary: "Learns a vector for each word of a scope, by word2vec. The same seed gives the same fit with any number of threads.",
		Options: []option.Declared{
			embeddingMethod, embeddingDimensions, embeddingWindow, embeddingMinCount, embeddingEpochs, embeddingNegative,
			embeddingSubsample, embeddingRate, corpusAttribute, corpusCase, fn.SeedOption,
		},
		Example: embeddingExample + `SELECT word FROM similar_words('toy', 'cat', 'top=1');`,
	},
	Columns: []fn.Column[trainedEmbeddings]{
		fn.String("method", "The method used.", func(r *trainedEmbeddings) embedding.Method { return r.method }),
		fn.Int("words", "How many words of running text it learned from.", func(r *trainedEmbeddings) int { return r.Words }),
		fn.Int("vocabulary", "How many different words have a vector.", func(r *trainedEmbeddings) int { return r.Vocabulary() }),
		fn.Int("dimensions", "The length of a vector.", func(r *trainedEmbeddings) int { return r.Dimensions }),
		fn.Computed("notes", "TEXT", "A JSON array of notes.", func(r *trainedEmbeddings, out fn.Result) error { return fn.SetJSON(out, r.notes) }),
		fn.Blob("fit", "The vectors, to keep in the models table.", func(r *trainedEmbeddings) ([]byte, error) { return r.Encode(), nil }).Hide(),
	},
	Rows: func(c *fn.Call) ([]trainedEmbeddings, error) {
		ctx, notes := report.Collect(c.Ctx)
		o, terms := c.Options, corpusOptions(c)
		stream, err := readTerms(ctx, c, terms)
		if err != nil {
			return nil, err
		}
		model, err := embedding.Train(ctx, stream, embedding.Options{
			Method: embeddingMethod.Get(o), Dimensions: embeddingDimensions.Get(o), Window: embeddingWindow.Get(o),
			Negative: embeddingNegative.Get(o), Epochs: embeddingEpochs.Get(o), MinCount: embeddingMinCount.Get(o),
			Subsample: embeddingSubsample.Get(o), LearningRate: embeddingRate.Get(o), Seed: uint64(fn.SeedOption.Get(o)),
			Attribute: terms.Attribute, MatchCase: terms.MatchCase,
		})
		return []trainedEmbeddings{{model, embeddingMethod.Get(o), notes.List()}}, err
	},
}

// readTerms reads the first argument's scope. It tags untagged documents only if the terms need tags.
func readTerms(ctx context.Context, c *fn.Call, terms concord.Options) (*concord.Stream, error) {
	scope, err := openScope(c, 0)
	if err != nil {
		return nil, err
	}
	if terms.Attribute == concord.Word {
		scope.Annotate = func(ctx context.Context, texts []concord.Text, consume func(*concord.Batch) error) error {
			model, err := builtin.Tagger()
			if err != nil {
				return err
			}
			return concord.Split(ctx, model.Rules(), texts, consume)
		}
	}
	return concord.ReadStream(ctx, scope, terms)
}

func embeddingsArg(c *fn.Call) (*embedding.Model, error) {
	name, err := c.Name(0)
	if err != nil {
		return nil, err
	}
	return fn.Model(c, name, embedding.Decode)
}

var embedFunction = &fn.Scalar{
	Doc: fn.Doc{
		Name: "embed", Topic: fn.Corpora,
		Summary: "A text's vector: the mean of its words' vectors, as a BLOB of float32. " +
			"Unknown words are skipped, and a text with no known word gives NULL, with a note.",
		Args:    []fn.Arg{embeddingNameArg, {Name: "text", Help: "A word or a text."}},
		Options: []option.Declared{embeddingWeight},
		Example: embeddingExample + `SELECT vector_get(embed('toy', 'The cat stops.'), 0);`,
	},
	Run: func(c *fn.Call, out fn.Result) error {
		model, err := embeddingsArg(c)
		if err != nil || c.Null(1) {
			return err
		}
		// A word of an imported corpus may be one that the English rules would split.
		terms := []string{c.Text(1)}
		if len(terms[0]) > 100 || !model.Knows(terms[0]) {
			if terms, err = textTerms(c, c.Text(1), model.Attribute); err != nil {
				return err
			}
		}
		if vector := model.Mean(terms, embeddingWeight.Get(c.Options) == "tfidf"); vector != nil {
			out.Blob(dataset.VectorBlob(vector))
		} else {
			report.Notef(c.Ctx, "embed gave NULL for a text whose words are all unknown to %q", c.Text(0))
		}
		return nil
	},
}

// textTerms reads a text as training read an untagged document. The result lasts until the next call.
func textTerms(c *fn.Call, text string, attribute concord.Attribute) ([]string, error) {
	type scratch struct {
		splitter segment.Splitter
		terms    []string
	}
	model, err := builtin.Tagger()
	if err != nil {
		return nil, err
	}
	s, err := fn.Keep(c, "", func() (*scratch, error) { return &scratch{splitter: segment.Splitter{Rules: model.Rules()}}, nil })
	if err != nil {
		return nil, err
	}
	if s.terms = s.terms[:0]; attribute == concord.Word {
		for sentence := range s.splitter.Sentences(text) {
			for i := range sentence.Words {
				s.terms = append(s.terms, sentence.Words[i].Text)
			}
		}
		return s.terms, c.Ctx.Err()
	}
	tagger := model.NewTagger()
	defer tagger.Release()
	for sentence := range tagger.Sentences(text) {
		for _, tag := range sentence.Tags {
			term := tag.Lemma
			switch attribute {
			case concord.UPOS:
				term = tag.UPOS
			case concord.XPOS:
				term = tag.XPOS
			}
			s.terms = append(s.terms, term)
		}
		if err := c.Ctx.Err(); err != nil {
			return nil, err
		}
	}
	return s.terms, nil
}

var similarWords = &fn.Table[embedding.Neighbour]{
	Doc: fn.Doc{
		Name: "similar_words", Topic: fn.Corpora,
		Summary: "The words nearest to a word, or to a sum of words such as an analogy. An unknown word is an error.",
		Args:    []fn.Arg{embeddingNameArg, {Name: "words", Help: "A word, or words to add and subtract, as in 'king - man + woman'."}},
		Options: []option.Declared{similarTop},
		Example: embeddingExample + `SELECT word, similarity FROM similar_words('toy', 'bus', 'top=3');`,
	},
	Columns: []fn.Column[embedding.Neighbour]{
		fn.Int("rank", "The word's place, from 1.", func(n *embedding.Neighbour) int { return n.Rank }),
		fn.String("word", "A word that is not in the query.", func(n *embedding.Neighbour) string { return n.Word }),
		fn.Float("similarity", "Its cosine with the sum of the query's unit vectors.", func(n *embedding.Neighbour) float64 { return n.Similarity }),
	},
	Rows: func(c *fn.Call) ([]embedding.Neighbour, error) {
		model, err := embeddingsArg(c)
		if err != nil || c.Null(1) {
			return nil, err
		}
		return model.Similar(c.Text(1), similarTop.Get(c.Options))
	},
}

var cosineFunction = &fn.Scalar{
	Doc: fn.Doc{
		Name: "cosine", Topic: fn.Corpora,
		Summary: "The cosine similarity of two vectors, from -1 to 1. It is NULL if either is NULL or zero.",
		Args:    []fn.Arg{{Name: "a", Help: vectorHelp}, {Name: "b", Help: "Another, of the same length."}},
		Example: `SELECT cosine('[1, 0]', '[3, 4]');`,
	},
	Deterministic: true,
	Run: func(c *fn.Call, out fn.Result) (err error) {
		if c.Null(0) || c.Null(1) {
			return nil
		}
		var vectors [2][]float64
		for arg := range vectors {
			if vectors[arg], err = vectorArg(c, arg); err != nil {
				return err
			}
		}
		cosine, err := embedding.Cosine(vectors[0], vectors[1])
		out.Float(cosine)
		return err
	},
}
