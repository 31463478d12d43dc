package tagger

import (
	"cmp"
	"context"
	"slices"

	"lsdb/engine/maxent"
	"lsdb/engine/report"
)

// folds is how many parts the corpus is cut into. Each part's features come
// from the lexicon of the others, so that in training words are unknown as
// often, and in the same way, as they will be in use.
const folds = 20

// observations holds the numbered features of each labelled word.
type observations struct {
	numbers map[key]int32
	keys    []key
	times   []int32 // that each feature was seen

	features []int32
	ends     []int
	labels   []int
	foldEnds []int
}

func (o *observations) number(into []int32, keys []key) []int32 {
	for _, k := range keys {
		k &^= valueMask
		n, ok := o.numbers[k]
		if !ok {
			n = int32(len(o.keys))
			o.numbers[k], o.keys, o.times = n, append(o.keys, k), append(o.times, 0)
		}
		into = append(into, n)
	}
	return into
}

func (o *observations) observe(ctx context.Context, sentences [][]token, lexicon *tally, model *Model) error {
	var (
		known   vocabulary
		list    featureList
		words   []*wordType
		h       = history{kinds: kindsOf(model.labels)}
		outside = edge()
		ofType  = map[*wordType]*[window][]int32{}
	)
	meet := func(w *wordType) {
		ofType[w] = new([window][]int32)
		for place := range window {
			ofType[w][place] = o.number(nil, list.ofType(w, place-reach, lexicon))
		}
	}
	meet(outside)
	for _, sentence := range sentences {
		if err := ctx.Err(); err != nil {
			return err
		}
		words = words[:0]
		for _, token := range sentence {
			w, isNew := known.find(token.form)
			if isNew {
				w.describe(token.form, lexicon, &model.hints)
				meet(w)
			}
			words = append(words, w)
		}
		h.start(words, outside)
		for i, token := range sentence {
			if token.label == noLabel {
				continue
			}
			for place, w := range h.around(i) {
				o.features = append(o.features, ofType[w][place]...)
			}
			o.features = o.number(o.features, list.inContext(&h, i))
			o.ends, o.labels = append(o.ends, len(o.features)), append(o.labels, token.label)
			h.advance(i, token.label)
		}
	}
	return nil
}

// examples keeps the features seen in least folds or more, or the commonest most of them.
func (o *observations) examples(ctx context.Context, least int32, most int) (*maxent.Examples, []key) {
	spread, lastFold := make([]int32, len(o.keys)), make([]int, len(o.keys))
	start := 0
	for fold, end := range o.foldEnds {
		for _, feature := range o.features[start:end] {
			if o.times[feature]++; lastFold[feature] <= fold {
				lastFold[feature] = fold + 1
				spread[feature]++
			}
		}
		start = end
	}
	var order []int32
	for feature := range spread {
		if spread[feature] >= least {
			order = append(order, int32(feature))
		}
	}
	// Common features side by side stay in the processor's cache.
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(o.times[b], o.times[a]) })
	if len(order) > most {
		report.Notef(ctx, "kept the commonest %d of %d features, to bound memory", most, len(order))
		order = order[:most]
	}
	keys, renumbered := make([]key, len(order)), make([]int32, len(o.keys))
	for i, f := range order {
		keys[i], renumbered[f] = o.keys[f], int32(i+1)
	}
	var examples maxent.Examples
	var kept []int32
	start = 0
	for i, end := range o.ends {
		if ctx.Err() != nil {
			break // the trainer reports it
		}
		kept = kept[:0]
		for _, feature := range o.features[start:end] {
			if n := renumbered[feature]; n != 0 {
				kept = append(kept, n-1)
			}
		}
		examples.Add(o.labels[i], kept, nil)
		start = end
	}
	return &examples, keys
}

func trainWeights(ctx context.Context, c *corpus, model *Model, options Options) (*weights, error) {
	seen := &observations{numbers: map[key]int32{}}
	for fold := range folds {
		from, to := fold*len(c.sentences)/folds, (fold+1)*len(c.sentences)/folds
		if err := seen.observe(ctx, c.sentences[from:to], c.lexicon(from, to), model); err != nil {
			return nil, err
		}
		seen.foldEnds = append(seen.foldEnds, len(seen.features))
	}
	parts, columns := columnsOf(model.labels)
	settings := maxent.Options{
		Method: maxent.Stochastic, Labels: len(parts), Parts: parts, Seed: options.Seed,
		Epochs: cmp.Or(options.Epochs, DefaultEpochs), Rate: 0.1, Dropout: 0.28,
	}
	// scale makes the probabilities about as often right as they claim to be.
	most, scale := mostWeights/widthOf(columns), 0.85
	if options.Method == ClosedForm {
		// Its scores run from 0 to about the number of labels, and it holds eight vectors of float64.
		most, scale = most/8, 10/float64(len(parts))
		settings.Method, settings.Epochs = maxent.ClosedForm, 30
		settings.Penalty = min(30, float64(len(seen.labels))/500) / float64(len(seen.labels)*len(parts))
	}
	// A feature of one fold alone is mostly a name from one document, but a tiny corpus has little else.
	least := int32(2)
	if len(seen.labels) < 5000 || len(c.sentences) < folds {
		least = 1
	}
	examples, keys := seen.examples(ctx, least, most)
	settings.Features = len(keys)
	trained, err := maxent.Train(ctx, examples, settings)
	if err != nil {
		return nil, err
	}
	return quantize(trained, keys, model.labels, scale), nil
}
