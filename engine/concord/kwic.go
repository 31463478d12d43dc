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
	text               []byte
	hit, after         int // where each starts in text
}

// Before returns the words before the hit.
func (l *Line) Before() []byte { return l.text[:l.hit] }

// Hit returns the words that matched.
func (l *Line) Hit() []byte { return l.text[l.hit:l.after] }

// After returns the words after the hit.
func (l *Line) After() []byte { return l.text[l.after:] }

// Detach gives the line a text of its own, which outlives its page.
func (l *Line) Detach() { l.text = slices.Clone(l.text) }

// page is some lines and their texts. Pages are used again, as a common word's lines are mostly garbage to collect.
type page struct {
	lines []Line
	text  []byte
}

// Concordance yields the hits of a pattern in the order of the text, some at a
// time, in memory that it reuses. A hit lies within a sentence, and its context within the document.
func Concordance(ctx context.Context, corpus Corpus, pattern string, options Options, yield func([]Line) error) error {
	match, err := compile(pattern, options)
	if err != nil {
		return err
	}
	lines := &lister{match: match, window: options.Window}
	show := func(full page) error {
		defer lines.spare.put(page{full.lines[:0], full.text[:0]})
		return yield(full.lines)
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

	page  page
	spare spares[page]
}

// placedHit is a hit in a block, and where it is in its sentence.
type placedHit struct {
	hit
	sentence, position int
}

// listBlock fetches a block's surroundings only if a hit needs them.
func (l *lister) listBlock(block *Block, emit func(page) error) (err error) {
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
func (l *lister) list(p passage, emit func(page) error) error {
	const hitsAhead, lineSize, fullPage = 32, 80, 128 << 10
	for i, found := range l.hits {
		if i%hitsAhead == 0 {
			l.prefetch(p, l.hits[i:min(len(l.hits), i+hitsAhead)], l.window)
		}
		count := len(l.page.lines)
		l.page.lines = slices.Grow(l.page.lines, 1)[:count+1]
		line := &l.page.lines[count]
		line.Document, line.Sentence, line.Position, line.Words = p.document, found.sentence, found.position, found.end-found.start
		l.page.text = l.fill(line, l.page.text, p.tokens, p.from+found.start, p.from+found.end, l.window)
		if count*lineSize+len(l.page.text) >= fullPage {
			if err := l.endPage(emit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *lister) endPage(emit func(page) error) error {
	if len(l.page.lines) == 0 {
		return nil
	}
	err := emit(l.page)
	l.page = l.spare.take()
	return err
}
