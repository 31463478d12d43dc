package parallel

import (
	"context"
	"sync"
)

// pipeDepth is how many items, and how many results, may wait in a Pipe.
const pipeDepth = 4

// Pipe gives work to one other thread, for a caller that must both make the
// items and use the results, as one that holds a database connection must.
// Items are done in order, so work may keep state. After an error, only Close may be called.
type Pipe[In, Out any] struct {
	work    func(item In, emit func(Out) error) error
	consume func(Out) error

	items   chan In // nil if there is only one thread
	results chan piped[Out]
	pending int
	stop    context.CancelFunc
	worker  sync.WaitGroup
}

// piped is a result, or else the end of an item.
type piped[Out any] struct {
	result Out
	ends   bool
	err    error
}

// NewPipe starts a pipe. work may emit any number of results for an item, and
// consume gets them on the goroutine that calls Send or Flush.
func NewPipe[In, Out any](ctx context.Context, work func(item In, emit func(Out) error) error, consume func(Out) error) *Pipe[In, Out] {
	p := &Pipe[In, Out]{work: work, consume: consume}
	// Only Close stops the worker, so that a caller never waits for one that has gone.
	ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	if Threads(ctx) > 1 {
		p.items, p.results = make(chan In, pipeDepth), make(chan piped[Out], 2*pipeDepth)
		p.worker.Go(func() { p.serve(ctx) })
	}
	return p
}

func (p *Pipe[In, Out]) serve(ctx context.Context) {
	post := func(message piped[Out]) error {
		select {
		case p.results <- message:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	emit := func(result Out) error { return post(piped[Out]{result: result}) }
	for item := range p.items {
		err := Protect(func() error { return p.work(item, emit) })
		if post(piped[Out]{ends: true, err: err}) != nil || err != nil {
			return
		}
	}
}

// Send hands over an item, and consumes the results that are ready.
func (p *Pipe[In, Out]) Send(item In) error {
	if p.items == nil {
		return p.work(item, p.consume)
	}
	if err := p.receive(pipeDepth-1, 0); err != nil {
		return err
	}
	p.items <- item
	p.pending++
	return p.receive(pipeDepth, len(p.results))
}

// Flush consumes every result still to come. Until the next Send, the caller may then use work's state.
func (p *Pipe[In, Out]) Flush() error { return p.receive(0, 0) }

// receive takes at least so many messages, and goes on until few enough items are pending.
func (p *Pipe[In, Out]) receive(mostPending, messages int) (err error) {
	for ; err == nil && (messages > 0 || p.pending > mostPending); messages-- {
		if message := <-p.results; message.ends {
			p.pending, err = p.pending-1, message.err
		} else {
			err = p.consume(message.result)
		}
	}
	return err
}

// Close drops what is pending and waits for the other thread to end.
func (p *Pipe[In, Out]) Close() {
	if p.stop(); p.items != nil {
		close(p.items)
		p.worker.Wait()
	}
}
