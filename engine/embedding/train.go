// Package embedding learns word vectors by word2vec with negative sampling
// (Issouani 2023, 1.1.4), and finds texts' vectors and words' neighbours.
package embedding

import (
	"context"
	"errors"
	"math/rand/v2"

	"lsdb/engine/concord"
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

// Train runs stochastic gradient descent, one small batch after another, so
// that a seed always gives the same model. Other threads draw the random choices ahead.
func Train(ctx context.Context, stream *concord.Stream, o Options) (*Model, error) {
	model, text, counts, err := indexWords(ctx, stream, o)
	if err != nil {
		return nil, err
	}
	draws, t := newSampler(counts, o), newTrainer(model, o)
	task := report.Start(ctx, "training word vectors", int64(o.Epochs)*int64(len(text)))
	defer task.Done()

	chunks := func(emit func(chunk) error) error { return eachChunk(text, draws.chunkWords(), o, emit) }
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

// eachChunk goes through the text in a new order in each epoch, so that the
// vectors do not lean towards whatever a corpus happens to end with.
func eachChunk(text []int32, size int, o Options, emit func(chunk) error) error {
	var parts [][]int32
	for len(text) > 0 {
		end := chunkEnd(text, size)
		parts, text = append(parts, text[:end]), text[end:]
	}
	random, start := rand.New(rand.NewPCG(o.Seed, 1)), 0
	for range o.Epochs {
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		for _, part := range parts {
			if err := emit(chunk{part, start}); err != nil {
				return err
			}
			start += len(part)
		}
	}
	return nil
}

// chunkEnd finds the next sentence break, unless that is very far.
func chunkEnd(text []int32, least int) int {
	end := min(least, len(text))
	for end < min(least+chunkWords/4, len(text)) && text[end] != sentenceBreak {
		end++
	}
	return end
}
