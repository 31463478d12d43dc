package manual

import (
	"flag"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lsdb/cmd/lsdb/internal/console"
	"lsdb/cmd/lsdb/internal/shell"
	"lsdb/internal/testkit"
)

var (
	update = flag.Bool("update", false, "rewrite the function reference")
	slow   = flag.Bool("slow", false, "also run the examples that take minutes")
)

const (
	root          = "../../../.."
	referencePage = "docs/functions.md"
)

func TestReferenceIsCurrent(t *testing.T) {
	path := filepath.Join(root, referencePage)
	if *update {
		testkit.Must(t, os.WriteFile(path, []byte(Reference()), 0o644))
	}
	if written, _ := os.ReadFile(path); string(written) != Reference() {
		t.Errorf("%s is out of date; run go generate ./cmd/lsdb/internal/manual", referencePage)
	}
}

// eachPage runs a subtest on the text of each Markdown file.
func eachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	project := os.DirFS(root)
	testkit.Must(t, fs.WalkDir(project, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".md" {
			return err
		}
		text, err := fs.ReadFile(project, path)
		t.Run(path, func(t *testing.T) { test(t, path, string(text)) })
		return err
	}))
}

// example matches an SQL block, and the CSV block of its result if one follows.
var example = regexp.MustCompile("(?s)```sql( slow)?\n(.*?)```\\s*(?:```csv\n(.*?)```)?")

// TestExamples runs each page's examples in order on a new store, in a folder where data/ is LSDB_DATA.
func TestExamples(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		examples := example.FindAllStringSubmatch(text, -1)
		if path == referencePage || examples == nil { // package sqlfuncs runs the reference's
			return
		}
		dir := t.TempDir()
		var output strings.Builder
		session := &shell.Session{Console: console.New(&output, io.Discard), Format: "csv"}
		testkit.Must(t, session.Open(t.Context(), filepath.Join(dir, "manual.db"), false))
		defer session.Close()
		project, err := filepath.Abs(root)
		testkit.Must(t, err)
		t.Chdir(dir)
		testkit.Must(t, os.Symlink(filepath.Join(project, "corpora"), "corpora")) // for the sample corpus
		for _, match := range examples {
			isSlow, script, want := match[1] != "", match[2], match[3]
			if isSlow && !*slow {
				continue
			}
			if _, err := os.Stat("data"); err != nil && strings.Contains(script, "data/") {
				testkit.Must(t, os.Symlink(testkit.Data(t), "data"))
			}
			output.Reset()
			if err := session.Run(t.Context(), script); err != nil {
				t.Fatalf("%s\nfailed: %v", script, err)
			}
			if want != "" && output.String() != want {
				t.Errorf("%s\ngot:\n%s\nwant:\n%s", script, &output, want)
			}
		}
	})
}

var program = regexp.MustCompile("(?s)```go\n(package main\n.*?// (\\S+)\n}\n)```")

// TestPrograms runs each whole Go program, whose last comment is its output.
func TestPrograms(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		for _, match := range program.FindAllStringSubmatch(text, -1) {
			source := filepath.Join(t.TempDir(), "main.go")
			testkit.Must(t, os.WriteFile(source, []byte(match[1]), 0o600))
			if output, err := exec.CommandContext(t.Context(), "go", "run", source).CombinedOutput(); string(output) != match[2]+"\n" {
				t.Errorf("the program printed %s and ended with %v, want %s", output, err, match[2])
			}
		}
	})
}

var link = regexp.MustCompile(`\]\(([\w./-]+\.\w+|LICENSE)(#[\w-]+)?\)`)

func TestLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(root, filepath.Dir(path), match[1])); err != nil {
				t.Errorf("the link to %s leads nowhere", match[1])
			}
		}
	})
}
