package store_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"lsdb/internal/sqlite"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/store"
)

func openFile(t *testing.T, path string) sqltest.DB {
	t.Helper()
	return sqltest.Wrap(t)(store.Open(path, store.Options{}))
}

// asOtherClient runs SQL on a file without lsdb, and returns the file's bytes.
func asOtherClient(t *testing.T, path, script string) []byte {
	t.Helper()
	raw, err := sqlite.Open(t.Context(), path, sqlite.Create)
	testkit.Must(t, err)
	testkit.Must(t, errors.Join(raw.Conn.Exec(t.Context(), script), raw.Close()))
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return content
}

// wantOnlyFile checks that a file has these bytes and no other file beside it.
func wantOnlyFile(t *testing.T, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || want != nil && !bytes.Equal(got, want) {
		t.Errorf("the file has changed (error %v)", err)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v, want one file", files)
	}
}

func initStore(ctx context.Context, s *store.Store) error { return s.Init(ctx) }

func TestPathsAreTakenAsWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my #1 100%25 é.db")
	db := openFile(t, path)
	db.Want("SELECT * FROM pragma_journal_mode, pragma_user_version", "wal|1")
	testkit.Must(t, db.Close())
	wantOnlyFile(t, path, nil)
}

func TestNewerStoreIsRefusedUntouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.db")
	testkit.Must(t, openFile(t, path).Close())
	before := asOtherClient(t, path, "PRAGMA user_version = 99")
	if _, err := store.Open(path, store.Options{}); err == nil || !strings.Contains(err.Error(), "newer lsdb") {
		t.Errorf("got %v, want a refusal", err)
	}
	wantOnlyFile(t, path, before)
}

func TestOtherFilesGainNothingUntilInit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "theirs.db")
	before := asOtherClient(t, path, "CREATE TABLE t (x); INSERT INTO t VALUES (7)")
	db := openFile(t, path)
	saveRecord(t, db, 1, "kept in memory")
	wantRecords(t, db, 1, "kept in memory")
	db.Want("SELECT x FROM t", "7")
	testkit.Must(t, db.Close())
	wantOnlyFile(t, path, before)

	db = openFile(t, path)
	testkit.Must(t, store.With(t.Context(), db.DB, initStore))
	db.Want("SELECT x, (SELECT count(*) FROM models) FROM t", "7|0")
}

func TestInitLosesNothing(t *testing.T) {
	for script, want := range map[string]string{
		"CREATE TABLE models (mine)":                  "already exists",
		"CREATE TABLE t (x); PRAGMA user_version = 4": "user_version",
	} {
		path := filepath.Join(t.TempDir(), "theirs.db")
		before := asOtherClient(t, path, script)
		db := openFile(t, path)
		if err := store.With(t.Context(), db.DB, initStore); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("after %s: got %v, want %q", script, err, want)
		}
		testkit.Must(t, db.Close())
		wantOnlyFile(t, path, before)
	}
}

func TestReadOnlyLeavesNoTrace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.db")
	if _, err := store.Open(path, store.Options{ReadOnly: true}); !errors.Is(err, sqlite.ErrCannotOpen) {
		t.Errorf("opening a missing file gave %v", err)
	}
	testkit.Must(t, openFile(t, path).Close())
	before := asOtherClient(t, path, "CREATE TABLE t (x)")
	db := sqltest.Wrap(t)(store.Open(path, store.Options{ReadOnly: true}))
	db.WantError("INSERT INTO t VALUES (1)", "read-only")
	saveRecord(t, db, 1, "kept in memory")
	wantRecords(t, db, 1, "kept in memory")
	testkit.Must(t, db.Close())
	wantOnlyFile(t, path, before)
}

func TestOpenersRaceToCreateOneStore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.db")
	var openers sync.WaitGroup
	for name := range 6 {
		openers.Go(func() {
			db, err := store.Open(path, store.Options{})
			if err == nil {
				_, err = db.ExecContext(t.Context(), "INSERT INTO models (name, fit) VALUES (?, x'00')", name)
				err = errors.Join(err, db.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	openers.Wait()
	openFile(t, path).Want("SELECT count(*) FROM models", "6")
}

func TestFailedWriteKeepsTheUsersTransaction(t *testing.T) {
	db := openFile(t, "")
	db.Run("CREATE TABLE t (x); BEGIN; INSERT INTO t VALUES (1)")
	err := store.With(t.Context(), db.DB, func(ctx context.Context, s *store.Store) error {
		return s.Write(ctx, func() error { return s.Conn.Exec(ctx, "INSERT INTO t VALUES (2); INSERT INTO missing VALUES (3)") })
	})
	if err == nil {
		t.Error("the write succeeded")
	}
	db.Run("COMMIT")
	db.Want("SELECT x FROM t", "1")
}

func TestAnEndlessSourceIsRefused(t *testing.T) {
	err := store.With(t.Context(), openFile(t, "").DB, func(ctx context.Context, s *store.Store) error {
		source, err := s.OpenSource(ctx, "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r")
		if err != nil {
			return err
		}
		defer source.Close()
		source.MaxBytes = 1 << 20
		_, err = source.Read(ctx, nil)
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "1 MB") {
		t.Errorf("got %v, want a refusal", err)
	}
}
