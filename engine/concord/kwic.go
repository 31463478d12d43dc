package concord

import (
	"context"
	"slices"
)

// Line is one hit with its context, each as written but with single spaces.
type Line struct {
	Document           int64
	Sentence, Position int // of the hit's first word, from 1
	Words              int // in the hit
	Before, Hit, After string
}

// Concordance yields the hits of a pattern in the order of the text, some at a
// time, in a slice that it reuses. A hit lies within a sentence, and its context within the document.
func Concordance(ctx context.Context, corpus Corpus, pattern string, options Options, yield func([]Line) error) error {
	match, err := compile(pattern, options)
	if err != nil {
		return err
	}
	lines := &lister{match: match, window: options.Window}
	show := func(page []Line) error {
		defer lines.spare.put(page[:0])
		return yield(page)
	}
	swept := newSweep(ctx, lines, show)
	defer swept.pipe.Close()
	err = corpus.Scan(ctx, match.clues(), func(block *Block) error {
		if block.Swept && len(block.Tokens) <= longestPassage {
			return swept.add(block)
		}
		if err := swept.flush(); err != nil {
			return err
		}
		return lines.listBlock(block, show)
	})
	if err != nil {
		return err
	}
	return swept.flush()
}

// lister turns passages into pages of lines.
type lister struct {
	match  matcher
	window int
	hits   []placedHit
	found  []hit
	wide   []Token
	speller

	page     []Line
	pageSize int // in bytes
	spare    spares[[]Line]
}

// placedHit is a hit in a block, and where it is in its sentence.
type placedHit struct {
	hit
	sentence, position int
}

// listBlock fetches a block's surroundings only if a hit needs them.
func (l *lister) listBlock(block *Block, emit func([]Line) error) (err error) {
	l.match.learn(block.Types)
	if l.find(block.Tokens, block.Sentence); len(l.hits) == 0 {
		return nil
	}
	p := passage{block.Document, block.Sentence, block.Tokens, 0, len(block.Tokens)}
	if l.hits[0].start < l.window || l.hits[len(l.hits)-1].end+l.window >= len(block.Tokens) {
		if p, l.wide, err = widen(l.wide[:0], block, l.window); err != nil {
			return err
		}
	}
	l.learn(block.Types)
	if err := l.list(p, emit); err != nil {
		return err
	}
	return l.endPage(emit)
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

// list adds the lines of l.hits, which lie in a passage, and emits each page that they fill.
func (l *lister) list(p passage, emit func([]Line) error) error {
	const hitsAhead, lineSize, fullPage = 32, 80, 128 << 10
	for i, found := range l.hits {
		if i%hitsAhead == 0 {
			l.prefetch(p, l.hits[i:min(len(l.hits), i+hitsAhead)], l.window)
		}
		l.page = slices.Grow(l.page, 1)[:len(l.page)+1]
		line := &l.page[len(l.page)-1]
		line.Document, line.Sentence, line.Position, line.Words = p.document, found.sentence, found.position, found.end-found.start
		l.fill(line, p.tokens, p.from+found.start, p.from+found.end, l.window)
		if l.pageSize += lineSize + len(line.Before) + len(line.Hit) + len(line.After); l.pageSize >= fullPage {
			if err := l.endPage(emit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lister) endPage(emit func([]Line) error) error {
	if len(l.page) == 0 {
		return nil
	}
	err := emit(l.page)
	l.page, l.pageSize = l.spare.take(), 0
	return err
}
