package shell

import (
	"context"
	"fmt"
	"strings"

	"lsdb/cmd/lsdb/internal/render"
)

func modeCommand() Command {
	return Command{
		Name:    "mode",
		Summary: "Set or show the format of results",
		Details: "FORMAT is one of " + strings.Join(render.Formats(), ", ") + ". All but box keep every row and every digit.",
		Example: ".mode markdown\nSELECT 1 AS one, 'two' AS two;",
		New:     func() Grammar { return new(modeAction) },
	}
}

type modeAction struct {
	Format string  `arg:"" optional:""`
	Rows   *uint32 `placeholder:"N" help:"The most rows that a box shows, or 0 for all. On a terminal it starts at 40."`
}

func (a *modeAction) Run(_ context.Context, s *Session) error {
	switch {
	case a.Format != "":
		if err := render.Check(a.Format); err != nil {
			return err
		}
		s.Format = a.Format
	case a.Rows == nil:
		_, err := fmt.Fprintln(s.Output(), s.Format)
		return err
	}
	if a.Rows != nil {
		s.boxRows = new(int(*a.Rows))
	}
	return nil
}

func timerCommand() Command {
	return Command{
		Name:    "timer",
		Summary: "Show how long each statement takes",
		Details: "STATE is on or off. The times go to standard error.",
		Example: ".timer on\nSELECT count(*) FROM documents;",
		New:     func() Grammar { return new(timerAction) },
	}
}

type timerAction struct {
	State string `arg:"" enum:"on,off"`
}

func (a *timerAction) Run(_ context.Context, s *Session) error {
	s.timer = a.State == "on"
	return nil
}

func onceCommand() Command {
	return Command{
		Name:    "once",
		Summary: "Send the next result to a file",
		Details: "The result is in the format that .mode set. In CSV and TSV, a text that a spreadsheet would run as a formula gets a leading apostrophe.",
		Example: ".mode json\n.once answer.json\nSELECT 42 AS answer;",
		New:     func() Grammar { return new(onceAction) },
	}
}

type onceAction struct {
	File string `arg:""`
	Raw  bool   `help:"Write texts unchanged, even those that a spreadsheet would run."`
}

func (a *onceAction) Run(_ context.Context, s *Session) error {
	s.once = &redirection{path: a.File, raw: a.Raw}
	return nil
}
