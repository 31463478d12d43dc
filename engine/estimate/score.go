package estimate

import (
	"math"

	"lsdb/engine/lattice"
)

// Error turns the total weighted loss of all validation rows into an error.
func (p *Plan) Error(totalLoss float64) float64 {
	return max(totalLoss, p.Floor) / p.TotalValidating
}

// Validated scores a model from the total weighted loss of each sample's
// validation rows. With one sample the standard error needs squares, the
// weighted sum of the rows' squared losses; under ZeroOne that is ignored.
func (p *Plan) Validated(losses []float64, squares, vcDim float64) lattice.Score {
	var total, meanError, spread float64
	for sample, loss := range losses {
		total += loss
		meanError += loss / p.Validating[sample] / float64(len(losses))
	}
	n := float64(len(losses))
	if len(losses) == 1 {
		if p.Loss == ZeroOne {
			squares = total
		}
		n, spread = p.TotalValidating, max(0, squares-total*meanError)
	} else {
		for sample, loss := range losses {
			deviation := loss/p.Validating[sample] - meanError
			spread += deviation * deviation
		}
	}
	score := lattice.Score{Error: p.Error(total), StdError: math.NaN(), VCDim: vcDim}
	if n > 1 {
		score.StdError = math.Sqrt(spread / (n - 1) / n)
	}
	return score
}

// Penalised scores a model from the total weighted loss of its own training
// rows: the residual sum of squares, minus the log-likelihood, or the errors.
// AIC and BIC use its number of parameters, and SRM its VC dimension. The
// error never falls as any of the three grows, so bounds on them bound it.
func (p *Plan) Penalised(trainingLoss, parameters, vcDim float64) lattice.Score {
	n, score := p.Weight, lattice.Score{StdError: math.NaN(), VCDim: vcDim}
	trainingLoss = max(trainingLoss, p.Floor)
	switch {
	case p.Estimator == SRM:
		h := min(max(vcDim, 1), n)
		score.Error = trainingLoss/n + math.Sqrt((h*(math.Log(2*n/h)+1)+math.Log(80))/n)
	case p.Loss == Squared:
		score.Error = n*math.Log(trainingLoss/n) + p.Penalty()*parameters
	default:
		score.Error = 2*trainingLoss + p.Penalty()*parameters
	}
	return score
}

// Penalty is what AIC or BIC adds for each parameter.
func (p *Plan) Penalty() float64 {
	if p.Estimator == BIC {
		return math.Log(p.Weight)
	}
	return 2
}
