package table

import (
	"math"
	"slices"

	"lsdb/engine/estimate"
)

// scorer computes the losses of cells. It belongs to one goroutine.
type scorer struct {
	*samples
	splitter
	// losses, by sample, and squares gather all that was scored since reset.
	losses  []float64
	squares float64
	// total and train hold class weights; total is all zero between cells.
	total, train []float64
}

func newScorer(s *samples) *scorer {
	return &scorer{
		samples: s, losses: make([]float64, s.count),
		total: make([]float64, s.classes), train: make([]float64, s.classes),
	}
}

func (s *scorer) reset() {
	clear(s.losses)
	s.squares = 0
}

// refine cuts parent's cells by a column and settles those that it can. A
// cell within one fold is unseen in training under any further column.
func (s *scorer) refine(child, parent *partition, codes []int32, levels int) {
	s.split(child, parent, codes, levels)
	unsettled := child.cells[:0]
	for _, at := range child.cells {
		cell := child.cell(at)
		if len(cell) > 1 && (s.resubstitute || cell[0].fold != cell[len(cell)-1].fold) {
			unsettled = append(unsettled, at)
			continue
		}
		if !s.resubstitute {
			child.settledLoss += s.unseenLoss(cell)
		}
		child.settledCells++
		child.active -= len(cell)
	}
	child.cells = unsettled
}

// totalLoss scores the unsettled cells, and returns the loss of all.
func (s *scorer) totalLoss(p *partition) float64 {
	loss := p.settledLoss
	for _, at := range p.cells {
		loss += s.cellLoss(p.cell(at))
	}
	return loss
}

func (s *scorer) cellLoss(cell []record) float64 {
	switch {
	case s.resubstitute:
		loss := s.leastLoss(cell)
		s.losses[0] += loss
		return loss
	case cell[0].fold == cell[len(cell)-1].fold:
		return s.unseenLoss(cell)
	case s.loss == estimate.Squared:
		return s.regressionLoss(cell)
	default:
		return s.classLoss(cell)
	}
}

func (s *scorer) classLoss(cell []record) (loss float64) {
	class, train, weight := s.class, s.train, s.countClasses(cell)
	for len(cell) > 0 && int(cell[0].fold) < s.count {
		sample, end, trainWeight := cell[0].fold, 0, weight
		copy(train, s.total)
		for ; end < len(cell) && cell[end].fold == sample; end++ {
			train[class[cell[end].row]] -= cell[end].weight
			trainWeight -= cell[end].weight
		}
		if s.loss == estimate.ZeroOne {
			loss += s.mistakes(cell[:end], vote(train, s.ranking[sample], tieSlack*weight))
		} else {
			// Counts are doubled, so that they stay whole once smoothed.
			all := s.log(2*trainWeight + float64(s.classes))
			for _, r := range cell[:end] {
				loss += s.charge(r, all-s.log(2*train[class[r.row]]+1))
			}
		}
		cell = cell[end:]
	}
	clear(s.total)
	return loss
}

func (s *scorer) regressionLoss(cell []record) (loss float64) {
	weight, total := s.moments(cell)
	for len(cell) > 0 && int(cell[0].fold) < s.count {
		fold := firstFold(cell)
		heldWeight, held := s.moments(fold)
		mean := s.mean[fold[0].fold]
		if weight > heldWeight {
			mean = (total - held) / (weight - heldWeight)
		}
		loss += s.deviations(fold, mean)
		cell = cell[len(fold):]
	}
	return loss
}

// unseenLoss scores the records of one fold whose pattern is not in training.
func (s *scorer) unseenLoss(fold []record) (loss float64) {
	switch sample := fold[0].fold; {
	case int(sample) >= s.count:
	case s.loss == estimate.ZeroOne:
		return s.mistakes(fold, s.ranking[sample][0])
	case s.loss == estimate.Squared:
		return s.deviations(fold, s.mean[sample])
	default:
		uniform := s.log(float64(s.classes))
		for _, r := range fold {
			loss += s.charge(r, uniform)
		}
	}
	return loss
}

func (s *scorer) mistakes(fold []record, predicted int32) (loss float64) {
	for _, r := range fold {
		wrong := 0
		if s.class[r.row] != predicted {
			wrong = 1
		}
		loss += r.weight * float64(wrong)
	}
	s.losses[fold[0].fold] += loss
	return loss
}

func (s *scorer) deviations(fold []record, mean float64) (loss float64) {
	for _, r := range fold {
		deviation := s.value[r.row] - mean
		loss += s.charge(r, deviation*deviation)
	}
	return loss
}

func (s *scorer) charge(r record, loss float64) float64 {
	s.losses[r.fold] += r.weight * loss
	s.squares += r.weight * loss * loss
	return r.weight * loss
}

// countClasses adds the records to total, which the caller clears, and returns their weight.
func (s *scorer) countClasses(records []record) (weight float64) {
	for _, r := range records {
		s.total[s.class[r.row]] += r.weight
		weight += r.weight
	}
	return weight
}

// leastLoss is the loss of the best single prediction for some records.
func (s *scorer) leastLoss(records []record) (loss float64) {
	if len(records) == 1 {
		return 0
	}
	if s.loss == estimate.Squared {
		weight, total := s.moments(records)
		for _, r := range records {
			deviation := s.value[r.row] - total/weight
			loss += r.weight * deviation * deviation
		}
		return loss
	}
	weight := s.countClasses(records)
	if s.loss == estimate.ZeroOne {
		loss = weight - slices.Max(s.total)
	} else {
		for _, part := range s.total {
			if part > 0 && part < weight {
				loss += part * (s.log(weight) - s.log(part))
			}
		}
	}
	clear(s.total)
	return loss
}

// oracleLoss is the least loss that any predictions for the unsettled cells
// make, each sample predicting as suits its own validation rows.
func (s *scorer) oracleLoss(p *partition) (loss float64) {
	for _, at := range p.cells {
		for cell := p.cell(at); len(cell) > 1 && int(cell[0].fold) < s.count; {
			fold := firstFold(cell)
			loss += s.leastLoss(fold)
			cell = cell[len(fold):]
		}
	}
	return loss
}

// log is math.Log, looked up for small whole numbers.
func (s *samples) log(x float64) float64 {
	if whole := int(x); float64(whole) == x && uint(whole) < uint(len(s.logs)) {
		return s.logs[whole]
	}
	return math.Log(x)
}
