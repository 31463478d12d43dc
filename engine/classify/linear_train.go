package classify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"lsdb/engine/lexicon"
	"lsdb/engine/maxent"
	"lsdb/engine/report"
	"lsdb/engine/segment"
)

const (
	// maxWeights bounds memory: with many labels, only the commonest grams are kept.
	maxWeights = 4 << 20
	// fewTexts is the size below which even a word seen once is worth a weight.
	fewTexts = 1000
)

type linearTrainer maxent.Method

// train reads the texts three times: for their words, their grams and their vectors.
func (solver linearTrainer) train(ctx context.Context, examples Examples, options Options) (Scorer, error) {
	task := report.Start(ctx, "training the classifier", 0)
	defer task.Done()
	n := float64(len(examples.Texts))
	m := &linear{features: cmp.Or(options.Features, Full), lexicon: options.Lexicon, shapeSize: 0.7 * n / (n + 100)}
	if err := m.learnVocabulary(ctx, examples.Texts); err != nil {
		return nil, err
	}
	if err := m.learnGrams(ctx, examples); err != nil {
		return nil, err
	}
	var vectors maxent.Examples
	r := new(reading)
	for i, text := range examples.Texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.read(m, text)
		m.vectorize(r)
		vectors.Add(examples.Labels[i], r.features, r.values)
		task.Add(1)
	}
	var err error
	m.model, err = maxent.Train(ctx, &vectors, maxent.Options{
		Method: maxent.Method(solver), Labels: examples.Classes, Penalty: options.Penalty, HeldOut: examples.HeldOut,
	})
	return m, err
}

// textCount counts the texts that hold something.
type textCount struct{ texts, last int32 }

func (c textCount) seenIn(text int) textCount {
	if c.last != int32(text+1) {
		c = textCount{c.texts + 1, int32(text + 1)}
	}
	return c
}

// commonest returns up to limit keys that are worth keeping, by falling count.
func commonest[K cmp.Ordered](counts map[K]textCount, limit int, once func(K) bool) []K {
	type counted struct {
		key   K
		texts int32
	}
	var kept []counted
	for key, count := range counts {
		if count.texts > 1 || once(key) {
			kept = append(kept, counted{key, count.texts})
		}
	}
	slices.SortFunc(kept, func(a, b counted) int {
		if a.texts != b.texts {
			return int(b.texts - a.texts)
		}
		return cmp.Compare(a.key, b.key)
	})
	keys := make([]K, min(len(kept), limit))
	for i := range keys {
		keys[i] = kept[i].key
	}
	return keys
}

func (m *linear) learnVocabulary(ctx context.Context, texts []string) error {
	var (
		splitter segment.Splitter
		key      []byte
		counts   = map[string]textCount{}
	)
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return err
		}
		for sentence := range splitter.Sentences(text) {
			for _, word := range sentence.Words {
				key = lexicon.Fold(key[:0], word.Text)
				if count := counts[string(key)]; count.seenIn(i) != count {
					counts[string(key)] = count.seenIn(i)
				}
			}
		}
	}
	m.vocabulary = commonest(counts, 1<<unitBits-int(firstWord), func(string) bool { return len(texts) < fewTexts })
	m.indexVocabulary()
	return nil
}

func (m *linear) learnGrams(ctx context.Context, examples Examples) error {
	counts, r := map[uint64]textCount{}, new(reading)
	statistics := make([][]float64, len(statisticNames()))
	for i, text := range examples.Texts {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.read(m, text)
		r.eachGram(m.features, func(g gram, _, _ int) { counts[uint64(g)] = counts[uint64(g)].seenIn(i) })
		next := 0
		r.statistics(func(_ string, value float64) {
			statistics[next] = append(statistics[next], value)
			next++
		})
	}
	m.grams = commonest(counts, maxWeights/examples.Classes, func(g uint64) bool { return gram(g).isSingle() })
	for _, g := range m.grams {
		// As in scikit-learn: as if one more text held every gram.
		m.rarities = append(m.rarities, float32(1+math.Log(float64(1+len(examples.Texts))/float64(1+counts[g].texts))))
	}
	m.indexGrams()
	if m.features == Full {
		for _, values := range statistics {
			m.scalings = append(m.scalings, learnScaling(values, examples))
		}
	}
	return nil
}
