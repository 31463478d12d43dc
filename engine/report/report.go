// Package report carries notes and progress from the engine to whoever is
// watching. The observer travels in the context, so scalar functions can
// report too.
package report

import (
	"context"
	"fmt"
	"slices"
	"sync"
)

// Observer receives notes and progress, possibly from several goroutines.
type Observer interface {
	// Note tells of something that was left out, changed or chosen for the user.
	Note(text string)
	// Start announces a job of total steps, or of unknown length if total is 0.
	Start(label string, total int64) Task
}

// Task is a job in progress.
type Task interface {
	// Add counts finished steps. It is cheap and safe from any goroutine.
	Add(steps int64)
	// Done ends the job, whether or not it finished.
	Done()
}

type observerKey struct{}

// With returns a context whose notes and progress go to observer.
func With(ctx context.Context, observer Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, observer)
}

// Notef sends a note, a plain lower-case sentence, to the context's observer.
func Notef(ctx context.Context, format string, args ...any) {
	from(ctx).Note(fmt.Sprintf(format, args...))
}

// Start announces a job to the context's observer. The caller defers Done.
func Start(ctx context.Context, label string, total int64) Task {
	return from(ctx).Start(label, total)
}

// Quiet returns a context that reports nothing, for inner repeats of a job.
func Quiet(ctx context.Context) context.Context { return With(ctx, silent{}) }

func from(ctx context.Context) Observer {
	if observer, ok := ctx.Value(observerKey{}).(Observer); ok {
		return observer
	}
	return silent{}
}

type silent struct{}

func (silent) Note(string)              {}
func (silent) Start(string, int64) Task { return silent{} }
func (silent) Add(int64)                {}
func (silent) Done()                    {}

// Notes keeps each distinct note that passes through it.
type Notes struct {
	Observer
	mu    sync.Mutex
	texts []string
}

// Collect returns a context whose notes are kept as well as passed on.
func Collect(ctx context.Context) (context.Context, *Notes) {
	notes := &Notes{Observer: from(ctx)}
	return With(ctx, notes), notes
}

// Note keeps a text and passes it on, unless it was seen before.
func (n *Notes) Note(text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.Contains(n.texts, text) {
		n.texts = append(n.texts, text)
		n.Observer.Note(text)
	}
}

// List returns the notes so far, in order. It is never nil.
func (n *Notes) List() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return append([]string{}, n.texts...)
}

// NoteFunc is an Observer that takes notes and ignores progress.
type NoteFunc func(text string)

// Note calls the function.
func (f NoteFunc) Note(text string) { f(text) }

// Start returns a task that shows nothing.
func (NoteFunc) Start(string, int64) Task { return silent{} }
