package parallel

import (
	"context"
	"sync"
)

// Ordered streams items through a pipeline in bounded memory. produce runs on
// its own goroutine and calls emit for each item, transform runs on Threads(ctx)
// workers, and consume gets the results in their first order on the calling
// goroutine, which makes it the only stage that may use a database connection.
// emit fails once the pipeline has stopped, and produce must then return.
func Ordered[In, Out any](
	ctx context.Context,
	produce func(emit func(In) error) error,
	transform func(worker int, item In) (Out, error),
	consume func(Out) error,
) error {
	type job struct {
		item   In
		result Out
		done   chan error
	}
	ctx, stop := context.WithCancel(ctx)
	var stages sync.WaitGroup
	defer stages.Wait()
	defer stop()

	threads := Threads(ctx)
	todo, inOrder := make(chan *job, 2*threads), make(chan *job, 2*threads)
	var produceErr error
	stages.Go(func() {
		defer close(todo)
		defer close(inOrder)
		produceErr = Protect(func() error {
			return produce(func(item In) error {
				next := &job{item: item, done: make(chan error, 1)}
				select {
				case inOrder <- next:
					todo <- next
					return nil
				case <-ctx.Done():
					return ctx.Err()
				}
			})
		})
	})
	for worker := range threads {
		stages.Go(func() {
			for next := range todo {
				next.done <- Protect(func() (err error) {
					if err = ctx.Err(); err == nil {
						next.result, err = transform(worker, next.item)
					}
					return err
				})
			}
		})
	}
	for next := range inOrder {
		if err := <-next.done; err != nil {
			return err
		}
		if err := consume(next.result); err != nil {
			return err
		}
	}
	return produceErr
}
