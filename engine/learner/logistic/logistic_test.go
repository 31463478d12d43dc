package logistic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"lsdb/engine/estimate"
	"lsdb/engine/fit"
	"lsdb/engine/frame"
	"lsdb/engine/learner/design"
	"lsdb/engine/learner/learnertest"
	"lsdb/engine/space/subsets"
	"lsdb/internal/testkit"
)

// referenceFit returns each row's class probabilities, by damped Newton steps
// on a softmax in which every class has coefficients.
func referenceFit(t *testing.T, data *frame.Frame, columns []int, train []float64) [][]float64 {
	t.Helper()
	terms := learnertest.Terms(data, columns)
	for j := 1; j < len(terms); j++ {
		mean, deviation := stat.PopMeanStdDev(terms[j], train)
		terms[j] = learnertest.Fill(data.Len(), func(row int) float64 {
			if !(deviation > 1e-7) {
				return 0
			}
			return (terms[j][row] - mean) / deviation
		})
	}
	var present []int32
	for row, class := range data.Target.Codes {
		if train[row] > 0 && !slices.Contains(present, class) {
			present = append(present, class)
		}
	}
	penalty, width, total := Penalty, len(terms), floats.Sum(train)
	if len(present) == 2 {
		penalty *= 2 // the log-odds' coefficients are shared out between two classes
	}
	size := len(present) * width
	w, probabilities := mat.NewVecDense(size, nil), make([][]float64, data.Len())
	for {
		gradient, hessian := mat.NewVecDense(size, nil), mat.NewDense(size, size, nil)
		for a := range size {
			if hessian.Set(a, a, 1e-10); a%width > 0 {
				hessian.Set(a, a, penalty)
				gradient.SetVec(a, penalty*w.AtVec(a))
			}
		}
		for row := range probabilities {
			p := make([]float64, data.Classes())
			for a := range size {
				p[present[a/width]] += w.AtVec(a) * terms[a%width][row]
			}
			for _, class := range present {
				p[class] = math.Exp(p[class])
			}
			floats.Scale(1/floats.Sum(p), p)
			probabilities[row] = p
			for a := range size {
				class, x := present[a/width], terms[a%width][row]*train[row]/total
				gradient.SetVec(a, gradient.AtVec(a)+x*(p[class]-indicator(class == data.Target.Codes[row])))
				for b := range size {
					other := present[b/width]
					hessian.RawRowView(a)[b] += x * terms[b%width][row] * p[class] * (indicator(class == other) - p[other])
				}
			}
		}
		var step mat.VecDense
		testkit.Must(t, step.SolveVec(hessian, gradient))
		if mat.Dot(&step, gradient) < 1e-20 {
			return probabilities
		}
		w.AddScaledVec(w, -1/max(1, mat.Norm(&step, math.Inf(1))), &step)
	}
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func TestScoresAgreeWithReference(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 1))
		rows, classes, noise := 8+random.IntN(60), 2+random.IntN(3), float64(random.IntN(3))
		if seed%40 == 0 {
			rows += blockRows
		}
		candidates, signal := learnertest.MixedColumns(t, random, rows, 1+random.IntN(4))
		labels := learnertest.Fill(rows, func(row int) int { return min(max(int(signal[row]+1+noise*random.NormFloat64()), 0), classes-1) })
		labels[0], labels[1] = 0, 1
		data := learnertest.Frame(learnertest.Categories("y", labels), candidates...)
		plan := learnertest.RandomPlan(random, data, []estimate.Loss{estimate.ZeroOne, estimate.Log}[seed%2])
		learner, err := New(data, plan)
		testkit.Must(t, err)
		columns := learnertest.Upto(len(candidates))[random.IntN(2):]
		got := learnertest.Scorer(t, learner)(columns)

		losses, squares := make([]float64, plan.Samples), 0.0
		for sample := range losses {
			train, validate := plan.Sample(sample, nil, nil)
			for row, p := range referenceFit(t, data, columns, train) {
				class := int(data.Target.Codes[row])
				loss := -math.Log(max(p[class], leastProbability))
				if plan.Loss == estimate.ZeroOne {
					loss = indicator(class != slices.IndexFunc(p, func(each float64) bool { return each > slices.Max(p)-1e-7 }))
				}
				losses[sample], squares = losses[sample]+validate[row]*loss, squares+validate[row]*loss*loss
			}
		}
		want := plan.Validated(losses, squares, got.VCDim)
		if plan.Estimator.Penalised() {
			terms := learnertest.Terms(data, columns)
			var svd mat.SVD
			svd.Factorize(mat.NewDense(len(terms), rows, slices.Concat(terms...)), mat.SVDNone)
			want = plan.Penalised(losses[0], float64(svd.Rank(1e-11)*(data.Classes()-1)), float64(len(terms)*(data.Classes()-1)))
		}
		if !learnertest.Near(got.Error, want.Error, 1e-4) || !learnertest.Near(got.StdError, want.StdError, 1e-4) {
			t.Errorf("seed %d, %s, %s: got %v, want %v", seed, plan.Estimator, plan.Loss, got, want)
		}
	}
}

func TestDecodedFitPredictsAsTheReference(t *testing.T) {
	for _, c := range []struct {
		file, target string
		columns      []int
	}{{"iris.csv", "class", []int{0, 1, 2, 3}}, {"vote.csv", "Class", []int{2, 3, 10}}} {
		table := testkit.Table(t, "tables", c.file)
		data := learnertest.FromTable(t, table, c.target, true)
		learner, err := New(data, learnertest.Folds(data, estimate.ZeroOne, 5))
		testkit.Must(t, err)
		learned, err := learner.Fit(t.Context(), subsets.Of(c.columns...), data)
		testkit.Must(t, err)
		var w fit.Writer
		learned.Encode(&w)
		r := fit.NewReader(w.Payload())
		predict, err := design.Decode(r, data.Classes()).Bind(t.Context(), table)
		testkit.Must(t, err)
		testkit.Must(t, r.Close())
		for row, want := range referenceFit(t, data, c.columns, slices.Repeat([]float64{1}, data.Len())) {
			if got := predict(row); !floats.EqualApprox(got.Probabilities, want, 1e-5) || got.Class != floats.MaxIdx(want) {
				t.Fatalf("%s, row %d: got %+v, want %v", c.file, row, got, want)
			}
		}
	}
}

// With too many parameters for a Hessian, the gradient must still vanish.
func TestWideFitConverges(t *testing.T) {
	data := learnertest.FromTable(t, testkit.Table(t, "tables", "alon_colon.csv"), "class", true)
	learner, err := New(data, estimate.FromPenalty(data, estimate.Log, estimate.AIC))
	testkit.Must(t, err)
	var wide trainer
	testkit.Must(t, learner.train(t.Context(), &wide, learnertest.Upto(maxNewton+50), 0))
	if left := floats.Norm(wide.gradient, 2); !(left < 1e-7) {
		t.Errorf("the gradient is %v", left)
	}
}

func BenchmarkEvaluate(b *testing.B) {
	for _, c := range []struct {
		file, target string
		size         int
	}{
		{"wine.csv", "class", 2}, {"wine.csv", "class", 7}, {"kr-vs-kp.csv", "class", 10}, {"kr-vs-kp.csv", "class", 36},
		{"splice.csv", "Class", 10}, {"alon_colon.csv", "class", 3}, {"alon_colon.csv", "class", 300},
	} {
		data := learnertest.FromTable(b, testkit.Table(b, "tables", c.file), c.target, c.file != "wine.csv", "Instance_name")
		if c.file == "wine.csv" {
			data.Columns = learnertest.FromTable(b, testkit.Table(b, "tables", c.file), c.target, true).Columns
		}
		learner, err := New(data, learnertest.Folds(data, estimate.ZeroOne, 5))
		testkit.Must(b, err)
		b.Run(fmt.Sprint(c.file, "/", c.size), func(b *testing.B) {
			for b.Loop() {
				learnertest.Scorer(b, learner)(learnertest.Upto(c.size))
			}
			b.ReportMetric(learner.Seconds(c.size)*1e9, "expected-ns")
		})
	}
}
