package concord

import (
	"context"

	"lsdb/engine/annotation"
	"lsdb/engine/parallel"
	"lsdb/engine/segment"
)

// Split is Annotate without the tags, for a question that reads only the words. It is several times faster.
func Split(ctx context.Context, rules *segment.Rules, texts []Text, consume func(*Batch) error) error {
	return parallel.Ordered(ctx, inPieces(texts, rules), func(_ int, pieces []piece) (*Batch, error) {
		var sentence annotation.Sentence
		batch, splitter := &Batch{}, segment.Splitter{Rules: rules}
		for _, p := range pieces {
			part := batch.Start(p.Document, p.Text.Text, p.last)
			for split := range splitter.Sentences(p.Text.Text) {
				sentence.Start, sentence.End, sentence.Words = split.From, split.To, sentence.Words[:0]
				for _, word := range split.Words {
					sentence.Words = append(sentence.Words, annotation.Word{Form: word.Text, Start: word.From, End: word.To})
				}
				part.Add(&sentence)
			}
			part.Close()
		}
		return batch, nil
	}, consume)
}
