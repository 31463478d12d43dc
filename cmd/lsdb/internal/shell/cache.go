package shell

import (
	"context"
	"fmt"

	"lsdb/store"
)

func cacheCommand() Command {
	return Command{
		Name:    "cache",
		Summary: "Show what the cache of model errors holds, or empty it",
		Details: fmt.Sprintf("With the word clear, it forgets every evaluation. The cache keeps under %d MB by itself, "+
			"by dropping the problems that were written longest ago.", store.CacheLimit>>20),
		Example: ".cache",
		New:     func() Grammar { return new(cacheAction) },
	}
}

type cacheAction struct {
	Clear string `arg:"" optional:""`
}

func (a *cacheAction) Run(ctx context.Context, s *Session) error {
	return s.With(ctx, func(ctx context.Context, db *store.Store) error {
		switch a.Clear {
		case "":
		case "clear":
			return db.ClearCache(ctx)
		default:
			return fmt.Errorf(".cache takes nothing or the word clear, not %q", a.Clear)
		}
		if err := db.Require(ctx); err != nil {
			return fmt.Errorf("the cache is kept only until lsdb exits, because %w", err)
		}
		summary, err := db.Conn.Prepare(ctx, store.CacheSummary)
		if err != nil {
			return err
		}
		defer summary.Close()
		return s.showStatement(ctx, summary)
	})
}
