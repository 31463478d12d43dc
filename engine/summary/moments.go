// Package summary computes descriptive statistics of values that arrive one
// at a time and, in a moving window, leave in the same order.
package summary

import (
	"cmp"
	"math"
	"slices"
)

// Pairs summarises pairs of finite numbers.
type Pairs struct {
	xs, ys []float64
	// sums covers the oldest pairs. It restarts when one leaves, as subtracting
	// a large value from a running sum would leave only its rounding error.
	sums comoments
}

// comoments are Welford's running sums, measured from the first pair.
type comoments struct {
	count                    int
	meanX, meanY, xx, yy, xy float64
}

// Add takes a pair.
func (p *Pairs) Add(x, y float64) { p.xs, p.ys = append(p.xs, x), append(p.ys, y) }

// RemoveOldest takes back the first pair that is still held.
func (p *Pairs) RemoveOldest() { p.xs, p.ys, p.sums = p.xs[1:], p.ys[1:], comoments{} }

func (c *comoments) catchUp(xs, ys []float64) {
	for c.count < len(xs) {
		x, y := xs[c.count]-xs[0], ys[c.count]-ys[0]
		c.count++
		dx, dy, share := x-c.meanX, y-c.meanY, 1/float64(c.count)
		c.meanX, c.meanY = c.meanX+dx*share, c.meanY+dy*share
		c.xx, c.yy, c.xy = c.xx+dx*(x-c.meanX), c.yy+dy*(y-c.meanY), c.xy+dx*(y-c.meanY)
	}
}

// Pearson returns the correlation, or NaN if either side is constant.
func (p *Pairs) Pearson() float64 {
	p.sums.catchUp(p.xs, p.ys)
	spread := math.Sqrt(p.sums.xx * p.sums.yy) // exact for a perfect correlation, but may leave the range
	if !(spread > 1e-150 && spread < 1e150) {
		spread = math.Sqrt(p.sums.xx) * math.Sqrt(p.sums.yy)
	}
	return min(max(p.sums.xy/spread, -1), 1)
}

// Spearman returns the correlation of the ranks. Ties share their mean rank.
func (p *Pairs) Spearman() float64 {
	return (&Pairs{xs: ranks(p.xs), ys: ranks(p.ys)}).Pearson()
}

func ranks(values []float64) []float64 {
	type entry struct {
		value float64
		index int
	}
	sorted := make([]entry, len(values))
	for i, value := range values {
		sorted[i] = entry{value, i}
	}
	slices.SortFunc(sorted, func(a, b entry) int { return cmp.Compare(a.value, b.value) })
	ranked := make([]float64, len(values))
	for first, end := 0, 0; first < len(sorted); first = end {
		for end < len(sorted) && sorted[end].value == sorted[first].value {
			end++
		}
		for _, tied := range sorted[first:end] {
			ranked[tied.index] = float64(first+end+1) / 2
		}
	}
	return ranked
}

// Spread summarises finite numbers, as Pairs does.
type Spread struct {
	values []float64
	sums   comoments
}

// Add takes a number.
func (s *Spread) Add(x float64) { s.values = append(s.values, x) }

// RemoveOldest takes back the first number that is still held.
func (s *Spread) RemoveOldest() { s.values, s.sums = s.values[1:], comoments{} }

// StdDev returns the sample standard deviation, or NaN for fewer than two numbers.
func (s *Spread) StdDev() float64 {
	if s.sums.catchUp(s.values, s.values); len(s.values) < 2 {
		return math.NaN()
	}
	return math.Sqrt(s.sums.xx / float64(len(s.values)-1))
}
