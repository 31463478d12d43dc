// Package blocks holds what the spaces of partitions, context trees and
// intervals share. A model of each cuts the rows into blocks, the table
// learner predicts one class in each block, and so the model's error is a sum
// over its blocks.
package blocks

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"lsdb/engine/dataset"
	"lsdb/engine/estimate"
	"lsdb/engine/frame"
	"lsdb/engine/lattice"
)

const (
	// rounding is the share of a block's weight within which two counts tie.
	rounding = 1e-13
	// fewClasses is the most values that a target with fractions may have and still name classes.
	fewClasses = 20
)

// Counts is the weight of a block's rows, by class and then by slot. Slot 0 has
// all rows, the next slots have the validation rows of each sample, and under
// the bootstrap the last have the training rows of each. The counts of a union
// of blocks are the sum of theirs.
type Counts []float64

// Losses is what a block adds to a score: the loss of each sample, the sum of
// the squared losses, and 1 if the block has rows. Losses add up as Counts do.
type Losses []float64

// Tally counts the rows of blocks and prices them. It is safe for concurrent use.
type Tally struct {
	Plan *estimate.Plan
	// Classes lists every class, for a block whose own are not known.
	Classes []int32

	data  *frame.Frame
	slots int
	// rank orders the classes in each sample for ties, and favourite is the first.
	rank      [][]int32
	favourite []int32
}

// NewTally prepares to count the rows of a frame.
func NewTally(data *frame.Frame, plan *estimate.Plan) (*Tally, error) {
	fraction := func(v dataset.Value) bool { return v.Kind == dataset.Real }
	if data.Classes() == 0 || data.Classes() > fewClasses && slices.ContainsFunc(data.Target.Levels, fraction) {
		return nil, errors.New("this space predicts classes, and the target is continuous; round it or group its values first")
	}
	t := &Tally{Plan: plan, data: data, slots: 1 + len(plan.Draws)}
	if !plan.Estimator.Penalised() {
		t.slots += plan.Samples
	}
	for class := range int32(data.Classes()) {
		t.Classes = append(t.Classes, class)
	}
	all := t.NewCounts()
	for row, class := range data.Target.Codes {
		t.add(all, row, class)
	}
	for sample := range plan.Samples {
		order := byFrequency(t.Classes, func(class int32) float64 { return t.Training(all, class, sample) })
		rank := make([]int32, len(order))
		for place, class := range order {
			rank[class] = int32(place)
		}
		t.rank, t.favourite = append(t.rank, rank), append(t.favourite, order[0])
	}
	return t, nil
}

// byFrequency sorts classes from the most frequent, and else leaves their order.
func byFrequency(classes []int32, weight func(class int32) float64) []int32 {
	return slices.SortedStableFunc(slices.Values(classes), func(a, b int32) int {
		if x, y := weight(a), weight(b); math.Abs(x-y) > rounding*(x+y) {
			return cmp.Compare(y, x)
		}
		return 0
	})
}

// Width is the length of Counts.
func (t *Tally) Width() int { return t.slots * len(t.Classes) }

// NewCounts returns the counts of an empty block.
func (t *Tally) NewCounts() Counts { return make(Counts, t.Width()) }

// NewLosses returns the losses of an empty block.
func (t *Tally) NewLosses() Losses { return make(Losses, t.Plan.Samples+2) }

func (t *Tally) add(counts Counts, row int, class int32) {
	at, weight := int(class)*t.slots, t.data.Weight(row)
	counts[at] += weight
	if t.Plan.Fold != nil && t.Plan.Fold[row] != estimate.TrainOnly {
		counts[at+1+int(t.Plan.Fold[row])] += weight
	}
	for sample, draws := range t.Plan.Draws {
		if draws[row] == 0 {
			counts[at+1+sample] += weight
		}
		counts[at+1+t.Plan.Samples+sample] += weight * float64(draws[row])
	}
}

// Training returns a class's weight among a sample's training rows.
func (t *Tally) Training(counts Counts, class int32, sample int) float64 {
	at := int(class) * t.slots
	switch {
	case t.Plan.Fold != nil:
		return counts[at] - counts[at+1+sample]
	case t.Plan.Draws != nil:
		return counts[at+1+t.Plan.Samples+sample]
	}
	return counts[at]
}

// Validating returns a class's weight among the rows that score a sample.
func (t *Tally) Validating(counts Counts, class int32, sample int) float64 {
	return counts[int(class)*t.slots+min(1+sample, t.slots-1)]
}

// Favourite returns the class that wins every tie in a sample.
func (t *Tally) Favourite(sample int) int32 { return t.favourite[sample] }

// Weight returns a class's weight among all of a block's rows.
func (t *Tally) Weight(counts Counts, class int32) float64 { return counts[int(class)*t.slots] }

// mistakes returns the weight that a block's majority vote gets wrong in one sample.
func (t *Tally) mistakes(counts Counts, classes []int32, sample int, margin float64) (wrong float64) {
	winner, most, rank := t.favourite[sample], 0.0, t.rank[sample]
	for _, class := range classes {
		if n := t.Training(counts, class, sample); n > most+margin || n >= most-margin && rank[class] < rank[winner] {
			winner, most = class, n
		}
	}
	for _, class := range classes {
		if class != winner {
			wrong += t.Validating(counts, class, sample)
		}
	}
	return wrong
}

// surprise returns a block's log loss in one sample, and the sum of its squares.
func (t *Tally) surprise(counts Counts, classes []int32, sample int) (loss, squares float64) {
	prior := smoothing
	if t.slots == 1 {
		prior = 0
	}
	total := prior * float64(len(t.Classes))
	for _, class := range classes {
		total += t.Training(counts, class, sample)
	}
	for _, class := range classes {
		if n := t.Validating(counts, class, sample); n > 0 {
			each := math.Log(total / (t.Training(counts, class, sample) + prior))
			loss, squares = loss+n*each, squares+n*each*each
		}
	}
	return loss, squares
}

// Price returns a block's cost, and adds its losses to sum unless that is nil.
// classes lists at least those that have rows in the block. Among models of
// one size, the error rises with the total cost.
func (t *Tally) Price(counts Counts, classes []int32, sum Losses) (cost float64) {
	weight := 0.0
	for _, class := range classes {
		weight += t.Weight(counts, class)
	}
	if weight == 0 {
		return 0
	}
	for sample := range t.Plan.Samples {
		var loss, squares float64
		if t.Plan.Loss == estimate.Log {
			loss, squares = t.surprise(counts, classes, sample)
		} else {
			loss = t.mistakes(counts, classes, sample, rounding*weight)
		}
		if cost += loss; sum != nil {
			sum[sample] += loss
			sum[t.Plan.Samples] += squares
		}
	}
	if sum != nil {
		sum[t.Plan.Samples+1]++
	}
	return cost + t.rent()
}

// rent is what AIC and BIC charge for a block with rows, halved to be in units of loss.
func (t *Tally) rent() float64 {
	if t.Plan.Estimator == estimate.AIC || t.Plan.Estimator == estimate.BIC {
		return t.Plan.Penalty() * float64(len(t.Classes)-1) / 2
	}
	return 0
}

// Settled reports whether no way to split a block of this cost can cost less.
func (t *Tally) Settled(cost float64) bool { return t.rent() >= 0 && cost <= 2*t.rent() }

// Free reports whether every block inside this one costs nothing.
func (t *Tally) Free(counts Counts, classes []int32) bool {
	for _, class := range classes {
		for sample := range t.Plan.Samples {
			if t.Validating(counts, class, sample) > 0 {
				return false
			}
		}
	}
	return true
}

// Score scores a model from the sum of its blocks' losses. Its VC dimension is its size.
func (t *Tally) Score(sum Losses, size int) lattice.Score {
	samples := t.Plan.Samples
	if t.Plan.Estimator.Penalised() {
		return t.Plan.Penalised(sum[0], sum[samples+1]*float64(len(t.Classes)-1), float64(size))
	}
	return t.Plan.Validated(sum[:samples], sum[samples], float64(size))
}

// Error returns the error of a model from the total cost of its blocks.
func (t *Tally) Error(cost float64, size int) float64 {
	switch t.Plan.Estimator {
	case estimate.AIC, estimate.BIC:
		return 2 * cost
	case estimate.SRM:
		return t.Plan.Penalised(cost, 0, float64(size)).Error
	}
	return t.Plan.Error(cost)
}

// Scratch counts one block at a time from its rows, in time that does not
// grow with the number of classes.
type Scratch struct {
	Counts  Counts
	Classes []int32 // those with rows in the block
	tally   *Tally
}

// NewScratch returns scratch space for one goroutine.
func (t *Tally) NewScratch() *Scratch { return &Scratch{Counts: t.NewCounts(), tally: t} }

// Reset empties the block.
func (s *Scratch) Reset() {
	for _, class := range s.Classes {
		clear(s.Counts[int(class)*s.tally.slots:][:s.tally.slots])
	}
	s.Classes = s.Classes[:0]
}

// Add counts a row of the frame, which has the given class.
func (s *Scratch) Add(row, class int32) {
	if s.tally.Weight(s.Counts, class) == 0 {
		s.Classes = append(s.Classes, class)
	}
	s.tally.add(s.Counts, int(row), class)
}
