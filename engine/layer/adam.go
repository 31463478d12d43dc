package layer

import "math"

// Adam is Kingma and Ba's optimiser. A stretch of parameters that is left out
// of a step, as the embeddings of absent words are, keeps its moments.
type Adam struct {
	first, second []float32
	// Steps counts those that were started.
	Steps int
	rate  float32 // corrected for the moments' start at zero
}

const (
	firstDecay  = 0.9
	secondDecay = 0.999
	epsilon     = 1e-6
)

// NewAdam returns an optimiser of so many parameters.
func NewAdam(size int) Adam { return Adam{first: make([]float32, size), second: make([]float32, size)} }

// StartStep sets the learning rate of the updates that follow.
func (a *Adam) StartStep(rate float64) {
	a.Steps++
	t := float64(a.Steps)
	a.rate = float32(rate * math.Sqrt(1-math.Pow(secondDecay, t)) / (1 - math.Pow(firstDecay, t)))
}

// Update moves the parameters from an offset against their gradient, which it clears.
func (a *Adam) Update(parameters []float32, offset int, gradient []float32) {
	parameters = parameters[offset:][:len(gradient)]
	first, second := a.first[offset:][:len(gradient)], a.second[offset:][:len(gradient)]
	for i, g := range gradient {
		// Adding Tiny keeps the moments of a dead unit from decaying to slow subnormals.
		first[i] = firstDecay*first[i] + (1-firstDecay)*g + Tiny
		second[i] = secondDecay*second[i] + (1-secondDecay)*g*g + Tiny
		parameters[i] -= a.rate * first[i] / (float32(math.Sqrt(float64(second[i]))) + epsilon)
	}
	clear(gradient)
}
