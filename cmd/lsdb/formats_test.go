package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lsdb/cmd/lsdb/internal/cli"
	"lsdb/internal/sqlite"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/migrations"
	"lsdb/sqlfuncs"
	"lsdb/store"
)

func readKept(t *testing.T, format int, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", fmt.Sprint("format", format), name))
	testkit.Must(t, err)
	return content
}

// keptStore unpacks the store that was kept from a format, and returns its path.
func keptStore(t *testing.T, format int) string {
	t.Helper()
	packed, err := gzip.NewReader(bytes.NewReader(readKept(t, format, "store.db.gz")))
	testkit.Must(t, err)
	content, err := io.ReadAll(packed)
	testkit.Must(t, err)
	path := filepath.Join(t.TempDir(), "kept.db")
	testkit.Must(t, os.WriteFile(path, content, 0o600))
	return path
}

func TestStoresOfEveryFormatGiveTheirAnswers(t *testing.T) {
	for format := 1; format <= migrations.Latest; format++ {
		var output, messages strings.Builder
		queries := bytes.NewReader(readKept(t, format, "queries.sql"))
		status := cli.Run(t.Context(), []string{keptStore(t, format)}, queries, &output, &messages)
		if want := string(readKept(t, format, "answers.csv")); status != 0 || output.String() != want {
			t.Errorf("format %d: status %d, messages:\n%s\ngot:\n%s\nwant:\n%s", format, status, &messages, &output, want)
		}
	}
}

func TestPythonReadsEveryPublicTable(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("this test needs python3")
	}
	const script = `
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
for table in sys.argv[2:]:
    rows = db.execute("SELECT * FROM " + table).fetchall()
    print(len(rows), len(rows[0]))
db.execute("UPDATE documents SET text = 'Changed.' WHERE id = 2")
db.commit()`
	path := keptStore(t, migrations.Latest)
	db := sqltest.Wrap(t)(sqlfuncs.Open(path))
	tables := strings.Fields("corpora documents sentences tokens document_pairs datasets toy models model_errors")
	var want []string
	for _, table := range tables {
		rows := db.Rows("SELECT * FROM " + table)
		want = append(want, fmt.Sprint(len(rows), len(rows[0])))
	}
	output, err := exec.CommandContext(t.Context(), "python3", append([]string{"-c", script, path}, tables...)...).CombinedOutput()
	if got := strings.Fields(string(output)); err != nil || strings.Join(got, " ") != strings.Join(want, " ") {
		t.Errorf("Python counted %s and ended with %v, want %v", output, err, want)
	}
	db.Want("SELECT count(*) FROM tokens WHERE document = 2", "0")
}

var damages = flag.Int("damages", 40, "how many times to damage each fit")

// A stranger can mend a fit's checksum after changing it, so decoders must check all that they read.
func TestDamagedFitsNeverCrash(t *testing.T) {
	db := sqltest.Wrap(t)(sqlfuncs.Open(keptStore(t, migrations.Latest)))
	db.SetMaxOpenConns(1)
	db.Run("BEGIN")
	for _, row := range db.Rows("SELECT name, fit FROM models") {
		name, whole := row[0].Bytes, row[1].Bytes
		var queries []string
		for query := range strings.Lines(string(readKept(t, migrations.Latest, "queries.sql"))) {
			if strings.Contains(query, "('"+name+"'") || strings.Contains(query, "model="+name+"'") {
				queries = append(queries, query)
			}
		}
		if len(queries) == 0 {
			t.Errorf("no query uses the fit %s", name)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for round := range *damages {
			damaged, end := []byte(whole), len(whole)-4
			// Counts and indexes gather at the start, and sometimes at the end.
			at := []int{random.IntN(end), random.IntN(min(end, 200)), end - 1 - random.IntN(min(end, 100))}[round%3]
			damaged[at] += byte(1 + random.IntN(255))
			if round > 0 {
				binary.LittleEndian.PutUint32(damaged[end:], crc32.ChecksumIEEE(damaged[:end]))
			}
			db.Run("UPDATE models SET fit = ? WHERE name = ?", damaged, name)
			for _, query := range queries {
				err := readAll(t.Context(), db, query)
				crashed := err != nil && (strings.Contains(err.Error(), "bug in lsdb") || errors.Is(err, context.DeadlineExceeded))
				if crashed || round == 0 && err == nil {
					t.Fatalf("with byte %d of %s set to %d, %sended with %v", at, name, damaged[at], query, err)
				}
			}
		}
	}
	db.Run("ROLLBACK")
}

func readAll(ctx context.Context, db sqltest.DB, query string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return store.With(ctx, db.DB, func(ctx context.Context, s *store.Store) error {
		return s.Conn.Each(ctx, query, nil, func(*sqlite.Stmt) error { return nil })
	})
}
