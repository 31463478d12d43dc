package neural

import (
	"math"
	"slices"

	"lsdb/engine/kernel"
)

// pass takes a few texts through the network and back, in memory that it uses again.
type pass struct {
	// texts are lists of word numbers, the longest first, so that those still
	// running at any step of the LSTM are the first few.
	texts [][]int32
	// starts gives each text's first row in embedded. Rows of zeros follow its
	// words, to make their number even and to feed the convolution's last window.
	starts []int
	// stepStarts gives each step's first row in an LSTM's matrices, and then their end.
	stepStarts []int

	embedded, filtered matrix
	lstm               [directions]lstmPass
	summary, scores    matrix

	dSummary, dFiltered, dEmbedded matrix
}

func steps(text []int32) int { return max((len(text)+1)/2, 1) }

func (p *pass) layOut(texts [][]int32) (rows int) {
	p.texts, p.starts, p.stepStarts = texts, p.starts[:0], append(p.stepStarts[:0], 0)
	for _, text := range texts {
		p.starts, rows = append(p.starts, rows), rows+2*steps(text)+1
	}
	for step, running := 0, len(texts); step < steps(texts[0]); step++ {
		for steps(texts[running-1]) <= step {
			running--
		}
		p.stepStarts = append(p.stepStarts, p.stepStarts[step]+running)
	}
	return rows
}

// windows views each embedded word beside the next, as the rows overlap in memory.
func (p *pass) windows() matrix {
	return matrix{Rows: p.embedded.Rows - 1, Cols: 2 * width, Data: p.embedded.Data, RowStep: width, ColStep: 1}
}

// eachPool visits each pair of filtered rows, from top, with the row that it feeds in each LSTM.
func (p *pass) eachPool(visit func(top, forward, backward int)) {
	for i, text := range p.texts {
		for step, last := 0, steps(text)-1; step <= last; step++ {
			visit(p.starts[i]+2*step, p.stepStarts[step]+i, p.stepStarts[last-step]+i)
		}
	}
}

// forward returns each text's score for each class. In training, dropout multiplies the LSTMs' last outputs.
func (p *pass) forward(n *network, texts [][]int32, dropout []float32) matrix {
	rows := p.layOut(texts)
	reuse(&p.embedded, rows, width)
	for i, text := range texts {
		for at, word := range text {
			kernel.Axpy32(p.embedded.Row(p.starts[i]+at), n.weight(word), n.embeddings.Row(int(word)))
		}
	}
	n.convolution.apply(reuse(&p.filtered, rows-1, width), p.windows())

	for d := range p.lstm {
		reuse(&p.lstm[d].inputs, p.stepStarts[len(p.stepStarts)-1], 2*width)
	}
	p.eachPool(func(top, forward, backward int) {
		pair, pooled := (*[2 * width]float32)(p.filtered.Data[top*width:]), p.lstm[0].inputs.Row(forward)[:width]
		for j := range pooled {
			pooled[j] = max(pair[j], pair[width+j], 0) // the rectifier too
		}
		copy(p.lstm[1].inputs.Row(backward), pooled)
	})

	reuse(&p.summary, len(texts), directions*width)
	for d := range p.lstm {
		p.lstm[d].forward(n.lstm[d], p.stepStarts, p.summary.ColRange(d*width, (d+1)*width))
	}
	for i, keep := range dropout {
		p.summary.Data[i] *= keep
	}
	n.dense.apply(reuse(&p.scores, len(texts), n.classes()), p.summary)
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
	gradient.dense.accumulate(p.summary, dScores)
	kernel.MulAdd(reuse(&p.dSummary, len(labels), directions*width), 1, dScores, n.dense.weights.T())
	for i, keep := range dropout {
		p.dSummary.Data[i] *= keep
	}
	for d := range p.lstm {
		p.lstm[d].backward(n.lstm[d], p.stepStarts, p.dSummary.ColRange(d*width, (d+1)*width), gradient.lstm[d])
	}

	reuse(&p.dFiltered, p.filtered.Rows, width)
	p.eachPool(func(top, forward, backward int) {
		pair, dPair := (*[2 * width]float32)(p.filtered.Data[top*width:]), (*[2 * width]float32)(p.dFiltered.Data[top*width:])
		dPooled := p.lstm[0].dPooled.Row(forward)[:width]
		kernel.Add32(dPooled, p.lstm[1].dPooled.Row(backward))
		for j, d := range dPooled {
			first, second := pair[j], pair[width+j]
			dPair[j], dPair[width+j] = d*indicator(first >= max(second, tiny)), d*indicator(second > max(first, 0))
		}
	})
	gradient.convolution.accumulate(p.windows(), p.dFiltered)
	reuse(&p.dEmbedded, p.embedded.Rows, width)
	for side := range 2 {
		kernel.MulAdd(p.dEmbedded.RowRange(side, side+p.dFiltered.Rows), 1, p.dFiltered, n.convolution.weights.RowRange(side*width, (side+1)*width).T())
	}
}

const tiny = 1e-30

// indicator compiles to no branch, which matters where the outcome is as good as random.
func indicator(holds bool) float32 {
	var one int32
	if holds {
		one = 1
	}
	return float32(one)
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
