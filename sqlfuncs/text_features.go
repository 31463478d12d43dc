package sqlfuncs

import (
	"errors"
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/tagger"
	"lsdb/internal/builtin"
	"lsdb/sqlfuncs/internal/fn"
)

// profiledText is the row of text_features. A share of no words is NaN, and so NULL.
type profiledText struct {
	complexity.Profile
	null bool
}

var textFeatures = &fn.Table[profiledText]{
	Doc: fn.Doc{
		Name: "text_features", Topic: fn.Text,
		Summary: "Describes a text in one row of numbers: lengths, word rarity, readability formulas and the share of each part of speech. " +
			"Only words and sentences grow with the text. Features that need English are NULL for a text in another language.",
		Args:    []fn.Arg{{Name: "text", Help: "A sentence or a whole document."}},
		Example: `SELECT words, round(flesch, 1) AS flesch, round(noun_share, 2) AS nouns FROM text_features('The dog lay on the rug.')`,
	},
	Columns: slices.Concat(lengthColumns(), englishColumns()),
	Rows: func(c *fn.Call) ([]profiledText, error) {
		profiler, err := textProfiler(c)
		if err != nil {
			return nil, err
		}
		profile, err := profiler.Profile(c.Ctx, c.Text(0))
		return []profiledText{{profile, c.Null(0)}}, err
	},
}

// tagShareNames holds the column of each tag.
var tagShareNames = func() (names [len(complexity.UniversalTags)]string) {
	for i, tag := range complexity.UniversalTags {
		names[i] = strings.ToLower(tag) + "_share"
	}
	return names
}()

// textProfiler brings the tagger only if the query reads a tag's share.
func textProfiler(c *fn.Call) (complexity.Profiler, error) {
	words, wordsErr := builtin.Lexicon()
	syllables, syllablesErr := builtin.Syllables()
	profiler, err := complexity.Profiler{Lexicon: words, Syllables: syllables}, errors.Join(wordsErr, syllablesErr)
	if err == nil && slices.ContainsFunc(tagShareNames[:], c.Uses) {
		profiler.Tagger, err = englishTagger(c)
	}
	return profiler, err
}

func lengthColumns() []fn.Column[profiledText] {
	type row = profiledText
	isNull := func(r *row) bool { return r.null }
	return []fn.Column[row]{
		fn.Int("words", `The number of words. "Don't", "well-known" and "3.50" are one each.`, func(r *row) int { return int(r.Words) }).NullIf(isNull),
		fn.Int("sentences", "The number of sentences that have a word.", func(r *row) int { return int(r.Sentences) }).NullIf(isNull),
		fn.Float("words_per_sentence", "The mean length of a sentence.", func(r *row) float64 { return r.Words / r.Sentences }),
		fn.Float("letters_per_word", "The mean length of a word, in letters and digits.", func(r *row) float64 { return r.Letters / r.Words }),
		fn.Float("long_word_share", "The share of words with seven letters or more.", func(r *row) float64 { return r.LongWords / r.Words }),
	}
}

func englishColumns() []fn.Column[profiledText] {
	type row = profiledText
	columns := []fn.Column[row]{
		fn.Float("syllables_per_word", "The mean length of a word, in syllables.", func(r *row) float64 { return r.Syllables / r.Words }),
		fn.Float("polysyllable_share", "The share of words with three syllables or more.", func(r *row) float64 { return r.Polysyllables / r.Words }),
		fn.Float("rarity", `The mean rarity of the words other than names and numbers: near 0 for "the", and 1 more for a word ten times rarer.`,
			func(r *row) float64 { return r.Rarity / max(r.Rated, min(r.Words, 1)) }),
		fn.Float("rare_word_share", "The share of words that are no name and are spoken less than once in a million.",
			func(r *row) float64 { return r.RareWords / max(r.Rated, r.Words) }),
		fn.Float("word_difficulty", "The mean difficulty of the words other than names and numbers, from 1 to 6.",
			func(r *row) float64 { return max(r.Difficulty/max(r.Rated, min(r.Words, 1)), 1) }),
		fn.Float("flesch", "Flesch reading ease; higher is easier.", (*row).Flesch),
		fn.Float("fk_grade", "The Flesch-Kincaid grade.", (*row).FleschKincaid),
		fn.Float("smog", "The SMOG grade.", (*row).SMOG),
		fn.Float("ari", "The automated readability index.", (*row).ARI),
		fn.Float("coleman_liau", "The Coleman-Liau grade.", (*row).ColemanLiau),
		fn.Float("gunning_fog", "The Gunning fog index.", (*row).GunningFog),
	}
	for i, tag := range complexity.UniversalTags {
		columns = append(columns, fn.Float(tagShareNames[i], "The share of tokens tagged "+tag+".", func(r *row) float64 { return r.Tags[i] / r.Tokens }))
	}
	for i := range columns {
		columns[i] = columns[i].NullIf(func(r *row) bool { return r.Foreign || r.Words == 0 })
	}
	return columns
}

// englishTagger returns the connection's own instance of the built-in tagger.
func englishTagger(c *fn.Call) (*tagger.Tagger, error) {
	return fn.Keep(c, "english tagger", func() (*tagger.Tagger, error) {
		model, err := builtin.Tagger()
		if err != nil {
			return nil, err
		}
		return model.NewTagger(), nil
	})
}
