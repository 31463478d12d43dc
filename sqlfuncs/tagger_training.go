package sqlfuncs

import (
	"fmt"

	"lsdb/engine/tagger"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var (
	taggingMethod = option.Choice("method",
		"maxent is log-linear, by penalised likelihood; closed_form is the same model from one linear system; hmm is a first-order hidden Markov model; unigram gives each word its most frequent tags.",
		tagger.Maxent, tagger.ClosedForm, tagger.HMM, tagger.Unigram)
	taggingEpochs = option.Int("epochs", tagger.DefaultEpochs, 1, 1000, "The passes that maxent makes over the corpus.")
	taggedScope   = fn.Arg{Name: "scope", Help: "A tagged corpus, or a source of its document ids or (document, sentence) pairs. A source with the columns sentence, word, and upos or xpos is read as the tagged words themselves, in order, with lemma and document if it has them."}
)

const taggedSample = `CREATE TABLE sample (sentence, word, upos);
INSERT INTO sample VALUES (1, 'The', 'DET'), (1, 'dog', 'NOUN'), (1, 'barks', 'VERB'), (1, '.', 'PUNCT'),
  (2, 'A', 'DET'), (2, 'cat', 'NOUN'), (2, 'sleeps', 'VERB'), (2, '.', 'PUNCT');
`

type trainedTagger struct {
	*tagger.Model
	method           tagger.Method
	sentences, words int
}

var trainTagger = &fn.Table[trainedTagger]{
	Doc: fn.Doc{
		Name: "train_tagger", Topic: fn.Text,
		Summary: "Trains a tagger on a tagged corpus, in any language and tag set. It learns tags, lemmas, and how the corpus splits words, such as French du into de and le.",
		Args:    []fn.Arg{taggedScope},
		Options: []option.Declared{taggingMethod, taggingEpochs, fn.SeedOption},
		Example: taggedSample + `INSERT INTO models(name, fit) SELECT 'mine', fit FROM train_tagger('sample');
SELECT pos_tag('The dog sleeps.', 'model=mine')`,
	},
	Columns: []fn.Column[trainedTagger]{
		fn.String("method", "The method used.", func(t *trainedTagger) tagger.Method { return t.method }),
		fn.Int("sentences", "The sentences that it learned from.", func(t *trainedTagger) int { return t.sentences }),
		fn.Int("words", "The words that it learned from.", func(t *trainedTagger) int { return t.words }),
		fn.Int("tags", "The distinct pairs of upos and xpos.", func(t *trainedTagger) int { return t.Labels() }),
		fn.Blob("fit", "The tagger, to keep in the models table.", func(t *trainedTagger) ([]byte, error) { return t.Encode(), nil }).Hide(),
	},
	Rows: func(c *fn.Call) ([]trainedTagger, error) {
		trained := trainedTagger{method: taggingMethod.Get(c.Options)}
		if trained.method != tagger.Maxent {
			if err := c.Options.Reject(fmt.Sprintf("to method=%s", trained.method), taggingEpochs, fn.SeedOption); err != nil {
				return nil, err
			}
		}
		documents, _, err := annotatedArgument(c)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			trained.sentences += len(document.Sentences)
			trained.words += document.Words()
		}
		trained.Model, err = tagger.Train(c.Ctx, documents, tagger.Options{
			Method: trained.method, Epochs: taggingEpochs.Get(c.Options), Seed: uint64(fn.SeedOption.Get(c.Options)),
		})
		return []trainedTagger{trained}, err
	},
}

var evaluateTagger = &fn.Table[tagger.Scores]{
	Doc: fn.Doc{
		Name: "evaluate_tagger", Topic: fn.Text,
		Summary: "Compares a tagger with a tagged corpus. Tags and lemmas are scored on the corpus's own words, and splitting on its raw text. A share is NULL where the corpus has nothing to compare.",
		Args:    []fn.Arg{taggedScope},
		Options: []option.Declared{taggerName},
		Example: taggedSample + `SELECT * FROM evaluate_tagger('sample')`,
	},
	Columns: []fn.Column[tagger.Scores]{
		fn.Int("words", "The words in the scope.", func(s *tagger.Scores) int { return s.Words }),
		fn.Float("upos", "The share of words given the right upos.", func(s *tagger.Scores) float64 { return s.UPOS.Value() }),
		fn.Float("xpos", "The share given the right xpos.", func(s *tagger.Scores) float64 { return s.XPOS.Value() }),
		fn.Float("lemma", "The share given the right lemma, case included.", func(s *tagger.Scores) float64 { return s.Lemma.Value() }),
		fn.Float("unknown_upos", "upos over the words that the model was not trained on, as written.", func(s *tagger.Scores) float64 { return s.UnknownUPOS.Value() }),
		fn.Float("word_f1", "F1 of the spans of words found in the raw text.", func(s *tagger.Scores) float64 { return s.WordF1.Value() }),
		fn.Float("sentence_f1", "F1 of the spans of sentences.", func(s *tagger.Scores) float64 { return s.SentenceF1.Value() }),
	},
	Rows: func(c *fn.Call) ([]tagger.Scores, error) {
		model, err := taggerOf(c)
		if err != nil {
			return nil, err
		}
		documents, hasText, err := annotatedArgument(c)
		if err != nil {
			return nil, err
		}
		scores, err := tagger.Evaluate(c.Ctx, model, documents)
		if !hasText {
			scores.WordF1, scores.SentenceF1 = tagger.Share{}, tagger.Share{}
		}
		return []tagger.Scores{scores}, err
	},
}
