// Package embedding learns word vectors by word2vec with negative sampling
// (Issouani 2023, 1.1.4), and finds texts' vectors and words' neighbours.
package embedding

import (
	"context"
	"errors"
	"math/rand/v2"

	"lsdb/engine/concord"
	"lsdb/engine/kernel"
	"lsdb/engine/parallel"
	"lsdb/engine/report"
)

// Method is the task from which vectors are learned.
type Method string

const (
	// CBOW predicts each word from the mean of its neighbours.
	CBOW Method = "cbow"
	// SkipGram predicts each word from each of its neighbours in turn.
	SkipGram Method = "skipgram"
)

// MaxDimensions bounds a vector's length.
const MaxDimensions = 2000

// Options are the settings of word2vec, with the meanings that they have in its first implementation.
type Options struct {
	Method                                         Method
	Dimensions, Window, Negative, Epochs, MinCount int
	// Subsample is the frequency above which a word is often skipped; 0 skips none.
	Subsample float64
	// LearningRate falls linearly to nearly zero.
	LearningRate float64
	Seed         uint64
	// Attribute and MatchCase say how the stream's terms were made. The model keeps them.
	Attribute concord.Attribute
	MatchCase bool
}

// chunkWords is the length of the stretches for which random choices are drawn at a time.
const chunkWords = 4096

// Train runs plain stochastic gradient descent, one update after another, so
// that a seed always gives the same model. Other threads draw the random choices ahead.
func Train(ctx context.Context, stream *concord.Stream, o Options) (*Model, error) {
	model, text, counts, err := indexWords(ctx, stream, o)
	if err != nil {
		return nil, err
	}
	draws, t := newSampler(counts, o), newTrainer(model, o)
	task := report.Start(ctx, "training word vectors", int64(o.Epochs)*int64(len(text)))
	defer task.Done()

	chunks := func(emit func(chunk) error) error {
		for epoch := range o.Epochs {
			for from := 0; from < len(text); {
				to := chunkEnd(text, from+draws.chunkWords())
				if err := emit(chunk{text[from:to], epoch*len(text) + from}); err != nil {
					return err
				}
				from = to
			}
		}
		return nil
	}
	learn := func(p *plan) error {
		const lastShare = 0.004
		total := float64(o.Epochs) * float64(len(text))
		rateAt := func(words int) float32 { return float32(o.LearningRate * (1 - (1-lastShare)*float64(words)/total)) }
		t.learn(p, rateAt(p.start), rateAt(p.start+len(p.text)))
		task.Add(int64(len(p.text)))
		draws.spare.Put(p)
		return ctx.Err()
	}
	if parallel.Threads(ctx) == 1 {
		err = chunks(func(c chunk) error { return learn(draws.plan(c)) })
	} else {
		err = parallel.Ordered(ctx, chunks, func(_ int, c chunk) (*plan, error) { return draws.plan(c), nil }, learn)
	}
	if err == nil && !model.measure() {
		err = errors.New("training diverged; lower learning_rate")
	}
	return model, err
}

// chunkEnd finds the next sentence break, unless that is very far.
func chunkEnd(text []int32, least int) int {
	end := min(least, len(text))
	for end < min(least+chunkWords/4, len(text)) && text[end] != sentenceBreak {
		end++
	}
	return end
}

type trainer struct {
	method        Method
	stride, group int
	// inputs become the model's vectors, and outputs predict each word.
	inputs, outputs      []float32
	mean, change, errors []float32
}

func newTrainer(m *Model, o Options) *trainer {
	random, stride := rand.New(rand.NewPCG(o.Seed, 0)), m.vectors.Cols
	for word := range m.words {
		for j := range m.vector(word) {
			m.vector(word)[j] = (2*random.Float32() - 1) / float32(o.Dimensions)
		}
	}
	return &trainer{
		method: o.Method, stride: stride, group: 1 + o.Negative,
		inputs: m.vectors.Data, outputs: make([]float32, len(m.vectors.Data)),
		mean: make([]float32, stride), change: make([]float32, stride), errors: make([]float32, aligned(1+o.Negative)),
	}
}

func (t *trainer) input(word int32) []float32 { return t.inputs[int(word)*t.stride:][:t.stride] }

func (t *trainer) learn(p *plan, firstRate, lastRate float32) {
	context, targets, slope := p.contexts, p.targets, (lastRate-firstRate)/float32(len(p.sizes))
	for step, size := range p.sizes {
		// Most rows are far out in memory, and the plan tells which come next.
		ahead := targets[min(negativeUses*t.group, len(targets)-t.group):][:t.group]
		if step%negativeUses > 0 {
			ahead = ahead[:1]
		}
		kernel.PrefetchRows32(t.stride, t.outputs, ahead)
		words, rate := context[:size], firstRate+slope*float32(step)
		if t.method == SkipGram {
			input := t.input(words[0])
			copy(t.mean, input)
			t.predict(input, targets[:t.group], rate)
		} else {
			later := min(8, len(p.sizes)-1-step) // a word that is about to enter the window
			kernel.PrefetchRows32(t.stride, t.inputs, targets[later*t.group:][:1])
			clear(t.change)
			kernel.AddRows32(t.change, t.inputs, words)
			clear(t.mean)
			kernel.Axpy32(t.mean, 1/float32(size), t.change)
			clear(t.change)
			t.predict(t.change, targets[:t.group], rate)
			for _, word := range words {
				kernel.Add32(t.input(word), t.change)
			}
		}
		context, targets = context[size:], targets[t.group:]
	}
}

// predict takes a step towards telling the first target from the others, given
// the mean. It moves their outputs, and adds the mean's own step to change.
func (t *trainer) predict(change []float32, targets []int32, rate float32) {
	errors := t.errors
	kernel.DotRows32(errors, t.mean, t.outputs, targets)
	kernel.Sigmoid32(errors)
	errors[0] = rate * (1 - errors[0])
	for i := 1; i < len(targets); i++ {
		if errors[i] *= -rate; targets[i] == targets[0] || errors[i] > -1e-9 {
			errors[i] = 0
		}
	}
	kernel.ExchangeRows32(change, t.mean, t.outputs, targets, errors)
}
