package main

import (
	"context"
	_ "embed" // for the list
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
	"lsdb/engine/parser"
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
	model, _, err := simplify.Train(ctx, english, simplify.Training{
		Pairs: corpora.casedPairs(),
		// Editors also correct facts and change the subject, so a change must be common to be trusted.
		List: plainWords, LeastCount: 6, LeastShare: 0.3,
	})
	if err != nil {
		return nil, err
	}
	return model.Encode(), nil
}

func trainUsage(ctx context.Context, w *workshop) ([]byte, error) {
	english, err := w.grammar()
	if err != nil {
		return nil, err
	}
	corpora, err := readSimplicity(w)
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, pair := range corpora.casedPairs() {
		texts = append(texts, pair[0], pair[1])
	}
	for _, graded := range slices.Concat(corpora.newsArticles, corpora.learnerSentences) {
		texts = append(texts, graded.text)
	}
	usage, err := simplify.LearnUsage(ctx, english, texts)
	if err != nil {
		return nil, err
	}
	return usage.Encode(), nil
}

// casedPairs leaves out the pairs in lower case, where names pass for words.
func (s *simplicity) casedPairs() []textPair {
	pairs := slices.Concat(s.newsSentences, s.wikiSentences, s.wikiDocuments, s.wikiSplits)
	return slices.DeleteFunc(pairs, func(pair textPair) bool { return pair[0] == strings.ToLower(pair[0]) })
}

// grammar returns the part of English that finds a sentence's tree.
func (w *workshop) grammar() (english simplify.English, err error) {
	tags, err := load(w, "tagger", tagger.Decode)
	if err != nil {
		return english, err
	}
	trees, err := load(w, "parser", parser.Decode)
	if err != nil {
		return english, err
	}
	return simplify.English{Tagger: tags.NewTagger(), Parser: trees}, nil
}

func (w *workshop) english() (english simplify.English, err error) {
	words, err := load(w, "lexicon", lexicon.Decode)
	if err != nil {
		return english, err
	}
	if english, err = w.grammar(); err != nil {
		return english, err
	}
	if english.Usage, err = load(w, "usage", simplify.DecodeUsage); err != nil {
		return english, err
	}
	english.Complexity, err = load(w, "complexity", func(blob []byte) (*complexity.Model, error) { return complexity.Decode(blob, words) })
	return english, err
}
