package sqlfuncs

import (
	"errors"

	"lsdb/engine/simplify/score"
	"lsdb/sqlfuncs/internal/fn"
)

var (
	outputArg    = fn.Arg{Name: "output", Help: "A system's version of the text."}
	referenceArg = fn.Arg{Name: "reference", Help: "A person's version. NULL ones are skipped.", Repeats: true}
)

var sariAggregate = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "sari", Topic: fn.Text,
		Summary: "Scores simplifications from 0 to 100 by the words that they add, keep and delete, as EASSE does. " +
			"Rows with a NULL original or output, or with no reference, are skipped. A row may hold 4 MB.",
		Args: []fn.Arg{{Name: "original", Help: "The text before simplification."}, outputArg, referenceArg},
		Example: `SELECT round(sari('About 95 species are currently accepted.', 'About 95 species are now accepted.',
  'About 95 species are currently known.', 'About 95 species are now accepted.'), 2) AS sari`,
	},
	Start: func() fn.Accumulator {
		var sari score.SARI
		return &referenceScore{texts: 2, total: sari.Score, add: func(texts []string) { sari.Add(texts[0], texts[1], texts[2:]) }}
	},
}

var bleuAggregate = &fn.Aggregate{
	Doc: fn.Doc{
		Name: "bleu", Topic: fn.Text,
		Summary: "Scores outputs from 0 to 100 by the n-grams that they share with references, as sacreBLEU does by default. " +
			"Rows with a NULL output, or with no reference, are skipped. A row may hold 4 MB.",
		Args:    []fn.Arg{outputArg, referenceArg},
		Example: `SELECT round(bleu('The cat sat on the mat.', 'The cat lay on the mat.', 'A cat sat on a mat.'), 2) AS bleu`,
	},
	Start: func() fn.Accumulator {
		var bleu score.BLEU
		return &referenceScore{texts: 1, total: bleu.Score, add: func(texts []string) { bleu.Add(texts[0], texts[1:]) }}
	},
}

// longestScoredRow keeps one row, which cannot be interrupted, under a second.
const longestScoredRow = 4 << 20

// referenceScore accumulates rows of some texts that must be there, then references.
type referenceScore struct {
	texts, rows int
	add         func(texts []string)
	total       func() float64
}

func (s *referenceScore) Add(c *fn.Call) error {
	var texts []string
	size := 0
	for arg := range c.Args {
		if size += len(c.Text(arg)); size > longestScoredRow {
			return errors.New("the texts of a row may take at most 4 MB in all; score a sentence or a document in each row")
		}
		if !c.Null(arg) {
			texts = append(texts, c.Text(arg))
		} else if arg < s.texts {
			return nil
		}
	}
	if len(texts) > s.texts {
		s.add(texts)
		s.rows++
	}
	return nil
}

func (s *referenceScore) Result(_ *fn.Call, out fn.Result) error {
	if s.rows > 0 {
		out.Float(s.total())
	}
	return nil
}
