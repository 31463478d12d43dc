// Package classify learns the user's own labels from text (Issouani 2023, 4.2.2).
package classify

import (
	"context"
	"errors"
	"math"

	"lsdb/engine/complexity"
	"lsdb/engine/dataset"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/lexicon"
	"lsdb/engine/segment"
)

// Kind is the kind of a classifier's fit.
const Kind fit.Kind = "text classifier"

const (
	version    = 1
	noPositive = -1
)

// Classifier is a trained classifier. It is safe for concurrent use.
type Classifier struct {
	// Labels are in sorted order.
	Labels []dataset.Value
	Method string
	// Columns names the columns that it was trained on.
	Columns  Columns
	positive int
	scorer   Scorer
}

// Probabilities gives one for each label, or nil for a text with no word. It fails only if ctx is done.
func (c *Classifier) Probabilities(ctx context.Context, text string) ([]float64, error) {
	if !segment.IsWord(text) {
		return nil, nil
	}
	return c.scorer.Probabilities(ctx, text)
}

// Complexity returns the classifier as a measure of complexity: the probability of its positive label.
func (c *Classifier) Complexity() (complexity.Scorer, error) {
	if c.positive == noPositive {
		return nil, errors.New("this classifier does not know which of its labels means complex; train it with positive=LABEL")
	}
	return positiveLabel{c}, nil
}

type positiveLabel struct{ *Classifier }

func (p positiveLabel) LogOdds(ctx context.Context, text string) (float64, error) {
	probabilities, err := p.Probabilities(ctx, text)
	if probabilities == nil {
		return math.NaN(), err
	}
	return logOdds(probabilities, p.positive), nil
}

func logOdds(probabilities []float64, positive int) float64 {
	var others float64
	for label, probability := range probabilities {
		if label != positive {
			others += probability
		}
	}
	return math.Log(probabilities[positive] / others)
}

func (p positiveLabel) Explain(ctx context.Context, text string) ([]complexity.Contribution, error) {
	if model, ok := p.scorer.(network); ok {
		return explainNetwork(ctx, model.Model, p.positive, text)
	}
	model, ok := p.scorer.(*linear)
	if !ok || len(p.Labels) != 2 {
		return nil, errors.New("only the score of a maxent or closed_form classifier with two labels is a sum of contributions")
	}
	if !segment.IsWord(text) {
		return nil, nil
	}
	parts, err := model.explain(ctx, text)
	if p.positive == 0 {
		for i := range parts {
			parts[i].Value = -parts[i].Value
		}
	}
	return parts, err
}

// Encode returns the classifier as a fit.
func (c *Classifier) Encode() []byte {
	var w fit.Writer
	w.String(c.Method)
	for _, name := range c.Columns.names() {
		w.String(*name)
	}
	fit.WriteList(&w, c.Labels, func(label dataset.Value) { frame.WriteValue(&w, label) })
	w.Int(c.positive - noPositive)
	c.scorer.Encode(&w)
	return fit.Seal(Kind, version, w.Payload())
}

// Decode reads what Encode wrote, given the lexicon that it was trained with.
func Decode(blob []byte, words *lexicon.Lexicon) (*Classifier, error) {
	r, _, err := fit.Open(blob, Kind, version)
	if err != nil {
		return nil, err
	}
	c := &Classifier{Method: r.Text()}
	for _, name := range c.Columns.names() {
		*name = r.Text()
	}
	c.Labels = fit.ReadList(r, func() dataset.Value { return frame.ReadValue(r) })
	c.positive = r.Index(len(c.Labels)+1) + noPositive
	method, known := findMethod(c.Method)
	if r.Require(known && len(c.Labels) >= 2 && len(c.Labels) <= MaxLabels); r.Err() != nil {
		return nil, r.Err()
	}
	c.scorer = method.Decode(r, len(c.Labels))
	if model, ok := c.scorer.(*linear); ok {
		model.lexicon = words
	}
	return c, r.Close()
}
