package classify

import (
	"lsdb/engine/dataset"
	"lsdb/engine/problem"
)

// Describe lists a linear classifier's weights, where of two labels only the second
// has any, or a network's layers with their numbers of parameters.
func (c *Classifier) Describe() (terms []problem.Term) {
	if model, ok := c.scorer.(network); ok {
		for _, layer := range model.Layers() {
			terms = append(terms, problem.Term{Name: layer.Name, Weight: dataset.IntValue(int64(layer.Parameters))})
		}
	}
	m, ok := c.scorer.(*linear)
	if !ok {
		return terms
	}
	names := make([]string, len(m.grams), m.featureCount())
	for i, g := range m.grams {
		names[i] = m.describe(gram(g))
	}
	names = append(append(names, statisticNames()[:len(m.scalings)]...), "(intercept)")
	labels := c.Labels[len(c.Labels)-m.model.Columns:]
	terms = make([]problem.Term, len(m.model.Weights))
	for i, weight := range m.model.Weights {
		terms[i] = problem.Term{Name: names[i/len(labels)], Class: labels[i%len(labels)], Coefficient: dataset.RealValue(float64(weight))}
	}
	return terms
}
