package sqlfuncs

import (
	"context"
	"iter"
	"slices"

	"lsdb/engine/segment"
	"lsdb/engine/wordform"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

// placedWord is a word with its numbers, both from 1.
type placedWord struct {
	sentence, position int
	segment.Word
}

var splittingRules = option.Text("model", "NAME", "A tagger from train_tagger, whose corpus's way of splitting text is followed. The default is English.")

var tokenize = &fn.Table[placedWord]{
	Doc: fn.Doc{
		Name: "tokenize", Topic: fn.Text,
		Summary: "Splits a text into words and punctuation. It follows Universal Dependencies, so don't is do and n't. These are the words that pos_tag tags.",
		Args:    []fn.Arg{{Name: "text", Help: "The text to split. NULL gives no rows."}},
		Options: []option.Declared{splittingRules},
		Example: `SELECT * FROM tokenize('I don''t know.')`,
	},
	Columns: slices.Concat(placedWordColumns(), spanColumns(func(w *placedWord) *segment.Span { return &w.Span })),
	Stream: func(c *fn.Call, yield func([]placedWord) bool) error {
		sentences, err := splitArgument(c)
		if err != nil {
			return err
		}
		return streamSentences(c.Ctx, sentences, yield, func(rows []placedWord, number int, s *segment.Sentence) []placedWord {
			for i, word := range s.Words {
				rows = append(rows, placedWord{number, i + 1, word})
			}
			return rows
		})
	},
}

type splitSentence struct {
	number, words int
	text          string
	segment.Span
}

var splitSentences = &fn.Table[splitSentence]{
	Doc: fn.Doc{
		Name: "split_sentences", Topic: fn.Text,
		Summary: "Splits a text into sentences. A blank line always ends one; a single line break does only at a heading or a list item.",
		Args:    []fn.Arg{{Name: "text", Help: "The text to split. NULL gives no rows."}},
		Options: []option.Declared{splittingRules},
		Example: `SELECT * FROM split_sentences('Dr. Lee left at 7 a.m. on Monday. It was cold.')`,
	},
	Columns: slices.Concat([]fn.Column[splitSentence]{
		fn.Int("sentence", sentenceNumberHelp, func(s *splitSentence) int { return s.number }),
		fn.String("sentence_text", "The sentence as written.", func(s *splitSentence) string { return s.text }),
	}, spanColumns(func(s *splitSentence) *segment.Span { return &s.Span }), []fn.Column[splitSentence]{
		fn.Int("words", "Its words, punctuation included.", func(s *splitSentence) int { return s.words }),
	}),
	Stream: func(c *fn.Call, yield func([]splitSentence) bool) error {
		sentences, err := splitArgument(c)
		if err != nil {
			return err
		}
		text := c.Text(0)
		return streamSentences(c.Ctx, sentences, yield, func(rows []splitSentence, number int, s *segment.Sentence) []splitSentence {
			return append(rows, splitSentence{number, len(s.Words), text[s.From:s.To], s.Span})
		})
	},
}

var stemWord = &fn.Scalar{
	Doc: fn.Doc{
		Name: "stem", Topic: fn.Text,
		Summary: "Gives the stem of an English word by Porter's algorithm, in lower case. A stem need not be a word; pos_tag gives lemmas.",
		Args:    []fn.Arg{{Name: "word", Help: "One word. NULL gives NULL."}},
		Example: `SELECT stem('Generalizations'), stem('ponies')`,
	},
	Deterministic: true,
	Run: func(c *fn.Call, out fn.Result) error {
		if !c.Null(0) {
			out.Text(wordform.Stem(c.Text(0)))
		}
		return nil
	},
}

var countSyllables = &fn.Scalar{
	Doc: fn.Doc{
		Name: "syllables", Topic: fn.Text,
		Summary: "Counts the syllables of an English word. It follows the CMU Pronouncing Dictionary, and rules of spelling for other words. A number counts as one and punctuation as none.",
		Args:    []fn.Arg{{Name: "word", Help: "A word, or several, whose counts are added. NULL gives NULL."}},
		Example: `SELECT syllables('relived'), syllables('idea')`,
	},
	Deterministic: true,
	Run: func(c *fn.Call, out fn.Result) error {
		counter, err := builtin.Syllables()
		if err == nil && !c.Null(0) {
			out.Int(int64(counter.Count(c.Text(0))))
		}
		return err
	},
}

const sentenceNumberHelp = "The number of the sentence, from 1."

func placedWordColumns() []fn.Column[placedWord] {
	return []fn.Column[placedWord]{
		fn.Int("sentence", sentenceNumberHelp, func(w *placedWord) int { return w.sentence }),
		fn.Int("position", "The number of the word in its sentence, from 1.", func(w *placedWord) int { return w.position }),
		fn.String("word", "The word as written, or a part of a contraction such as French du.", func(w *placedWord) string { return w.Text }),
	}
}

func spanColumns[R any](span func(*R) *segment.Span) []fn.Column[R] {
	return []fn.Column[R]{
		fn.Int("start", "Its first character, from 1: substr(text, start, length) is the span.", func(row *R) int { return span(row).Start }),
		fn.Int("length", "Its length in characters.", func(row *R) int { return span(row).Length }),
	}
}

// splitArgument splits the call's text. The English rules need no model, and so load none.
func splitArgument(c *fn.Call) (iter.Seq[*segment.Sentence], error) {
	var splitter segment.Splitter
	if splittingRules.Given(c.Options) {
		model, err := taggerOf(c)
		if err != nil {
			return nil, err
		}
		splitter.Rules = model.Rules()
	}
	return splitter.Sentences(c.Text(0)), nil
}

// streamSentences yields in batches the rows that add appends for each sentence.
func streamSentences[S, R any](ctx context.Context, sentences iter.Seq[S], yield func([]R) bool, add func(rows []R, number int, sentence S) []R) error {
	const batch = 128
	var rows []R
	number := 0
	for sentence := range sentences {
		if err := ctx.Err(); err != nil {
			return err
		}
		number++
		if rows = add(rows, number, sentence); len(rows) >= batch {
			if !yield(rows) {
				return nil
			}
			rows = rows[:0]
		}
	}
	yield(rows)
	return nil
}
