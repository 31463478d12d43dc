package console

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestEscaperTakesCharactersInPieces(t *testing.T) {
	var out strings.Builder
	e := &escaper{out: &out}
	for _, b := range []byte("é\t日\x1b[2J\u009b\r\n") {
		if _, err := e.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	if want := "é\t日\\x1b[2J\\u009b\\r\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestMessagesAreEscapedAndNotesShownOnce(t *testing.T) {
	var stdout, stderr strings.Builder
	c := New(&stdout, &stderr)
	for range 2 {
		stop := c.Watch()
		c.Note("a")
		c.Note("a")
		stop()
	}
	c.Error(errors.New("\x1b]0;title\a"))
	if want := "note: a\nnote: a\nerror: \\x1b]0;title\\a\n"; stderr.String() != want || stdout.Len() > 0 {
		t.Errorf("got %q, want %q", &stderr, want)
	}
}

func TestNoColor(t *testing.T) {
	terminal := stream{terminal: os.Stdout}
	t.Setenv("TERM", "xterm")
	for setting, want := range map[string]string{"": "\x1b[31mx\x1b[0m", "1": "x"} {
		t.Setenv("NO_COLOR", setting)
		if got := terminal.palette().Paint(Red, "x"); got != want {
			t.Errorf("NO_COLOR=%s: got %q", setting, got)
		}
	}
}
