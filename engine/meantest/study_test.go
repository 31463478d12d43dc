package meantest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"lsdb/internal/testkit"
)

// scenario describes simulated samples. With second = 0 there is one sample.
type scenario struct {
	first, second, q int
	// spread multiplies the first sample, and shift is then added to each of its columns.
	spread, shift float64
	// chain correlates neighbouring columns, and factor all of them.
	chain, factor float64
	logNormal     bool
	calibration   Calibration
	regularize    bool
}

func (c scenario) draw(t testing.TB, random *rand.Rand) *Samples {
	design := TwoSamples
	if c.second == 0 {
		design = OneSample
	}
	s, row := NewSamples(design, c.q, func(j int) string { return fmt.Sprint("x", j) }, false), make([]float64, c.q)
	s.Expect(c.first + c.second)
	fresh, own, common := math.Sqrt(1-c.chain*c.chain), math.Sqrt(1-c.factor), math.Sqrt(c.factor)
	for i := range c.first + c.second {
		shared, x, sample := random.NormFloat64(), random.NormFloat64(), min(i/c.first, 1)
		for j := range row {
			x = c.chain*x + fresh*random.NormFloat64()
			if row[j] = own*x + common*shared; c.logNormal {
				row[j] = math.Exp(row[j]) - math.Exp(0.5)
			}
			if sample == 0 {
				row[j] = row[j]*cmp.Or(c.spread, 1) + c.shift*float64(1-2*(j%2))
			}
		}
		testkit.Must(t, s.Add(context.Background(), sample, row))
	}
	return s
}

// rejections returns the share of trials that the 5% test rejects. With 199 resamples that level is attainable.
func (c scenario) rejections(t testing.TB, trials int) float64 {
	random, rejected := rand.New(rand.NewPCG(7, uint64(c.q))), 0
	o := Defaults()
	o.Resamples, o.Calibration, o.Regularize = 199, cmp.Or(c.calibration, Auto), c.regularize
	for trial := range trials {
		o.Seed = uint64(trial)
		result, err := Hotelling(t.Context(), c.draw(t, random), o)
		testkit.Must(t, err)
		if result.PValue <= 0.05 {
			rejected++
		}
	}
	return float64(rejected) / float64(trials)
}

type study struct {
	name string
	scenario
	low, high float64
}

func levelStudies() (studies []study) {
	for _, q := range []int{2, 10, 25} {
		studies = append(studies,
			study{"classical/one", scenario{first: 30, q: q, chain: 0.6}, 0.04, 0.06},
			study{"classical/two", scenario{first: 15, second: 35, q: q, chain: 0.6}, 0.04, 0.06})
	}
	for _, q := range []int{2, 10, 50, 200, 1000} {
		studies = append(studies,
			study{"exact/symmetric", scenario{first: 50, q: q, chain: 0.6, regularize: true, calibration: Exact}, 0.04, 0.06},
			study{"exact/identical", scenario{first: 15, second: 35, q: q, chain: 0.6, logNormal: true, regularize: true, calibration: Exact}, 0.04, 0.06},
			study{"auto/lognormal/one/few", scenario{first: 20, q: q, factor: 0.9, logNormal: true, regularize: true}, 0, 0.15})
		for _, shape := range []struct {
			name          string
			chain, factor float64
		}{{"independent", 0, 0}, {"chain", 0.6, 0}, {"factor", 0, 0.5}} {
			two := scenario{first: 15, second: 35, q: q, chain: shape.chain, factor: shape.factor, regularize: true}
			for _, two.spread = range []float64{0.4, 1, 1.05, 1.1, 1.25, 1.5, 2.5} {
				studies = append(studies, study{fmt.Sprintf("auto/spread/%s/%g", shape.name, two.spread), two, 0, 0.09})
			}
			two.spread, two.logNormal = 1, true
			one := two
			one.first, one.second = 50, 0
			studies = append(studies,
				study{"auto/lognormal/two/" + shape.name, two, 0, 0.15}, study{"auto/lognormal/one/" + shape.name, one, 0, 0.15})
		}
	}
	return studies
}

// BenchmarkLevel is the full study of true nulls: go test -run - -bench Level -benchtime 5000x
func BenchmarkLevel(b *testing.B) {
	for _, s := range levelStudies() {
		b.Run(fmt.Sprintf("%s/q=%d", s.name, s.q), func(b *testing.B) {
			rate := s.rejections(b, b.N)
			if b.ReportMetric(100*rate, "%rejected"); b.N >= 5000 && (rate < s.low || rate > s.high) {
				b.Errorf("rejected %.3f of true nulls", rate)
			}
		})
	}
}

// BenchmarkPower is its twin for a true difference: go test -run - -bench Power -benchtime 2000x
func BenchmarkPower(b *testing.B) {
	for _, factor := range []float64{0, 0.5} {
		for _, calibration := range []Calibration{Exact, Auto, Robust} {
			for _, c := range []scenario{{first: 50, shift: 0.06}, {first: 15, second: 35, shift: 0.14}} {
				c.q, c.factor, c.calibration = 200, factor, calibration
				b.Run(fmt.Sprintf("rows=%d+%d/factor=%g/%s", c.first, c.second, factor, calibration), func(b *testing.B) {
					b.ReportMetric(100*c.rejections(b, b.N), "%rejected")
				})
			}
		}
	}
}

func TestLevelAndPower(t *testing.T) {
	unequal := scenario{first: 15, second: 35, q: 100, spread: 1.5}
	forced := unequal
	forced.calibration = Exact
	for _, s := range []study{
		{"classical", scenario{first: 12, second: 20, q: 5, chain: 0.5}, 0.03, 0.07},
		{"sign flips", scenario{first: 20, q: 40, chain: 0.6, calibration: Exact}, 0.03, 0.07},
		{"permutations", scenario{first: 5, second: 20, q: 40, logNormal: true, calibration: Exact}, 0.03, 0.07},
		{"auto on unequal spreads", unequal, 0.02, 0.09},
		{"auto on skewed rows", scenario{first: 20, q: 40, factor: 0.9, logNormal: true}, 0.02, 0.15},
		{"exact on unequal spreads", forced, 0.5, 1},
		{"power", scenario{first: 15, second: 15, q: 60, shift: 0.4}, 0.85, 1},
	} {
		if rate := s.rejections(t, 800); rate < s.low || rate > s.high {
			t.Errorf("%s: rejected %.3f, want %g to %g", s.name, rate, s.low, s.high)
		}
	}
}

func BenchmarkRegularized(b *testing.B) {
	for _, c := range []scenario{{first: 200, q: 2000}, {first: 1000, q: 5000}, {first: 500, second: 500, q: 5000}} {
		b.Run(fmt.Sprintf("%d+%dx%d", c.first, c.second, c.q), func(b *testing.B) {
			c.chain = 0.6
			data, o := c.draw(b, rand.New(rand.NewPCG(1, 1))), Defaults()
			o.Resamples, o.Calibration = 999, Exact
			for b.Loop() {
				s := *data
				_, err := Hotelling(b.Context(), &s, o)
				testkit.Must(b, err)
			}
		})
	}
}
