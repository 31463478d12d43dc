package shell

import (
	"context"
	"errors"

	"lsdb/corpora/input"
)

// ErrQuit reports that a script has asked to stop.
var ErrQuit = errors.New("quit")

var errEndlessRead = errors.New("scripts .read one another too deeply; check whether one reads itself")

func readCommand() Command {
	return Command{
		Name:    "read",
		Summary: "Run a file of SQL and dot commands",
		Details: "It stops at the first error.",
		Example: ".once models.sql\n.schema models\n.open\nDROP TABLE models;\n.read models.sql",
		New:     func() Grammar { return new(readAction) },
	}
}

type readAction struct {
	File     string `arg:""`
	Encoding string `placeholder:"NAME" help:"The encoding of a script that is not UTF-8."`
}

func (a *readAction) Run(ctx context.Context, s *Session) error {
	const deepest = 25
	if s.depth == deepest {
		return errEndlessRead
	}
	s.depth++
	defer func() { s.depth-- }()
	if err := s.CheckInput(a.File); err != nil {
		return err
	}
	file, err := input.Open(ctx, a.File, s.Stdin)
	if err != nil {
		return err
	}
	defer file.Close()
	script, err := file.Text(a.Encoding)
	if err == nil {
		err = s.RunScript(ctx, script, file.Name)
	}
	if errors.Is(err, errEndlessRead) {
		return errEndlessRead // without the line of each level
	}
	return err
}

func quitCommand() Command {
	return Command{
		Name:    "quit",
		Summary: "Leave lsdb",
		Details: ".exit and Ctrl-D do the same.",
		Example: ".quit",
		New:     func() Grammar { return new(quitAction) },
	}
}

type quitAction struct{}

func (*quitAction) Run(context.Context, *Session) error { return ErrQuit }
