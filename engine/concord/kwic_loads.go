package concord

import (
	"context"
	"errors"

	"lsdb/engine/parallel"
)

// Loads start small, for the sake of a caller that wants few lines.
const (
	firstLoadWords = 1 << 10
	mostLoadWords  = 1 << 15
	// longestPassage is the most words of a block that a load takes.
	longestPassage = 1 << 17
	// mostLoadBytes bounds a load's lines, which wide windows can make far larger than its text.
	mostLoadBytes = 4 << 20
)

// load is the passages that another thread lists, while the caller's reads the next and uses the last.
type load struct {
	types    Types
	tokens   []Token
	passages []passage
	done     int // passages
	lines    []Line
	complete int // the lines of the passages before the one in hand
}

// listLoad lists the passages of a load that are not yet done.
func (l *lister) listLoad(work *load, yield func(Line) error) error {
	l.match.learn(work.types)
	l.learn(work.types)
	for ; work.done < len(work.passages); work.done++ {
		p := work.passages[work.done]
		l.find(p.tokens[p.from:p.to], p.sentence)
		work.complete = len(work.lines)
		if err := l.list(p, yield); err != nil {
			return err
		}
	}
	return nil
}

var errLoadFull = errors.New("the load has no room for more lines")

// gather lists as many whole passages as there is room for.
func (l *lister) gather(work *load) error {
	const lineBytes = 80
	size := 0
	err := l.listLoad(work, func(line Line) error {
		if size += lineBytes + len(line.Before) + len(line.Hit) + len(line.After); size > mostLoadBytes {
			work.lines = work.lines[:work.complete]
			return errLoadFull
		}
		work.lines = append(work.lines, line)
		return nil
	})
	if errors.Is(err, errLoadFull) {
		return nil
	}
	return err
}

// concordance is the caller's side of the work.
type concordance struct {
	ctx           context.Context
	yield         func(Line) error
	lister        *lister // belongs to the other thread while wait is set
	filling, sent *load
	wait          func() error
	loadWords     int
	wide          []Token
}

func (c *concordance) visit(block *Block) error {
	if !block.Swept || len(block.Tokens) > longestPassage {
		if err := c.drain(); err != nil {
			return err
		}
		return c.listNow(block)
	}
	work := c.filling
	p, tokens, err := widen(work.tokens, block, c.lister.window)
	work.tokens, work.passages, work.types = tokens, append(work.passages, p), block.Types
	if err != nil || len(work.tokens)+len(work.passages) < c.loadWords {
		return err
	}
	c.loadWords = min(2*c.loadWords, mostLoadWords)
	return c.turn()
}

// listNow fetches a block's surroundings only if a hit needs them.
func (c *concordance) listNow(block *Block) (err error) {
	l := c.lister
	l.match.learn(block.Types)
	if l.find(block.Tokens, block.Sentence); len(l.hits) == 0 {
		return nil
	}
	p := passage{block.Document, block.Sentence, block.Tokens, 0, len(block.Tokens)}
	if l.hits[0].start < l.window || l.hits[len(l.hits)-1].end+l.window >= len(block.Tokens) {
		if p, c.wide, err = widen(c.wide[:0], block, l.window); err != nil {
			return err
		}
	}
	l.learn(block.Types)
	return l.list(p, c.yield)
}

// turn sends the load that has been filled, and yields the lines of the one before.
func (c *concordance) turn() error {
	if err := c.await(); err != nil {
		return err
	}
	last := c.sent
	if last.done < len(last.passages) {
		if err := c.yieldLines(last); err != nil {
			return err
		}
		if err := c.lister.listLoad(last, c.yield); err != nil {
			return err
		}
	}
	next := c.filling
	if len(next.passages) > 0 {
		c.wait = parallel.Start(c.ctx, func() error { return c.lister.gather(next) })
	}
	c.filling, c.sent = last, next
	last.tokens, last.passages, last.done = last.tokens[:0], last.passages[:0], 0
	return c.yieldLines(last)
}

func (c *concordance) yieldLines(work *load) error {
	lines := work.lines
	work.lines = lines[:0]
	for _, line := range lines {
		if err := c.yield(line); err != nil {
			return err
		}
	}
	return nil
}

func (c *concordance) await() error {
	wait := c.wait
	if c.wait = nil; wait == nil {
		return nil
	}
	return wait()
}

// drain yields every line that is still to come of the blocks so far.
func (c *concordance) drain() error {
	for len(c.filling.passages)+len(c.sent.passages) > 0 {
		if err := c.turn(); err != nil {
			return err
		}
	}
	return nil
}
