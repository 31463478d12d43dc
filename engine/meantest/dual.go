package meantest

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
)

// dual is the dual problem of generalised empirical likelihood, on whitened
// rows F. With x = F lambda, the statistic is -2 times the least value of
//
//	sum psi(x) + (|lambda|² - |x|²)/2,
//
// whose second term is the penalty, and nil without one. Whitening makes the
// Hessian the identity at lambda = 0, so that conjugate gradients find each
// Newton step in a few passes over the rows and no Hessian is ever formed.
type dual struct {
	rows      matrix
	power     float64
	penalized bool
	// rigid marks an infinite penalty, under which the weights stay equal and every divergence gives T².
	rigid bool
}

func (d dual) quadratic() bool { return d.rigid || d.power == ChiSquared }

// psi returns ((1 + (k-1) x)^(k/(k-1)) - 1) / k for the power k, with its slope,
// which is n times a row's weight, and its curvature. Above k = 1 weights may be negative.
func (d dual) psi(x float64) (value, slope, curvature float64) {
	k := d.power
	base := 1 + (k-1)*x
	switch {
	case d.quadratic():
		return x + x*x/2, 1 + x, 1
	case k == Entropy:
		slope = math.Exp(x)
		return math.Expm1(x), slope, slope
	case base <= 0 && k < 1:
		return math.Inf(1), 0, 0
	case k == EmpiricalLikelihood:
		return -math.Log1p(-x), 1 / base, 1 / (base * base)
	case base <= 0:
		size := max(-base, 1e-30)
		slope = math.Pow(size, 1/(k-1))
		return (slope*size - 1) / k, -slope, slope / size
	}
	logSlope := math.Log1p((k-1)*x) / (k - 1)
	slope = math.Exp(logSlope)
	return math.Expm1(k*logSlope) / k, slope, slope / base
}

// point is the objective at one lambda. Slopes and curvatures are by row, and include the penalty's -|x|²/2.
type point struct {
	lambda, x, slopes, curvatures []float64
	value                         float64
}

func (d dual) at(lambda, x, signs []float64) point {
	p := point{lambda: lambda, x: x, slopes: make([]float64, len(x)), curvatures: make([]float64, len(x))}
	for i, sign := range signs {
		value, slope, curvature := d.psi(sign * x[i])
		if slope *= sign; d.penalized {
			value, slope, curvature = value-x[i]*x[i]/2, slope-x[i], curvature-1
		}
		p.value, p.slopes[i], p.curvatures[i] = p.value+value, slope, curvature
	}
	if d.penalized {
		p.value += squaredNorm(lambda) / 2
	}
	return p
}

type solution struct {
	statistic float64
	converged bool
	weights   []float64 // nil outside the convex hull
}

// solve runs Newton's method on the rows times their signs. Given a threshold
// that is not NaN, it stops once the statistic is above it or far below it.
func (d dual) solve(ctx context.Context, signs []float64, threshold float64) solution {
	const mostSteps = 200
	p := d.at(make([]float64, d.rows.Cols), make([]float64, d.rows.Rows), signs)
	converged, accuracy := false, 1e-10
	if !math.IsNaN(threshold) {
		accuracy = 0.1
	}
	for steps := 0; steps < mostSteps && !converged && ctx.Err() == nil; steps++ {
		if !d.penalized && d.power <= Entropy && separates(p.x, signs, d.power) {
			// Every weight can be driven to zero, where psi is -1/k, or unbounded.
			return solution{statistic: 2 * float64(len(signs)) / max(d.power, 0), converged: true}
		}
		step, change, gain := d.newtonStep(ctx, p, accuracy)
		if -2*p.value+20*gain < threshold {
			break
		}
		converged = gain <= 1e-14*(1e-6-p.value)
		next, moved := d.backtrack(p, step, change, gain, signs)
		if !moved {
			converged = gain <= 1e-8*(1-p.value) // rounding hides what is left
			break
		}
		if p = next; -2*p.value >= threshold {
			break
		}
	}
	weights := filled(len(signs), 1/float64(len(signs)))
	for i := 0; i < len(weights) && !d.rigid && math.IsNaN(threshold); i++ {
		_, slope, _ := d.psi(p.x[i])
		weights[i] *= slope
	}
	return solution{statistic: max(-2*p.value, 0), converged: converged, weights: weights}
}

// separates reports whether lambda puts all rows on one side of the tested
// mean. For powers up to 0 a mean on the hull's boundary counts as outside.
func separates(x, signs []float64, power float64) bool {
	least, most := math.Inf(1), math.Inf(-1)
	for i, sign := range signs {
		least, most = min(least, sign*x[i]), max(most, sign*x[i])
	}
	return most < 0 || power <= EmpiricalLikelihood && most < -1e-9*least
}

// newtonStep returns the step in lambda, the change that it makes in x, and the gain in the statistic that it predicts.
func (d dual) newtonStep(ctx context.Context, p point, accuracy float64) (step, change []float64, gain float64) {
	residual := weightedSum(d.rows, p.slopes)
	if d.penalized {
		floats.Add(residual, p.lambda)
	}
	floats.Scale(-1, residual)
	step, change = make([]float64, d.rows.Cols), make([]float64, d.rows.Rows)
	direction, size := slices.Clone(residual), squaredNorm(residual)
	for goal, left := accuracy*accuracy*size, 4*d.rows.Cols+10; size > goal && left > 0 && ctx.Err() == nil; left-- {
		moves, curved := make([]float64, d.rows.Rows), make([]float64, d.rows.Cols)
		for i := range moves {
			row := d.rows.Row(i)
			moves[i] = kernel.Dot(row, direction)
			kernel.Axpy(curved, moves[i]*p.curvatures[i], row)
		}
		if d.penalized {
			floats.Add(curved, direction)
		}
		length := size / kernel.Dot(direction, curved)
		if !(length > 0 && length <= math.MaxFloat64) {
			break
		}
		kernel.Axpy(step, length, direction)
		kernel.Axpy(change, length, moves)
		kernel.Axpy(residual, -length, curved)
		previous := size
		gain, size = gain+length*size, squaredNorm(residual)
		floats.AddScaledTo(direction, residual, size/previous, direction)
	}
	return step, change, gain
}

// backtrack halves a step until it makes a fair share of its predicted gain.
func (d dual) backtrack(from point, step, change []float64, gain float64, signs []float64) (point, bool) {
	for length := 1.0; length > 1e-12; length /= 2 {
		lambda := floats.AddScaledTo(make([]float64, len(step)), from.lambda, length, step)
		x := floats.AddScaledTo(make([]float64, len(change)), from.x, length, change)
		if next := d.at(lambda, x, signs); next.value <= from.value-0.1*length*gain+1e-14*math.Abs(from.value) {
			return next, true
		}
	}
	return from, false
}
