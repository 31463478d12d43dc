package tagger

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"strings"
)

// hint packs what untagged text and a word list say of a word in any case.
type hint uint32

// The fields of a hint, by their lowest bit.
const (
	hintFirst    = 0  // 8 bits: its likeliest label, from 1
	hintSecond   = 8  // 8 bits: the next, if it is not rare
	hintEvidence = 16 // 2 bits: how often it occurred
	hintCapitals = 18 // 3 bits: how often it has a capital within a sentence, from 1
	hintCommon   = 21 // 3 bits: how common the word list says it is, from 1
)

func (h hint) first() key    { return key(h >> hintFirst & 0xff) }
func (h hint) second() key   { return key(h >> hintSecond & 0xff) }
func (h hint) evidence() key { return key(h >> hintEvidence & 3) }
func (h hint) capitals() key { return key(h >> hintCapitals & 7) }
func (h hint) common() key   { return key(h >> hintCommon & 7) }

// Hints is what untagged text and a word list say of words, above all of those
// that the tagged corpus lacks.
type Hints struct{ table table }

// hidingPasses is how many times the text is tagged, each time with another
// share of the words made unknown.
const hidingPasses = 4

// Gather tags the texts with a first model and notes how each word was tagged
// and written, for a second model of the same corpus. A word's own entry in the
// lexicon is hidden meanwhile, so that its hint says no more in training than
// it will in use. ranked lists known words, the commonest first.
func Gather(ctx context.Context, first *Model, texts, ranked []string) (*Hints, error) {
	if len(first.labels) > 0xff {
		return nil, errors.New("hints serve at most 255 pairs of tags")
	}
	uses := map[key]*usage{}
	for pass := range key(hidingPasses) {
		t := &Tagger{model: first, decoder: first.scorer.newDecoder(first)}
		t.hides = func(w *wordType) bool { return w.word%hidingPasses == pass && total(w.seen) < 200 }
		for _, text := range texts {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for range t.Sentences(text) {
				for i, w := range t.words {
					if w.hidden && w.capitals != noLetters {
						word := wordKey(w.lower)
						if uses[word] == nil {
							uses[word] = &usage{}
						}
						uses[word].add(w, t.choices[i].label, i > 0 && (t.words[i-1].capitals != noLetters || t.words[i-1].form == ","))
					}
				}
			}
		}
	}
	hints := make(map[key]int, len(uses))
	for word, use := range uses {
		if h := use.hint(); h != 0 {
			hints[word] = int(h)
		}
	}
	for rank, word := range ranked {
		if k := wordKey(strings.ToLower(word)); hint(hints[k]).common() == 0 {
			hints[k] |= min(1+bits.Len(uint(rank/2000)), 7) << hintCommon
		}
	}
	return &Hints{tableOf(hints)}, nil
}

// usage counts a word's labels, in lower case and otherwise.
type usage struct {
	lower, upper    []count
	inside, capital int // times within a sentence, and those with a capital
}

func (u *usage) add(w *wordType, label int, inside bool) {
	if w.capitals == allLower {
		u.lower = tallied(u.lower, label)
	} else {
		u.upper = tallied(u.upper, label)
	}
	if inside {
		u.inside++
		u.capital += int(flag(w.capitals != allLower))
	}
}

func (u *usage) hint() hint {
	counts := u.lower
	if 5*total(u.lower) < total(u.upper) {
		counts = u.upper
	}
	slices.SortFunc(counts, byFrequency)
	all := total(counts)
	h := int(counts[0].item+1)<<hintFirst | min(bits.Len(uint(all/3)), 3)<<hintEvidence
	if len(counts) > 1 && 6*int(counts[1].times) >= all {
		h |= int(counts[1].item+1) << hintSecond
	}
	if u.inside > 0 {
		h |= (1 + (8*u.capital+u.inside)/(2*u.inside)) << hintCapitals
	}
	return hint(h)
}
