package corpora_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lsdb/corpora"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs"
)

// tableStore is an empty store to import into.
type tableStore struct {
	sqltest.DB
	t  *testing.T
	db *sql.DB
}

func newTableStore(t *testing.T) tableStore {
	db, err := sqlfuncs.Open(":memory:")
	return tableStore{sqltest.Wrap(t)(db, err), t, db}
}

func (s tableStore) load(data, name string, options corpora.ImportOptions) error {
	options.Stdin = strings.NewReader(data)
	_, err := corpora.Import(s.t.Context(), s.db, "-", name, options)
	return err
}

func (s tableStore) refuse(data, name string, options corpora.ImportOptions, want string) {
	s.t.Helper()
	if err := s.load(data, name, options); err == nil || !strings.Contains(err.Error(), want) {
		s.t.Errorf("got %v, want an error with %q", err, want)
	}
}

// manyRows is more than the types are guessed from.
const manyRows = 40_000

func TestLateRowsDecideTypes(t *testing.T) {
	s := newTableStore(t)
	testkit.Must(t, s.load("a,b,c,\n"+strings.Repeat("1.50,2,,\n", manyRows)+"x,2.5,3,late\n", "t", corpora.ImportOptions{}))
	s.Want("SELECT group_concat(type) FROM pragma_table_info('t')", "TEXT,REAL,INTEGER,TEXT")
	s.Want("SELECT count(*) || ' ' || min(a) || ' ' || sum(c) FROM t", "40001 1.50 3")
	s.Want("SELECT rows FROM datasets", "40001")
}

func TestFailedImportChangesNothing(t *testing.T) {
	s := newTableStore(t)
	testkit.Must(t, s.load("a,b\n1,2\n", "t", corpora.ImportOptions{}))
	broken := "a,b\n" + strings.Repeat("3,4\n", manyRows) + "5,6,7\n"
	s.refuse(broken, "t", corpora.ImportOptions{Replace: true}, "line 40002")
	s.refuse(broken, "t", corpora.ImportOptions{Append: true}, "line 40002")
	s.refuse(broken, "u", corpora.ImportOptions{}, "line 40002")
	s.refuse("a\n1\n", "Documents", corpora.ImportOptions{Replace: true}, "lsdb's own tables")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := corpora.Import(ctx, s.db, "doc.go", "t", corpora.ImportOptions{Replace: true}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	s.Want("SELECT sum(a + b) FROM t", "3")
	s.Want("SELECT group_concat(name || rows) FROM datasets", "t1")
	s.Run("DROP TABLE t")
	s.Want("SELECT count(*) FROM datasets", "0")
}

func TestAppendKeepsWhatTheCellsSay(t *testing.T) {
	s, appending := newTableStore(t), corpora.ImportOptions{Append: true}
	testkit.Must(t, s.load("code,n\nx,1\n", "t", appending))
	testkit.Must(t, s.load("N,CODE\nNA,1.50\n", "t", appending))
	s.Want("SELECT group_concat(quote(code) || quote(n)) FROM t", "'x'1,'1.50'NULL")
	s.refuse("code,n\ny,007\n", "t", appending, `"007" in line 2`)
	s.refuse("code,m\ny,2\n", "t", appending, `has a column "m"`)
}

func TestHostileNamesStayNames(t *testing.T) {
	s := newTableStore(t)
	testkit.Must(t, s.load(`"a""); DROP TABLE models; --",select,%s?`+"\n1,2,3\n", `t"; --`, corpora.ImportOptions{}))
	s.Want(`SELECT "a""); DROP TABLE models; --" + "select" + "%s?" FROM "t""; --"`, "6")
	s.Want("SELECT count(*) FROM models", "0")
}

func TestWideTableIsPackedWithoutLoss(t *testing.T) {
	lines := []string{"kind,batch", "a,0", "b,1"}
	for i := range 2100 {
		lines[0] += fmt.Sprint(",g", i)
		lines[1] += [...]string{",0.30000000000000004", ",9007199254740993"}[i%2]
		lines[2] += [...]string{",", ",-5"}[i%2]
	}
	file := strings.Join(lines, "\n") + "\n"
	s := newTableStore(t)
	testkit.Must(t, s.load(file, "t", corpora.ImportOptions{}))
	s.Want("SELECT group_concat(name) FROM pragma_table_info('t')", "kind,batch,vector")
	var out strings.Builder
	if _, err := corpora.Export(t.Context(), s.db, "-", "t", corpora.ExportOptions{Stdout: &out}); err != nil || out.String() != file {
		t.Errorf("the export differs from the file: %v", err)
	}
	s.refuse(strings.Replace(file, "g1,g2,", "g2,g1,", 1), "t", corpora.ImportOptions{Append: true}, "packed")
}

func TestPackedColumnsKeepTheirNames(t *testing.T) {
	s := newTableStore(t)
	_, err := corpora.Import(t.Context(), s.db, testkit.Data(t, "tables", "alon_colon.csv"), "colon", corpora.ImportOptions{})
	testkit.Must(t, err)
	s.WantNear("SELECT t2 FROM hotelling_t2('colon', 'sample=class')", 1e-8, 60.13162922152)
	s.Want("SELECT count(*) FROM hotelling_columns('colon', 'sample=class') WHERE name IN ('g1', 'g2000')", "2")
}

func TestExport(t *testing.T) {
	s, path := newTableStore(t), filepath.Join(t.TempDir(), "out.csv")
	const query = `SELECT '=1+1' AS "@a", ' +cmd' AS b, '-5' AS c, -5 AS d, '-' AS e`
	exported, err := corpora.Export(t.Context(), s.db, path, query, corpora.ExportOptions{})
	if err != nil || len(exported.Notes) != 1 {
		t.Fatal(exported, err)
	}
	// A query that fails on its second row leaves the earlier file.
	if _, err := corpora.Export(t.Context(), s.db, path, "SELECT json(column1) FROM (VALUES ('1'), ('{'))", corpora.ExportOptions{}); err == nil {
		t.Error("a failing query was exported")
	}
	written, err := os.ReadFile(path)
	if others, _ := os.ReadDir(filepath.Dir(path)); err != nil || len(others) != 1 || string(written) != "'@a,b,c,d,e\n'=1+1,' +cmd,-5,-5,-\n" {
		t.Errorf("got %q, beside %v: %v", written, others, err)
	}
}
