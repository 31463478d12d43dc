package plot

import (
	"math"
	"strconv"

	gonum "gonum.org/v1/plot"
)

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least rough.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, step := range []float64{power, 2 * power, 5 * power} {
		if step >= rough*(1-1e-9) {
			return step
		}
	}
	return 10 * power
}

// multiple returns count times step, without the noise of binary fractions.
func multiple(count, step float64) (value float64, text string) {
	text = strconv.FormatFloat(count*step+0, 'g', 12, 64) // adding 0 turns -0 into 0
	value, _ = strconv.ParseFloat(text, 64)
	return value, text
}

// roundTicks marks up to about eight round values, where gonum's default often marks three.
func roundTicks(low, high float64) (ticks []gonum.Tick) {
	step := roundStep((high - low) / 8)
	first := math.Ceil(low/step - 1e-9)
	for i := range 10 {
		value, text := multiple(first+float64(i), step)
		if value <= high+step*1e-9 {
			ticks = append(ticks, gonum.Tick{Value: value, Label: text})
		}
	}
	return ticks
}

// widen gives a range of one value, or nearly so, some width.
func widen(low, high float64) (float64, float64) {
	if pad := max(math.Abs(low), 1) / 10; high-low <= math.Abs(low)*1e-10+1e-300 {
		return low - pad, high + pad
	}
	return low, high
}
