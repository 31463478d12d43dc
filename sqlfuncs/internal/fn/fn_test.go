package fn_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs/internal/fn"
	"lsdb/sqlfuncs/internal/option"
	"lsdb/store"
)

// fixture declares a small function of each kind, and counts their runs.
type fixture struct {
	sqltest.DB
	runs, decodes, openStreams int
	cancel                     context.CancelFunc
}

type total struct{ sum int }

func (t *total) Add(c *fn.Call) error {
	n, err := c.Int(0)
	t.sum += n * n / n // panics on 0
	return err
}

func (t *total) Result(_ *fn.Call, out fn.Result) error {
	out.Int(int64(t.sum))
	return nil
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{}
	times := option.Int("times", 2, 1, 9, "")
	style := option.Choice("style", "", "plain", "upper")
	repeat := &fn.Scalar{
		Doc: fn.Doc{Name: "repeat", Args: []fn.Arg{{Name: "text"}}, Options: []option.Declared{times, style}},
		Run: func(c *fn.Call, out fn.Result) error {
			switch c.Text(0) {
			case "panic":
				panic("boom")
			case "cancel":
				f.cancel()
			}
			out.Text(strings.Repeat(c.Text(0), times.Get(c.Options)))
			return nil
		},
	}
	model := &fn.Scalar{
		Doc: fn.Doc{Name: "model", Args: []fn.Arg{{Name: "name"}}},
		Run: func(c *fn.Call, out fn.Result) error {
			text, err := fn.Model(c, c.Text(0), func(blob []byte) (string, error) {
				f.decodes++
				return string(blob), nil
			})
			out.Text(text)
			return err
		},
	}
	sum := &fn.Aggregate{Doc: fn.Doc{Name: "add_up", Args: []fn.Arg{{Name: "x"}}}, Start: func() fn.Accumulator { return &total{} }}
	count := &fn.Table[int]{
		Doc: fn.Doc{Name: "count_to", Args: []fn.Arg{{Name: "last"}}},
		Columns: []fn.Column[int]{
			fn.Int("n", "", func(n *int) int { return *n }),
			fn.Int("inverse", "", func(n *int) int { return 6 / (*n - 1) }).Hide(),
		},
		Stream: func(c *fn.Call, yield func([]int) bool) error {
			f.runs++
			f.openStreams++
			defer func() { f.openStreams-- }()
			last, err := c.Int(0)
			batch := make([]int, 1)
			for batch[0] = 1; batch[0] <= last && yield(batch); batch[0]++ {
				if batch[0] == 13 && last == 13 {
					panic("unlucky")
				}
			}
			return err
		},
	}
	candidates := &fn.Table[fn.Analysed[string]]{
		Doc:     fn.Doc{Name: "candidates", Args: []fn.Arg{{Name: "source"}}, Options: fn.SourceOptions(option.Column("fold", ""))},
		Columns: fn.AnalysisColumns(fn.String("names", "", func(names *string) string { return *names })),
		Rows: func(c *fn.Call) ([]fn.Analysed[string], error) {
			f.runs++
			in, err := c.ReadInput(0, fn.Needs{})
			if err != nil {
				return nil, err
			}
			return fn.Analyse(c, in, func(_ context.Context, in *fn.Input) ([]string, fn.Usage, error) {
				return []string{strings.Join(in.Candidates, ",")}, fn.Usage{Rows: in.Table.Len(), Columns: len(in.Candidates)}, nil
			})
		},
	}
	f.DB = sqltest.Wrap(t)(store.Open("", store.Options{Setup: func(s *store.Store) error {
		return fn.Register(s, []fn.Function{repeat, model, sum, count, candidates})
	}}))
	f.Run(`CREATE TABLE t (id INTEGER PRIMARY KEY, line, name, A, b, v);
		INSERT INTO t SELECT n * 7, n - 1, 'name' || n, n % 2, n % 3, json_array(n, 1) FROM count_to(12)`)
	f.runs = 0
	return f
}

func TestTableFunctionsNeedNoSetUp(t *testing.T) {
	f := newFixture(t)
	f.Want("SELECT * FROM count_to(2)", "1\n2")
	f.Want("SELECT a.n, b.n FROM count_to(2) a, count_to(a.n) b", "1|1\n2|1\n2|2")
	f.Want("SELECT a.n, b.n FROM count_to(a.n) b, count_to(2) a", "1|1\n2|1\n2|2")
	f.Want("SELECT a.n, b.n FROM count_to(2) a LEFT JOIN count_to(a.n - 1) b", "1|NULL\n2|1")
	f.Want("SELECT n FROM count_to(5) WHERE n = 1 OR n = '4'", "1\n4")
	f.Run("CREATE VIEW three AS SELECT n, repeat('a') AS r FROM count_to(3)")
	f.Want("SELECT sum(n), min(r), add_up(1) FROM three", "6|aa|3")
	f.Want("SELECT n FROM count_to(1e12) LIMIT 1", "1")
	f.Want("SELECT json_object('notes', notes) FROM candidates('t', 'columns=a')", `{"notes":[]}`)
	if f.openStreams != 0 {
		t.Errorf("%d streams were left running", f.openStreams)
	}
}

// A result may be written over the last row's, in the same cell.
func TestTextsOfChangingLengthStayWhole(t *testing.T) {
	newFixture(t).Want(`WITH texts AS (SELECT printf('%.*c', n * n * 7 % 701, 'é') || iif(n % 3, '', char(0)) AS text FROM count_to(2000))
		SELECT sum(repeat(text) = text || text), sum(length(repeat(text)) = length(text || text)) FROM texts`, "2000|2000")
}

func TestConstantCallsRunOnce(t *testing.T) {
	for query, want := range map[string]struct {
		result string
		runs   int
	}{
		"SELECT sum(c.rows) FROM t CROSS JOIN candidates('t') c":          {"144", 1},
		"SELECT sum((SELECT c.rows + t.a FROM candidates('t') c)) FROM t": {"150", 1},
		"SELECT sum(n) FROM t CROSS JOIN count_to(3)":                     {"72", 2},
	} {
		f := newFixture(t)
		if f.Want(query, want.result); f.runs != want.runs {
			t.Errorf("%s ran the function %d times, want %d", query, f.runs, want.runs)
		}
		f.Run("DELETE FROM t WHERE a = 1")
		f.Want("SELECT rows FROM candidates('t')", "6")
	}
}

func TestPanicsBecomeErrors(t *testing.T) {
	f := newFixture(t)
	f.Run("BEGIN; DELETE FROM t WHERE a = 1")
	for _, query := range []string{
		"SELECT repeat('panic')", "SELECT add_up(b) FROM t", "SELECT * FROM count_to(13)", "SELECT inverse FROM count_to(2)",
		"SELECT * FROM candidates('SELECT * FROM count_to(13)')", "UPDATE t SET a = repeat('panic')",
		"INSERT INTO t (a) SELECT n FROM count_to(13)",
	} {
		f.WantError(query, "bug in lsdb")
	}
	f.Run("COMMIT")
	f.Want("SELECT count(*), add_up(1) FROM t", "6|6")
}

func TestMistakesNameTheCure(t *testing.T) {
	f := newFixture(t)
	f.Run("CREATE VIEW loop AS SELECT * FROM candidates('loop')")
	for query, want := range map[string]string{
		"SELECT repeat('a', 'tiems=3')":                                              `repeat: there is no option "tiems"; did you mean "times"?`,
		"SELECT repeat('a', 'style=uper')":                                           `did you mean "upper"?`,
		"SELECT repeat('a', 'times=10')":                                             "from 1 to 9",
		"SELECT repeat('a', 'times = 3')":                                            "no space around",
		"SELECT repeat('a', 'times=1 times=2')":                                      "twice",
		"SELECT repeat('a', 'times=1; times=2')":                                     "times=1;",
		"SELECT repeat()":                                                            "write repeat(text [, options])",
		"SELECT repaet('a')":                                                         `did you mean "repeat"?`,
		"SELECT count_to(3)":                                                         "write SELECT * FROM count_to(last)",
		"SELECT * FROM repeat('a')":                                                  "write SELECT repeat(",
		"SELECT * FROM count_to":                                                     "write count_to(last)",
		"SELECT * FROM count_to(1, 2)":                                               "write count_to(last)",
		"SELECT * FROM count_to(1, 2, 3, 4)":                                         "write count_to(last)",
		"SELECT * FROM count_to('x')":                                                `last must be a whole number, not "x"`,
		"SELECT add_up(1) OVER (ROWS 1 PRECEDING) FROM t":                            "UNBOUNDED",
		"SELECT * FROM candidates('t', 'exclude=naame')":                             `did you mean "name"?`,
		"SELECT * FROM candidates('t', 'columns=a fold=a')":                          "another role",
		"WITH w AS (SELECT 1) SELECT * FROM candidates('w')":                         "WITH tables",
		"SELECT * FROM candidates('DELETE FROM t RETURNING *')":                      "neither a table",
		"SELECT * FROM candidates('PRAGMA query_only = 1')":                          "neither a table",
		"SELECT * FROM candidates('SELECT 1; DROP TABLE t')":                         "several statements",
		"SELECT * FROM candidates('SELECT a, a FROM t')":                             "two columns",
		"SELECT * FROM candidates('SELECT * FROM t WHERE 0')":                        "no rows",
		"SELECT * FROM loop":                                                         "does a view read itself",
		`SELECT "naame" FROM t`:                                                      "no such column",
		"SELECT model('m')":                                                          `no model named "m"`,
		"SELECT * FROM candidates('WITH w AS (SELECT 1) DELETE FROM t RETURNING *')": "only read",
	} {
		f.WantError(query, want)
	}
	f.Run("CREATE TABLE count_to (x)")
	f.WantError("SELECT * FROM count_to(3)", "hides the function")
}

func TestCandidates(t *testing.T) {
	f := newFixture(t)
	for options, want := range map[string]string{
		"":                     "A,b,v|3",
		"fold=a exclude=V":     "b|3",
		"columns=b,ID,a":       "b,id,A|0",
		"columns=v[1],a":       "v[1],A|0",
		"exclude=v[0],id,line": "A,b,v[1]|1",
	} {
		f.Want("SELECT names, json_array_length(notes) FROM candidates('T', ?)", want, options)
	}
	f.Want("SELECT subgroup, rows, names FROM candidates('t', 'by=a')", "0|6|b,v\n1|6|b,v")
	f.Run(`BEGIN; CREATE TEMP TABLE "my rows" AS SELECT a FROM t`)
	f.Want("SELECT rows FROM candidates('my rows')", "12")
	f.Want("SELECT names FROM candidates('SELECT t.id FROM t, t AS other')", "id")
}

func TestModelsAreDecodedOnceAndNeverStale(t *testing.T) {
	f := newFixture(t)
	f.Run("INSERT INTO models (name, fit) VALUES ('m', CAST('one' AS BLOB))")
	f.Want("SELECT DISTINCT model('m') FROM t", "one")
	f.Want("SELECT model('m')", "one")
	f.Run("UPDATE models SET fit = CAST('two' AS BLOB)")
	if f.Want("SELECT model('m')", "two"); f.decodes != 2 {
		t.Errorf("decoded %d times, want 2", f.decodes)
	}
}

func TestCancellingKeepsTheConnection(t *testing.T) {
	f := newFixture(t)
	f.Run("CREATE TEMP TABLE mine (x); BEGIN; INSERT INTO mine VALUES (1)")
	const endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) "
	for _, query := range []string{
		endless + "SELECT n FROM r WHERE n = 1",
		"SELECT count(*) FROM count_to(1e15)",
		"SELECT * FROM candidates('SELECT * FROM count_to(1e15) WHERE n < 0')",
		"INSERT INTO mine SELECT n FROM count_to(1e15) WHERE n < 5",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		rows, err := f.QueryContext(ctx, query)
		if err == nil {
			for rows.Next() {
				continue
			}
			err = rows.Err()
			testkit.Must(t, rows.Close())
		}
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s ended with %v", query, err)
		}
	}
	var ctx context.Context
	ctx, f.cancel = context.WithCancel(t.Context())
	if _, err := f.ExecContext(ctx, "INSERT INTO mine SELECT repeat('cancel') FROM t"); !errors.Is(err, context.Canceled) {
		t.Errorf("the insert ended with %v", err)
	}
	f.Run("COMMIT")
	f.Want("SELECT * FROM mine", "1")
}
