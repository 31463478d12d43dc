package table

import (
	"math"

	"lsdb/engine/estimate"
	"lsdb/engine/frame"
)

// record is a row in the role that one sample gives it. It may stand for
// several rows that differ in nothing that matters, with their total weight.
type record struct {
	row int32
	// fold is the sample that the record validates, or, if it only trains,
	// the number of samples plus that of its own.
	fold   int32
	weight float64
}

// samples lays every estimator out in one way. Within a cell, each fold is
// predicted from the other folds. A holdout has a second fold that is never
// scored, and each bootstrap draw is a holdout that starts in its own cell.
type samples struct {
	count, classes int
	loss           estimate.Loss
	// resubstitute says that the one fold is predicted from itself.
	resubstitute bool
	// class and value are the target by row, the latter less its mean.
	class []int32
	value []float64
	// root is the partition of the empty model.
	root partition
	// heaviest is the greatest weight of a root cell.
	heaviest float64
	// ranking orders each sample's classes as ties are broken, and mean is
	// each sample's training mean. They also predict unseen patterns.
	ranking [][]int32
	mean    []float64
	logs    []float64
}

func newSamples(data *frame.Frame, plan *estimate.Plan) *samples {
	s := &samples{
		count: plan.Samples, classes: data.Classes(), loss: plan.Loss,
		resubstitute: plan.Estimator.Penalised(), class: data.Target.Codes,
	}
	for _, value := range data.Target.Values {
		s.value = append(s.value, value-data.Target.Mean)
	}
	if s.loss == estimate.Log {
		s.logs = make([]float64, min(2*data.Len(), 4096))
		for i := range s.logs {
			s.logs[i] = math.Log(float64(i))
		}
	}
	if plan.Draws == nil {
		s.addFolds(data, plan.Fold)
	}
	for sample, draws := range plan.Draws {
		s.addDraw(data, sample, draws)
	}
	for _, cell := range s.root.cells {
		s.learnDefaults(s.root.records[cell.start:cell.end])
	}
	return s
}

func (s *samples) addFolds(data *frame.Frame, folds []int32) {
	foldOf := func(row int) int32 {
		switch {
		case folds == nil:
			return 0
		case folds[row] == estimate.TrainOnly:
			return int32(s.count)
		}
		return folds[row]
	}
	next := make([]int, s.count+2)
	for row := range data.Len() {
		next[foldOf(row)+1]++
	}
	for fold := range s.count {
		next[fold+1] += next[fold]
	}
	s.root.records = make([]record, data.Len())
	for row := range data.Len() {
		fold := foldOf(row)
		s.root.records[next[fold]] = record{int32(row), fold, data.Weight(row)}
		next[fold]++
	}
	s.root.cells, s.root.active = []span{{0, data.Len()}}, data.Len()
}

func (s *samples) addDraw(data *frame.Frame, sample int, draws []uint16) {
	start := len(s.root.records)
	for row, times := range draws {
		if times == 0 {
			s.root.records = append(s.root.records, record{int32(row), int32(sample), data.Weight(row)})
		}
	}
	for row, times := range draws {
		if times > 0 {
			s.root.records = append(s.root.records, record{int32(row), int32(s.count + sample), float64(times) * data.Weight(row)})
		}
	}
	s.root.active = len(s.root.records)
	s.root.cells = append(s.root.cells, span{start, s.root.active})
}

// learnDefaults finds what each fold of a root cell predicts with no column.
func (s *samples) learnDefaults(cell []record) {
	total := s.totals(cell)
	if s.classes > 0 {
		s.heaviest = max(s.heaviest, sum(total))
	}
	for rest := cell; len(rest) > 0 && int(rest[0].fold) < s.count; {
		fold := firstFold(rest)
		rest = rest[len(fold):]
		train := s.totals(fold)
		for i := range train {
			if s.resubstitute {
				train[i] = 0
			}
			train[i] = total[i] - train[i]
		}
		if s.loss == estimate.Squared {
			s.mean = append(s.mean, train[1]/train[0])
		} else {
			s.ranking = append(s.ranking, rankClasses(train))
		}
	}
}

// totals returns the weight of each class, or the weight and the weighted sum of a numeric target.
func (s *samples) totals(records []record) []float64 {
	if s.loss == estimate.Squared {
		weight, sum := s.moments(records)
		return []float64{weight, sum}
	}
	totals := make([]float64, s.classes)
	for _, r := range records {
		totals[s.class[r.row]] += r.weight
	}
	return totals
}

func (s *samples) moments(records []record) (weight, sum float64) {
	for _, r := range records {
		weight, sum = weight+r.weight, sum+r.weight*s.value[r.row]
	}
	return weight, sum
}

// firstFold returns the leading records that share a fold.
func firstFold(records []record) []record {
	end := 1
	for end < len(records) && records[end].fold == records[0].fold {
		end++
	}
	return records[:end]
}
