package neural

import (
	"math"
	"slices"

	"lsdb/engine/kernel"
	"lsdb/engine/layer"
)

// pass takes a few texts through the network and back, in memory that it uses again.
type pass struct {
	// texts are lists of word numbers, the longest first, so that those still
	// running at any step of the LSTM are the first few.
	texts [][]int32
	// starts gives each text's first row in embedded. Rows of zeros follow its
	// words, to make their number even and to feed the convolution's last window.
	starts []int
	steps  layer.Steps

	embedded, filtered matrix
	lstm               [directions]layer.LSTM
	summary, scores    matrix

	dSummary, dFiltered, dEmbedded matrix
}

func steps(text []int32) int { return max((len(text)+1)/2, 1) }

func (p *pass) layOut(texts [][]int32) (rows int) {
	p.texts, p.starts = texts, p.starts[:0]
	for _, text := range texts {
		p.starts, rows = append(p.starts, rows), rows+2*steps(text)+1
	}
	p.steps.LayOut(len(texts), func(text int) int { return steps(texts[text]) })
	return rows
}

// lastRow is that of a text's last step in an LSTM.
func (p *pass) lastRow(text int) int { return p.steps[steps(p.texts[text])-1] + text }

// windows views each embedded word beside the next, as the rows overlap in memory.
func (p *pass) windows() matrix {
	return matrix{Rows: p.embedded.Rows - 1, Cols: 2 * width, Data: p.embedded.Data, RowStep: width, ColStep: 1}
}

// eachPool visits each pair of filtered rows, from top, with the row that it feeds in each LSTM.
func (p *pass) eachPool(visit func(top, forward, backward int)) {
	for i, text := range p.texts {
		for step, last := 0, steps(text)-1; step <= last; step++ {
			visit(p.starts[i]+2*step, p.steps[step]+i, p.steps[last-step]+i)
		}
	}
}

// forward returns each text's score for each class. In training, dropout multiplies the LSTMs' last outputs.
func (p *pass) forward(n *network, texts [][]int32, dropout []float32) matrix {
	rows := p.layOut(texts)
	layer.Reuse(&p.embedded, rows, width)
	for i, text := range texts {
		for at, word := range text {
			kernel.Axpy32(p.embedded.Row(p.starts[i]+at), n.weight(word), n.embeddings.Row(int(word)))
		}
	}
	n.convolution.Apply(layer.Reuse(&p.filtered, rows-1, width), p.windows())

	for d := range p.lstm {
		p.lstm[d].Start(n.lstm[d], p.steps)
	}
	p.eachPool(func(top, forward, backward int) {
		pair, pooled := (*[2 * width]float32)(p.filtered.Data[top*width:]), p.lstm[0].Inputs.Row(forward)[:width]
		for j := range pooled {
			pooled[j] = max(pair[j], pair[width+j], 0) // the rectifier too
		}
		copy(p.lstm[1].Inputs.Row(backward), pooled)
	})

	layer.Reuse(&p.summary, len(texts), directions*width)
	for d := range p.lstm {
		p.lstm[d].Forward(n.lstm[d])
		for i := range texts {
			copy(p.summary.Row(i)[d*width:], p.lstm[d].Outputs.Row(p.lastRow(i)))
		}
	}
	for i, keep := range dropout {
		p.summary.Data[i] *= keep
	}
	n.dense.Apply(layer.Reuse(&p.scores, len(texts), n.classes()), p.summary)
	return p.scores
}

// backward follows forward. It adds the gradient of the summed log loss to
// gradient, and leaves that of each word's embedding in dEmbedded.
func (p *pass) backward(n *network, labels []int, dropout []float32, gradient layers) {
	dScores := p.scores
	for i, label := range labels {
		row := dScores.Row(i)
		for class, probability := range softmax(row) {
			row[class] = float32(probability)
		}
		row[label]--
	}
	gradient.dense.Accumulate(p.summary, dScores)
	n.dense.Propagate(layer.Reuse(&p.dSummary, len(labels), directions*width), dScores)
	for i, keep := range dropout {
		p.dSummary.Data[i] *= keep
	}
	for d := range p.lstm {
		for i := range p.texts {
			copy(p.lstm[d].DOutputs.Row(p.lastRow(i)), p.dSummary.Row(i)[d*width:])
		}
		p.lstm[d].Backward(n.lstm[d], gradient.lstm[d])
	}

	layer.Reuse(&p.dFiltered, p.filtered.Rows, width)
	p.eachPool(func(top, forward, backward int) {
		pair, dPair := (*[2 * width]float32)(p.filtered.Data[top*width:]), (*[2 * width]float32)(p.dFiltered.Data[top*width:])
		dPooled := p.lstm[0].DInputs.Row(forward)[:width]
		kernel.Add32(dPooled, p.lstm[1].DInputs.Row(backward))
		for j, d := range dPooled {
			first, second := pair[j], pair[width+j]
			dPair[j], dPair[width+j] = d*layer.Indicator(first >= max(second, layer.Tiny)), d*layer.Indicator(second > max(first, 0))
		}
	})
	gradient.convolution.Accumulate(p.windows(), p.dFiltered)
	layer.Reuse(&p.dEmbedded, p.embedded.Rows, width)
	for side := range 2 {
		kernel.MulAdd(p.dEmbedded.RowRange(side, side+p.dFiltered.Rows), 1, p.dFiltered, n.convolution.Weights.RowRange(side*width, (side+1)*width).T())
	}
}

// addWordGradients adds what backward found to the gradient of the embeddings.
func (p *pass) addWordGradients(n *network, gradient matrix) {
	for i, text := range p.texts {
		for at, word := range text {
			kernel.Axpy32(gradient.Row(int(word)), n.weight(word), p.dEmbedded.Row(p.starts[i]+at))
		}
	}
}

func softmax(scores []float32) []float64 {
	probabilities, top, total := make([]float64, len(scores)), slices.Max(scores), 0.0
	for i, score := range scores {
		probabilities[i] = math.Exp(float64(score - top))
		total += probabilities[i]
	}
	for i := range probabilities {
		probabilities[i] /= total
	}
	return probabilities
}
