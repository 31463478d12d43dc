package tagger

// greedy takes the likeliest label of each word in turn, given those before it.
// What a word type adds to each place in the window is summed once.
type greedy struct {
	model   *Model
	weights *weights

	blocks   []vector // for each type: a vector for each place in the window
	edge     *wordType
	history  history
	features featureList
	every    []count // all the labels
	sum      vector
	scores   []int32
}

func (w *weights) newDecoder(model *Model) decoder {
	g := &greedy{
		model: model, weights: w, edge: edge(), history: history{kinds: kindsOf(model.labels)},
		sum: make(vector, w.width), scores: make([]int32, len(model.labels)),
	}
	for label := range model.labels {
		g.every = append(g.every, count{item: int32(label)})
	}
	g.edge.sums = make(vector, window*w.width)
	g.sumFeatures(g.edge)
	return g
}

func (g *greedy) meet(word *wordType) {
	size := window * g.weights.width
	if word.index == len(g.blocks)*blockSize {
		g.blocks = append(g.blocks, make(vector, blockSize*size))
	}
	word.sums = g.blocks[word.index/blockSize][word.index%blockSize*size:][:size]
	word.allowed = allowedLabels(word)
	if word.allowed == nil {
		word.allowed = g.every
	}
	g.sumFeatures(word)
}

// allowedLabels returns the labels that a common word may take, or nil if the
// word is too rare to rule any out.
func allowedLabels(word *wordType) []count {
	const common, stray = 50, 500
	counts := word.seen
	all := total(counts)
	if all < common || word.capitals > allLower && total(word.asWritten) < common {
		return nil
	}
	if word.capitals > allLower {
		counts, all = word.asWritten, total(word.asWritten)
	}
	for len(counts) > 1 && int(counts[len(counts)-1].times)*stray < all {
		counts = counts[:len(counts)-1]
	}
	return counts
}

func (g *greedy) sumFeatures(word *wordType) {
	clear(word.sums)
	width := g.weights.width
	for place := range window {
		if place != reach || len(word.allowed) > 1 {
			keys := g.features.ofType(word, place-reach, g.model.lexicon, &g.model.hints)
			g.weights.addFeatures(word.sums[place*width:][:width], keys)
		}
	}
}

func (g *greedy) decode(words []*wordType, choices []choice) {
	g.history.start(words, g.edge)
	for i, word := range words {
		if len(word.allowed) == 1 {
			choices[i] = choice{int(word.allowed[0].item), 1}
		} else {
			g.sumWindow(g.history.around(i))
			g.weights.addFeatures(g.sum, g.features.inContext(&g.history, i))
			choices[i] = g.best(word.allowed)
		}
		g.history.advance(i, choices[i].label)
	}
}

func (g *greedy) sumWindow(words []*wordType) {
	sum := g.sum
	n := len(sum)
	a, b, c, d, e := words[0].sums[:n], words[1].sums[n:][:n], words[2].sums[2*n:][:n], words[3].sums[3*n:][:n], words[4].sums[4*n:][:n]
	for i := range sum {
		sum[i] = a[i] + b[i] + c[i] + d[i] + e[i]
	}
}

func (g *greedy) best(allowed []count) choice {
	scores, sum, columns := g.scores[:len(allowed)], g.sum, g.weights.columns
	best, top := 0, int32(-1)
	for i, label := range allowed {
		own := columns[label.item]
		if scores[i] = sum.at(own[0]) + sum.at(own[1]); scores[i] > top {
			best, top = i, scores[i]
		}
	}
	var all float32
	for _, score := range scores {
		if gap := uint(top - score); gap < uint(len(g.weights.odds)) {
			all += g.weights.odds[gap]
		}
	}
	return choice{int(allowed[best].item), 1 / all}
}
