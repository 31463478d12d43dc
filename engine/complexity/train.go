package complexity

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lsdb/engine/lexicon"
	"lsdb/engine/maxent"
)

// Source is one corpus to learn from.
type Source struct {
	Texts []string
	// Pairs index a harder text, then an easier one.
	Pairs [][2]int
	// Rewritten tells that each pair is two versions of one text.
	Rewritten bool
	// Complex and Simple index the texts that lie on each side of a score of 1/2.
	Complex, Simple []int
	Shares
}

// Shares are a source's part, whatever its size, in training the weights for a sentence and for a passage.
type Shares struct{ Sentence, Passage float64 }

// orderPenalty is strong, so that correlated measures share their weight. A
// weaker one fits each corpus better, and a corpus that was left out worse.
const orderPenalty = 0.03

// lesson is a source as one line learns from it.
type lesson struct {
	*Source
	means  []Measures
	weight float64
}

// Train learns in two steps. The weights come from the differences within
// pairs, in which a corpus's topics and typography cancel out. Their scale and
// the baseline then come from the labels.
func Train(ctx context.Context, words *lexicon.Lexicon, sources []Source) (*Model, error) {
	var sentences, passages []lesson
	for s := range sources {
		source := &sources[s]
		var (
			whole Tally
			means []Measures
		)
		for _, text := range source.Texts {
			text, _ = evenSpacing(text)
			if _, err := whole.read(ctx, words, text); err != nil {
				return nil, err
			}
			means = append(means, whole.Means())
		}
		if sentences = append(sentences, lesson{source, means, source.Sentence}); source.Passage > 0 {
			passages = append(passages, lesson{source, means, source.Passage})
		}
	}
	m := &Model{Lexicon: words}
	// A name or a number is no burden as such, and a rare mark must not outweigh all the words of a sentence.
	if err := m.sentence.learnOrder(ctx, sentences, 0.1, name, rareName, strangeName, number); err != nil {
		return nil, err
	}
	// What else is left out tells easy from hard in an encyclopedia, and misleads in fiction and older prose.
	if err := m.passage.learnOrder(ctx, passages, 0.01, name, rareName, number,
		difficulty, hardWord, contentDifficulty, rarity, rareWord, wordLength, wordAge, lateWord, sentenceLength); err != nil {
		return nil, err
	}
	if err := m.sentence.calibrate(ctx, sentences); err != nil {
		return nil, err
	}
	m.passage.match(&m.sentence, passages)
	return m, nil
}

// learnOrder sets the weights, but for those left out. Each measure is of a
// burden, so one that gets a negative weight only offsets another, and is left out too.
func (l *line) learnOrder(ctx context.Context, lessons []lesson, leastSpread float64, leftOut ...int) error {
	spread := spreads(lessons, leastSpread)
	for {
		order, err := maxent.Train(ctx, differences(lessons, &spread, leftOut), maxent.Options{Labels: 2, Penalty: orderPenalty})
		if err != nil {
			return err
		}
		for i, weight := range order.Weights {
			l.weights[i] = float64(weight) / spread[i]
		}
		lowest := floats.MinIdx(l.weights[:])
		if l.weights[lowest] >= 0 {
			return nil
		}
		leftOut = append(leftOut, lowest)
	}
}

func differences(lessons []lesson, spread *Measures, leftOut []int) *maxent.Examples {
	features, values := make([]int32, MeasureCount), make([]float32, MeasureCount)
	var examples maxent.Examples
	for _, lesson := range lessons {
		for _, pair := range lesson.Pairs {
			for i := range features {
				features[i], values[i] = int32(i), float32((lesson.means[pair[0]][i]-lesson.means[pair[1]][i])/spread[i])
				// Editors keep names while they cut the rest, which would make them look easy.
				if slices.Contains(leftOut, i) || i == strangeName && lesson.Rewritten {
					values[i] = 0
				}
			}
			examples.AddWeighted(1, lesson.weight/float64(len(lesson.Pairs)), features, values)
		}
	}
	return &examples
}

// moments returns the mean and standard deviation of a value of the texts, with each lesson given its weight.
func moments(lessons []lesson, of func(*Measures) float64) (mean, spread float64) {
	var values, weights []float64
	for _, lesson := range lessons {
		for i := range lesson.means {
			values, weights = append(values, of(&lesson.means[i])), append(weights, lesson.weight/float64(len(lesson.means)))
		}
	}
	return stat.PopMeanStdDev(values, weights)
}

func spreads(lessons []lesson, least float64) (spread Measures) {
	for measure := range spread {
		_, deviation := moments(lessons, func(means *Measures) float64 { return means[measure] })
		spread[measure] = math.Max(deviation, least)
	}
	return spread
}

func (l *line) calibrate(ctx context.Context, lessons []lesson) error {
	var examples maxent.Examples
	for _, lesson := range lessons {
		for label, texts := range [...][]int{lesson.Simple, lesson.Complex} {
			for _, text := range texts {
				examples.AddWeighted(label, lesson.weight/float64(len(texts)), []int32{0, 1}, []float32{1, float32(l.weigh(&lesson.means[text]))})
			}
		}
	}
	fitted, err := maxent.Train(ctx, &examples, maxent.Options{Labels: 2, Penalty: 1e-6})
	if err != nil {
		return err
	}
	l.bias = float64(fitted.Weights[0])
	floats.Scale(float64(fitted.Weights[1]), l.weights[:])
	return nil
}

// match gives the lessons' texts the mean and spread that they have on another line, so that both share one scale.
func (l *line) match(other *line, lessons []lesson) {
	mean, spread := moments(lessons, l.weigh)
	otherMean, otherSpread := moments(lessons, other.weigh)
	floats.Scale(otherSpread/spread, l.weights[:])
	l.bias = otherMean - mean*otherSpread/spread
}
