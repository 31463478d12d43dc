// Command lsdb-train rebuilds the built-in models from public data:
//
//	LSDB_DATA=path/to/data go run ./cmd/lsdb-train [MODEL...]
//
// It draws no unseeded random numbers, so the same data gives the same files.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// recipe makes one model, which is written to its name plus ".fit".
type recipe struct {
	name  string
	train func(context.Context, *workshop) ([]byte, error)
}

// recipes lists the models, each after those that it is built on.
func recipes() []recipe {
	return []recipe{
		{"syllables", trainSyllables},
		{"tagger", trainTagger},
		{"parser", trainParser},
		{"lexicon", trainLexicon},
		{"complexity", trainComplexity},
		{"usage", trainUsage},
		{"simplifier", trainSimplifier},
	}
}

type arguments struct {
	Data   string   `env:"LSDB_DATA" required:"" type:"existingdir" help:"The folder of public data."`
	Out    string   `default:"internal/builtin/models" type:"existingdir" help:"The folder of models."`
	Models []string `arg:"" optional:"" enum:"${models}" help:"The models to rebuild, of ${models}. The default is all."`
}

func main() {
	var names []string
	for _, r := range recipes() {
		names = append(names, r.name)
	}
	var args arguments
	parsed := kong.Parse(&args, kong.Description("Rebuild lsdb's built-in models."), kong.Vars{"models": strings.Join(names, ",")})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, args)
	stop()
	parsed.FatalIfErrorf(err)
}

func run(ctx context.Context, args arguments) error {
	w := &workshop{data: args.Data, out: args.Out}
	for _, r := range recipes() {
		if len(args.Models) > 0 && !slices.Contains(args.Models, r.name) {
			continue
		}
		blob, err := r.train(ctx, w)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		if err := os.WriteFile(w.fitPath(r.name), blob, 0o644); err != nil {
			return err
		}
		fmt.Printf("%s: %d bytes\n", w.fitPath(r.name), len(blob))
	}
	return nil
}
