package sqlfuncs

import (
	"cmp"
	"context"
	"math"

	"lsdb/engine/classify"
	"lsdb/engine/simplify"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var (
	simplifierModel = option.Text("model", "NAME", "A fit from train_simplifier, in place of the built-in model.")
	simplifyWords   = option.Bool("words", true, "Replace hard words, and drop needless ones.")
	simplifySplits  = option.Bool("splits", true, "Split long sentences, and put their parts in a plainer order.")
	simplifyDrop    = option.Choice("drop", "What may be left out: asides and lesser details; only asides with no name or number; or nothing.",
		simplify.DropDetails, simplify.DropAsides, simplify.DropNothing)

	simplifierCount  = option.Int("min_count", 2, 1, math.MaxInt, "How often a substitution must be seen to be learned.")
	simplifierExtend = option.Bool("extend", false, "Keep the built-in model's substitutions too; yours come first.")
	simplifierSplit  = option.Column("split", "Leave out the rows that this column marks as test.")
	alignmentLeast   = option.Float("min_similarity", simplify.LeastSimilarity, 0, 1, "The least similarity of a match.")
)

const hardSentence = `'The council purchased an enormous building (a former mill) last year, and it subsequently commenced the repairs.'`

func simplifyDoc(summary, example string) fn.Doc {
	return fn.Doc{
		Name: "simplify", Topic: fn.Text, Summary: summary, Example: example,
		Args:    []fn.Arg{{Name: "text", Help: "English text of any length."}},
		Options: []option.Declared{simplifierModel, simplifyWords, simplifySplits, simplifyDrop},
	}
}

func simplifierEnglish(c *fn.Call) (english simplify.English, err error) {
	if english.Complexity, err = builtin.Complexity(); err != nil {
		return english, err
	}
	if english.Usage, err = builtin.Usage(); err != nil {
		return english, err
	}
	if english.Parser, err = builtin.Parser(); err != nil {
		return english, err
	}
	english.Tagger, err = englishTagger(c)
	return english, err
}

func simplifierOf(c *fn.Call) (*simplify.Model, error) {
	if simplifierModel.Given(c.Options) {
		return fn.Model(c, simplifierModel.Get(c.Options), simplify.Decode)
	}
	return builtin.Simplifier()
}

func simplifyEdits(c *fn.Call) ([]simplify.Edit, error) {
	model, err := simplifierOf(c)
	if err != nil {
		return nil, err
	}
	english, err := simplifierEnglish(c)
	if err != nil {
		return nil, err
	}
	return model.Edits(c.Ctx, english, c.Text(0), simplify.Options{
		KeepWords: !simplifyWords.Get(c.Options), KeepSentences: !simplifySplits.Get(c.Options), Drop: simplifyDrop.Get(c.Options),
	})
}

var simplifyScalar = &fn.Scalar{
	Doc: simplifyDoc("Returns an easier version of a text: with simpler words, shorter sentences and fewer asides. "+
		"It alters no name, number, negation or quotation, but can drop a name or a number with the phrase that holds it.", "SELECT simplify("+hardSentence+") AS plain"),
	Run: func(c *fn.Call, out fn.Result) error {
		edits, err := simplifyEdits(c)
		if err == nil && !c.Null(0) {
			out.Text(simplify.Apply(c.Text(0), edits))
		}
		return err
	},
}

var simplifyTable = &fn.Table[simplify.Edit]{
	Doc: simplifyDoc("Lists the edits that would make a text easier, in order. They never overlap, so each can be accepted or refused.",
		"SELECT * FROM simplify("+hardSentence+")"),
	Columns: []fn.Column[simplify.Edit]{
		fn.Int("start", "The first character that the edit changes, from 1.", func(r *simplify.Edit) int { return r.Start }),
		fn.Int("length", "How many characters it replaces.", func(r *simplify.Edit) int { return r.Length }),
		fn.String("original", "Those characters.", func(r *simplify.Edit) string { return r.Original }),
		fn.String("replacement", "What takes their place, which may be nothing.", func(r *simplify.Edit) string { return r.Replacement }),
		fn.String("reason", "One of simpler word, needless word, sentence split, plainer order, aside dropped and detail dropped.", func(r *simplify.Edit) string { return r.Reason }),
	},
	Rows: simplifyEdits,
}

type trainedSimplifier struct {
	simplify.Summary
	model *simplify.Model
}

var trainSimplifier = &fn.Table[fn.Analysed[trainedSimplifier]]{
	Doc: fn.Doc{
		Name: "train_simplifier", Topic: fn.Text,
		Summary: "Learns a simplifier from pairs of English texts, sentences or documents, in the columns complex and simple unless you name others. " +
			"It learns their substitutions, and how readily their editors split sentences and drop asides.",
		Args:    []fn.Arg{labelledSource},
		Options: []option.Declared{pairComplex, pairSimple, simplifierCount, simplifierExtend, simplifierSplit, fn.ByOption},
		Example: `CREATE TABLE pairs(complex, simple);
INSERT INTO pairs VALUES ('The lessee pays the rent.', 'The tenant pays the rent.'),
  ('We wrote to the lessee in May.', 'We wrote to the tenant in May.');
INSERT INTO models(name, fit) SELECT 'leases', fit FROM train_simplifier('pairs');
SELECT simplify('Both lessees must sign.', 'model=leases') AS plain`,
	},
	Columns: fn.AnalysisColumns(
		fn.Int("sentences", "How many sentences had a changed version to learn from.", func(r *trainedSimplifier) int { return r.Sentences }),
		fn.Int("substitutions", "How many words and phrases got a substitute.", func(r *trainedSimplifier) int { return r.Substitutions }),
		fn.Blob("fit", "The simplifier, to keep in the models table.", func(r *trainedSimplifier) ([]byte, error) { return r.model.Encode(), nil }).Hide(),
	),
	Rows: func(c *fn.Call) ([]fn.Analysed[trainedSimplifier], error) {
		columns := classify.Columns{Complex: cmp.Or(pairComplex.Get(c.Options), "complex"), Simple: cmp.Or(pairSimple.Get(c.Options), "simple")}
		in, err := c.ReadInput(0, fn.Needs{RolesOnly: true, Roles: []string{columns.Complex, columns.Simple}})
		if err != nil {
			return nil, err
		}
		english, err := simplifierEnglish(c)
		training := simplify.Training{LeastCount: simplifierCount.Get(c.Options), LeastShare: simplify.LeastShare}
		if err == nil && simplifierExtend.Get(c.Options) {
			training.Base, err = builtin.Simplifier()
		}
		if err != nil {
			return nil, err
		}
		return fn.Analyse(c, in, func(ctx context.Context, in *fn.Input) (rows []trainedSimplifier, usage fn.Usage, err error) {
			if training.Pairs, err = columns.TrainingPairs(ctx, in.Table, simplifierSplit.Get(c.Options)); err != nil {
				return nil, usage, err
			}
			model, summary, err := simplify.Train(ctx, english, training)
			return []trainedSimplifier{{summary, model}}, fn.Usage{Rows: len(training.Pairs), Columns: 2}, err
		})
	},
}

var alignSentences = &fn.Table[simplify.Match]{
	Doc: fn.Doc{
		Name: "align_sentences", Topic: fn.Text,
		Summary: "Matches the sentences of a text with those of its simpler version. A sentence that was split has a row for each part, and one that was cut has none.",
		Args:    []fn.Arg{{Name: "complex", Help: "The original text."}, {Name: "simple", Help: "Its simpler version."}},
		Options: []option.Declared{alignmentLeast},
		Example: `SELECT complex_sentence, simple_text, round(similarity, 2) AS similarity FROM align_sentences(
  'Tickets cost little. The bridge, which opened in 1932, carries eight lanes of traffic.',
  'The bridge opened in 1932. It carries eight lanes of traffic.')`,
	},
	Columns: []fn.Column[simplify.Match]{
		fn.Int("complex_sentence", "The sentence's number in the original, from 1.", func(r *simplify.Match) int { return r.Complex.Number }),
		fn.Int("simple_sentence", "The number of its match in the simpler version.", func(r *simplify.Match) int { return r.Simple.Number }),
		fn.String("complex_text", "The original sentence.", func(r *simplify.Match) string { return r.Complex.Text }),
		fn.String("simple_text", "Its match.", func(r *simplify.Match) string { return r.Simple.Text }),
		fn.Float("similarity", "The cosine of their tf-idf vectors of stems, from 0 to 1.", func(r *simplify.Match) float64 { return r.Similarity }),
	},
	Rows: func(c *fn.Call) ([]simplify.Match, error) {
		return simplify.Align(c.Ctx, c.Text(0), c.Text(1), alignmentLeast.Get(c.Options))
	},
}
