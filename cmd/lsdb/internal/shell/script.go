package shell

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"lsdb/engine/parallel"
	"lsdb/engine/report"
	"lsdb/internal/sqlite"
	"lsdb/store"
)

// Run runs a text of SQL statements and dot commands, and stops at the first error.
func (s *Session) Run(ctx context.Context, script string) error {
	return s.RunScript(ctx, strings.NewReader(script), "")
}

// RunScript is Run for a stream, each statement of which runs as soon as it is
// whole. Errors give the line and the name, unless that is empty.
func (s *Session) RunScript(ctx context.Context, script io.Reader, name string) error {
	ctx = parallel.WithThreads(report.With(ctx, s.Console), s.Threads)
	lines := bufio.NewReader(script)
	var pending strings.Builder
	for number, first, last := 1, 1, false; !last; number++ {
		line, err := lines.ReadString('\n')
		if last = errors.Is(err, io.EOF); err != nil && !last {
			return err
		}
		if pending.Len() == 0 {
			first, line = number, strings.TrimPrefix(line, "\ufeff")
		}
		switch start := strings.TrimSpace(line); {
		case pending.Len() == 0 && strings.HasPrefix(start, "#"):
			continue
		case pending.Len() == 0 && strings.HasPrefix(start, "."):
			err = s.runCommand(ctx, start)
		default:
			pending.WriteString(line)
			// Only these can finish a statement, or show that there is none.
			mayEnd := strings.HasSuffix(start, ";") || strings.HasSuffix(start, "*/") ||
				strings.Contains(start, ";") && strings.Contains(start, "--") || sqlite.SkipBlank(pending.String()) == ""
			if ended := last || mayEnd && s.Complete(pending.String()); !ended {
				continue
			}
			var failedAt int
			failedAt, err = s.runSQL(ctx, pending.String())
			first += strings.Count(pending.String()[:failedAt], "\n")
			pending.Reset()
		}
		if err != nil && name != "" {
			return fmt.Errorf("line %d of %s: %w", first, name, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Complete reports whether some SQL holds only finished statements and comments.
func (s *Session) Complete(text string) (complete bool) {
	if sqlite.SkipBlank(text) == "" {
		text = ";" + text
	}
	// The connection is the session's own, so With cannot fail.
	_ = s.With(context.Background(), func(_ context.Context, db *store.Store) error {
		complete = db.Conn.Complete(text + "\n") // which ends a last comment
		return nil
	})
	return complete
}

// runSQL runs each statement of a text. On failure it returns the offset of the one at fault.
func (s *Session) runSQL(ctx context.Context, text string) (failedAt int, err error) {
	for rest := sqlite.SkipBlank(text); rest != ""; rest = sqlite.SkipBlank(rest) {
		failedAt = len(text) - len(rest)
		err = s.step(ctx, func() error {
			return s.With(ctx, func(ctx context.Context, db *store.Store) error {
				statement, after, err := db.Conn.PrepareNext(ctx, rest)
				if err != nil {
					return explain(ctx, db, err, rest)
				}
				if rest = after; statement == nil {
					return nil
				}
				defer statement.Close()
				if err := s.Bind(statement); err != nil {
					return err
				}
				return s.showStatement(ctx, statement)
			})
		})
		if err != nil {
			return failedAt, err
		}
	}
	return 0, nil
}

// step runs one statement or command with progress, .once and .timer around it.
func (s *Session) step(ctx context.Context, run func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	started, timed := time.Now(), s.timer
	stop := s.Console.Watch()
	err := s.redirect(func() error { return parallel.Protect(run) })
	stop()
	if err == nil && timed && s.timer {
		s.Console.Say("time: %.3f s", time.Since(started).Seconds())
	}
	return err
}
