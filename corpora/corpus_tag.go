package corpora

import (
	"context"

	"lsdb/engine/concord"
	"lsdb/engine/report"
	"lsdb/engine/tagger"
	"lsdb/internal/builtin"
	"lsdb/store"
)

// The text tagged in one transaction starts small, so that little is lost to
// an early stop, and grows, so that commits cost little.
const (
	firstCommitBytes = 1 << 20
	mostCommitBytes  = 8 << 20
)

// TagOptions are the choices of Tag.
type TagOptions struct {
	// Model names a tagger in the models table. By default it is the built-in English one.
	Model string
	// Replace first removes the corpus's tags, imported ones too.
	Replace bool
}

// Tagged counts what Tag stored.
type Tagged struct{ Documents, Words int64 }

// Tag tags and stores a corpus's untagged documents, on every thread. It
// commits as it goes, so a call that was stopped is finished by another.
func Tag(ctx context.Context, db DB, corpus string, options TagOptions) (done Tagged, err error) {
	err = withStore(ctx, db, func(ctx context.Context, s *store.Store) error {
		scope, err := store.CorpusScope(ctx, s.Conn, corpus)
		if err != nil {
			return err
		}
		model, err := loadTagger(ctx, s, options.Model)
		if err != nil {
			return err
		}
		var waiting []int64
		err = s.Write(ctx, func() (err error) {
			if options.Replace {
				if err := store.RemoveTags(ctx, s.Conn, corpus); err != nil {
					return err
				}
			}
			if waiting, err = scope.Untagged(ctx); err != nil {
				return err
			}
			return store.CatchUp(ctx, s.Conn)
		})
		if err != nil {
			return err
		}
		return tagDocuments(ctx, s, model, waiting, &done)
	})
	return done, err
}

func loadTagger(ctx context.Context, s *store.Store, name string) (*tagger.Model, error) {
	if name == "" {
		return builtin.Tagger()
	}
	blob, err := s.Fit(ctx, name)
	if err != nil {
		return nil, err
	}
	return tagger.Decode(blob)
}

func tagDocuments(ctx context.Context, s *store.Store, model *tagger.Model, waiting []int64, done *Tagged) error {
	writer, err := store.NewTokenWriter(ctx, s.Conn)
	if err != nil {
		return err
	}
	defer writer.Close()
	size, err := store.TextBytes(ctx, s.Conn, waiting)
	if err != nil {
		return err
	}
	task := report.Start(ctx, "tagging bytes of text", size)
	defer task.Done()
	sum := *done
	write := func(batch *concord.Batch) error {
		for _, part := range batch.Parts {
			if err := writer.Write(batch, part, nil); err != nil {
				return err
			}
			if sum.Words += int64(len(part.Tokens)); part.Last {
				sum.Documents++
			}
			task.Add(int64(part.Bytes()))
		}
		return ctx.Err()
	}
	for bytes := firstCommitBytes; len(waiting) > 0; bytes = min(2*bytes, mostCommitBytes) {
		// Texts are read under the write lock, so none can change before its tags are stored.
		err := s.Write(ctx, func() (err error) {
			var texts []concord.Text
			if texts, waiting, err = store.UntaggedTexts(ctx, s.Conn, waiting, bytes); err != nil {
				return err
			}
			if err := writer.Begin(ctx); err != nil {
				return err
			}
			if err := concord.Annotate(ctx, model, texts, write); err != nil {
				return err
			}
			return writer.Flush(ctx)
		})
		if err != nil {
			return err
		}
		*done = sum
	}
	return nil
}
