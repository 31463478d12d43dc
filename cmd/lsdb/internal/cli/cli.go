// Package cli is the lsdb command: its flags, and the choice between running
// arguments, a script and the interactive shell.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/cmd/lsdb/internal/editor"
	"lsdb/cmd/lsdb/internal/render"
	"lsdb/cmd/lsdb/internal/shell"
)

// Exit statuses. Those past 128 are what a shell shows for the matching signal.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
	statusClosedPipe  = 141
)

type flags struct {
	File   string   `arg:"" optional:"" help:"The store, which is created if need be. Without one, the store is in memory."`
	Script []string `arg:"" optional:"" name:"sql" sep:"none" help:"SQL or dot commands to run. Without any, lsdb runs standard input, or starts the shell on a terminal."`

	Command  []string `short:"c" sep:"none" placeholder:"SQL" help:"Run this SQL or dot command. May be repeated."`
	Format   string   `placeholder:"NAME" help:"Show results as box, csv, tsv, json, jsonl, markdown or line. The default is box on a terminal and csv elsewhere."`
	CSV      bool     `help:"Short for --format csv."`
	JSON     bool     `help:"Short for --format json."`
	Readonly bool     `help:"Open the store without changing it."`
	Threads  uint16   `placeholder:"N" help:"Compute on at most N threads. The default is one for each core."`
	Demo     bool     `help:"Run a short study on a built-in corpus, showing each query and its result."`
	Version  bool     `help:"Print the version."`
}

// Run is the whole command, for args without the program's name. It returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	screen := console.New(stdout, stderr)
	var f flags
	helped := false
	parser, err := kong.New(&f, kong.Name("lsdb"), kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }),
		kong.Description("A workbench for corpora, datasets and model selection in one SQLite file. Run .help in it for its commands and functions."))
	if err == nil {
		_, err = parser.Parse(respell(args))
	}
	if err == nil {
		err = f.chooseFormat(screen)
	}
	switch {
	case helped:
		return 0
	case err != nil:
		screen.Error(fmt.Errorf("%w; lsdb --help lists the flags", err))
		return statusUsage
	case f.Version:
		fmt.Fprintln(stdout, version())
		return 0
	}
	switch err := f.run(ctx, stdin, screen); {
	case err == nil, errors.Is(err, shell.ErrQuit):
		return 0
	case errors.Is(err, syscall.EPIPE):
		return statusClosedPipe
	case errors.Is(err, context.Canceled):
		screen.Error(err)
		return statusInterrupted
	default:
		screen.Error(err)
		return statusFailed
	}
}

// respell takes sqlite3's flags with one dash, and keeps SQL that opens with a comment from passing for a flag.
func respell(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if slices.Contains([]string{"-csv", "-json", "-readonly", "-version", "-help"}, arg) {
			args[i] = "-" + arg
		} else if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(arg, "--") && strings.ContainsAny(name, " \n") {
			args[i] = " " + arg
		}
	}
	return args
}

func (f *flags) chooseFormat(screen *console.Console) error {
	switch {
	case f.CSV && f.JSON, f.Format != "" && (f.CSV || f.JSON):
		return errors.New("give only one of --format, --csv and --json")
	case f.Format != "":
		return render.Check(f.Format)
	case f.JSON:
		f.Format = "json"
	case !f.CSV && (screen.IsTerminal() || f.Demo):
		f.Format = "box"
	default:
		f.Format = "csv"
	}
	return nil
}

func (f *flags) run(ctx context.Context, stdin io.Reader, screen *console.Console) (err error) {
	if _, err := os.Stat(f.File); err == nil && f.Demo {
		return fmt.Errorf("the demo fills a new store, and %s exists; name another file, or none", f.File)
	}
	session := &shell.Session{Console: screen, Stdin: stdin, Format: f.Format, Threads: int(f.Threads)}
	if err := session.Open(ctx, f.File, f.Readonly); err != nil {
		return err
	}
	defer func() {
		if closeErr := session.Close(); closeErr != nil {
			err = closeErr
		}
	}()
	scripts := slices.Concat(f.Command, f.Script)
	if len(scripts) == 0 && !f.Demo && console.IsTerminal(stdin) {
		screen.Say("%s. Type .help for commands and functions, and .quit to leave.", version())
		if f.File == "" {
			screen.Say("The store is in memory; .backup FILE keeps it.")
		}
		return editor.Run(ctx, session)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	if f.Demo {
		if err := runDemo(ctx, session); err != nil {
			return err
		}
	} else if len(scripts) == 0 {
		session.Stdin = nil
		return session.RunScript(ctx, patientReader{ctx, stdin}, "standard input")
	}
	for _, script := range scripts {
		if err := session.Run(ctx, script); err != nil {
			return err
		}
	}
	return nil
}

// patientReader stops waiting for input when its context ends.
type patientReader struct {
	ctx  context.Context
	from io.Reader
}

func (r patientReader) Read(p []byte) (int, error) {
	var n int
	buffer, done := make([]byte, len(p)), make(chan error, 1)
	go func() {
		var err error
		n, err = r.from.Read(buffer)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
