package neural

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/engine/segment"
)

const (
	// A batch is cut into shards whose gradients are added in order, so that the threads change nothing.
	batchShards = 2
	shardSize   = 32

	dropoutRate = 0.5
	// wordDropoutRate is the share of words replaced by their stand-in, against learning sentences by heart.
	wordDropoutRate = 0.2
	// averagingRate is the share of each step's parameters in the running average, which is what is kept.
	averagingRate = 0.01
	// rarityEntries is how many entries of an embedding start from its word's rarity.
	rarityEntries = 8

	// Training stops after patience checks without a better held-out loss.
	patience   = 5
	mostChecks = 300

	leastTexts = 10
)

// Examples is labelled text.
type Examples struct {
	Texts []string
	// Labels count from 0, and lie below Classes.
	Labels  []int
	Classes int
	// HeldOut marks the texts that decide when to stop, and are not learned from.
	HeldOut []bool
}

// Input says what the network is told of each word.
type Input int

// The inputs.
const (
	// Words is the word alone. All those outside the vocabulary are one.
	Words Input = iota
	// WeightedWords multiplies each word's embedding by its inverse document frequency.
	WeightedWords
	// Shapes tells unknown words apart by their shape, and starts each embedding from its word's rarity.
	Shapes
)

type example struct {
	words, shapes []int32
	label         int
}

func longestFirst(a, b example) int { return len(b.words) - len(a.words) }

// Train learns by Adam with early stopping. The same seed gives the same model with any number of threads.
func Train(ctx context.Context, examples Examples, input Input, seed uint64) (*Model, error) {
	words, training, heldOut, err := encode(ctx, examples, input == Shapes)
	if err != nil {
		return nil, err
	}
	if len(training)+len(heldOut) < leastTexts || len(training) == 0 || len(heldOut) == 0 || len(words.words) == 0 {
		return nil, fmt.Errorf("there is too little text for the network, which needs %d texts or more, words that recur, "+
			"and rows or groups enough to hold some out; it has %d texts to learn from and %d held out; add text or use method=maxent",
			leastTexts, len(training), len(heldOut))
	}
	slices.SortStableFunc(heldOut, longestFirst)
	t := newTrainer(words.size(), examples.Classes, training, input, seed)
	batchSize := min(batchShards*shardSize, len(training))
	stepsPerCheck := min(max(len(training)/batchSize/4, 20), 200)
	task := report.Start(ctx, "training the network", 0)
	defer task.Done()

	best, leastLoss := t.average.folded(), math.Inf(1)
	for check, bestCheck := 0, 0; check < mostChecks && check <= bestCheck+patience; check++ {
		for range stepsPerCheck {
			if err := t.step(ctx, t.nextBatch(batchSize)); err != nil {
				return nil, err
			}
			task.Add(int64(batchSize))
		}
		loss, err := meanLoss(ctx, t.average, heldOut)
		if err != nil {
			return nil, err
		}
		// A loss that only creeps towards zero does not earn more patience.
		if loss < leastLoss-1e-4 {
			bestCheck = check
		}
		if loss < leastLoss {
			best, leastLoss = t.average.folded(), loss
		}
	}
	return &Model{words, best}, nil
}

// encode builds the vocabulary from the training texts, and turns every text into numbers.
func encode(ctx context.Context, examples Examples, useShapes bool) (words vocabulary, training, heldOut []example, err error) {
	var splitter segment.Splitter
	counts, cut := map[string]int{}, 0
	for i := 0; i < len(examples.Texts) && ctx.Err() == nil; i++ {
		if !examples.HeldOut[i] {
			eachWord(&splitter, examples.Texts[i], func(word *segment.Word) { counts[strings.ToLower(word.Text)]++ })
		}
	}
	words = commonest(counts, useShapes)
	for i := 0; i < len(examples.Texts) && ctx.Err() == nil; i++ {
		e := example{label: examples.Labels[i]}
		if !eachWord(&splitter, examples.Texts[i], func(word *segment.Word) {
			e.words, e.shapes = append(e.words, words.number(word.Text)), append(e.shapes, words.standIn(word.Text))
		}) {
			cut++
		}
		if examples.HeldOut[i] {
			heldOut = append(heldOut, e)
		} else {
			training = append(training, e)
		}
	}
	if cut > 0 {
		report.Notef(ctx, "the network reads the first %d words and marks of a text, and %d texts are longer", MaxWords, cut)
	}
	return words, training, heldOut, ctx.Err()
}

// meanLoss is the log loss of examples that are sorted longest first.
func meanLoss(ctx context.Context, n *network, examples []example) (mean float64, err error) {
	parts := slices.Collect(slices.Chunk(examples, shardSize))
	losses, passes := make([]float64, len(parts)), make([]pass, parallel.Threads(ctx))
	err = parallel.For(ctx, len(parts), func(worker, index int) error {
		var texts [][]int32
		for _, e := range parts[index] {
			texts = append(texts, e.words)
		}
		scores := passes[worker].forward(n, texts, nil)
		for i, e := range parts[index] {
			losses[index] -= math.Log(softmax(scores.Row(i))[e.label])
		}
		return nil
	})
	for _, loss := range losses {
		mean += loss / float64(len(examples))
	}
	return mean, err
}
