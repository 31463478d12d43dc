package kernel

import "testing"

func TestTimesAndOverCoverEveryLength(t *testing.T) {
	x, y := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, []float64{3, -7, 0.1, 9, 11, 2, 5, -1, 13, 6}
	for length := range len(x) + 1 {
		products, quotients := make([]float64, length), make([]float64, length)
		Times(products, x, y)
		Over(quotients, x, y)
		for i := range length {
			if products[i] != x[i]*y[i] || quotients[i] != x[i]/y[i] {
				t.Fatalf("length %d: got %v and %v", length, products, quotients)
			}
		}
	}
}
