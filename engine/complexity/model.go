// Package complexity measures how hard English text is to read: by a log-linear
// model of its words and sentences (Issouani 2023, 4.2), and by the classic
// readability formulas.
package complexity

import (
	"context"
	"math"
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
	// The few words of a sentence say less than its length does. Those of a passage say more.
	sentence, passage line
}

// line turns measures into log odds.
type line struct {
	weights Measures
	bias    float64
}

func (l *line) weigh(means *Measures) float64 {
	var sum float64
	for i := range means {
		sum += l.weights[i] * means[i]
	}
	return l.bias + sum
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

// read tallies a text with even spacing, in place of what the tally held.
func (t *Tally) read(ctx context.Context, words *lexicon.Lexicon, text string) (check languageCheck, err error) {
	t.uses = t.uses[:0]
	err = EachSentence(ctx, text, func(sentence *segment.Sentence) {
		var counts Counts
		t.uses = counts.addSentence(t.uses, check.whole.words, words, sentence)
		check.add(&counts)
	})
	t.Counts = check.whole
	return check, err
}

// scorable tallies a text, and says why if the model cannot score it.
func (m *Model) scorable(ctx context.Context, whole *Tally, text string) (ok bool, err error) {
	check, err := whole.read(ctx, m.Lexicon, text)
	switch {
	case err != nil || check.whole.words == 0:
		return false, err
	case check.foreign():
		report.Notef(ctx, "a text that does not look like English got no score; the built-in model knows only English, and train_classifier makes others")
		return false, nil
	case 5*check.foreignWords > check.whole.words:
		report.Notef(ctx, "part of a text does not look like English, and makes its score too high")
	}
	return true, nil
}

var tallies = sync.Pool{New: func() any { return new(Tally) }}

// LogOdds scores a text. It is NaN for one that has no word or is not English.
func (m *Model) LogOdds(ctx context.Context, text string) (float64, error) {
	whole := tallies.Get().(*Tally)
	defer tallies.Put(whole)
	text, _ = evenSpacing(text)
	text, _ = oneCopy(text)
	if ok, err := m.scorable(ctx, whole, text); !ok {
		return math.NaN(), err
	}
	return m.Weigh(whole), nil
}

// Weigh returns the log odds of a tally, whatever its language.
func (m *Model) Weigh(t *Tally) float64 {
	means, distinct := t.summary()
	share := passageShare(distinct)
	return (1-share)*m.sentence.weigh(&means) + share*m.passage.weigh(&means)
}

// passageShare is how far a text is scored as a passage. It goes by the
// number of different content words, which repeating the text does not change.
func passageShare(distinct int) float64 {
	const sentence, passage = 12, 40
	return float64(min(max(distinct, sentence), passage)-sentence) / (passage - sentence)
}

const kind fit.Kind = "complexity model"

const version = 1

// Encode returns the model as a fit, without its lexicon.
func (m *Model) Encode() []byte {
	var w fit.Writer
	for _, l := range [...]*line{&m.sentence, &m.passage} {
		w.Float(l.bias)
		fit.WriteArray(&w, l.weights[:])
	}
	return fit.Seal(kind, version, w.Payload())
}

// Decode reads what Encode wrote, given the lexicon that it was trained with.
func Decode(blob []byte, words *lexicon.Lexicon) (*Model, error) {
	r, _, err := fit.Open(blob, kind, version)
	if err != nil {
		return nil, err
	}
	m := &Model{Lexicon: words}
	for _, l := range [...]*line{&m.sentence, &m.passage} {
		l.bias = r.Float()
		weights := fit.ReadArray[float64](r)
		r.Require(len(weights) == MeasureCount)
		copy(l.weights[:], weights)
	}
	return m, r.Close()
}
