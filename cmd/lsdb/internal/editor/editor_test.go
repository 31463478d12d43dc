package editor

import (
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/cmd/lsdb/internal/shell"
	"lsdb/internal/testkit"
)

func newSession(t *testing.T, stdout io.Writer) *shell.Session {
	t.Helper()
	s := &shell.Session{Console: console.New(stdout, io.Discard), Format: "csv"}
	testkit.Must(t, s.Open(t.Context(), "", false))
	t.Cleanup(func() { s.Close() })
	testkit.Must(t, s.Run(t.Context(), `CREATE TEMP TABLE zoo(zebra, "zed-2"); INSERT INTO zoo VALUES (7, 8)`))
	return s
}

func TestCompletion(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Must(t, os.WriteFile("wine.csv", nil, 0o600))
	s := newSession(t, io.Discard)
	// The bar is the cursor.
	for typed, want := range map[string]string{
		".imp|":                               ".import",
		".import w|":                          "wine.csv",
		".import --skip 2 w|":                 "wine.csv",
		".import wine.csv z|":                 "zoo",
		".import wine.csv t --re|":            "--replace",
		".param un|":                          "unset",
		".mode js|":                           "json jsonl",
		".timer |":                            "off on",
		".help pos_|":                         "pos_tag",
		"SELE|":                               "SELECT",
		"SELECT * FROM z|":                    "zoo",
		"SELECT * FROM ucurve_s|":             "ucurve_select",
		"SELECT max(zeb|) FROM zoo":           "zebra",
		"SELECT z.| FROM zoo z":               `"zed-2" zebra`,
		`SELECT "zed| FROM zoo`:               `"zed-2"`,
		".export a.csv SELECT zeb| FROM zoo":  "zebra",
		"FROM ucurve_select('z|":              "zoo",
		"FROM ucurve_select('zoo', 'zeb|":     "zebra",
		"FROM hotelling_t2('zoo', 'mu=0 sa|":  "sample=",
		"FROM hotelling_t2('zoo', 'pair=zeb|": "zebra",
		"FROM kwic('a', 'b', 'case=|":         "ignore match",
		"SELECT 'zeb|":                        "",
	} {
		before, after, _ := strings.Cut(typed, "|")
		if got := strings.Join(complete(t.Context(), s, before, after).candidates, " "); got != want {
			t.Errorf("%s offers %q, want %q", typed, got, want)
		}
	}
}

func TestFinished(t *testing.T) {
	s := newSession(t, io.Discard)
	for text, want := range map[string]bool{
		"": true, ".tables": true, "-- it's a comment": true, "SELECT 1; -- done": true, "SELECT 1;\n.mode csv": true,
		"SELECT 1": false, "SELECT ';": false, "/* open;": false, ".mode csv\nSELECT": false,
		"CREATE TRIGGER x AFTER INSERT ON zoo BEGIN SELECT 1;": false,
	} {
		if finished(s, text) != want {
			t.Errorf("finished(%q) is not %v", text, want)
		}
	}
}

func TestColourChangesNoText(t *testing.T) {
	const script = ".import it's.csv t\nSELECT abs(1.5), 'é\nx' /* open"
	painted := shell.Highlight(script, true)
	if plain := regexp.MustCompile("\x1b\\[\\d+m").ReplaceAllString(painted, ""); plain != script || !strings.Contains(painted, "\x1b[34mSELECT") {
		t.Errorf("got %q", painted)
	}
}

func TestCancellingKeepsTemporaryTables(t *testing.T) {
	var out strings.Builder
	s := newSession(t, &out)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	err := s.Run(ctx, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n")
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Fatal(err)
	}
	if testkit.Must(t, s.Run(t.Context(), "SELECT zebra FROM zoo")); out.String() != "zebra\n7\n" {
		t.Errorf("got %q", &out)
	}
}
