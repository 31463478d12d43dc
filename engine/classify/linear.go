package classify

import (
	"context"
	"math"

	"lsdb/engine/complexity"
	"lsdb/engine/fit"
	"lsdb/engine/lexicon"
	"lsdb/engine/maxent"
	"lsdb/engine/segment"
)

// linear is a log-linear model of a text. Its features are the grams, then the
// statistics, then a constant.
type linear struct {
	features    Features
	lexicon     *lexicon.Lexicon
	vocabulary  []string // commonest first
	grams       []uint64
	rarities    []float32 // each gram's inverse document frequency, or for Full its root
	shapeSize   float64   // the length of the shapes' vector, beside 1 for the words'
	usualTokens float64   // the mean length of the training texts
	scalings    []scaling
	model       *maxent.Model

	units  map[string]unit
	gramAt *gramTable[int32]
}

func linearMethod(name string, solver maxent.Method) Method {
	return Method{Name: name, Train: linearTrainer(solver).train, Decode: decodeLinear}
}

func (m *linear) indexVocabulary() {
	m.units = make(map[string]unit, len(m.vocabulary))
	for i, word := range m.vocabulary {
		m.units[word] = firstWord + unit(i)
	}
}

func (m *linear) indexGrams() {
	m.gramAt = newGramTable[int32](len(m.grams))
	for i, g := range m.grams {
		*m.gramAt.add(gram(g)) = int32(i)
	}
}

func (m *linear) featureCount() int { return len(m.grams) + len(m.scalings) + 1 }

// vectorize fills the reading's features and values.
func (m *linear) vectorize(ctx context.Context, r *reading) error {
	const checkEvery = 1 << 16
	if len(r.counts) < len(m.grams) {
		r.counts = make([]int32, len(m.grams))
	}
	r.features, r.values = r.features[:0], r.values[:0]
	var sizes, known [4]int // the distinct grams and all the grams of each block; the blocks come in order
	for i, g := range r.listGrams(m.features) {
		if (i+1)%checkEvery == 0 && ctx.Err() != nil {
			clear(r.counts)
			return ctx.Err()
		}
		if slot := m.gramAt.find(g); slot.key == g {
			known[g>>blockShift]++
			if r.counts[slot.value]++; r.counts[slot.value] == 1 {
				r.features = append(r.features, slot.value)
				sizes[g>>blockShift]++
			}
		}
	}
	for _, at := range r.features {
		value := m.rarities[at]
		if r.counts[at] > 1 {
			value *= float32(1 + math.Log(float64(r.counts[at])))
		}
		if m.features == BagOfWords {
			value = 1
		}
		r.values, r.counts[at] = append(r.values, value), 0
	}
	switch m.features {
	case TFIDF:
		setLength(r.values, 0, 1)
	case Full:
		m.scaleBlocks(r, sizes, 2*len(r.words)-1-known[0])
	}
	next := len(m.grams)
	if m.features == Full {
		r.statistics(func(_ string, value float64) {
			r.features, r.values = append(r.features, int32(next)), append(r.values, m.scalings[next-len(m.grams)].apply(value))
			next++
		})
	}
	r.features, r.values = append(r.features, int32(next)), append(r.values, 1)
	return nil
}

// scaleBlocks gives each block its length. Unknown words and pairs count towards theirs as the rarest
// grams do: a training text has few of them, so the known ones of a new text would otherwise weigh too much.
func (m *linear) scaleBlocks(r *reading, sizes [4]int, unknown int) {
	if len(r.values) == 0 {
		return
	}
	// A longer text holds more evidence, up to a point.
	length := math.Pow(min(float64(len(r.words))/m.usualTokens, 10), 0.15)
	rarest := float64(m.rarities[len(m.rarities)-1])
	setLength(r.values[:sizes[0]], float64(unknown)*rarest*rarest, length)
	rest := r.values[sizes[0]:]
	for i, share := range [...]float64{1, 0.55, 0.65} {
		setLength(rest[:sizes[i+1]], 0, share*length*m.shapeSize)
		rest = rest[sizes[i+1]:]
	}
}

// setLength scales a vector to a length, given the sum of squares of any parts that it leaves out.
func setLength(vector []float32, squares, length float64) {
	for _, value := range vector {
		squares += float64(value * value)
	}
	factor := float32(length / math.Sqrt(squares))
	for i := range vector {
		vector[i] *= factor
	}
}

func (m *linear) readVector(ctx context.Context, r *reading, text string) error {
	if err := r.read(ctx, m, text); err != nil {
		return err
	}
	return m.vectorize(ctx, r)
}

func (m *linear) Probabilities(ctx context.Context, text string) ([]float64, error) {
	r := readings.Get().(*reading)
	defer readings.Put(r)
	if err := m.readVector(ctx, r, text); err != nil {
		return nil, err
	}
	return m.model.Probabilities(r.features, r.values), nil
}

// explain splits the log odds of the second of two labels. A gram's part is shared among its uses.
func (m *linear) explain(ctx context.Context, text string) ([]complexity.Contribution, error) {
	r := new(reading)
	if err := m.readVector(ctx, r, text); err != nil {
		return nil, err
	}
	join := func(first, last int) segment.Span {
		a, b := r.spans[first], r.spans[last]
		return segment.Span{From: a.From, To: b.To, Start: a.Start, Length: b.Start + b.Length - a.Start}
	}
	partOf, uses := map[int32]float64{}, map[gram]float64{}
	for i, at := range r.features {
		partOf[at] = float64(r.values[i]) * float64(m.model.Weights[at])
	}
	parts := []complexity.Contribution{{Feature: complexity.Baseline, Value: partOf[int32(m.featureCount()-1)]}}
	placeOf := map[string]int{}
	for i, name := range statisticNames()[:len(m.scalings)] {
		if placeOf[name] == 0 {
			placeOf[name] = len(parts)
			parts = append(parts, complexity.Contribution{Feature: name, Span: join(0, len(r.spans)-1)})
		}
		parts[placeOf[name]].Value += partOf[int32(len(m.grams)+i)]
	}
	r.eachGram(m.features, func(g gram, _, _ int) { uses[g]++ })
	r.eachGram(m.features, func(g gram, first, last int) {
		if slot := m.gramAt.find(g); slot.key == g && ctx.Err() == nil {
			parts = append(parts, complexity.Contribution{Feature: m.describe(g), Span: join(first, last), Value: partOf[slot.value] / uses[g]})
		}
	})
	return parts, ctx.Err()
}

func (m *linear) Encode(w *fit.Writer) {
	w.String(string(m.features))
	w.Strings(m.vocabulary)
	fit.WriteArray(w, m.grams)
	fit.WriteArray(w, m.rarities)
	w.Float(m.shapeSize)
	w.Float(m.usualTokens)
	fit.WriteList(w, m.scalings, func(s scaling) {
		w.Float(s.mean)
		w.Float(s.spread)
		w.Float(s.size)
	})
	fit.WriteArray(w, m.model.Weights)
}

func decodeLinear(r *fit.Reader, classes int) Scorer {
	m := &linear{
		features: Features(r.Text()), vocabulary: r.Strings(),
		grams: fit.ReadArray[uint64](r), rarities: fit.ReadArray[float32](r), shapeSize: r.Float(), usualTokens: r.Float(),
		scalings: fit.ReadList(r, func() scaling { return scaling{r.Float(), r.Float(), r.Float()} }),
		model:    maxent.Restore(classes, fit.ReadArray[float32](r)),
	}
	if m.features == Full {
		r.Require(len(m.scalings) == len(statisticNames()))
	} else {
		r.Require(len(m.scalings) == 0 && (m.features == TFIDF || m.features == BagOfWords))
	}
	r.Require(len(m.rarities) == len(m.grams) && len(m.model.Weights) == m.featureCount()*m.model.Columns)
	m.indexVocabulary()
	m.indexGrams()
	return m
}
