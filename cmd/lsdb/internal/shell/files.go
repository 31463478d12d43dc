package shell

import (
	"context"
	"errors"
	"fmt"
	"os"

	"lsdb/corpora/output"
	"lsdb/store"
)

func openCommand() Command {
	return Command{
		Name:    "open",
		Summary: "Close this store and open another",
		Details: "The file is created if need be. Without FILE the new store is in memory.",
		Example: ".open study.db",
		New:     func() Grammar { return new(openAction) },
	}
}

type openAction struct {
	File     string `arg:"" optional:""`
	Readonly bool   `help:"Open the store without changing it."`
}

func (a *openAction) Run(ctx context.Context, s *Session) error {
	if err := s.With(ctx, func(_ context.Context, db *store.Store) error { return outsideTransaction(db) }); err != nil {
		return err
	}
	return s.Open(ctx, a.File, a.Readonly)
}

func outsideTransaction(db *store.Store) error {
	if db.Conn.InTransaction() {
		return errors.New("a transaction is open; COMMIT or ROLLBACK first")
	}
	return nil
}

func backupCommand() Command {
	return Command{
		Name:    "backup",
		Summary: "Copy the store to a file",
		Details: "The copy is consistent even while others write, and it is the way to keep a store that is in memory. An earlier copy is replaced only on success.",
		Example: ".backup copy.db",
		New:     func() Grammar { return new(backupAction) },
	}
}

type backupAction struct {
	File string `arg:""`
}

func (a *backupAction) Run(ctx context.Context, s *Session) error {
	return s.With(ctx, func(ctx context.Context, db *store.Store) error {
		if err := errors.Join(outsideTransaction(db), a.checkTarget(db.Conn.Path())); err != nil {
			return err
		}
		return output.Replace(a.File, func(temporary string) error {
			if err := db.Conn.Exec(ctx, "VACUUM main INTO ?", temporary); err != nil || errors.Is(db.Require(ctx), store.ErrNotStore) {
				return err
			}
			// The copy lacks a store's journal mode, which Init restores.
			copied, err := store.Open(temporary, store.Options{})
			if err != nil {
				return err
			}
			err = store.With(ctx, copied, func(ctx context.Context, db *store.Store) error { return db.Init(ctx) })
			return errors.Join(err, copied.Close())
		})
	})
}

func (a *backupAction) checkTarget(storePath string) error {
	if target, err := os.Stat(a.File); err == nil {
		if source, err := os.Stat(storePath); err == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s is the store itself; choose another name", a.File)
		}
		if !target.Mode().IsRegular() || target.Size() > 0 && !output.IsDatabase(a.File) {
			return fmt.Errorf("%s exists and is not a SQLite database, so it was not overwritten; choose another name", a.File)
		}
	}
	// SQLite would apply these to the new file.
	for _, suffix := range []string{"-wal", "-journal"} {
		if _, err := os.Stat(a.File + suffix); err == nil {
			return fmt.Errorf("%s is in use or was not closed; close it, or choose another name", a.File)
		}
	}
	return nil
}

func initCommand() Command {
	return Command{
		Name:    "init",
		Summary: "Turn an existing SQLite file into a store",
		Details: "It adds lsdb's tables for corpora, models and the cache, and keeps everything else. Until then such a file is queried as it is.",
		Example: ".init",
		New:     func() Grammar { return new(initAction) },
	}
}

type initAction struct{}

func (*initAction) Run(ctx context.Context, s *Session) error {
	return s.With(ctx, func(ctx context.Context, db *store.Store) error { return db.Init(ctx) })
}
