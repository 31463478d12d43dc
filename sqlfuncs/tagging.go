package sqlfuncs

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"lsdb/engine/segment"
	"lsdb/engine/tagger"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
)

var (
	taggerName     = option.Text("model", "NAME", "A tagger from train_tagger. The default is the built-in English one.")
	tokenizedInput = option.Bool("tokenized", false, "Take each line as a sentence whose words lie between spaces.")
)

func posTagDoc(summary, example string) fn.Doc {
	return fn.Doc{
		Name: "pos_tag", Topic: fn.Text, Summary: summary, Example: example,
		Args:    []fn.Arg{{Name: "text", Help: "The text to tag. NULL gives NULL, or no rows."}},
		Options: []option.Declared{taggerName, tokenizedInput},
	}
}

type taggedWord struct {
	placedWord
	tagger.Tag
}

var posTag = &fn.Table[taggedWord]{
	Doc: posTagDoc("Gives each word of a text its part of speech and lemma. It first splits the text into sentences and words.",
		`SELECT word, lemma, upos, xpos FROM pos_tag('The children were reading.')`),
	Columns: slices.Concat(
		fn.Within(func(w *taggedWord) *placedWord { return &w.placedWord }, placedWordColumns()...),
		[]fn.Column[taggedWord]{
			fn.OptionalString("lemma", "Its dictionary form; NULL if the model learned none.", func(w *taggedWord) string { return w.Lemma }),
			fn.OptionalString("upos", "Its universal tag, such as NOUN.", func(w *taggedWord) string { return w.UPOS }),
			fn.OptionalString("xpos", "Its tag in the language's own set: for English, the Penn Treebank's.", func(w *taggedWord) string { return w.XPOS }),
			fn.Float("probability", "The model's probability of that pair of tags.", func(w *taggedWord) float64 { return w.Probability }),
		},
		spanColumns(func(w *taggedWord) *segment.Span { return &w.Span }),
	),
	Stream: func(c *fn.Call, yield func([]taggedWord) bool) error {
		sentences, err := tagArgument(c)
		if err != nil {
			return err
		}
		return streamSentences(c.Ctx, sentences, yield, func(rows []taggedWord, number int, s *tagger.Sentence) []taggedWord {
			for i, word := range s.Words {
				rows = append(rows, taggedWord{placedWord{number, i + 1, word}, s.Tags[i]})
			}
			return rows
		})
	},
}

var posTagLine = &fn.Scalar{
	Doc: posTagDoc("Writes a text as word/UPOS pairs between spaces. A model that has no universal tags gives its own.",
		`SELECT pos_tag('The children were reading.')`),
	Run: func(c *fn.Call, out fn.Result) error {
		sentences, err := tagArgument(c)
		if err != nil || c.Null(0) {
			return err
		}
		var line strings.Builder
		for sentence := range sentences {
			if err := c.Ctx.Err(); err != nil {
				return err
			}
			for i, tag := range sentence.Tags {
				for _, part := range [...]string{sentence.Words[i].Text, "/", cmp.Or(tag.UPOS, tag.XPOS), " "} {
					line.WriteString(part)
				}
			}
		}
		out.Text(strings.TrimSuffix(line.String(), " "))
		return nil
	},
}

type nounPhrase struct {
	sentence         int
	text, head, upos string
	segment.Span
}

var nounPhrases = &fn.Table[nounPhrase]{
	Doc: fn.Doc{
		Name: "noun_phrases", Topic: fn.Text,
		Summary: "Finds the base noun phrases of a text. Each is a pronoun, or a noun with the determiners, modifiers and owners before it. Phrases do not nest.",
		Args:    []fn.Arg{{Name: "text", Help: "The text to search. NULL gives no rows."}},
		Options: []option.Declared{taggerName, tokenizedInput},
		Example: `SELECT phrase, head FROM noun_phrases('The old man''s dog chased a very small cat.')`,
	},
	Columns: slices.Concat([]fn.Column[nounPhrase]{
		fn.Int("sentence", sentenceNumberHelp, func(p *nounPhrase) int { return p.sentence }),
		fn.String("phrase", "The phrase as written.", func(p *nounPhrase) string { return p.text }),
		fn.String("head", "Its last noun, or its pronoun.", func(p *nounPhrase) string { return p.head }),
		fn.OptionalString("upos", "The head's universal tag: NOUN, PROPN or PRON.", func(p *nounPhrase) string { return p.upos }),
	}, spanColumns(func(p *nounPhrase) *segment.Span { return &p.Span })),
	Stream: func(c *fn.Call, yield func([]nounPhrase) bool) error {
		sentences, err := tagArgument(c)
		if err != nil {
			return err
		}
		text := c.Text(0)
		var found []tagger.Phrase
		return streamSentences(c.Ctx, sentences, yield, func(rows []nounPhrase, number int, s *tagger.Sentence) []nounPhrase {
			found = s.NounPhrases(found[:0])
			for _, p := range found {
				span := segment.Cover(s.Words[p.First:p.End])
				rows = append(rows, nounPhrase{number, text[span.From:span.To], s.Words[p.Head].Text, s.Tags[p.Head].UPOS, span})
			}
			return rows
		})
	},
}

// taggerOf returns the tagger that the call names, or the built-in one.
func taggerOf(c *fn.Call) (*tagger.Model, error) {
	if taggerName.Given(c.Options) {
		return fn.Model(c, taggerName.Get(c.Options), tagger.Decode)
	}
	return builtin.Tagger()
}

// tagArgument tags the call's text.
func tagArgument(c *fn.Call) (iter.Seq[*tagger.Sentence], error) {
	model, err := taggerOf(c)
	return func(yield func(*tagger.Sentence) bool) {
		t := model.NewTagger()
		t.Tokenized = tokenizedInput.Get(c.Options)
		t.Sentences(c.Text(0))(yield)
		t.Release()
	}, err
}
