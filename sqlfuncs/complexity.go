package sqlfuncs

import (
	"errors"

	"lsdb/engine/complexity"
	"lsdb/engine/segment"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var complexityModelOption = option.Text("model", "NAME", "A fit from train_classifier, in place of the built-in English model.")

func complexityDoc(name, summary, example string) fn.Doc {
	return fn.Doc{
		Name: name, Topic: fn.Text, Summary: summary, Example: example,
		Args:    []fn.Arg{{Name: "text", Help: "A sentence or a whole document."}},
		Options: []option.Declared{complexityModelOption},
	}
}

func complexityScorer(c *fn.Call) (complexity.Scorer, error) {
	if !complexityModelOption.Given(c.Options) {
		return builtin.Complexity()
	}
	classifier, err := classifierNamed(c, complexityModelOption.Get(c.Options))
	if err != nil {
		return nil, err
	}
	return classifier.Complexity()
}

var complexityScalar = &fn.Scalar{
	Doc: complexityDoc("complexity",
		"Scores how hard a text is to read, from 0 (simple) to 1 (complex). The score does not depend on the text's length. "+
			"It is NULL for a text that has no word or, with the built-in model, is not English.",
		`SELECT complexity('The dog lay on the rug.') AS easy,
  complexity('Prolonged sedentary behaviour exacerbates cardiovascular morbidity.') AS hard`),
	Run: func(c *fn.Call, out fn.Result) error {
		scorer, err := complexityScorer(c)
		if err != nil {
			return err
		}
		logOdds, err := scorer.LogOdds(c.Ctx, c.Text(0))
		out.Float(complexity.Probability(logOdds))
		return err
	},
}

type scoredSentence struct {
	number  int
	text    string
	span    segment.Span
	logOdds float64
}

var complexityTable = &fn.Table[scoredSentence]{
	Doc: complexityDoc("complexity", "Scores each sentence of a text, from 0 (simple) to 1 (complex).",
		`SELECT sentence_text, round(complexity, 2) AS score
FROM complexity('It rained all day. Persistent precipitation precluded further excavation.')`),
	Columns: []fn.Column[scoredSentence]{
		fn.Int("sentence", "The sentence's number, from 1.", func(r *scoredSentence) int { return r.number }),
		fn.String("sentence_text", "The sentence.", func(r *scoredSentence) string { return r.text }),
		fn.Int("start", "Its first character, from 1.", func(r *scoredSentence) int { return r.span.Start }),
		fn.Int("length", "Its length in characters.", func(r *scoredSentence) int { return r.span.Length }),
		fn.Float("complexity", "The score that the sentence gets alone.", func(r *scoredSentence) float64 { return complexity.Probability(r.logOdds) }),
	},
	Rows: func(c *fn.Call) (rows []scoredSentence, err error) {
		scorer, err := complexityScorer(c)
		if err != nil {
			return nil, err
		}
		text := c.Text(0)
		stopped := complexity.EachSentence(c.Ctx, text, func(sentence *segment.Sentence) {
			row := scoredSentence{number: len(rows) + 1, text: text[sentence.From:sentence.To], span: sentence.Span}
			if err == nil {
				row.logOdds, err = scorer.LogOdds(c.Ctx, row.text)
			}
			rows = append(rows, row)
		})
		return rows, errors.Join(err, stopped)
	},
}

var explainComplexity = &fn.Table[complexity.Contribution]{
	Doc: complexityDoc("explain_complexity",
		"Lists what makes a text hard or easy. The contributions add up to the log odds of its score, ln(score / (1 - score)).",
		`WITH t(text) AS (VALUES ('The committee deferred its adjudication.'))
SELECT substr(text, start, length) AS span, round(sum(contribution), 2) AS contribution
FROM t, explain_complexity(text) WHERE start IS NOT NULL GROUP BY start, length ORDER BY 2 DESC`),
	Columns: []fn.Column[complexity.Contribution]{
		fn.String("feature", "What was measured, such as word rarity or sentence length.", func(r *complexity.Contribution) string { return r.Feature }),
		fn.Int("start", "The first character of the word or sentence, from 1; NULL for the baseline.",
			func(r *complexity.Contribution) int { return r.Start }).NullIf(isBaseline),
		fn.Int("length", "Its length in characters.", func(r *complexity.Contribution) int { return r.Length }).NullIf(isBaseline),
		fn.Float("contribution", "What it adds to the log odds; above 0 is harder.", func(r *complexity.Contribution) float64 { return r.Value }),
	},
	Rows: func(c *fn.Call) ([]complexity.Contribution, error) {
		scorer, err := complexityScorer(c)
		if err != nil {
			return nil, err
		}
		return scorer.Explain(c.Ctx, c.Text(0))
	},
}

func isBaseline(r *complexity.Contribution) bool { return r.Length == 0 }
