package concord

import (
	"context"
	"strings"

	"lsdb/engine/annotation"
	"lsdb/engine/parallel"
	"lsdb/engine/segment"
	"lsdb/engine/tagger"
)

// batchBytes is about how much text one worker tags at a time.
const batchBytes = 256 << 10

type piece struct {
	Text
	last bool
}

// Annotate tags texts on every thread, and hands them to consume in order, on
// the calling goroutine. A long text is cut between sentences, so the tags are
// those that it would get whole.
func Annotate(ctx context.Context, model *tagger.Model, texts []Text, consume func(*Batch) error) error {
	taggers := make([]*tagger.Tagger, parallel.Threads(ctx))
	defer func() {
		for _, t := range taggers {
			if t != nil {
				t.Release()
			}
		}
	}()
	return parallel.Ordered(ctx, inPieces(texts, model.Rules()), func(worker int, pieces []piece) (*Batch, error) {
		if taggers[worker] == nil {
			taggers[worker] = model.NewTagger()
		}
		return pack(taggers[worker], pieces), nil
	}, consume)
}

// inPieces produces the texts, about batchBytes at a time.
func inPieces(texts []Text, rules *segment.Rules) func(emit func([]piece) error) error {
	return func(emit func([]piece) error) error {
		var pieces []piece
		size, cutter := 0, &segment.Splitter{Rules: rules}
		for i, text := range texts {
			for rest, last := text.Text, false; !last; {
				end := pieceEnd(cutter, rest)
				last, size = end == len(rest), size+end
				pieces, rest = append(pieces, piece{Text{text.Document, rest[:end]}, last}), rest[end:]
				if size >= batchBytes || last && i == len(texts)-1 {
					if err := emit(pieces); err != nil {
						return err
					}
					pieces, size = nil, 0
				}
			}
		}
		return nil
	}
}

// pieceEnd returns the start of a sentence some way into a text, or the text's end.
func pieceEnd(cutter *segment.Splitter, text string) int {
	if len(text) <= 2*batchBytes {
		return len(text)
	}
	if blank := strings.Index(text[batchBytes:2*batchBytes], "\n\n"); blank >= 0 {
		return batchBytes + blank
	}
	// A sentence's first word can depend on what touches it, so the cut needs a space.
	for sentence := range cutter.Sentences(text) {
		if sentence.From > batchBytes && (text[sentence.From-1] <= ' ' || sentence.From > 2*batchBytes) {
			return sentence.From
		}
	}
	return len(text)
}

func pack(t *tagger.Tagger, pieces []piece) *Batch {
	var sentence annotation.Sentence
	batch := &Batch{}
	for _, p := range pieces {
		part := batch.Start(p.Document, p.Text.Text, p.last)
		for tagged := range t.Sentences(p.Text.Text) {
			sentence.Start, sentence.End, sentence.Words = tagged.From, tagged.To, sentence.Words[:0]
			for i := range tagged.Words {
				word, tag := &tagged.Words[i], &tagged.Tags[i]
				sentence.Words = append(sentence.Words, annotation.Word{
					Form: word.Text, Lemma: tag.Lemma, UPOS: tag.UPOS, XPOS: tag.XPOS, Start: word.From, End: word.To,
				})
			}
			part.Add(&sentence)
		}
		part.Close()
	}
	return batch
}
