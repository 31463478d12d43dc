package tagger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"lsdb/engine/annotation"
	"lsdb/engine/segment"
)

// Method is a way to tag.
type Method string

// The methods, from the most accurate to the least.
const (
	Maxent     Method = "maxent"      // log-linear, by penalised likelihood
	ClosedForm Method = "closed_form" // the same model, by one linear system
	HMM        Method = "hmm"         // a first-order hidden Markov model
	Unigram    Method = "unigram"     // each word's most frequent tags
)

// Options tunes Train. The zero value is the default.
type Options struct {
	Method Method
	Seed   uint64
	// Epochs is the number of passes that Maxent makes.
	Epochs int
	// EnglishRules keeps the English rules for splitting text, where by default
	// the model learns what its corpus does otherwise.
	EnglishRules bool
	// Dictionary lists words with tags and a lemma that the corpus may lack.
	Dictionary []annotation.Word
	// Hints is what untagged text says of words.
	Hints *Hints
}

// DefaultEpochs is the number of passes where Options gives none.
const DefaultEpochs = 12

// mostLabels limits the distinct pairs of UPOS and XPOS.
const (
	labelBits  = 12
	mostLabels = 1 << labelBits
)

// mostWords limits the log-linear methods, which hold every word's features in memory.
const mostWords = 3_000_000

// Train learns from the tagged words of the documents.
func Train(ctx context.Context, documents []*annotation.Document, options Options) (*Model, error) {
	words := 0
	for _, document := range documents {
		words += document.Words()
	}
	if words > mostWords && options.Method != HMM && options.Method != Unigram {
		return nil, fmt.Errorf("the corpus has %d words, and this method can learn from at most %d; use a part of it, or method=hmm", words, mostWords)
	}
	c, err := readCorpus(ctx, documents, options.Dictionary)
	if err != nil {
		return nil, err
	}
	model := &Model{labels: c.labels, lexicon: c.lexicon(0, 0)}
	if options.Hints != nil {
		model.hints = options.Hints.table
	}
	if !options.EnglishRules {
		if model.rules, err = segment.Learn(ctx, documents); err != nil {
			return nil, err
		}
	}
	model.lemmas = trainLemmas(c, model)
	switch options.Method {
	case HMM, Unigram:
		model.scorer = trainMarkov(c, model, options.Method == HMM)
	case "", Maxent, ClosedForm:
		model.scorer, err = trainWeights(ctx, c, model, options)
	default:
		err = fmt.Errorf("there is no tagging method %q", options.Method)
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return model, nil
}

// token is a word of a training corpus.
type token struct {
	form, lemma string
	label       int
}

const noLabel = -1

type corpus struct {
	labels     []label
	sentences  [][]token
	dictionary []token
	// stopped ends a pass early, and Train then returns its error.
	stopped func() error
}

// labelsOf lists the pairs of tags in the documents, the commonest first.
func labelsOf(documents []*annotation.Document) []label {
	times := map[label]int{}
	for _, document := range documents {
		for _, sentence := range document.Sentences {
			for _, word := range sentence.Words {
				times[label{word.UPOS, word.XPOS}]++
			}
		}
	}
	delete(times, label{})
	return slices.SortedFunc(maps.Keys(times), func(a, b label) int {
		return cmp.Or(times[b]-times[a], cmp.Compare(a.upos, b.upos), cmp.Compare(a.xpos, b.xpos))
	})
}

func readCorpus(ctx context.Context, documents []*annotation.Document, dictionary []annotation.Word) (*corpus, error) {
	c := &corpus{labels: labelsOf(documents), stopped: ctx.Err}
	switch {
	case len(c.labels) == 0:
		return nil, errors.New("there are no tagged words to learn from; add a corpus in CoNLL-U or word/TAG form")
	case len(c.labels) > mostLabels:
		return nil, fmt.Errorf("the corpus has %d different pairs of upos and xpos, and a tagger can learn at most %d", len(c.labels), mostLabels)
	}
	numbers := map[label]int{}
	for i, l := range c.labels {
		numbers[l] = i + 1
	}
	read := func(word annotation.Word) token {
		return token{word.Form, word.Lemma, numbers[label{word.UPOS, word.XPOS}] + noLabel}
	}
	for _, document := range documents {
		for _, sentence := range document.Sentences {
			tokens := make([]token, len(sentence.Words))
			for i, word := range sentence.Words {
				if i > 0 && word.Lemma == "" {
					// A word that was typed in pieces has its whole lemma on the first.
					tokens[i-1].lemma = ""
				}
				// The model is to meet both straight and curly quotes.
				if tokens[i] = read(word); len(c.sentences)%2 == 1 {
					tokens[i].form = curl(word.Form, document.Text, word.Start)
				}
			}
			c.sentences = append(c.sentences, tokens)
		}
	}
	for _, word := range dictionary {
		c.dictionary = append(c.dictionary, read(word))
	}
	return c, nil
}

// labelled yields every token that has a label, the dictionary's too.
func (c *corpus) labelled(yield func(token) bool) { c.without(0, 0)(yield) }

// without is labelled, but for the sentences in [from, to).
func (c *corpus) without(from, to int) iter.Seq[token] {
	return func(yield func(token) bool) {
		for _, sentence := range slices.Concat(c.sentences[:from], c.sentences[to:], [][]token{c.dictionary}) {
			if c.stopped() != nil {
				return
			}
			for _, token := range sentence {
				if token.label != noLabel && !yield(token) {
					return
				}
			}
		}
	}
}

// lexicon counts the labels of each word outside the sentences in [from, to).
func (c *corpus) lexicon(from, to int) *tally {
	counts := counter{}
	for token := range c.without(from, to) {
		form := normalize(token.form)
		counts.add(join(writtenKey, hashText(form)), token.label)
		counts.add(join(anyCaseKey, wordKey(strings.ToLower(form))), token.label)
	}
	return counts.finish()
}
