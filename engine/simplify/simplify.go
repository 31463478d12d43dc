// Package simplify makes English text easier by editing it: it replaces words,
// splits sentences and drops asides. Rules of grammar propose the edits, and a
// log-linear model of what editors did in pairs of texts chooses among them.
package simplify

import (
	"context"
	"slices"
	"strings"

	"lsdb/engine/complexity"
	"lsdb/engine/parallel"
	"lsdb/engine/parser"
	"lsdb/engine/report"
	"lsdb/engine/segment"
	"lsdb/engine/tagger"
)

// Edit is one change. A text's edits never overlap, and each is sound without the others.
type Edit struct {
	segment.Span
	Original, Replacement, Reason string
}

// Apply returns the text with its edits, which are in order, made.
func Apply(text string, edits []Edit) string {
	var edited strings.Builder
	done := 0
	for _, edit := range edits {
		edited.WriteString(text[done:edit.From])
		edited.WriteString(edit.Replacement)
		done = edit.To
	}
	return edited.String() + text[done:]
}

// Model is a trained simplifier. It is safe for concurrent use.
type Model struct {
	rules   []rule
	index   ruleIndex
	weights map[feature]float32
}

// English is what a simplifier knows of the language. Its Tagger is not safe for concurrent use.
type English struct {
	Complexity *complexity.Model
	Usage      *Usage
	Tagger     *tagger.Tagger
	Parser     *parser.Model
}

// Options limits the edits.
type Options struct {
	KeepWords, KeepSentences bool
	Drop                     Drop
}

// Drop says what may be left out.
type Drop string

const (
	// DropDetails allows asides and adjuncts, with any names and numbers in them, and modifiers.
	DropDetails Drop = "details"
	// DropAsides allows only asides that hold no name and no number.
	DropAsides Drop = "asides"
	// DropNothing keeps all that the text says.
	DropNothing Drop = "none"
)

const (
	// A change of order leaves the complexity as it was, but for this.
	roundingError = 1e-9
	// leastSplit is the length of the shortest sentence worth splitting.
	leastSplit = 13
	// longestSentence bounds the work, which grows faster than a sentence's length.
	longestSentence = 200
)

// Edits lists the changes that make a text easier, in order.
func (m *Model) Edits(ctx context.Context, english English, text string, options Options) (edits []Edit, err error) {
	const batchSize = 64 // sentences, which the threads share
	var (
		reader              = sentence{text: text, lexicon: english.Complexity.Lexicon, usage: english.Usage}
		batch               []draft
		counted, characters int // the characters before a byte
	)
	flush := func() error {
		err := parallel.For(ctx, len(batch), func(_, i int) error {
			d := &batch[i]
			d.parse(english.Parser)
			d.proposeAll(m.index)
			d.chosen = d.chooseLowering(english.Complexity, d.whole, d.logOdds, m.wanted(&d.sentence, d.simple, options), options.Drop)
			return nil
		})
		for i := range batch {
			for _, p := range batch[i].chosen {
				characters += segment.CountChars(text[counted:p.from])
				counted = p.from
				span := segment.Span{From: p.from, To: p.to, Start: characters + 1, Length: segment.CountChars(text[p.from:p.to])}
				edits = append(edits, Edit{span, text[p.from:p.to], p.replacement, p.reason})
			}
		}
		batch = batch[:0]
		return err
	}
	var splitter segment.Splitter
	for found := range splitter.Sentences(text) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tally := complexity.Measure(reader.lexicon, found)
		reader.load(found.Words, english.Tagger.TagIn(text, found.Words))
		if tally.Foreign() {
			report.Notef(ctx, "sentences that do not look like English were left as they are")
			continue
		}
		// Most simple sentences need no parse, which is the slowest step.
		logOdds := english.Complexity.Weigh(&tally)
		if simple := isSimple(logOdds, tally.Words()); !simple || reader.holdsHardWords(m.index) {
			batch = append(batch, draft{sentence: reader, whole: found.Span, logOdds: logOdds, simple: simple})
			batch[len(batch)-1].tokens = slices.Clone(reader.tokens)
		}
		if len(batch) == batchSize {
			if err := flush(); err != nil {
				return nil, err
			}
		}
	}
	err = flush()
	return edits, err
}

// draft is a sentence that may need edits, and then those that it gets.
type draft struct {
	sentence
	whole   segment.Span
	logOdds float64
	simple  bool
	chosen  []proposal
}

func (s *sentence) proposeAll(rules ruleIndex) {
	if s.proposeSubstitutions(rules); s.root < 0 {
		return
	}
	s.proposeBrackets()
	s.proposePossessives()
	s.proposeSmallWords()
	s.proposePast()
	s.proposeTrims()
	if s.at(s.stop).text == "?" {
		return
	}
	if s.proposeModifiers(); s.isStatement(s.root) && s.at(s.root).support >= likely && !s.isCleft() {
		s.proposeDrops()
		s.proposeSplits()
		s.shortenRelatives()
		s.moveContrast()
		s.proposeMainFirst()
		s.proposeActive()
	}
}
