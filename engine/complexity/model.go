// Package complexity measures how hard English text is to read: by a log-linear
// model of its words and sentences (Issouani 2023, 4.2), and by the classic
// readability formulas.
package complexity

import (
	"context"
	"math"
	"slices"
	"sync"

	"lsdb/engine/fit"
	"lsdb/engine/lexicon"
	"lsdb/engine/report"
	"lsdb/engine/segment"
)

// Scorer gives the log odds that a text is complex. Model is one, and so is a
// user's classifier. Both methods are safe for concurrent use.
type Scorer interface {
	// LogOdds is NaN for a text that cannot be scored.
	LogOdds(ctx context.Context, text string) (float64, error)
	// Explain lists contributions that add up to LogOdds, or none if that is NaN.
	Explain(ctx context.Context, text string) ([]Contribution, error)
}

// Contribution is what one feature adds to the log odds.
type Contribution struct {
	Feature string
	// Span is the text that the feature describes, and is empty for the baseline.
	segment.Span
	Value float64
}

// Baseline names the contribution that every text gets.
const Baseline = "baseline"

// Probability turns log odds into a score from 0 to 1.
func Probability(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Model is the general model of English.
type Model struct {
	Lexicon *lexicon.Lexicon
	weights Measures
	bias    float64
}

var splitters = sync.Pool{New: func() any { return new(segment.Splitter) }}

// EachSentence calls visit for each sentence of a text, until ctx is done.
func EachSentence(ctx context.Context, text string, visit func(*segment.Sentence)) error {
	const checkEvery = 256
	splitter := splitters.Get().(*segment.Splitter)
	defer splitters.Put(splitter)
	splitter.Reset(text)
	for count := 1; ; count++ {
		sentence := splitter.Next()
		if sentence == nil {
			return nil
		}
		if visit(sentence); count%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

// languageCheck sums a text's sentences, and counts the words of those that are not English.
type languageCheck struct {
	whole        Counts
	foreignWords int
}

func (l *languageCheck) add(sentence *Counts) {
	if l.whole.Add(sentence); sentence.Foreign() {
		l.foreignWords += sentence.words
	}
}

func (l *languageCheck) foreign() bool { return l.whole.Foreign() || 2*l.foreignWords > l.whole.words }

func measureText(ctx context.Context, words *lexicon.Lexicon, text string) (whole Tally, check languageCheck, err error) {
	text, _ = evenSpacing(text)
	err = EachSentence(ctx, text, func(sentence *segment.Sentence) {
		tally := Measure(words, sentence)
		if check.add(&tally.Counts); whole.uses == nil {
			whole = tally // most texts are one sentence, which then needs no copy
		} else {
			whole.Add(&tally)
		}
	})
	return whole, check, err
}

// scorable tallies a text, and says why if the model cannot score it.
func (m *Model) scorable(ctx context.Context, text string) (whole Tally, ok bool, err error) {
	whole, check, err := measureText(ctx, m.Lexicon, text)
	switch {
	case err != nil || check.whole.words == 0:
		return whole, false, err
	case check.foreign():
		report.Notef(ctx, "a text that does not look like English got no score; the built-in model knows only English, and train_classifier makes others")
		return whole, false, nil
	case 5*check.foreignWords > check.whole.words:
		report.Notef(ctx, "part of a text does not look like English, and makes its score too high")
	}
	return whole, true, nil
}

// LogOdds scores a text. It is NaN for one that has no word or is not English.
func (m *Model) LogOdds(ctx context.Context, text string) (float64, error) {
	whole, ok, err := m.scorable(ctx, text)
	if !ok {
		return math.NaN(), err
	}
	return m.Weigh(&whole), nil
}

// Weigh returns the log odds of a tally, whatever its language.
func (m *Model) Weigh(t *Tally) float64 {
	var sum float64
	for i, mean := range t.Means() {
		sum += m.weights[i] * mean
	}
	return m.bias + sum
}

// Explain gives the baseline, then each sentence's words and length.
func (m *Model) Explain(ctx context.Context, text string) ([]Contribution, error) {
	whole, ok, err := m.scorable(ctx, text)
	if !ok {
		return nil, err
	}
	parts := []Contribution{{Feature: Baseline, Value: m.bias}}
	text, shifts := evenSpacing(text)
	novelties := whole.novelties(nil)
	add := func(span segment.Span, sums *Measures) {
		span = restore(span, shifts)
		first := len(parts)
		for i, sum := range sums {
			if sum*m.weights[i] == 0 {
				continue
			}
			value := m.weights[i] * sum / whole.divisor(i)
			if at := slices.IndexFunc(parts[first:], func(c Contribution) bool { return c.Feature == measureNames[i] }); at >= 0 {
				parts[first+at].Value += value
			} else {
				parts = append(parts, Contribution{measureNames[i], span, value})
			}
		}
	}
	err = EachSentence(ctx, text, func(sentence *segment.Sentence) {
		words := 0
		for _, word := range sentence.Words {
			var one Tally
			one.addWord(m.Lexicon.Describe(word.Text, words == 0))
			if len(one.uses) > 0 {
				one.sums[novelty], novelties = novelties[0], novelties[1:]
			}
			add(word.Span, &one.sums)
			words += one.words
		}
		add(sentence.Span, &Measures{sentenceLength: Count(m.Lexicon, sentence).sums[sentenceLength]})
	})
	return parts, err
}

const kind fit.Kind = "complexity model"

const version = 1

// Encode returns the model as a fit, without its lexicon.
func (m *Model) Encode() []byte {
	var w fit.Writer
	w.Float(m.bias)
	fit.WriteArray(&w, m.weights[:])
	return fit.Seal(kind, version, w.Payload())
}

// Decode reads what Encode wrote, given the lexicon that it was trained with.
func Decode(blob []byte, words *lexicon.Lexicon) (*Model, error) {
	r, _, err := fit.Open(blob, kind, version)
	if err != nil {
		return nil, err
	}
	m := &Model{Lexicon: words, bias: r.Float()}
	weights := fit.ReadArray[float64](r)
	r.Require(len(weights) == MeasureCount)
	copy(m.weights[:], weights)
	return m, r.Close()
}
