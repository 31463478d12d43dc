package complexity

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"lsdb/engine/lexicon"
	"lsdb/engine/maxent"
)

// Source is one corpus to learn from.
type Source struct {
	Texts []string
	// Pairs index a harder text, then an easier one.
	Pairs [][2]int
	// Complex and Simple index the texts that lie on each side of a score of 1/2.
	Complex, Simple []int
	// Weight is the source's share of the training, whatever its size.
	Weight float64
}

// orderPenalty is strong, so that correlated measures share their weight. A
// weaker one fits each corpus better, and a corpus that was left out worse.
const orderPenalty = 0.03

// Train learns in two steps. The weights come from the differences within
// pairs, in which a corpus's topics and typography cancel out. Their scale and
// the baseline then come from the labels.
func Train(ctx context.Context, words *lexicon.Lexicon, sources []Source) (*Model, error) {
	tallies := make([][]Tally, len(sources))
	for s, source := range sources {
		for _, text := range source.Texts {
			whole, _, err := measureText(ctx, words, text)
			if err != nil {
				return nil, err
			}
			tallies[s] = append(tallies[s], whole)
		}
	}
	m := &Model{Lexicon: words}
	if err := m.learnOrder(ctx, sources, tallies); err != nil {
		return nil, err
	}
	return m, m.calibrate(ctx, sources, tallies)
}

func (m *Model) learnOrder(ctx context.Context, sources []Source, tallies [][]Tally) error {
	spread := spreads(tallies)
	features, values := make([]int32, MeasureCount), make([]float32, MeasureCount)
	var examples maxent.Examples
	for s, source := range sources {
		for _, pair := range source.Pairs {
			harder, easier := tallies[s][pair[0]].Means(), tallies[s][pair[1]].Means()
			for i := range features {
				features[i], values[i] = int32(i), float32((harder[i]-easier[i])/spread[i])
			}
			// Editors keep names and numbers while they cut the rest, which would make them look easy.
			values[name], values[rareName], values[number] = 0, 0, 0
			examples.AddWeighted(1, source.Weight/float64(len(source.Pairs)), features, values)
		}
	}
	order, err := maxent.Train(ctx, &examples, maxent.Options{Labels: 2, Penalty: orderPenalty})
	if err != nil {
		return err
	}
	for i, weight := range order.Weights {
		m.weights[i] = float64(weight) / spread[i]
	}
	return nil
}

// spreads returns each measure's standard deviation. The floor keeps a rare
// mark, such as the semicolon, from outweighing all the words of a sentence.
func spreads(tallies [][]Tally) (spread Measures) {
	var columns [MeasureCount][]float64
	for _, source := range tallies {
		for i := range source {
			for measure, mean := range source[i].Means() {
				columns[measure] = append(columns[measure], mean)
			}
		}
	}
	for measure, column := range columns {
		spread[measure] = math.Max(stat.StdDev(column, nil), 0.1)
	}
	return spread
}

func (m *Model) calibrate(ctx context.Context, sources []Source, tallies [][]Tally) error {
	var examples maxent.Examples
	for s, source := range sources {
		for label, texts := range [...][]int{source.Simple, source.Complex} {
			for _, text := range texts {
				examples.AddWeighted(label, source.Weight/float64(len(texts)), []int32{0, 1}, []float32{1, float32(m.Weigh(&tallies[s][text]))})
			}
		}
	}
	line, err := maxent.Train(ctx, &examples, maxent.Options{Labels: 2, Penalty: 1e-6})
	if err != nil {
		return err
	}
	m.bias = float64(line.Weights[0])
	for i := range m.weights {
		m.weights[i] *= float64(line.Weights[1])
	}
	return nil
}
