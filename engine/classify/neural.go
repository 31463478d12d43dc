package classify

import (
	"context"
	"errors"

	"lsdb/engine/complexity"
	"lsdb/engine/fit"
	"lsdb/engine/neural"
	"lsdb/engine/segment"
)

// network needs no context, as it reads only the start of a text.
type network struct{ *neural.Model }

func (n network) Probabilities(_ context.Context, text string) ([]float64, error) {
	return n.Model.Probabilities(text), nil
}

func neuralMethod() Method {
	return Method{
		Name:   "neural",
		Train:  trainNetwork,
		Decode: func(r *fit.Reader, classes int) Scorer { return network{neural.Decode(r, classes)} },
	}
}

func trainNetwork(ctx context.Context, examples Examples, options Options) (Scorer, error) {
	if options.Penalty != 0 {
		return nil, errors.New("penalty= does not apply to method=neural, which relies on dropout and stopping early")
	}
	input := neural.Shapes
	switch options.Features {
	case BagOfWords:
		input = neural.Words
	case TFIDF:
		input = neural.WeightedWords
	}
	model, err := neural.Train(ctx, neural.Examples{
		Texts: examples.Texts, Labels: examples.Labels, Classes: examples.Classes, HeldOut: examples.HeldOut,
	}, input, options.Seed)
	return network{model}, err
}

// explainNetwork credits each word with the change in the log odds when it is
// added to those before it, so that the parts sum to the score.
func explainNetwork(ctx context.Context, network *neural.Model, positive int, text string) ([]complexity.Contribution, error) {
	if !segment.IsWord(text) {
		return nil, nil
	}
	words, probabilities, err := network.Prefixes(ctx, text)
	if err != nil {
		return nil, err
	}
	parts := []complexity.Contribution{{Feature: complexity.Baseline, Value: logOdds(probabilities[0], positive)}}
	for i, word := range words {
		change := logOdds(probabilities[i+1], positive) - logOdds(probabilities[i], positive)
		parts = append(parts, complexity.Contribution{Feature: word.Text, Span: word.Span, Value: change})
	}
	return parts, nil
}
