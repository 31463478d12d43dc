// Package parallel spreads work over the threads that the user allows, and
// turns a worker's panic into an error, which a bare goroutine cannot do.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

type threadsKey struct{}

// WithThreads limits the work under ctx to n threads. Zero means every core.
func WithThreads(ctx context.Context, n int) context.Context {
	return context.WithValue(ctx, threadsKey{}, n)
}

// Threads returns how many threads the work under ctx may use.
func Threads(ctx context.Context) int {
	if n, _ := ctx.Value(threadsKey{}).(int); n > 0 {
		return n
	}
	return runtime.GOMAXPROCS(0)
}

// For runs job for each index in [0, n), handing the indexes out in order.
// worker, below Threads(ctx), picks scratch space that no running job shares.
// After a failure no more jobs start, and the error of the least index is
// returned, so that it does not depend on the number of threads.
func For(ctx context.Context, n int, job func(worker, index int) error) error {
	var (
		next     atomic.Int64
		mu       sync.Mutex
		failedAt = n
		failure  error
	)
	work := func(worker int) {
		for {
			index := int(next.Add(1) - 1)
			if index >= n {
				return
			}
			err := ctx.Err()
			if err == nil {
				err = Protect(func() error { return job(worker, index) })
			}
			if err != nil {
				next.Store(int64(n))
				mu.Lock()
				if index < failedAt {
					failedAt, failure = index, err
				}
				mu.Unlock()
				return
			}
		}
	}
	var workers sync.WaitGroup
	for worker := 1; worker < min(n, Threads(ctx)); worker++ {
		workers.Go(func() { work(worker) })
	}
	work(0)
	workers.Wait()
	return failure
}

// Protect runs job and returns its error, or its panic as an error.
func Protect(job func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = Bug(cause)
		}
	}()
	return job()
}

// Bug words a recovered panic for the user.
func Bug(cause any) error {
	return fmt.Errorf("internal error, which is a bug in lsdb: %v", cause)
}
