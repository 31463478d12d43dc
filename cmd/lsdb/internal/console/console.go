// Package console owns standard output and standard error, so that results,
// notes and progress never garble one another or drive the terminal.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// Console is where a session writes. It is a report.Observer.
type Console struct {
	out, err stream

	mu       sync.Mutex
	noted    map[string]bool
	progress progress
}

type stream struct {
	io.Writer
	terminal *os.File // nil unless the stream is one
}

func newStream(w io.Writer) stream {
	if IsTerminal(w) {
		return stream{w, w.(*os.File)}
	}
	return stream{Writer: w}
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal[Stream any](s Stream) bool {
	file, ok := any(s).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// capable reports whether the stream obeys escape sequences.
func (s stream) capable() bool { return s.terminal != nil && os.Getenv("TERM") != "dumb" }

func (s stream) palette() Palette { return Palette(s.capable() && os.Getenv("NO_COLOR") == "") }

func (s stream) size() (width, height int) {
	if s.terminal == nil {
		return 0, 0
	}
	width, height, err := term.GetSize(int(s.terminal.Fd()))
	if err != nil || width == 0 || height == 0 {
		return 80, 24
	}
	return width, height
}

// New makes a console.
func New(stdout, stderr io.Writer) *Console {
	return &Console{out: newStream(stdout), err: newStream(stderr), noted: map[string]bool{}}
}

// IsTerminal reports whether results go to a terminal.
func (c *Console) IsTerminal() bool { return c.out.terminal != nil }

// Size returns the columns and rows of the terminal that results go to, or zeros.
func (c *Console) Size() (width, height int) { return c.out.size() }

// Palette colours what is written to Styled.
func (c *Console) Palette() Palette { return c.out.palette() }

// Styled is standard output for text whose control characters are lsdb's own.
func (c *Console) Styled() io.Writer { return writerFunc(c.write) }

// Plain is standard output for data. On a terminal it shows control characters as escapes.
func (c *Console) Plain() io.Writer {
	if !c.IsTerminal() {
		return c.out.Writer
	}
	return &escaper{out: c.Styled()}
}

func (c *Console) write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eraseProgress()
	if len(p) > 0 {
		c.progress.midLine = c.IsTerminal() && p[len(p)-1] != '\n'
	}
	return c.out.Write(p)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// mostNotes bounds the notes of one statement, since a function may send one for each row.
const mostNotes = 100

// Note prints a note, once for each statement.
func (c *Console) Note(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.noted[text] || len(c.noted) > mostNotes {
		return
	}
	if c.noted[text] = true; len(c.noted) > mostNotes {
		text = "further notes are not shown"
	}
	c.say(Yellow, "note: ", text)
}

// Error prints why something failed.
func (c *Console) Error(err error) {
	text := err.Error()
	if errors.Is(err, context.Canceled) {
		text = interrupted(text)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.say(Red, "error: ", text)
}

// Say prints a line on standard error.
func (c *Console) Say(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.say(Dim, "", fmt.Sprintf(format, args...))
}

// Confirm tells what a command did, if someone is watching.
func (c *Console) Confirm(format string, args ...any) {
	if c.err.terminal != nil {
		c.Say(format, args...)
	}
}

func (c *Console) say(style Style, label, text string) {
	c.eraseProgress()
	fmt.Fprintln(c.err, c.err.palette().Paint(style, label)+EscapeText(text))
}

func interrupted(text string) string {
	return strings.ReplaceAll(text, context.Canceled.Error(), "interrupted")
}
