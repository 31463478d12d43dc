package meantest

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"lsdb/internal/testkit"
)

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func dense(s *Samples) *mat.Dense { return mat.NewDense(len(s.second), s.width, s.clone().rows) }

// byDefinition computes the regularised statistic from the q by q matrix and all its eigenvalues.
func byDefinition(s *Samples, rho float64) (t2, theta1, thetaMax float64) {
	z, n := dense(s), s.total()
	for j := 0; j < s.width && s.design == TwoSamples; j++ {
		column := mat.Col(nil, j, z)
		floats.AddConst(-stat.Mean(column, nil), column)
		z.SetCol(j, column)
	}
	var covariance mat.SymDense
	covariance.SymOuterK(1/float64(n), z.T())
	var eigen mat.EigenSym
	eigen.Factorize(&covariance, true)
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	var difference mat.VecDense
	difference.MulVec(z.T(), mat.NewVecDense(n, s.contrast()))
	for k, value := range eigen.Values(nil) {
		along := mat.Dot(&difference, vectors.ColView(k))
		t2 += s.effectiveRows() * along * along / (value + rho)
		theta1, thetaMax = theta1+value/(value+rho), value/(value+rho)
	}
	return t2, theta1, thetaMax
}

func TestRegularizedMatchesItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		c := scenario{first: 2 + random.IntN(80), second: trial % 2 * (1 + random.IntN(40)), q: 1 + random.IntN(120), chain: 0.7, shift: 0.2}
		s, o := c.draw(t, random), Defaults()
		o.Regularize, o.Rho, o.Resamples = true, []float64{1e-6, 0.5, 1e12}[trial%3], 0
		t2, theta1, thetaMax := byDefinition(s, o.Rho)
		got, err := Hotelling(t.Context(), s, o)
		testkit.Must(t, err)
		wantNear(t, "t2", got.T2, t2, 1e-7)
		wantNear(t, "theta1", got.Theta1, theta1, 1e-7)
		wantNear(t, "theta_max", got.ThetaMax, thetaMax, 1e-9)
	}
}

func TestIdentityStandsForASphericalCovariance(t *testing.T) {
	s := NewSamples(OneSample, 5, strconv.Itoa, false)
	for _, row := range [][]float64{{2, 0, 0, 0, 0}, {0, 2, 0, 0, 0}, {0, 0, 2, 0, 0}, {0, 0, 0, 2, 0}, {0, 0, 0, 0, 2}} {
		testkit.Must(t, s.Add(t.Context(), 0, row))
	}
	got, err := Hotelling(t.Context(), s, Defaults())
	if testkit.Must(t, err); !math.IsNaN(got.Rho) || got.PValue != 1 {
		t.Errorf("got %+v", got)
	}
	wantNear(t, "t2", got.T2, 5*5*0.4*0.4/0.8, 1e-12)
}

func TestStreamingMatchesOnePass(t *testing.T) {
	all := scenario{first: 900, second: 700, q: 4, chain: 0.5, logNormal: true}.draw(t, rand.New(rand.NewPCG(3, 4)))
	x, streamed := dense(all), NewSamples(TwoSamples, 6, all.name, true)
	for i, second := range all.second {
		sample := 0
		if second {
			sample = 1
		}
		testkit.Must(t, streamed.Add(t.Context(), sample, append([]float64{3, x.At(i, 1)}, x.RawRowView(i)...)))
	}
	got, err := Hotelling(t.Context(), streamed, Defaults())
	if testkit.Must(t, err); len(streamed.second) > foldRows || got.Q != 4 {
		t.Errorf("%d rows and %d columns were kept", len(streamed.second), got.Q)
	}
	unpenalized, _, _ := byDefinition(all, 0)
	wantNear(t, "t2", got.T2, 1598*unpenalized/(1600-unpenalized), 1e-10)
	scale := streamed.sums.scales[0]
	cubes := streamed.sums.samples[0].cubes[0] / (scale * scale * scale)
	wantNear(t, "third moment", cubes/900, stat.Moment(3, mat.Col(nil, 1, x)[:900], nil), 1e-10)
}

func chenQinByDefinition(k *mat.Dense, inFirst func(row int) bool) float64 {
	n, _ := k.Dims()
	var blocks [3][]float64 // by how many of the two rows are in the first sample
	for i := range n {
		for j := range i {
			block := 0
			for _, row := range []int{i, j} {
				if inFirst(row) {
					block++
				}
			}
			blocks[block] = append(blocks[block], k.At(i, j))
		}
	}
	var difference, variance float64
	for block, weight := range []float64{1, -2, 1} {
		mean, spread := stat.PopMeanVariance(blocks[block], nil)
		difference, variance = difference+weight*mean, variance+weight*weight*spread/float64(len(blocks[block]))
	}
	return difference / math.Sqrt(variance)
}

// enumerated returns the exact p-value of a statistic over all marks of n rows, or those with so many set.
func enumerated(n, marked int, observed uint, of func(marks uint) float64) float64 {
	var hits, all float64
	threshold := hitThreshold(of(observed))
	for marks := range uint(1) << n {
		if marked == 0 || bits.OnesCount(marks) == marked {
			if all++; of(marks) >= threshold {
				hits++
			}
		}
	}
	return hits / all
}

func TestResamplingMatchesEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, q := range []int{3, 30} {
		o := Defaults()
		o.Regularize, o.Rho, o.Resamples = true, 0.3, 100_000
		two := scenario{first: 4, second: 6, q: q, spread: 1.5, chain: 0.5}.draw(t, random)
		var k mat.Dense
		centred := two.clone()
		centred.deviations(false)
		k.Mul(dense(centred), dense(centred).T())
		for range 50 { // sweep out the rows' means off the diagonal
			means := make([]float64, 10)
			for i := range means {
				means[i] = (floats.Sum(k.RawRowView(i)) - k.At(i, i)) / 9
			}
			k.Apply(func(i, j int, x float64) float64 { return x - (means[i]+means[j])/2 }, &k)
		}
		for calibration, of := range map[Calibration]func(uint) float64{
			Robust: func(marks uint) float64 {
				return chenQinByDefinition(&k, func(row int) bool { return marks>>row&1 == 1 })
			},
			Exact: func(marks uint) float64 {
				permuted := two.clone()
				permuted.second = make([]bool, 10)
				for row := range permuted.second {
					permuted.second[row] = marks>>row&1 == 0
				}
				t2, _, _ := byDefinition(permuted, o.Rho)
				return t2
			},
		} {
			o.Calibration = calibration
			got, err := Hotelling(t.Context(), two.clone(), o)
			testkit.Must(t, err)
			wantNear(t, string(calibration), 1+got.PValue, 1+enumerated(10, 4, 0b1111, of), 0.004)
		}

		one := scenario{first: 8, q: q, shift: 0.2, logNormal: true}.draw(t, random)
		o.Calibration, o.Resamples = Exact, 20_000
		got, err := GEL(t.Context(), one.clone(), EmpiricalLikelihood, o)
		testkit.Must(t, err)
		wantNear(t, "el", 1+got.PValue, 1+enumerated(8, 0, 0, func(marks uint) float64 {
			flipped := one.clone()
			for row := range 8 {
				floats.Scale(1-2*float64(marks>>row&1), flipped.matrix().Row(row))
			}
			return gelByDefinition(flipped, EmpiricalLikelihood, o.Rho)
		}), 0.01)
	}
}

// Past a thousand rows the robust test takes other routes, which must agree with the first.
func TestRobustRoutesAgree(t *testing.T) {
	random, o := rand.New(rand.NewPCG(7, 8)), Defaults()
	o.Calibration = Robust
	for _, first := range []int{20, 300} {
		s := scenario{first: first, second: mostPairedRows - first, q: 6, spread: 2}.draw(t, random)
		want, err := Hotelling(t.Context(), s.clone(), o)
		testkit.Must(t, err)
		testkit.Must(t, s.Add(t.Context(), 1, make([]float64, 6)))
		got, err := Hotelling(t.Context(), s, o)
		testkit.Must(t, err)
		wantNear(t, "p", 1+got.PValue, 1+want.PValue, 0.02)
	}
}

// gelByDefinition maximises the dual as the thesis writes it, with a general optimiser.
func gelByDefinition(s *Samples, k, rho float64) float64 {
	z, n := s.matrix(), float64(s.total())
	objective := func(lambda, gradient []float64) float64 {
		total := n * rho * floats.Dot(lambda, lambda) / 2
		floats.ScaleTo(gradient, n*rho, lambda)
		for i := range z.Rows {
			x := floats.Dot(z.Row(i), lambda)
			value, slope := (math.Pow((k-1)*x+1, k/(k-1))-1)/k, math.Pow((k-1)*x+1, 1/(k-1))
			switch {
			case k < 1 && (k-1)*x+1 <= 0:
				return 1e100
			case k == 0:
				value = -math.Log(1 - x)
			case k == 1:
				value, slope = math.Exp(x)-1, math.Exp(x)
			}
			total += value
			floats.AddScaled(gradient, slope, z.Row(i))
		}
		return total
	}
	// The line search may report that it can gain no more, which is the answer too.
	best, _ := optimize.Minimize(optimize.Problem{
		Func: func(lambda []float64) float64 { return objective(lambda, make([]float64, z.Cols)) },
		Grad: func(gradient, lambda []float64) { objective(lambda, gradient) },
	}, make([]float64, z.Cols), nil, &optimize.BFGS{Linesearcher: &optimize.Backtracking{}})
	return -2 * best.F
}

func TestGELMatchesAGeneralOptimiser(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, power := range []float64{-1, 0, 0.5, 1, 1.5, 2} {
		for _, c := range []struct {
			q   int
			rho float64
		}{{3, 0}, {3, 0.2}, {60, 0.7}} {
			s, o := scenario{first: 40, q: c.q, chain: 0.5, shift: 0.1}.draw(t, random), Defaults()
			o.Regularize, o.Rho, o.Resamples = true, c.rho, 0
			want := gelByDefinition(s, power, c.rho)
			got, err := GEL(t.Context(), s, power, o)
			if testkit.Must(t, err); !got.Converged {
				t.Errorf("power %v, %+v: no convergence", power, c)
			}
			wantNear(t, "statistic", got.Statistic, want, 1e-8)
		}
	}
}

func TestGELConvergesNearAndBeyondTheHull(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for trial := range 1500 {
		c := scenario{first: 12 + trial%40, q: 1 + trial%10, shift: 2 * random.Float64(), logNormal: trial%3 == 0}
		s, o, power := c.draw(t, random), Defaults(), []float64{-2, 0, 0.5, 1, 1.5, 2, 3}[trial%7]
		o.Regularize, o.Rho, o.Resamples = trial%11 == 0, 1e-4, 0
		got, err := GEL(t.Context(), s.clone(), power, o)
		if testkit.Must(t, err); !got.Converged {
			t.Errorf("power %v, %+v, %+v: no convergence at %v", power, c, o, got.Statistic)
		} else if got.Weights != nil && !o.Regularize {
			if miss := floats.Norm(weightedSum(s.matrix(), got.Weights), 2); miss > 1e-5 {
				t.Errorf("power %v, %+v: the weights miss the mean by %v", power, c, miss)
			}
		}
	}
}

func TestCancelledTestStops(t *testing.T) {
	s := scenario{first: 20, q: 50}.draw(t, rand.New(rand.NewPCG(1, 1)))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Hotelling(ctx, s, Defaults()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
