// Package estimate says which rows train and which validate, and turns a
// model's losses into its estimated error (Marcondes 2022, 1.2.5).
package estimate

import "lsdb/engine/frame"

// Loss is the cost of one prediction.
type Loss string

// The losses. Log is minus the natural logarithm of the true class's probability.
const (
	ZeroOne Loss = "zero_one"
	Log     Loss = "log"
	Squared Loss = "squared"
)

// Estimator is a way to estimate a model's error.
type Estimator string

// The estimators.
const (
	CV        Estimator = "cv"
	Holdout   Estimator = "holdout"
	Bootstrap Estimator = "bootstrap"
	AIC       Estimator = "aic"
	BIC       Estimator = "bic"
	SRM       Estimator = "srm"
)

// Penalised reports whether the estimator adds a penalty to the training
// loss, instead of validating on other rows.
func (e Estimator) Penalised() bool { return e == AIC || e == BIC || e == SRM }

// TrainOnly is the fold of a row that never validates.
const TrainOnly = -1

// Plan is an estimator laid over the rows of a frame. It has Samples pairs of
// training and validation rows. A learner trains on each, sums the weighted
// losses of its validation rows, and hands the sums to Validated; or, if the
// estimator is penalised, hands the one training loss to Penalised.
type Plan struct {
	Estimator Estimator
	// Loss is always Log for classes under AIC and BIC.
	Loss Loss
	// Samples is the number of folds or of bootstrap draws, and else 1.
	Samples int
	// Fold gives the sample that each row validates; the row trains all others.
	// Under CV the folds partition the rows, and none is empty. Under Holdout
	// a row is in fold 0 or TrainOnly. Under other estimators Fold is nil.
	Fold []int32
	// Draws says how often each bootstrap sample drew each row. The rows that
	// it did not draw validate it.
	Draws [][]uint16
	// Weight is the total weight of the rows: the n of AIC, BIC and SRM.
	Weight float64
	// Validating is the weight of each sample's validation rows, and
	// TotalValidating their sum, which divides the total loss.
	Validating      []float64
	TotalValidating float64
	// Floor is the least total squared loss that is told apart from zero:
	// 1e-20 of the target's sum of squares. It is 0 for classes.
	Floor float64

	data *frame.Frame
}

// Sample gives each row's weight in the training and in the validation part
// of one sample, 0 where it has none, reusing the slices passed if it can.
// Under a penalised estimator every row is in both.
func (p *Plan) Sample(sample int, train, validate []float64) (trainWeights, validateWeights []float64) {
	train, validate = train[:0], validate[:0]
	for row := range p.data.Len() {
		trains, validates := p.roles(sample, row)
		weight := p.data.Weight(row)
		train, validate = append(train, trains*weight), append(validate, validates*weight)
	}
	return train, validate
}

func (p *Plan) roles(sample, row int) (trains, validates float64) {
	switch {
	case p.Draws != nil && p.Draws[sample][row] > 0:
		return float64(p.Draws[sample][row]), 0
	case p.Draws != nil:
		return 0, 1
	case p.Fold == nil:
		return 1, 1
	case int(p.Fold[row]) == sample:
		return 0, 1
	default:
		return 1, 0
	}
}

// FromFolds makes a plan from each row's fold, numbered from 0 with none
// empty. One fold beside TrainOnly rows is a holdout; more are cross-validation.
func FromFolds(data *frame.Frame, loss Loss, fold []int32) *Plan {
	plan := &Plan{Estimator: CV, Loss: loss, Fold: fold}
	for _, sample := range fold {
		plan.Samples = max(plan.Samples, int(sample)+1)
	}
	if plan.Samples == 1 {
		plan.Estimator = Holdout
	}
	return plan.over(data)
}

// FromPenalty makes a plan for AIC, BIC or SRM.
func FromPenalty(data *frame.Frame, loss Loss, estimator Estimator) *Plan {
	if estimator != SRM && loss == ZeroOne {
		loss = Log
	}
	return (&Plan{Estimator: estimator, Loss: loss, Samples: 1}).over(data)
}

// FromDraws makes a bootstrap plan.
func FromDraws(data *frame.Frame, loss Loss, draws [][]uint16) *Plan {
	return (&Plan{Estimator: Bootstrap, Loss: loss, Samples: len(draws), Draws: draws}).over(data)
}

// relativeFloor keeps rounding noise from ranking models that fit perfectly.
const relativeFloor = 1e-20

func (p *Plan) over(data *frame.Frame) *Plan {
	p.data, p.Validating = data, make([]float64, p.Samples)
	for row := range data.Len() {
		weight := data.Weight(row)
		p.Weight += weight
		if p.Fold == nil {
			for sample := range p.Samples {
				_, validates := p.roles(sample, row)
				p.Validating[sample] += validates * weight
			}
		} else if p.Fold[row] != TrainOnly {
			p.Validating[p.Fold[row]] += weight
		}
	}
	for _, weight := range p.Validating {
		p.TotalValidating += weight
	}
	for row, value := range data.Target.Values {
		deviation := value - data.Target.Mean
		p.Floor += relativeFloor * data.Weight(row) * deviation * deviation
	}
	return p
}
