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

// train reads the texts twice: for their words, and then for their grams.
func (solver linearTrainer) train(ctx context.Context, examples Examples, options Options) (Scorer, error) {
	task := report.Start(ctx, "training the classifier", 0)
	defer task.Done()
	n := float64(len(examples.Texts))
	m := &linear{features: cmp.Or(options.Features, Full), lexicon: options.Lexicon, shapeSize: 0.7 * n / (n + 100)}
	if err := m.learnVocabulary(ctx, examples.Texts); err != nil {
		return nil, err
	}
	digests, err := m.learnGrams(ctx, examples)
	if err != nil {
		return nil, err
	}
	var vectors maxent.Examples
	r := new(reading)
	for i := range digests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.digest = digests[i]
		m.vectorize(r)
		vectors.Add(examples.Labels[i], r.features, r.values)
		task.Add(1)
	}
	m.model, err = maxent.Train(ctx, &vectors, maxent.Options{
		Method: maxent.Method(solver), Labels: examples.Classes, Penalty: options.Penalty, HeldOut: examples.HeldOut,
	})
	return m, err
}

// textCount counts the texts that hold something.
type textCount struct{ texts, last int32 }

func (c *textCount) seeIn(text int) {
	if c.last != int32(text+1) {
		*c = textCount{c.texts + 1, int32(text + 1)}
	}
}

type counted[K cmp.Ordered] struct {
	key   K
	texts int32
}

// commonest returns up to limit keys, by falling count.
func commonest[K cmp.Ordered](kept []counted[K], limit int) []K {
	slices.SortFunc(kept, func(a, b counted[K]) int {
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
		counts   = map[string]*textCount{}
	)
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return err
		}
		for sentence := range splitter.Sentences(text) {
			for _, word := range sentence.Words {
				key = lexicon.Fold(key[:0], word.Text)
				count := counts[string(key)]
				if count == nil {
					count = new(textCount)
					counts[string(key)] = count
				}
				count.seeIn(i)
			}
		}
	}
	var kept []counted[string]
	for word, count := range counts {
		if count.texts > 1 || len(texts) < fewTexts {
			kept = append(kept, counted[string]{word, count.texts})
		}
	}
	m.vocabulary = commonest(kept, 1<<unitBits-int(firstWord))
	m.indexVocabulary()
	return nil
}

func (m *linear) learnGrams(ctx context.Context, examples Examples) (digests []digest, err error) {
	counts, r := newGramTable[textCount](0), new(reading)
	statistics := make([][]float64, len(statisticNames()))
	for i, text := range examples.Texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.read(m, text)
		digests = append(digests, digest{slices.Clone(r.words), slices.Clone(r.shapes), r.tally, r.sentences, r.characters})
		for _, g := range r.listGrams(m.features) {
			counts.add(g).seeIn(i)
		}
		next := 0
		r.statistics(func(_ string, value float64) {
			statistics[next] = append(statistics[next], value)
			next++
		})
	}
	var kept []counted[uint64]
	for _, slot := range counts.slots {
		if slot.value.texts > 1 || slot.key != 0 && slot.key.isSingle() {
			kept = append(kept, counted[uint64]{uint64(slot.key), slot.value.texts})
		}
	}
	m.grams = commonest(kept, maxWeights/examples.Classes)
	for _, g := range m.grams {
		// As in scikit-learn: as if one more text held every gram.
		m.rarities = append(m.rarities, float32(1+math.Log(float64(1+len(examples.Texts))/float64(1+counts.find(gram(g)).value.texts))))
	}
	m.indexGrams()
	if m.features == Full {
		for _, values := range statistics {
			m.scalings = append(m.scalings, learnScaling(values, examples))
		}
	}
	return digests, nil
}
