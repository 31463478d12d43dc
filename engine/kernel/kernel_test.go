package kernel

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lsdb/engine/parallel"
	"lsdb/internal/testkit"
)

// Small whole numbers multiply and add exactly, so every path must agree to the bit.
func wholeNumbers[T Float](random *rand.Rand, count int) []T {
	numbers := make([]T, count)
	for i := range numbers {
		numbers[i] = T(random.IntN(17) - 8)
	}
	return numbers
}

// inset returns a matrix in the middle of a larger one, transposed or not.
func inset[T Float](random *rand.Rand, rows, cols int, transposed bool) (part Matrix[T], whole []T) {
	if transposed {
		part, whole = inset[T](random, cols, rows, false)
		return part.T(), whole
	}
	whole = wholeNumbers[T](random, (rows+2)*(cols+3))
	return View(rows+2, cols+3, whole).Slice(1, rows+1, 2, cols+2), whole
}

func checkProducts[T Float](t *testing.T, fastest *multiplier[T]) {
	random, portable := rand.New(rand.NewPCG(1, 2)), tile[T]{portableWidth, tilePortable[T]}
	for _, m := range []*multiplier[T]{fastest, {wide: fastest.narrow, narrow: fastest.narrow}, {wide: portable, narrow: portable}} {
		for trial := range 80 {
			rows, cols, depth := 1+random.IntN(20), 1+random.IntN(4<<(trial%8)), random.IntN(5<<(trial%7))
			a, _ := inset[T](random, rows, depth, random.IntN(2) == 0)
			b, _ := inset[T](random, depth, cols, random.IntN(2) == 0)
			c, whole := inset[T](random, rows, cols, false)
			want := slices.Clone(whole)
			for i := range rows {
				for j := range cols {
					for k := range depth {
						want[(i+1)*c.RowStep+j+2] -= 2 * a.At(i, k) * b.At(k, j)
					}
				}
			}
			if m.add(c, -2, a, b, false); !slices.Equal(whole, want) {
				t.Fatalf("tiles of %d: wrong product of %d by %d by %d", m.wide.width, rows, depth, cols)
			}
		}
	}
}

func TestProductsMatchTheDefinition(t *testing.T) {
	checkProducts(t, multiplier32)
	checkProducts(t, multiplier64)
}

func TestGramAndThreadsChangeNoBit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, shape := range [][2]int{{1, 1}, {7, 1100}, {300, 270}, {3100, 2}} {
		n := shape[0]
		a := New[float64](n, shape[1])
		for i := range a.Data {
			a.Data[i] = random.NormFloat64()
		}
		want, got := New[float64](n, n), New[float64](n, n)
		Mul(want, a, a.T())
		ctx := parallel.WithThreads(t.Context(), 3)
		for name, run := range map[string]func(){
			"Gram":            func() { Gram(got, a) },
			"ParallelGramAdd": func() { testkit.Must(t, ParallelGramAdd(ctx, got, 1, a)) },
			"ParallelMulAdd":  func() { testkit.Must(t, ParallelMulAdd(ctx, got, 1, a, a.T())) },
		} {
			got.Clear()
			if run(); !slices.Equal(got.Data, want.Data) {
				t.Errorf("%s differs from Mul at %v", name, shape)
			}
		}
	}
}

func TestCancelledProductStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := ParallelGramAdd(ctx, New[float64](9, 9), 1, New[float64](9, 9)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func checkVectors[T Float](t *testing.T, dot func(x, y []T) T, axpy func(y []T, alpha T, x []T)) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := range 100 {
		x, y := wholeNumbers[T](random, n+1), wholeNumbers[T](random, n+1)
		want, sum := slices.Clone(y), T(0)
		for i := range n {
			sum += x[i] * y[i]
			want[i] += 3 * x[i]
		}
		if got := dot(x[:n], y); got != sum {
			t.Errorf("length %d: dot is %v, want %v", n, got, sum)
		}
		if axpy(y[:n], 3, x); !slices.Equal(y, want) {
			t.Errorf("length %d: wrong axpy", n)
		}
	}
}

func TestVectorsMatchTheDefinition(t *testing.T) {
	checkVectors(t, Dot, Axpy)
	checkVectors(t, Dot32, Axpy32)
	checkVectors(t, dotPortable[float64], axpyPortable[float64])
}

func TestAddRowsMatchesItsTwin(t *testing.T) {
	random, rows := rand.New(rand.NewPCG(7, 8)), []int32{4, 0, 2, 2}
	for width := range 150 {
		table := wholeNumbers[float32](random, 5*width)
		for i := range table {
			table[i] *= math.Pi
		}
		got := wholeNumbers[float32](random, width+1)
		want := slices.Clone(got)
		AddRows32(got[:width], table, rows)
		if addRowsPortable(want[:width], table, rows); !slices.Equal(got, want) {
			t.Errorf("width %d: got %v, want %v", width, got, want)
		}
	}
}

func TestRowKernelsMatchTheirTwins(t *testing.T) {
	random, rows, weights := rand.New(rand.NewPCG(7, 8)), []int32{4, 0, 2, 2}, []float32{1, -2, 3, 2}
	for width := 0; width < 150; width += 4 {
		x, got := wholeNumbers[float32](random, width), wholeNumbers[float32](random, 6*width+len(rows))
		want := slices.Clone(got) // a sum, a table, then the dots
		PrefetchRows32(width, got[width:], rows)
		AddToRows32(got[width:], rows, 3, x)
		addToRowsPortable(want[width:], rows, 3, x)
		WeighRows32(got[:width], got[width:], weights)
		weighRowsPortable(want[:width], want[width:], weights)
		ExchangeRows32(got[:width], x, got[width:], rows, weights)
		DotRows32(got[6*width:], x, got[width:], rows)
		exchangeRowsPortable(want[:width], x, want[width:], rows, weights)
		if dotRowsPortable(want[6*width:], x, want[width:], rows); !slices.Equal(got, want) {
			t.Errorf("width %d: got %v, want %v", width, got, want)
		}
	}
}

func TestShortInputPanicsBeforeAssemblyRuns(t *testing.T) {
	eight := make([]float32, 8)
	for name, call := range map[string]func(){
		"dot":          func() { Dot32(eight, eight[:7]) },
		"axpy":         func() { Axpy32(eight, 1, eight[:7]) },
		"row too high": func() { AddRows32(eight, eight, []int32{1}) },
		"negative row": func() { AddRows32(eight, eight, []int32{-1}) },
		"few rows":     func() { WeighRows32(eight, eight, eight[:2]) },
		"shapes":       func() { Mul(New[float32](2, 2), New[float32](2, 3), New[float32](2, 2)) },
	} {
		if parallel.Protect(func() error { call(); return nil }) == nil {
			t.Errorf("%s: no panic", name)
		}
	}
}

func benchmarkProduct[T Float](b *testing.B, rows, depth int, gram bool) {
	a, c := View(rows, depth, wholeNumbers[T](rand.New(rand.NewPCG(1, 1)), rows*depth)), New[T](rows, rows)
	flops := 2 * float64(rows*rows*depth)
	if gram {
		flops /= 2
	}
	for b.Loop() {
		if gram {
			Gram(c, a)
		} else {
			Mul(c, a, View(depth, rows, a.Data))
		}
	}
	b.ReportMetric(flops*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
}

func BenchmarkMul(b *testing.B)   { benchmarkProduct[float64](b, 1000, 1000, false) }
func BenchmarkMul32(b *testing.B) { benchmarkProduct[float32](b, 256, 128, false) }
func BenchmarkGram(b *testing.B)  { benchmarkProduct[float64](b, 1000, 5000, true) }
