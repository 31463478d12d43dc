package tagger

import (
	"context"
	"errors"
	"math"

	"lsdb/engine/annotation"
	"lsdb/engine/parallel"
	"lsdb/engine/segment"
)

// Share counts how many of some cases were right.
type Share struct{ Right, Of int }

// Value returns the share, which is NaN if there were no cases.
func (s Share) Value() float64 {
	if s.Of == 0 {
		return math.NaN()
	}
	return float64(s.Right) / float64(s.Of)
}

func (s *Share) add(other Share) { s.Right, s.Of = s.Right+other.Right, s.Of+other.Of }

// compare counts a case, unless the corpus has no answer to it.
func (s *Share) compare(got, want string) {
	if want != "" {
		s.add(Share{int(flag(got == want)), 1})
	}
}

// Scores compares a model with a corpus.
type Scores struct {
	Words int
	// Accuracy on the corpus's own words. UnknownUPOS is over those that the
	// model's corpus did not have as written.
	UPOS, XPOS, Lemma, UnknownUPOS Share
	// F1 of the spans found in the raw text.
	WordF1, SentenceF1 Share
}

// Evaluate tags the documents afresh and compares the result with their annotation.
func Evaluate(ctx context.Context, model *Model, documents []*annotation.Document) (Scores, error) {
	threads := parallel.Threads(ctx)
	parts, taggers := make([]Scores, threads), make([]*Tagger, threads)
	err := parallel.For(ctx, len(documents), func(worker, i int) error {
		if taggers[worker] == nil {
			taggers[worker] = model.NewTagger()
		}
		if err := parts[worker].addTags(ctx, taggers[worker], documents[i]); err != nil {
			return err
		}
		return parts[worker].addSpans(ctx, model.rules, documents[i])
	})
	var all Scores
	for _, part := range parts {
		all.Words += part.Words
		all.UPOS.add(part.UPOS)
		all.XPOS.add(part.XPOS)
		all.Lemma.add(part.Lemma)
		all.UnknownUPOS.add(part.UnknownUPOS)
		all.WordF1.add(part.WordF1)
		all.SentenceF1.add(part.SentenceF1)
	}
	if err == nil && all.Words == 0 {
		err = errors.New("there are no tagged words to compare with; add a corpus in CoNLL-U or word/TAG form")
	}
	return all, err
}

func (s *Scores) addTags(ctx context.Context, t *Tagger, document *annotation.Document) error {
	var words []segment.Word
	for _, sentence := range document.Sentences {
		if err := ctx.Err(); err != nil {
			return err
		}
		words = words[:0]
		for _, word := range sentence.Words {
			words = append(words, segment.Word{Text: word.Form})
		}
		for i, got := range t.Tag(words) {
			want := sentence.Words[i]
			s.UPOS.compare(got.UPOS, want.UPOS)
			s.XPOS.compare(got.XPOS, want.XPOS)
			s.Lemma.compare(got.Lemma, want.Lemma)
			if len(t.words[i].asWritten) == 0 {
				s.UnknownUPOS.compare(got.UPOS, want.UPOS)
			}
		}
		s.Words += len(words)
	}
	return nil
}

// addSpans splits the text of each run of neighbouring sentences. A scope may
// leave out some of a document's sentences, and their text must not count.
func (s *Scores) addSpans(ctx context.Context, rules *segment.Rules, document *annotation.Document) error {
	splitter := segment.Splitter{Rules: rules}
	for run := range segment.Runs(document) {
		offset := run[0].Start
		var wantWords, wantSentences, gotWords, gotSentences [][2]int
		for _, sentence := range run {
			wantSentences = append(wantSentences, [2]int{sentence.Start - offset, sentence.End - offset})
			for _, word := range sentence.Words {
				wantWords = append(wantWords, [2]int{word.Start - offset, word.End - offset})
			}
		}
		for sentence := range splitter.Sentences(document.Text[offset:run[len(run)-1].End]) {
			if err := ctx.Err(); err != nil {
				return err
			}
			gotSentences = append(gotSentences, [2]int{sentence.From, sentence.To})
			for _, word := range sentence.Words {
				gotWords = append(gotWords, [2]int{word.From, word.To})
			}
		}
		s.WordF1.add(f1(gotWords, wantWords))
		s.SentenceF1.add(f1(gotSentences, wantSentences))
	}
	return nil
}

// f1 compares two ordered lists of spans: twice the matches, of all the spans.
func f1(got, want [][2]int) Share {
	share := Share{Of: len(got) + len(want)}
	for len(got) > 0 && len(want) > 0 {
		switch {
		case got[0] == want[0]:
			share.Right += 2
			got, want = got[1:], want[1:]
		case got[0][1] < want[0][1]:
			got = got[1:]
		default:
			want = want[1:]
		}
	}
	return share
}
