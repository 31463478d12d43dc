package editor

import (
	"path/filepath"
	"strings"
	"testing"

	"lsdb/internal/testkit"
)

func TestAHugePasteDoesNotEndTheHistory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	for _, entry := range []string{strings.Repeat("<", longestEntry), strings.Repeat("x", 1<<17), "SELECT 1;"} {
		_, err := openHistory(path).Write(entry)
		testkit.Must(t, err)
	}
	if last, _ := openHistory(path).GetLine(1); last != "SELECT 1;" {
		t.Errorf("the second entry is %.20q", last)
	}
}
