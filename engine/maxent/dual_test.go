package maxent

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestDualAgreesWithNewton(t *testing.T) {
	for _, labels := range []int{2, 5} {
		for _, penalty := range []float64{1e-2, 1e-4} {
			random := rand.New(rand.NewPCG(3, 0))
			var examples Examples
			for range 300 {
				label := random.IntN(labels)
				features := []int32{0, int32(1 + label*20 + random.IntN(40)), int32(200 + random.IntN(500))}
				examples.AddWeighted(label, 1+random.Float64(), features, []float32{1, random.Float32(), 1})
			}
			want, err := Train(t.Context(), &examples, Options{Labels: labels, Penalty: penalty})
			if err != nil {
				t.Fatal(err)
			}
			got, err := Train(t.Context(), &examples, Options{Labels: labels, Penalty: penalty, Method: Dual})
			if err != nil {
				t.Fatal(err)
			}
			var gap float64
			for i := range examples.Len() {
				gap += math.Abs(got.Probabilities(examples.row(i))[0]-want.Probabilities(examples.row(i))[0]) / float64(examples.Len())
			}
			if gap > 0.01 {
				t.Errorf("with %d labels and penalty %v, probabilities differ by %v on average", labels, penalty, gap)
			}
		}
	}
}
