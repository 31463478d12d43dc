package maxent

// Restore returns the model that has the given weights and the default Parts.
func Restore(labels int, weights []float32) *Model {
	parts := defaultParts(labels)
	return &Model{Weights: weights, Columns: parts[labels-1][0] + 1, Parts: parts}
}
