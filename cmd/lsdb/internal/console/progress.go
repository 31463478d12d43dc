package console

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"lsdb/engine/report"
)

const (
	// A quick statement ends before its progress would show.
	progressDelay    = 300 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	barWidth         = 20
)

// progress is the one line that shows the oldest running task.
type progress struct {
	tasks []*task
	timer *time.Timer
	shown bool
	// midLine says that output has stopped inside a line, which must not be drawn over.
	midLine bool
}

type task struct {
	console *Console
	label   string
	total   int64
	done    atomic.Int64
	// The pace is measured from when the task was first drawn, since a
	// resumed search passes its cached steps at once.
	firstDrawn time.Time
	firstDone  int64
}

func (t *task) Add(steps int64) { t.done.Add(steps) }

func (t *task) Done() {
	c := t.console
	c.mu.Lock()
	defer c.mu.Unlock()
	c.progress.tasks = slices.DeleteFunc(c.progress.tasks, func(other *task) bool { return other == t })
}

// Start announces a job.
func (c *Console) Start(label string, total int64) report.Task {
	t := &task{console: c, label: label, total: total}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.progress.tasks = append(c.progress.tasks, t)
	return t
}

// Watch begins a statement: its notes are new, and its progress shows until stop is called.
func (c *Console) Watch() (stop func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.noted)
	if !c.err.capable() || c.progress.timer != nil {
		return func() {}
	}
	c.progress.midLine = false
	started := time.Now()
	var timer *time.Timer
	timer = time.AfterFunc(progressDelay, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.progress.timer == timer {
			c.drawProgress(started)
			timer.Reset(progressInterval)
		}
	})
	c.progress.timer = timer
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		timer.Stop()
		c.progress.timer = nil
		c.eraseProgress()
	}
}

func (c *Console) drawProgress(started time.Time) {
	// With no task to show, a line would only disturb a pager that is reading the results.
	if c.progress.midLine || len(c.progress.tasks) == 0 && !c.IsTerminal() {
		c.eraseProgress()
		return
	}
	line, left := "running", ""
	if len(c.progress.tasks) > 0 {
		line, left = c.progress.tasks[0].String(), c.progress.tasks[0].timeLeft(time.Now())
	}
	line += fmt.Sprintf("  %s%s", time.Since(started).Truncate(time.Second), left)
	width, _ := c.err.size()
	fmt.Fprint(c.err, "\r"+c.err.palette().Paint(Dim, Cut(EscapeLine(line), width-1))+"\x1b[K")
	c.progress.shown = true
}

func (c *Console) eraseProgress() {
	if c.progress.shown {
		fmt.Fprint(c.err, "\r\x1b[K")
		c.progress.shown = false
	}
}

func (t *task) String() string {
	done := t.done.Load()
	if t.total <= 0 {
		return t.label + "  " + humanize.Comma(done)
	}
	share := min(1, max(0, float64(done)/float64(t.total)))
	full := int(share * barWidth)
	return fmt.Sprintf("%s  %s%s %3.0f%%", t.label, strings.Repeat("█", full), strings.Repeat("░", barWidth-full), 100*share)
}

// timeLeft words the time to the task's end, once its pace is known.
func (t *task) timeLeft(now time.Time) string {
	done := t.done.Load()
	if t.firstDrawn.IsZero() {
		t.firstDrawn, t.firstDone = now, done
	}
	watched := now.Sub(t.firstDrawn)
	if done >= t.total || done <= t.firstDone || watched < time.Second {
		return ""
	}
	const longest = 1e9 // seconds, within the range of a Duration
	seconds := min(watched.Seconds()*float64(t.total-done)/float64(done-t.firstDone), longest)
	return fmt.Sprintf(", %s left", time.Duration(seconds+1)*time.Second)
}
