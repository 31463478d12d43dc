package cli_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"lsdb/cmd/lsdb/internal/cli"
	"lsdb/cmd/lsdb/internal/shell"
	"lsdb/sqlfuncs"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lsdb": func() {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}

// succeed runs lsdb in this process and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Run(t.Context(), args, strings.NewReader(""), &stdout, &stderr); status != 0 {
		t.Fatalf("lsdb %q: status %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

func TestEveryCommandHasHelpWhoseExampleRuns(t *testing.T) {
	overview := succeed(t, "-c", ".help")
	for _, command := range shell.Commands() {
		t.Run(command.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if !strings.Contains(overview, "."+command.Name+" ") {
				t.Error("it is missing from .help")
			}
			_, example, _ := strings.Cut(succeed(t, "-c", ".help ."+command.Name), "\nExample\n")
			if !strings.Contains(example, "."+command.Name) {
				t.Fatalf("its example does not use it: %q", example)
			}
			succeed(t, "new.db", example)
		})
	}
}

func TestEveryFunctionHasHelp(t *testing.T) {
	overview := succeed(t, "-c", ".help")
	for _, function := range sqlfuncs.Catalog() {
		help := succeed(t, "-c", ".help "+function.Name)
		firstLine, _, _ := strings.Cut(function.Example, "\n")
		if !strings.Contains(overview, " "+function.Name) || !strings.Contains(help, function.Usage) || !strings.Contains(help, firstLine) {
			t.Errorf("%s is missing from .help, or its help lacks its usage or example:\n%s", function.Name, help)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"

func TestClosedPipeEndsQuietly(t *testing.T) {
	var stderr bytes.Buffer
	closed := writerFunc(func([]byte) (int, error) { return 0, syscall.EPIPE })
	if status := cli.Run(t.Context(), []string{"-c", endless}, nil, closed, &stderr); status != 141 || stderr.Len() > 0 {
		t.Errorf("status %d, standard error %q", status, &stderr)
	}
}

func TestCancelling(t *testing.T) {
	// The script's input never ends, so only cancelling can stop either.
	for _, script := range []string{endless, "SELECT 1"} {
		ctx, cancel := context.WithCancel(t.Context())
		open, keepOpen := io.Pipe()
		var stderr bytes.Buffer
		cancelOnOutput := writerFunc(func(p []byte) (int, error) {
			cancel()
			return len(p), nil
		})
		status := cli.Run(ctx, nil, io.MultiReader(strings.NewReader(script+";\n"), open), cancelOnOutput, &stderr)
		keepOpen.Close()
		if status != 130 || !strings.HasSuffix(stderr.String(), "interrupted\n") {
			t.Errorf("%s: status %d, standard error %q", script, status, &stderr)
		}
	}
}
