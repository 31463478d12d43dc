package maxent

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"lsdb/internal/testkit"
)

const testFeatures = 40

// sample draws examples whose label leans on the feature of the same number.
func sample(n, labels int, signal float64) *Examples {
	random := rand.New(rand.NewPCG(1, 2))
	var examples Examples
	for range n {
		label := random.IntN(labels)
		features, values := make([]int32, testFeatures), make([]float32, testFeatures)
		for i := range values {
			features[i], values[i] = int32(i), float32(random.NormFloat64())
		}
		values[label] += float32(signal)
		values[testFeatures-1] = 1
		examples.Add(label, features, values)
	}
	return &examples
}

// At the optimum, observed and expected features differ by the penalty's pull.
func TestLikelihoodMeetsTheMomentConstraints(t *testing.T) {
	for _, labels := range []int{2, 4} {
		examples := sample(300, labels, 1)
		model, err := Train(t.Context(), examples, Options{Labels: labels, Penalty: 0.01})
		testkit.Must(t, err)
		gap := make([]float64, len(model.Weights))
		for i := range examples.Len() {
			features, values := examples.row(i)
			p := model.Probabilities(features, values)
			p[examples.labels[i]]--
			for f, value := range values {
				for label, columns := range model.Parts {
					for _, column := range columns {
						gap[f*model.Columns+column] += p[label] * float64(value) / 300
					}
				}
			}
		}
		for i, weight := range model.Weights {
			if slope := gap[i] + 0.01*float64(weight); math.Abs(slope) > 1e-3 {
				t.Errorf("%d labels: slope %g at weight %d", labels, slope, i)
			}
		}
	}
}

func TestClosedFormMatchesDenseAlgebra(t *testing.T) {
	const n, labels, rho, size = 200, 3, 0.05, 3 * testFeatures
	examples := sample(n, labels, 1)
	mean, mu, s := mat.NewVecDense(size, nil), mat.NewVecDense(size, nil), mat.NewDense(size, size, nil)
	for i := range n {
		_, values := examples.row(i)
		for label := range labels {
			f := mat.NewVecDense(size, nil)
			for j, value := range values {
				f.SetVec(j*labels+label, float64(value))
			}
			mu.AddScaledVec(mu, 1.0/(n*labels), f)
			s.RankOne(s, 1.0/(n*labels), f, f)
			if label == int(examples.labels[i]) {
				mean.AddScaledVec(mean, 1.0/n, f)
			}
		}
	}
	s.RankOne(s, -1, mu, mu)
	for i := range size {
		s.Set(i, i, s.At(i, i)+rho)
	}
	mean.SubVec(mean, mu)
	var want mat.VecDense
	testkit.Must(t, want.SolveVec(s, mean))

	model, err := Train(t.Context(), examples, Options{Method: ClosedForm, Labels: labels, Penalty: rho})
	testkit.Must(t, err)
	for i, weight := range model.Weights {
		if math.Abs(float64(weight)-want.AtVec(i)) > 2e-3 {
			t.Errorf("weight %d is %g, want %g", i, weight, want.AtVec(i))
		}
	}
}

func TestNoiseGetsAStrongerPenalty(t *testing.T) {
	noise, err := Train(t.Context(), sample(400, 2, 0), Options{Labels: 2})
	testkit.Must(t, err)
	signal, err := Train(t.Context(), sample(400, 2, 3), Options{Labels: 2})
	testkit.Must(t, err)
	if noise.Penalty <= signal.Penalty {
		t.Errorf("penalty %g for noise and %g for a signal", noise.Penalty, signal.Penalty)
	}
}

func TestEveryMethodRecoversWeightedFrequencies(t *testing.T) {
	var examples Examples
	for range 200 {
		examples.AddWeighted(0, 1, []int32{0}, nil)
		examples.AddWeighted(1, 1.5, []int32{0}, []float32{1})
	}
	for _, method := range []Method{Likelihood, ClosedForm, Stochastic} {
		model, err := Train(t.Context(), &examples, Options{Method: method, Labels: 2, Penalty: 1e-6})
		testkit.Must(t, err)
		if p := model.Probabilities([]int32{0}, nil)[1]; math.Abs(p-0.6) > 0.02 {
			t.Errorf("method %d: probability %g, want 0.6", method, p)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range []Method{Likelihood, ClosedForm, Stochastic} {
		if _, err := Train(ctx, sample(50, 3, 1), Options{Method: method, Labels: 3}); !errors.Is(err, context.Canceled) {
			t.Errorf("method %d: %v", method, err)
		}
	}
}
