package kernel

// Times sets to[i] = x[i] y[i]. x and y are at least as long as to, and either may be it.
func Times(to, x, y []float64) {
	done := 0
	if x, y = x[:len(to):len(x)], y[:len(to):len(y)]; hasAVX2 {
		timesAVX2F64(to, x, y)
		done = len(to) &^ 3
	}
	for i := done; i < len(to); i++ {
		to[i] = x[i] * y[i]
	}
}

// Over is Times for x[i] / y[i].
func Over(to, x, y []float64) {
	done := 0
	if x, y = x[:len(to):len(x)], y[:len(to):len(y)]; hasAVX2 {
		overAVX2F64(to, x, y)
		done = len(to) &^ 3
	}
	for i := done; i < len(to); i++ {
		to[i] = x[i] / y[i]
	}
}
