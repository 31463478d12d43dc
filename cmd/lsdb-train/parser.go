package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"lsdb/engine/annotation"
	"lsdb/engine/parser"
	"lsdb/engine/tagger"
)

// trainParser learns twice. The treebank is web writing, so the second model
// also learns from the encyclopedia and news sentences that the first is sure of.
func trainParser(ctx context.Context, w *workshop) ([]byte, error) {
	const firstEpochs, secondEpochs = 30, 16
	trees, err := retaggedTreebank(ctx, w)
	if err != nil {
		return nil, err
	}
	first, err := parser.Train(ctx, trees, firstEpochs)
	if err != nil {
		return nil, err
	}
	guesses, err := guessTrees(w, first)
	if err != nil {
		return nil, err
	}
	second, err := parser.Train(ctx, slices.Concat(trees, trees, guesses), secondEpochs)
	if err != nil {
		return nil, err
	}
	return second.Encode(), nil
}

// retaggedTreebank has each fold tagged by a model of the others, whose mistakes are like those on new text.
func retaggedTreebank(ctx context.Context, w *workshop) (trees []parser.Example, err error) {
	const folds = 5
	documents, err := w.treebank()
	if err != nil {
		return nil, err
	}
	for fold := range folds {
		var held, others []*annotation.Document
		for i, document := range documents {
			if i%folds == fold {
				held = append(held, document)
			} else {
				others = append(others, document)
			}
		}
		model, err := tagger.Train(ctx, others, roughTagging())
		if err != nil {
			return nil, err
		}
		trees = append(trees, parser.Examples(held, model.NewTagger())...)
	}
	return trees, nil
}

func guessTrees(w *workshop, p *parser.Model) (guesses []parser.Example, err error) {
	const wanted, shortest, longest = 28_000, 10, 40
	model, err := load(w, "tagger", tagger.Decode)
	if err != nil {
		return nil, err
	}
	corpora, err := readSimplicity(w)
	if err != nil {
		return nil, err
	}
	pairs, t := corpora.casedPairs(), model.NewTagger()
	for _, at := range rand.New(rand.NewPCG(1, 0)).Perm(len(pairs)) {
		for sentence := range t.Sentences(pairs[at][0]) {
			if n := len(sentence.Words); n >= shortest && n <= longest && sentence.Words[n-1].Text == "." {
				if guess, ok := p.Guess(sentence); ok {
					guesses = append(guesses, guess)
				}
			}
			if len(guesses) == wanted {
				return guesses, nil
			}
		}
	}
	return guesses, nil
}
