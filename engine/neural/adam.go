package neural

import "math"

// adam is Kingma and Ba's optimiser. A stretch of parameters that is left out
// of a step, as the embeddings of absent words are, keeps its moments.
type adam struct {
	first, second []float32
	steps         int
	rate          float32 // corrected for the moments' start at zero
}

const (
	learningRate = 0.001
	firstDecay   = 0.9
	secondDecay  = 0.999
	epsilon      = 1e-6
)

func (a *adam) startStep() {
	a.steps++
	t := float64(a.steps)
	a.rate = float32(learningRate * math.Sqrt(1-math.Pow(secondDecay, t)) / (1 - math.Pow(firstDecay, t)))
}

// update moves the parameters from an offset against their gradient, which it clears.
func (a *adam) update(parameters []float32, offset int, gradient []float32) {
	parameters = parameters[offset:][:len(gradient)]
	first, second := a.first[offset:][:len(gradient)], a.second[offset:][:len(gradient)]
	for i, g := range gradient {
		// Adding tiny keeps the moments of a dead unit from decaying to slow subnormals.
		first[i] = firstDecay*first[i] + (1-firstDecay)*g + tiny
		second[i] = secondDecay*second[i] + (1-secondDecay)*g*g + tiny
		parameters[i] -= a.rate * first[i] / (float32(math.Sqrt(float64(second[i]))) + epsilon)
	}
	clear(gradient)
}
