package maxent

import "lsdb/engine/kernel"

// Examples is a list of labelled sparse vectors. The zero value is empty.
type Examples struct {
	ends     []int
	features []int32
	values   []float32 // nil while every value is 1
	labels   []int32
	weights  []float32

	featureLimit, labelLimit int
}

// Add copies in an example. Features count from 0, and nil values are all 1.
func (e *Examples) Add(label int, features []int32, values []float32) {
	e.AddWeighted(label, 1, features, values)
}

// AddWeighted is Add for an example that counts weight times. Adding the same
// features under two labels gives a soft label.
func (e *Examples) AddWeighted(label int, weight float64, features []int32, values []float32) {
	if values != nil {
		e.padValues()
		e.values = append(e.values, values...)
	}
	e.features = append(e.features, features...)
	if e.values != nil {
		e.padValues()
	}
	e.ends = append(e.ends, len(e.features))
	e.labels = append(e.labels, int32(label))
	e.weights = append(e.weights, float32(weight))
	e.labelLimit = max(e.labelLimit, label+1)
	for _, feature := range features {
		e.featureLimit = max(e.featureLimit, int(feature)+1)
	}
}

func (e *Examples) padValues() {
	for len(e.values) < len(e.features) {
		e.values = append(e.values, 1)
	}
}

// Len returns the number of examples.
func (e *Examples) Len() int { return len(e.ends) }

func (e *Examples) row(i int) (features []int32, values []float32) {
	from := 0
	if i > 0 {
		from = e.ends[i-1]
	}
	if e.values != nil {
		values = e.values[from:e.ends[i]]
	}
	return e.features[from:e.ends[i]], values
}

type float interface{ float32 | float64 }

func valueAt(values []float32, i int) float32 {
	if values == nil {
		return 1
	}
	return values[i]
}

// sumRows sets sum to the rows of matrix that features name, each times its value.
func sumRows[T float](sum, matrix []T, features []int32, values []float32, add func(y []T, scale T, x []T)) {
	width := len(sum)
	if width == 1 {
		var total T
		for i, feature := range features {
			total += matrix[feature] * T(valueAt(values, i))
		}
		sum[0] = total
		return
	}
	clear(sum)
	for i, feature := range features {
		add(sum, T(valueAt(values, i)), matrix[int(feature)*width:][:width])
	}
}

// addToRows is the transpose of sumRows: it adds delta, times each value, to the rows.
func addToRows(matrix, delta []float64, features []int32, values []float32) {
	width := len(delta)
	if width == 1 {
		d := delta[0]
		for i, feature := range features {
			matrix[feature] += d * float64(valueAt(values, i))
		}
		return
	}
	for i, feature := range features {
		kernel.Axpy(matrix[int(feature)*width:][:width], float64(valueAt(values, i)), delta)
	}
}
