package classify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/complexity"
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
	m := &linear{features: cmp.Or(options.Features, Full), lexicon: options.Lexicon, shapeSize: 0.55 * n / (n + 100)}
	if err := m.learnVocabulary(ctx, examples.Texts); err != nil {
		return nil, err
	}
	digests, err := m.learnGrams(ctx, examples)
	if err != nil {
		return nil, err
	}
	emphasis, err := m.learnEmphasis(ctx, digests, examples)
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
		if err := m.vectorize(ctx, r); err != nil {
			return nil, err
		}
		for at, feature := range r.features {
			r.values[at] *= emphasis[feature]
		}
		vectors.Add(examples.Labels[i], r.features, r.values)
		task.Add(1)
	}
	m.model, err = maxent.Train(ctx, &vectors, maxent.Options{
		Method: maxent.Method(solver), Labels: examples.Classes, Penalty: options.Penalty, HeldOut: examples.HeldOut,
	})
	if err != nil {
		return nil, err
	}
	for i := range m.model.Weights {
		m.model.Weights[i] *= emphasis[i/m.model.Columns]
	}
	return m, nil
}

// learnEmphasis scales each gram by how unevenly it falls among the classes,
// which eases the penalty on the telling ones (Wang and Manning 2012). The
// held-out texts take no part, so that they still choose the penalty fairly.
func (m *linear) learnEmphasis(ctx context.Context, digests []digest, examples Examples) ([]float32, error) {
	const least, prior = 0.6, 2
	emphasis := slices.Repeat([]float32{1}, m.featureCount())
	if m.features != Full {
		return emphasis, nil
	}
	classes, r := examples.Classes, new(reading)
	counts, totals := make([]textCount, len(m.grams)*classes), make([]float64, classes)
	for i, label := range examples.Labels {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if r.digest = digests[i]; examples.HeldOut[i] {
			continue
		}
		for _, g := range r.listGrams(Full) {
			if slot := m.gramAt.find(g); slot.key == g {
				counts[int(slot.value)*classes+label].seeIn(i)
			}
		}
	}
	for i, count := range counts {
		totals[i%classes] += float64(count.texts)
	}
	total := floats.Sum(totals)
	for at := range m.grams {
		row, all, widest := counts[at*classes:][:classes], 0.0, 0.0
		for _, count := range row {
			all += float64(count.texts)
		}
		for class, count := range row {
			// The prior is shared out as the grams are, so an unseen gram is even.
			if share, own := totals[class]/total, float64(count.texts); share > 0 && share < 1 {
				widest = max(widest, math.Abs(math.Log((own/share+2*prior)/((all-own)/(1-share)+2*prior))))
			}
		}
		emphasis[at] = float32(least + min(widest, 2))
	}
	return emphasis, nil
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
	var key []byte
	counts := map[string]*textCount{}
	for i, text := range texts {
		err := complexity.EachSentence(ctx, text, func(sentence *segment.Sentence) {
			for _, word := range sentence.Words {
				key = lexicon.Fold(key[:0], word.Text)
				count := counts[string(key)]
				if count == nil {
					count = new(textCount)
					counts[string(key)] = count
				}
				count.seeIn(i)
			}
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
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
		if err := r.read(ctx, m, text); err != nil {
			return nil, err
		}
		digests = append(digests, digest{slices.Clone(r.words), slices.Clone(r.shapes), slices.Clone(r.spacing), r.tally, r.sentences, r.characters})
		m.usualTokens += float64(len(r.words)) / float64(len(examples.Texts))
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
		rarity := 1 + math.Log(float64(1+len(examples.Texts))/float64(1+counts.find(gram(g)).value.texts))
		if m.features == Full {
			rarity = math.Sqrt(rarity) // style shows in common words too
		}
		m.rarities = append(m.rarities, float32(rarity))
	}
	m.indexGrams()
	if m.features == Full {
		for _, values := range statistics {
			m.scalings = append(m.scalings, learnScaling(values, examples))
		}
	}
	return digests, nil
}
