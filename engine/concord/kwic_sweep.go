package concord

import (
	"context"
	"sync"

	"lsdb/engine/parallel"
)

const (
	// Loads start small, for the sake of a caller that wants few lines.
	firstLoadWords, mostLoadWords = 1 << 10, 1 << 15
	// longestPassage is the most words of a block that are copied into a load.
	longestPassage = 1 << 17
)

// load is some passages, with all that is needed to list them away from the corpus.
type load struct {
	types    Types
	tokens   []Token
	passages []passage
}

// spares holds buffers that one thread has finished with, for the other to fill again.
type spares[T any] struct {
	mu    sync.Mutex
	items []T
}

func (s *spares[T]) put(item T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items = append(s.items, item)
}

// take returns the zero T if there is no spare.
func (s *spares[T]) take() (item T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.items) - 1; last >= 0 {
		item, s.items = s.items[last], s.items[:last]
	}
	return item
}

// sweep lists blocks on another thread, while the caller's reads the next and uses the lines of the last.
type sweep struct {
	lister    *lister
	pipe      *parallel.Pipe[load, page]
	filling   load
	loadWords int
	spare     spares[load]
}

func newSweep(ctx context.Context, lister *lister, show func(page) error) *sweep {
	s := &sweep{lister: lister, loadWords: firstLoadWords}
	s.pipe = parallel.NewPipe(ctx, s.list, show)
	return s
}

func (s *sweep) add(block *Block) error {
	work := &s.filling
	p, tokens, err := widen(work.tokens, block, s.lister.window)
	work.tokens, work.passages, work.types = tokens, append(work.passages, p), block.Types
	if err != nil || len(work.tokens)+len(work.passages) < s.loadWords {
		return err
	}
	s.loadWords = min(2*s.loadWords, mostLoadWords)
	return s.send()
}

func (s *sweep) send() error {
	work := s.filling
	s.filling = s.spare.take()
	return s.pipe.Send(work)
}

// flush yields every line of the blocks so far, and leaves the lister to the caller.
func (s *sweep) flush() error {
	if len(s.filling.passages) > 0 {
		if err := s.send(); err != nil {
			return err
		}
	}
	return s.pipe.Flush()
}

// list runs on the other thread.
func (s *sweep) list(work load, emit func(page) error) error {
	l := s.lister
	l.match.learn(work.types)
	l.learn(work.types)
	for _, p := range work.passages {
		l.find(p.tokens[p.from:p.to], p.sentence)
		if err := l.list(p, emit); err != nil {
			return err
		}
	}
	s.spare.put(load{tokens: work.tokens[:0], passages: work.passages[:0]})
	return l.endPage(emit)
}
