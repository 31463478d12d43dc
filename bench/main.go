// Command bench times lsdb through the command line and through Go, beside
// the peers that are installed, and prints a Markdown table.
//
//	LSDB_DATA=path/to/data go run ./bench [-only REGEXP] [-scale 1,10] [-peers=false] [-cpuprofile FILE]
//
// LSDB_PYTHON and LSDB_RSCRIPT name the interpreters that have the peers.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// cases lists every benchmark.
func cases() []Case {
	return slices.Concat(
		startupCases(),
		// Tables
		tableFileCases(),

		// Model selection
		selectionCases(),

		// Learners
		regressionCases(),

		// Spaces
		spacesCases(),

		// Tests of means, and the neural models
		meansCases(), neuralCases(),

		// Tagging
		taggingCases(),

		// Complexity
		complexityCases(),

		// Corpora
		corpusCases(),
	)
}

func main() {
	if os.Getenv(launcherVariable) != "" {
		os.Exit(launch(os.Args[1:]))
	}
	only := flag.String("only", "", "run the cases whose name matches this regular expression")
	scales := flag.String("scale", "1,10", "multiples of each case's usual size")
	peers := flag.Bool("peers", true, "time the peers too, at the usual size")
	flag.StringVar(&profilePath, "cpuprofile", "", "write a profile of the last run through Go to this file")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *only, *scales, *peers)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, only, scales string, peers bool) (failures error) {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "lsdb-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binary, err := buildCommand(ctx, scratch)
	if err != nil {
		return err
	}
	printHeader()
	for _, c := range cases() {
		for text := range strings.SplitSeq(scales, ",") {
			scale, err := strconv.Atoi(text)
			if err != nil {
				return err
			}
			if !wanted.MatchString(c.Name) || scale > 1 && c.FixedSize || ctx.Err() != nil {
				continue
			}
			env := &Env{Ctx: ctx, Scale: scale, binary: binary, shared: scratch}
			if err := env.runCase(c, peers && scale == 1); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s: %w", c.Name, err))
			}
		}
	}
	return failures
}
