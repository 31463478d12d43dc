// Package editor is the interactive shell: it reads statements from a terminal,
// with editing, history and completion, and hands them to a session.
package editor

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"unicode/utf8"

	"github.com/reeflective/readline"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/cmd/lsdb/internal/shell"
)

const prompt = "lsdb> "

// Run reads and runs statements until the user quits. An error or Ctrl-C ends only the statement.
func Run(ctx context.Context, s *shell.Session) error {
	// Between statements Ctrl-C would otherwise end the process.
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, os.Interrupt)
	defer signal.Stop(ignored)

	read := plainReader(s)
	if s.Console.IsTerminal() && os.Getenv("TERM") != "dumb" {
		read = newEditor(ctx, s).Readline
	}
	for ctx.Err() == nil {
		text, err := read()
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			continue
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		statement, stop := signal.NotifyContext(ctx, os.Interrupt)
		err = s.Run(statement, text)
		stop()
		if errors.Is(err, shell.ErrQuit) {
			return nil
		} else if err != nil {
			s.Console.Error(err)
		}
	}
	return ctx.Err()
}

// finished reports whether what was typed or pasted can run, or needs another line.
func finished(s *shell.Session, text string) bool {
	pending := ""
	for line := range strings.Lines(text) {
		if start := strings.TrimSpace(line); pending == "" && (strings.HasPrefix(start, ".") || strings.HasPrefix(start, "#")) {
			continue
		}
		if pending += line; s.Complete(pending) {
			pending = ""
		}
	}
	return pending == ""
}

func newEditor(ctx context.Context, s *shell.Session) *readline.Shell {
	editor, palette := readline.NewShell(), s.Console.Palette()
	for name, on := range map[string]bool{
		// Without these, letters such as é are dropped and pastes are mangled.
		"convert-meta": false, "input-meta": true, "output-meta": true, "enable-bracketed-paste": true,
		"completion-ignore-case": true, "menu-complete-display-prefix": true,
		// The probe hangs if the terminal does not answer, and loses keys that come with the answer.
		"cursor-position-probe": false,
	} {
		editor.Config.Vars[name] = on
	}
	editor.Prompt.Primary(func() string { return palette.Paint(console.Bold, prompt) })
	editor.AcceptMultiline = func(line []rune) bool { return finished(s, string(line)) }
	editor.SyntaxHighlighter = func(line []rune) string {
		makeRoom(s.Console, string(line))
		return shell.Highlight(string(line), palette)
	}
	// The editor's own command keeps only the first code point of a character, which drops
	// accents and vowel signs, and then moves by its width, which skips over what follows.
	insert := editor.Keymap.Commands()["self-insert"]
	editor.Keymap.Register(map[string]func(){"self-insert": func() {
		fromEnd := editor.Line().Len() - editor.Cursor().Pos()
		insert()
		editor.Cursor().Set(editor.Line().Len() - fromEnd)
		if typed := editor.Keys.Caller(); len(typed) > 1 && typed[len(typed)-1] >= utf8.RuneSelf {
			editor.Cursor().InsertAt(typed[1:]...)
		}
	}})
	editor.Completer = func(line []rune, cursor int) readline.Completions {
		return offer(string(line[:cursor]), complete(ctx, s, string(line[:cursor]), string(line[cursor:])))
	}
	if path := historyPath(); path != "" {
		editor.History.Add("history", openHistory(path))
	}
	return editor
}

// makeRoom scrolls the terminal if the text being edited may reach its last
// row. Without the probe the editor cannot tell, and would draw over results.
func makeRoom(screen *console.Console, text string) {
	width, height := screen.Size()
	rows := 1
	for line := range strings.SplitSeq(text, "\n") {
		rows += 1 + (len(prompt)+console.Width(line))/width
	}
	if rows = min(rows, height-1); rows > 0 {
		const down, up = "\x1bD", "\x1b[A" // Both keep the column, and down scrolls.
		fmt.Fprint(screen.Styled(), strings.Repeat(down, rows)+strings.Repeat(up, rows))
	}
}

// offer hands candidates to the editor, which takes an empty prefix to mean all since the last space.
func offer(before string, c completion) readline.Completions {
	lead := ""
	if c.prefix == "" {
		lead = before[strings.LastIndexAny(before, " \t\n")+1:]
	}
	var values []readline.Completion
	for _, candidate := range c.candidates {
		values = append(values, readline.Completion{Value: lead + candidate, Display: candidate})
	}
	completions := readline.CompleteRaw(values)
	completions.PREFIX = lead + c.prefix
	return completions
}

// plainReader serves a terminal that cannot be drawn on, or one whose output is redirected.
func plainReader(s *shell.Session) func() (string, error) {
	lines := bufio.NewReader(os.Stdin)
	return func() (text string, err error) {
		for next := prompt; err == nil; next = "  ... " {
			fmt.Fprint(os.Stderr, next)
			var line string
			line, err = lines.ReadString('\n')
			if text += line; finished(s, text) {
				break
			}
		}
		return text, err
	}
}
