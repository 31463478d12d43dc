package parser

import (
	"math/rand/v2"

	"lsdb/engine/kernel"
	"lsdb/engine/layer"
)

// pass takes a few sentences through the network and back, in memory that it uses again.
// Its matrices have a row for each token, sentence after sentence.
type pass struct {
	sentences []*sentence // the longest first
	steps     layer.Steps
	// rows gives each token's row in the LSTM of each direction.
	rows [][directions]int

	lstms [depth][directions]layer.LSTM
	// levels holds the embedded tokens, what each LSTM makes of them, and the hidden layer.
	// In training, each is multiplied by its dropout.
	levels, dropouts, dLevels [depth + 2]layer.Matrix
	outputs                   layer.Matrix
}

const dropoutRate = 0.3

func (p *pass) layOut(sentences []*sentence) {
	p.sentences, p.rows = sentences, p.rows[:0]
	p.steps.LayOut(len(sentences), func(i int) int { return len(sentences[i].tokens) })
	for i, s := range sentences {
		for step := range s.tokens {
			p.rows = append(p.rows, [directions]int{p.steps[step] + i, p.steps[len(s.tokens)-1-step] + i})
		}
	}
}

// eachFeature visits the features of every token.
func (p *pass) eachFeature(visit func(row, feature int)) {
	row := 0
	for _, s := range p.sentences {
		for _, token := range s.tokens {
			for _, feature := range token {
				if feature >= 0 {
					visit(row, int(feature))
				}
			}
			row++
		}
	}
}

// forward returns each token's outputs. noise, which only training gives, draws the dropout.
func (p *pass) forward(n *network, sentences []*sentence, noise *rand.Rand) layer.Matrix {
	p.layOut(sentences)
	embedded := layer.Reuse(&p.levels[0], len(p.rows), embedding)
	p.eachFeature(func(row, feature int) { kernel.Add32(embedded.Row(row), n.embeddings.Row(feature)) })
	for level := range depth {
		in, out := p.dropOut(level, noise), layer.Reuse(&p.levels[level+1], len(p.rows), directions*units)
		for d := range directions {
			lstm := &p.lstms[level][d]
			lstm.Start(n.lstms[level][d], p.steps)
			for i, row := range p.rows {
				copy(lstm.Inputs.Row(row[d]), in.Row(i))
			}
			lstm.Forward(n.lstms[level][d])
			for i, row := range p.rows {
				copy(out.Row(i)[d*units:], lstm.Outputs.Row(row[d]))
			}
		}
	}
	rectified := layer.Reuse(&p.levels[depth+1], len(p.rows), hidden)
	n.hidden.Apply(rectified, p.dropOut(depth, noise))
	for i, value := range rectified.Data {
		rectified.Data[i] = value * layer.Indicator(value > 0)
	}
	n.output.Apply(layer.Reuse(&p.outputs, len(p.rows), outputCount), p.dropOut(depth+1, noise))
	return p.outputs
}

func (p *pass) dropOut(level int, noise *rand.Rand) layer.Matrix {
	values := p.levels[level]
	if noise != nil {
		dropout := layer.Reuse(&p.dropouts[level], values.Rows, values.Cols)
		for i := range values.Data {
			dropout.Data[i] = layer.Indicator(noise.Float32() >= dropoutRate) / (1 - dropoutRate)
			values.Data[i] *= dropout.Data[i]
		}
	}
	return values
}

// backward follows a forward pass with noise, and adds to gradient what the gradient of its outputs implies.
func (p *pass) backward(n *network, dOutputs layer.Matrix, gradient *network) {
	for level, values := range p.levels {
		layer.Reuse(&p.dLevels[level], values.Rows, values.Cols)
	}
	beforeDropout := func(level int) layer.Matrix {
		for i, keep := range p.dropouts[level].Data {
			p.dLevels[level].Data[i] *= keep
		}
		return p.dLevels[level]
	}
	gradient.output.Accumulate(p.levels[depth+1], dOutputs)
	n.output.Propagate(p.dLevels[depth+1], dOutputs)
	dHidden := beforeDropout(depth + 1)
	for i, value := range p.levels[depth+1].Data {
		dHidden.Data[i] *= layer.Indicator(value > 0)
	}
	gradient.hidden.Accumulate(p.levels[depth], dHidden)
	n.hidden.Propagate(p.dLevels[depth], dHidden)
	for level := depth - 1; level >= 0; level-- {
		dOut := beforeDropout(level + 1)
		for d := range directions {
			lstm := &p.lstms[level][d]
			for i, row := range p.rows {
				copy(lstm.DOutputs.Row(row[d]), dOut.Row(i)[d*units:])
			}
			lstm.Backward(n.lstms[level][d], gradient.lstms[level][d])
			for i, row := range p.rows {
				kernel.Add32(p.dLevels[level].Row(i), lstm.DInputs.Row(row[d]))
			}
		}
	}
	dEmbedded := beforeDropout(0)
	p.eachFeature(func(row, feature int) { kernel.Add32(gradient.embeddings.Row(feature), dEmbedded.Row(row)) })
}
