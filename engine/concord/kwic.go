package concord

import (
	"cmp"
	"context"
)

// Line is one hit with its context, each as written but with single spaces.
type Line struct {
	Document           int64
	Sentence, Position int // of the hit's first word, from 1
	Words              int // in the hit
	Before, Hit, After string
}

// Concordance yields the hits of a pattern in the order of the text. A hit
// lies within a sentence, and its context within the document.
func Concordance(ctx context.Context, corpus Corpus, pattern string, options Options, yield func(Line) error) error {
	match, err := compile(pattern, options)
	if err != nil {
		return err
	}
	c := &concordance{ctx: ctx, yield: yield, lister: &lister{match: match, window: options.Window}, filling: &load{}, sent: &load{}, loadWords: firstLoadWords}
	if err = corpus.Scan(ctx, match.clues(), c.visit); err == nil {
		err = c.drain()
	}
	return cmp.Or(err, c.await())
}

// lister turns passages into lines.
type lister struct {
	match  matcher
	window int
	hits   []placedHit
	found  []hit
	speller
}

// placedHit is a hit in a block, and where it is in its sentence.
type placedHit struct {
	hit
	sentence, position int
}

// find sets l.hits.
func (l *lister) find(tokens []Token, firstSentence int) {
	l.hits = l.hits[:0]
	offset, block := 0, Block{Sentence: firstSentence, Tokens: tokens}
	for number, sentence := range block.Sentences {
		l.found = l.match.find(sentence, l.found[:0])
		for _, found := range l.found {
			l.hits = append(l.hits, placedHit{hit{offset + found.start, offset + found.end}, number, found.start + 1})
		}
		offset += len(sentence)
	}
}

// list yields the lines of l.hits, which lie in a passage.
func (l *lister) list(p passage, yield func(Line) error) error {
	const hitsAhead = 32
	for i, found := range l.hits {
		if i%hitsAhead == 0 {
			l.prefetch(p, l.hits[i:min(len(l.hits), i+hitsAhead)], l.window)
		}
		line := Line{Document: p.document, Sentence: found.sentence, Position: found.position, Words: found.end - found.start}
		l.fill(&line, p.tokens, p.from+found.start, p.from+found.end, l.window)
		if err := yield(line); err != nil {
			return err
		}
	}
	return nil
}
