package classify

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"lsdb/engine/complexity"
)

// statistics visits the numbers that describe a whole text, always in the same
// order, which is stored. Lengths also come past a series of knots, so that
// their effect can bend.
func (r *digest) statistics(visit func(name string, value float64)) {
	words := float64(r.tally.Words())
	means := r.tally.Means()
	for i, mean := range means[:complexity.WordChoice] {
		visit(complexity.MeasureName(i), mean)
		visit(complexity.MeasureName(i), math.Asinh(mean*words))
	}
	bent := func(name string, value float64, knots ...float64) {
		value = math.Log1p(value)
		visit(name, value)
		for _, knot := range knots {
			visit(name, max(0, value-knot))
		}
	}
	bent("text length", words, 2.4, 2.8, 3.2, 3.6, 4.2, 4.8, 5.4)
	bent("text length", float64(r.sentences), 0.7, 1.1, 1.6, 2.2)
	bent("text length", float64(r.characters))
	bent("sentence length", words/float64(max(r.sentences, 1)), 2.4, 2.7, 3, 3.3, 3.6)
	visit("word length", float64(r.characters)/max(words, 1))
	// A corpus often mixes sources, which their typography tells apart, and in which a length means different things.
	for _, style := range r.typography() {
		visit("typography", style)
		for _, knot := range [...]float64{0, 3.2, 3.6, 4.2, 4.8, 5.4} {
			visit("typography", style*max(0, math.Log1p(words)-knot))
		}
		visit("typography", style*math.Log1p(float64(r.sentences)))
		for _, mean := range means[:5] {
			visit("typography", style*mean)
		}
	}
}

// typography says, each from -1/2 to 1/2, whether a text has capitals and whether its marks stand apart.
func (r *digest) typography() [2]float64 {
	var capitals, marks, apart float64
	for i, shape := range r.shapes {
		if shape == capitalShape {
			capitals = 1
		}
		if r.spacing[i] != 0 {
			marks++
		}
		if r.spacing[i] == markApart {
			apart++
		}
	}
	return [...]float64{capitals - 0.5, min(1, 2*apart/max(marks, 1)) - 0.5}
}

func statisticNames() (names []string) {
	new(digest).statistics(func(name string, _ float64) { names = append(names, name) })
	return names
}

// scaling puts a statistic on the scale of the n-grams.
type scaling struct{ mean, spread, size float64 }

func (s scaling) apply(value float64) float32 {
	const limit = 5 // standard deviations
	return float32(s.size * min(max((value-s.mean)/s.spread, -limit), limit))
}

// learnScaling standardises a statistic. In a small sample the statistics would
// drown the words with their noise, so each is shrunk there unless it differs
// between the classes by more than chance, as its F ratio tells.
func learnScaling(values []float64, examples Examples) scaling {
	const size, manyTexts, notableF = 0.1, 500, 4
	mean, variance := stat.PopMeanVariance(values, nil)
	if !(variance > 1e-12) {
		return scaling{spread: 1}
	}
	sums, counts := make([]float64, examples.Classes), make([]float64, examples.Classes)
	for i, label := range examples.Labels {
		sums[label] += values[i] - mean
		counts[label]++
	}
	var between float64
	for label, sum := range sums {
		between += sum * sum / max(counts[label], 1)
	}
	n, classes := float64(len(values)), float64(examples.Classes)
	f := between / (classes - 1) / max(n*variance-between, 1e-12) * max(n-classes, 1e-12)
	return scaling{mean, math.Sqrt(variance), size * max(n/(n+manyTexts), 1-notableF/f)}
}
