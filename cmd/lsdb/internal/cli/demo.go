package cli

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"lsdb/cmd/lsdb/internal/shell"
	"lsdb/corpora/sample"
)

// demoScript has an empty line between its steps.
//
//go:embed demo.sql
var demoScript string

const demoFile = "articles.csv"

// runDemo shows and runs each step of the study.
func runDemo(ctx context.Context, s *shell.Session) error {
	folder, err := os.MkdirTemp("", "lsdb-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, demoFile)
	if err := os.WriteFile(path, []byte(sample.Articles), 0o600); err != nil {
		return err
	}
	out, screen := s.Canvas()
	gap := ""
	for step := range strings.SplitSeq(strings.TrimSpace(demoScript), "\n\n") {
		if _, err := fmt.Fprintln(out, gap+shell.Highlight(step, screen.Palette)); err != nil {
			return err
		}
		if err := s.Run(ctx, strings.Replace(step, demoFile, `"`+path+`"`, 1)); err != nil {
			return err
		}
		gap = "\n"
	}
	return nil
}
