package logistic

import (
	"slices"

	"lsdb/engine/frame"
)

// sample is one pair of training and validation rows, as the trainer reads it.
// The first class with training rows scores 0, and the others are its rivals.
type sample struct {
	// train is each row's share of the training weight.
	train []float64
	// present lists the classes with training rows, and totals their weights.
	present []int
	totals  []float64
	// wanted is train in each rival's own rows, and else 0, one rival after another.
	wanted []float64
	// validating lists the validation rows, and validate has their weights.
	validating []int32
	validate   []float64
}

// newSample takes over the weights that it is given.
func newSample(target *frame.Column, train, validate []float64) *sample {
	s, labels := &sample{train: train, validate: validate[:0]}, target.Codes
	totals, total := make([]float64, target.Categories()), 0.0
	for row, weight := range train {
		totals[labels[row]] += weight
		total += weight
	}
	rival := slices.Repeat([]int{-1}, len(totals))
	for class, weight := range totals {
		if weight > 0 {
			rival[class], s.present, s.totals = len(s.present)-1, append(s.present, class), append(s.totals, weight)
		}
	}
	s.wanted = make([]float64, s.rivals()*len(labels))
	for row, weight := range validate {
		train[row] /= total
		if r := rival[labels[row]]; r >= 0 {
			s.wanted[r*len(labels)+row] = train[row]
		}
		if weight > 0 {
			s.validating, s.validate = append(s.validating, int32(row)), append(s.validate, weight)
		}
	}
	return s
}

func (s *sample) rivals() int { return len(s.present) - 1 }
