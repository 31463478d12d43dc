package tagger

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/fit"
)

// markov is the two methods that only count. Without transitions each word
// gets its most frequent label; with them it is a first-order hidden Markov
// model. Unknown words are judged by the rare words that end as they do.
type markov struct {
	endings     *tally
	transitions *tally // by the label before, from 1, or 0 at the start of a sentence
	useContext  bool
}

const (
	longestEnding = 4
	rareWord      = 10 // times seen, at most
)

func endingKey(w *wordType, chars int) key {
	if chars < 0 {
		return join(0, 0) // all words
	}
	return join(w.shape, hashText(lastChars(w.lower, chars)))
}

func transitionKey(from int) key { return join(1, key(from)) }

func trainMarkov(c *corpus, model *Model, useContext bool) *markov {
	endings, transitions := counter{}, counter{}
	var known vocabulary
	for _, sentence := range c.sentences {
		if c.stopped() != nil {
			break
		}
		before := 0
		for _, token := range sentence {
			word, isNew := known.find(token.form)
			if isNew {
				word.describe(token.form, model.lexicon, &model.hints)
			}
			if token.label == noLabel {
				continue
			}
			endings.add(endingKey(word, -1), token.label)
			for chars := 0; chars <= longestEnding && total(word.seen) <= rareWord; chars++ {
				endings.add(endingKey(word, chars), token.label)
			}
			transitions.add(transitionKey(before), token.label)
			before = token.label + 1
		}
	}
	return &markov{endings.finish(), transitions.finish(), useContext}
}

func (m *markov) encode(w *fit.Writer) {
	w.Int(markovScorer)
	m.endings.encode(w)
	m.transitions.encode(w)
	w.Bool(m.useContext)
}

func decodeMarkov(r *fit.Reader, labels int) *markov {
	m := &markov{decodeTally(r, labels), decodeTally(r, labels), r.Bool()}
	r.Require(r.Err() == nil && len(m.endings.get(endingKey(nil, -1))) > 0)
	return m
}

// markovDecoder takes each word's likeliest label given the whole sentence,
// by the forward-backward algorithm.
type markovDecoder struct {
	*markov
	// lift[from][to] is p(to | from) / p(to); a row is made on first use.
	lift              [][]float64
	prior             []float64
	emissions         [][]count // the labels of each word type
	forward, backward [][]float64
}

func (m *markov) newDecoder(model *Model) decoder {
	d := &markovDecoder{markov: m, lift: make([][]float64, len(model.labels)+1), prior: make([]float64, len(model.labels))}
	counts := m.endings.get(endingKey(nil, -1))
	all := float64(total(counts))
	for _, c := range counts {
		d.prior[c.item] = float64(c.times) / all
	}
	return d
}

func (d *markovDecoder) meet(words []*wordType) {
	const mostLabels, enough = 16, 5
	for _, word := range words {
		counts := word.labels()
		for chars := longestEnding; len(counts) == 0; chars-- {
			if found := d.endings.get(endingKey(word, chars)); total(found) >= enough || chars <= 0 {
				counts = found
			}
		}
		d.emissions = append(d.emissions[:word.index], counts[:min(len(counts), mostLabels)])
	}
}

// liftFrom smooths the transitions towards the prior, as Witten and Bell do.
func (d *markovDecoder) liftFrom(from int32) []float64 {
	if d.lift[from] == nil {
		var counts []count
		if d.useContext {
			counts = d.transitions.get(transitionKey(int(from)))
		}
		unseen := float64(len(counts) + 1)
		all := float64(total(counts)) + unseen
		row := make([]float64, len(d.prior))
		for to := range row {
			row[to] = unseen / all
		}
		for _, c := range counts {
			row[c.item] += float64(c.times) / all / math.Max(d.prior[c.item], 1e-12)
		}
		d.lift[from] = row
	}
	return d.lift[from]
}

func (d *markovDecoder) decode(words []*wordType, choices []choice) {
	for len(d.forward) < len(words) {
		d.forward, d.backward = append(d.forward, nil), append(d.backward, nil)
	}
	before, belief := []count{{item: -1}}, []float64{1}
	for i, word := range words {
		d.forward[i] = d.forward[i][:0]
		for _, to := range d.emissions[word.index] {
			reach := 0.0
			for j, from := range before {
				reach += belief[j] * d.liftFrom(from.item + 1)[to.item]
			}
			d.forward[i] = append(d.forward[i], reach*float64(to.times))
		}
		before, belief = d.emissions[word.index], normalized(d.forward[i])
	}
	for i := len(words) - 1; i >= 0; i-- {
		d.backward[i] = d.backward[i][:0]
		for j, from := range d.emissions[words[i].index] {
			onward := 1.0
			if i+1 < len(words) {
				onward = 0
				for k, to := range d.emissions[words[i+1].index] {
					onward += d.liftFrom(from.item + 1)[to.item] * float64(to.times) * d.backward[i+1][k]
				}
			}
			d.backward[i] = append(d.backward[i], onward)
			d.forward[i][j] *= onward
		}
		normalized(d.backward[i])
		best := floats.MaxIdx(normalized(d.forward[i]))
		choices[i] = choice{int(d.emissions[words[i].index][best].item), float32(d.forward[i][best])}
	}
}

func normalized(values []float64) []float64 {
	floats.Scale(1/floats.Sum(values), values)
	return values
}
