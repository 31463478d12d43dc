package meantest

import (
	"context"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
)

// Tall data of more rows than mostPairedRows never get an n by n matrix.
const (
	mostPairedRows = 1000
	largeSample    = 200
)

// chenQinPValue permutes Chen and Qin's statistic for two samples: the mean of
// K = ZZ' within the samples less its mean between them, without the diagonal,
// over a standard error from the variances of those blocks.
func chenQinPValue(ctx context.Context, s *Samples, m *metric, o Options) (float64, error) {
	draws := permutations(s)
	if draws.marked < 2 {
		return 0, TooLittleError("calibration=robust needs at least 2 rows in each sample")
	}
	indicator, k := newDrawValues(0, 1), m.rowGram()
	var squaresOf statistic
	var squareSums []float64 // of each row of K
	if k.factored && draws.rows > mostPairedRows {
		if draws.marked >= largeSample {
			return residualFlipsPValue(ctx, s, m.z, o)
		}
		squaresOf = func(ctx context.Context, b *batch) []float64 { return markedSquares(ctx, m.z, b) }
		for i := 0; i < m.z.Rows && ctx.Err() == nil; i++ {
			squareSums = append(squareSums, form{matrix: m.gram}.of(m.z.Row(i)))
		}
	} else {
		k = form{matrix: withoutRowEffects(k)}
		squares := form{matrix: cloned(k.matrix)}
		floats.Mul(squares.Data, squares.Data)
		squaresOf = func(ctx context.Context, b *batch) []float64 { return squares.ofEach(ctx, b, indicator) }
		squareSums = squares.apply(filled(draws.rows, 1))
	}
	if err := ctx.Err(); err != nil {
		return 0, err
	}

	// The sums over all three blocks follow from the marked block's sum and these terms of the marked rows.
	const diagonal, rowSum, squaredDiagonal, squaredRowSum = 0, 1, 2, 3
	terms := kernel.New[float64](draws.rows, 4)
	for i, sum := range k.apply(filled(draws.rows, 1)) {
		own := k.diagonal(i)
		copy(terms.Row(i), []float64{own, sum, own * own, squareSums[i]})
	}
	all := weightedSum(terms, filled(draws.rows, 1))
	a, b := float64(draws.marked), float64(draws.rows-draws.marked)
	pairs, weights := [3]float64{a * (a - 1), b * (b - 1), a * b}, [3]float64{2, 2, 4}
	// Where every block is constant, this floor keeps equal draws equal.
	floor := 1e-12 * squaredNorm(m.gram.Data) / (a + b) / (a + b)
	of := func(ctx context.Context, drawn *batch) []float64 {
		sums, squares := k.ofEach(ctx, drawn, indicator), squaresOf(ctx, drawn)
		marked := drawn.times(ctx, indicator, terms)
		for i := range sums {
			blocks := func(inner float64, diagonal, rowSum int) [3]float64 {
				own, between := marked.At(i, diagonal), marked.At(i, rowSum)-inner
				return [3]float64{inner - own, all[rowSum] - inner - 2*between - (all[diagonal] - own), between}
			}
			means, seconds := blocks(sums[i], diagonal, rowSum), blocks(squares[i], squaredDiagonal, squaredRowSum)
			variance := floor
			for block, count := range pairs {
				means[block] /= count
				variance += weights[block] * max(seconds[block]/count-means[block]*means[block], 0) / count
			}
			sums[i] = (means[0] + means[1] - 2*means[2]) / math.Sqrt(variance)
		}
		return sums
	}
	return draws.pValue(ctx, of, draws.observe(ctx, of), o)
}

// withoutRowEffects returns K less a term for each row and column, such that
// its rows sum to zero off the diagonal. That leaves the statistic's numerator
// as it is. Centring Z puts a share of each row's squared length into K, which
// swells the standard error of permuted samples whose spreads differ: with 50
// rows of 1,000 columns, that alone doubled the rate of false rejections.
func withoutRowEffects(k form) matrix {
	n := float64(k.Rows)
	whole := kernel.New[float64](k.Rows, k.Rows)
	if k.factored {
		kernel.Gram(whole, k.matrix)
	} else {
		copy(whole.Data, k.Data)
	}
	effects, common := make([]float64, k.Rows), trace(whole)/(2*(n-1))
	for i := range effects {
		effects[i] = (whole.At(i, i) - common) / (n - 2)
	}
	for i, effect := range effects {
		floats.Add(whole.Row(i), effects)
		floats.AddConst(effect, whole.Row(i))
		whole.Row(i)[i] = 0
	}
	return whole
}

// markedSquares sums the squares of the marked block of ZZ', from the few rows that each draw marks.
func markedSquares(ctx context.Context, z matrix, b *batch) []float64 {
	results := make([]float64, b.size)
	var rows []float64
	for i := 0; i < b.size && ctx.Err() == nil; i++ {
		rows = rows[:0]
		for w, word := range b.draw(i) {
			for ; word != 0; word &= word - 1 {
				rows = append(rows, z.Row(64*w+bits.TrailingZeros64(word))...)
			}
		}
		marked := kernel.View(len(rows)/z.Cols, z.Cols, rows)
		if marked.Rows > marked.Cols {
			marked = marked.T()
		}
		b.results = kernel.Resized(b.results, marked.Rows*marked.Rows)
		kernel.Gram(kernel.View(marked.Rows, marked.Rows, b.results), marked)
		results[i] = squaredNorm(b.results)
	}
	return results
}

// residualFlipsPValue calibrates the numerator of the statistic, for two large
// samples, by flipping the signs of each sample's own residuals. That keeps
// each sample's spread, so it needs no standard error, which would cost q/4
// times more than all the rest.
func residualFlipsPValue(ctx context.Context, s *Samples, z matrix, o Options) (float64, error) {
	difference, contrast := weightedSum(z, s.contrast()), s.contrast()
	residuals := form{matrix: cloned(z), factored: true}
	for i, weight := range contrast {
		// Z is centred, so a sample's mean is this multiple of the difference.
		n := 1 / math.Abs(weight)
		kernel.Axpy(residuals.Row(i), -weight*s.effectiveRows(), difference)
		floats.Scale(1/math.Sqrt(n*(n-1)), residuals.Row(i))
	}
	signs := newDrawValues(1, -1)
	of := func(ctx context.Context, b *batch) []float64 { return residuals.ofEach(ctx, b, signs) }
	return signFlips(z.Rows).pValue(ctx, of, squaredNorm(difference), o)
}
