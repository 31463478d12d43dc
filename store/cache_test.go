package store_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/memo"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/store"
)

// saveRecord saves and lists a text as a long search would, journal included.
func saveRecord(t *testing.T, db sqltest.DB, scope byte, text string) {
	t.Helper()
	testkit.Must(t, store.With(t.Context(), db.DB, func(ctx context.Context, s *store.Store) error {
		var key memo.Key
		copy(key[:], text)
		cache := s.Cache(ctx)
		cache.Save(memo.Key{scope}, key, []byte(text))
		cache.List(memo.Key{scope}, memo.Listing{Problem: "p", Model: text, Size: 1, Error: 0.5})
		s.FlushJournal()
		return nil
	}))
}

func wantRecords(t *testing.T, db sqltest.DB, scope byte, want ...string) {
	t.Helper()
	var got []string
	testkit.Must(t, store.With(t.Context(), db.DB, func(ctx context.Context, s *store.Store) error {
		records, err := s.Cache(ctx).Load(ctx, memo.Key{scope})
		for _, data := range records {
			got = append(got, string(data))
		}
		return err
	}))
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("scope %d holds %q, want %q", scope, got, want)
	}
}

func TestCacheOutlivesARollbackAndHidesItsWrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.db")
	for _, name := range []string{"", path} {
		db := openFile(t, name)
		db.SetMaxOpenConns(1)
		db.Run("CREATE TABLE t (x); BEGIN; INSERT INTO t VALUES (1), (2), (3)")
		saveRecord(t, db, 1, "a")
		db.Run("ROLLBACK")
		db.Want("SELECT changes(), last_insert_rowid(), * FROM model_errors, pragma_synchronous", "3|3|p|a|1|0.5|2")
		testkit.Must(t, db.Close())
	}
	wantOnlyFile(t, path, nil)
	wantRecords(t, openFile(t, path), 1, "a")
}

func TestJournalsAreMergedOnlyOnceAbandoned(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "study.db")
	live := openFile(t, path)
	live.SetMaxOpenConns(1)
	live.Run("BEGIN")
	saveRecord(t, live, 1, "a")
	saveRecord(t, live, 1, "b")
	wantRecords(t, openFile(t, path), 1)

	// A copy of the journal is what a killed process leaves, cut anywhere.
	journals, _ := filepath.Glob(path + "-cache-*[A-Z0-9]")
	content, err := os.ReadFile(journals[0])
	testkit.Must(t, err)
	for cut, want := range map[int][]string{0: {"a", "b"}, 3: {"a"}, len(content): nil} {
		other := filepath.Join(t.TempDir(), "study.db")
		testkit.Must(t, os.WriteFile(other+strings.TrimPrefix(journals[0], path), content[:len(content)-cut], 0o600))
		db := openFile(t, other)
		wantRecords(t, db, 1, want...)
		testkit.Must(t, db.Close())
		wantOnlyFile(t, other, nil)
	}
}

func TestOpeningTouchesNoOtherFile(t *testing.T) {
	path, outside := filepath.Join(t.TempDir(), "study.db"), filepath.Join(t.TempDir(), "outside")
	lookalike, linked := path+"-cache-"+strings.Repeat("A", 26), path+"-cache-"+strings.Repeat("B", 26)
	testkit.Must(t, os.WriteFile(lookalike, []byte("my notes"), 0o600))
	testkit.Must(t, os.WriteFile(linked, nil, 0o600))
	if err := os.Symlink(outside, linked+".lock"); err != nil {
		t.Skip("this system allows no links:", err)
	}
	openFile(t, path)
	if _, err := os.Stat(lookalike); err != nil {
		t.Error("a file that is no journal was deleted")
	}
	if _, err := os.Stat(outside); err == nil {
		t.Error("a link was followed")
	}
}

func TestDamagedRecordsAreDropped(t *testing.T) {
	for _, damage := range []string{"data = 'x'", "key = randomblob(16)", "checksum = 'x'"} {
		db := openFile(t, "")
		saveRecord(t, db, 1, "a")
		saveRecord(t, db, 1, "b")
		wantRecords(t, db, 1, "a", "b")
		db.Run("UPDATE lsdb_cache_records SET " + damage + " WHERE data = CAST('a' AS BLOB)")
		wantRecords(t, db, 1, "b")
	}
}

func TestFullCacheDropsWhatWasWrittenLongestAgo(t *testing.T) {
	db := openFile(t, "")
	for _, record := range []struct {
		scope byte
		text  string
	}{{1, "a"}, {2, "b"}, {3, "c"}, {1, "d"}} {
		saveRecord(t, db, record.scope, record.text)
		db.Run("SELECT 1")
	}
	total := int(db.Float("SELECT sum(bytes) FROM lsdb_cache_scopes"))
	testkit.Must(t, store.With(t.Context(), db.DB, func(ctx context.Context, s *store.Store) error { return s.TrimCache(ctx, total-1) }))
	wantRecords(t, db, 1, "a", "d")
	wantRecords(t, db, 2)
	db.Want("SELECT group_concat(model) FROM model_errors", "a,d")
	testkit.Must(t, store.With(t.Context(), db.DB, func(ctx context.Context, s *store.Store) error { return s.ClearCache(ctx) }))
	db.Want(store.CacheSummary, "0|0|0|0")
}
