package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
	"lsdb/engine/simplify"
)

func trainLexicon(ctx context.Context, w *workshop) ([]byte, error) {
	sources := lexicon.Sources{Counts: map[string]float64{}, Ratings: map[string]float64{}, Acquisitions: acquisitions()}
	counts, err := w.table("words", "word_frequency_en_50k.tsv")
	if err != nil {
		return nil, err
	}
	for _, row := range counts {
		sources.Counts[row["word"]] = number(row["count"])
	}
	ratings, err := w.table("words", "word_complexity_lexicon.tsv")
	if err != nil {
		return nil, err
	}
	for _, row := range ratings {
		// Of "Bill" and "bill", the common word's rating is the one that counts.
		if word := strings.ToLower(row["word"]); word == row["word"] || sources.Ratings[word] == 0 {
			sources.Ratings[word] = number(row["complexity"])
		}
	}
	corpora, err := readSimplicity(w)
	if err != nil {
		return nil, err
	}
	for _, pair := range corpora.wikiDocuments {
		sources.Complex, sources.Simple = append(sources.Complex, pair[0]), append(sources.Simple, pair[1])
	}
	for _, pair := range corpora.wikiSplits {
		sources.Complex = append(sources.Complex, pair[0])
	}
	if sources.Rewrites, err = simplify.Rewrites(ctx, slices.Concat(corpora.newsSentences, corpora.wikiSentences, corpora.wikiDocuments)); err != nil {
		return nil, err
	}
	return lexicon.Train(ctx, sources)
}

func trainComplexity(ctx context.Context, w *workshop) ([]byte, error) {
	words, err := load(w, "lexicon", lexicon.Decode)
	if err != nil {
		return nil, err
	}
	corpora, err := readSimplicity(w)
	if err != nil {
		return nil, err
	}
	passages, err := labelledPassages(w)
	if err != nil {
		return nil, err
	}
	// Graded corpora compare texts on different subjects, as users do, so they weigh most.
	model, err := complexity.Train(ctx, words, []complexity.Source{
		gradedSource(corpora.learnerSentences, 3.5, complexity.Shares{Sentence: 1}),
		gradedSource(passages, 45, complexity.Shares{Sentence: 0.6, Passage: 1}),
		gradedSource(corpora.newsArticles, 1, complexity.Shares{Sentence: 0.2, Passage: 0.2}),
		pairedSource(corpora.newsSentences, complexity.Shares{Sentence: 0.15}),
		pairedSource(corpora.wikiDocuments, complexity.Shares{Sentence: 0.15, Passage: 0.05}),
		pairedSource(corpora.wikiSentences, complexity.Shares{Sentence: 0.25}),
		pairedSource(corpora.wikiSplits, complexity.Shares{Sentence: 0.05}),
	})
	if err != nil {
		return nil, err
	}
	return model.Encode(), nil
}

func pairedSource(pairs []textPair, shares complexity.Shares) complexity.Source {
	source := complexity.Source{Shares: shares, Rewritten: true}
	for i, pair := range pairs {
		source.Texts = append(source.Texts, pair[0], pair[1])
		source.Pairs = append(source.Pairs, [2]int{2 * i, 2*i + 1})
		source.Complex, source.Simple = append(source.Complex, 2*i), append(source.Simple, 2*i+1)
	}
	return source
}

// gradedSource pairs texts of different levels at random. Those above the middle level are complex.
func gradedSource(texts []gradedText, middle float64, shares complexity.Shares) complexity.Source {
	const pairs = 20000
	source := complexity.Source{Shares: shares}
	for i, text := range texts {
		if source.Texts = append(source.Texts, text.text); text.level > middle {
			source.Complex = append(source.Complex, i)
		} else if text.level < middle {
			source.Simple = append(source.Simple, i)
		}
	}
	random := rand.New(rand.NewPCG(1, 0))
	for len(source.Pairs) < pairs {
		if a, b := random.IntN(len(texts)), random.IntN(len(texts)); texts[a].level > texts[b].level {
			source.Pairs = append(source.Pairs, [2]int{a, b})
		}
	}
	return source
}
