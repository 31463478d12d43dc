package main

import (
	"context"
	_ "embed" // for the list
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/simplify"
	"lsdb/engine/tagger"
)

//go:embed plain_words.txt
var plainWords string

func trainSimplifier(ctx context.Context, w *workshop) ([]byte, error) {
	english, err := w.english()
	if err != nil {
		return nil, err
	}
	corpora, err := readSimplicity(w)
	if err != nil {
		return nil, err
	}
	pairs := slices.Concat(corpora.newsSentences, corpora.wikiSentences, corpora.wikiDocuments, corpora.wikiSplits)
	// In lower case, names pass for words.
	pairs = slices.DeleteFunc(pairs, func(pair textPair) bool { return pair[0] == strings.ToLower(pair[0]) })
	model, _, err := simplify.Train(ctx, english, simplify.Training{
		Pairs: pairs,
		// Editors also correct facts and change the subject, so a change must be common to be trusted.
		List: plainWords, LeastCount: 6, LeastShare: 0.3,
	})
	if err != nil {
		return nil, err
	}
	return model.Encode(), nil
}

func (w *workshop) english() (english simplify.English, err error) {
	words, err := w.lexicon()
	if err != nil {
		return english, err
	}
	blob, err := w.fit("complexity")
	if err != nil {
		return english, err
	}
	if english.Complexity, err = complexity.Decode(blob, words); err != nil {
		return english, err
	}
	if blob, err = w.fit("tagger"); err != nil {
		return english, err
	}
	model, err := tagger.Decode(blob)
	if err != nil {
		return english, err
	}
	english.Tagger = model.NewTagger()
	return english, nil
}
