package sqlfuncs_test

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs"
)

// openXor has a table t of 300 rows, whose y is x0 xor x2 with some noise, and
// a view v that adds its row number as n and five folds as f.
func openXor(t *testing.T) sqltest.DB {
	t.Helper()
	db := open(t)
	loadBits(db, "t", 300, 6, 1, noisyXor)
	db.Run(`CREATE VIEW v AS SELECT *, rowid AS n, rowid % 5 AS f FROM t`)
	return db
}

func TestEveryLossAndEstimatorFindsTheSignal(t *testing.T) {
	db := openXor(t)
	for _, options := range []string{
		"", "loss=log", "folds=10", "holdout=0.5", "estimator=bootstrap", "estimator=aic", "estimator=bic", "estimator=srm",
		"learner=table loss=squared", "test=0.2", "seed=7",
	} {
		db.Want(`SELECT model, optimal, selection_error < baseline_error, selection_error = ucurve_error('t', 'y', model, ?1),
			baseline_error = ucurve_error('t', 'y', '[]', ?1) FROM ucurve_select('t', 'y', ?1)`, `["x0","x2"]|1|1|1|1`, options)
	}
}

func TestTopAndPathAgreeWithTheWholeLattice(t *testing.T) {
	db := openXor(t)
	for _, options := range []string{"", "keep=x1 min_size=2 max_size=4", "learner=logistic loss=log", "learner=linear estimator=aic", "space=chain"} {
		db.Want(`SELECT size, round(selection_error, 9) FROM ucurve_path('t', 'y', ?)`,
			db.Text(`SELECT size, round(min(error), 9) FROM ucurve_lattice('t', 'y', ?) GROUP BY size`, options), options)
		db.Want(`SELECT model FROM ucurve_select('t', 'y', 'top=6 ' || ?)`,
			db.Text(`SELECT model FROM ucurve_lattice('t', 'y', ?) ORDER BY round(error, 9), size, model LIMIT 6`, options), options)
	}
}

func TestOneStandardErrorRule(t *testing.T) {
	db := open(t)
	loadBits(db, "t", 150, 9, 3, pureNoise)
	want := db.Text(`SELECT model FROM ucurve_path('t', 'y')
		WHERE selection_error <= (SELECT selection_error + std_error FROM ucurve_select('t', 'y')) ORDER BY size LIMIT 1`)
	if want == db.Text(`SELECT model FROM ucurve_select('t', 'y')`) {
		t.Fatal("the rule makes no difference on this table")
	}
	db.Want(`SELECT model FROM ucurve_select('t', 'y', 'rule=1se')`, want)
	db.Want(`SELECT model FROM ucurve_select('t', 'y', 'rule=1se budget=100000')`, want)
}

func TestWeightsCountAsRepeatedRows(t *testing.T) {
	db := openXor(t)
	db.Run(`CREATE VIEW weighted AS SELECT *, n % 3 AS w FROM v;
		CREATE VIEW repeated AS SELECT * FROM v WHERE n % 3 > 0 UNION ALL SELECT * FROM v WHERE n % 3 = 2`)
	for _, options := range []string{"fold=f exclude=n", "fold=f exclude=n loss=log", "estimator=bic exclude=n,f", "learner=linear fold=f exclude=n"} {
		db.Want(`SELECT model, round(selection_error, 9) FROM ucurve_path('weighted', 'y', 'weight=w ' || ?)`,
			db.Text(`SELECT model, round(selection_error, 9) FROM ucurve_path('repeated', 'y', ?)`, options), options)
	}
}

func TestGroupsKeepCopiesFromLeaking(t *testing.T) {
	db := open(t)
	loadBits(db, "t", 100, 10, 2, pureNoise)
	db.Run(`CREATE VIEW copies AS SELECT t.*, t.rowid AS person, t.rowid % 5 AS f FROM t, (VALUES (1), (2), (3), (4))`)
	db.Want(`SELECT test_error < 0.15 FROM ucurve_select('copies', 'y', 'outer=4 exclude=person,f')`, "1")
	for _, options := range []string{"outer=4 group=person exclude=f", "test=0.5 group=person exclude=f estimator=bootstrap", "outer=5 fold=f exclude=person"} {
		db.Want(`SELECT test_error > 0.35 FROM ucurve_select('copies', 'y', ?)`, "1", options)
	}
}

func TestSplitGivesEachRowItsPart(t *testing.T) {
	db := openXor(t)
	// The fit and test rows have the opposite labels, which only a hypothesis learned on the fit rows can know.
	db.Run(`CREATE VIEW parts AS SELECT x0, x1, x2, iif(f >= 3, x0 = x2, x0 <> x2) AS y, json_array('train', 'train', 'Dev', 'fit', 'test') ->> f AS part FROM v`)
	db.Want(`SELECT model, selection_error, test_error, estimator FROM ucurve_select('parts', 'y', 'split=part')`, `["x0","x2"]|0|0|holdout`)
	db.Want(`SELECT test_error, estimator FROM ucurve_select('SELECT * FROM parts WHERE part IN (''train'', ''test'')', 'y', 'split=part')`, "1|cv")
	db.WantError(`SELECT * FROM ucurve_select('parts', 'y', 'split=x0')`, "train, validation, fit or test")
	db.WantError(`SELECT * FROM ucurve_select('parts', 'y', 'split=part estimator=bic')`, "validation rows")
}

func TestSubgroupsAreSeparateSelections(t *testing.T) {
	db := openXor(t)
	db.Want(`SELECT subgroup, model, selection_error = ucurve_error('SELECT * FROM t WHERE x0 = ' || subgroup, 'y', model)
		FROM ucurve_select('t', 'y', 'by=x0 max_size=1')`, "0|[\"x2\"]|1\n1|[\"x2\"]|1")
}

func TestListedModelsAreTheWholeSpace(t *testing.T) {
	db := openXor(t)
	db.Run(`CREATE TABLE mine(model); INSERT INTO mine VALUES ('["x1"]'), ('["X2","x1","x0"]'), ('["x1","x2"]'), ('["x3","x4"]')`)
	for _, search := range []string{"auto", "ucurve", "forward", "stochastic"} {
		db.Want(`SELECT model FROM ucurve_select('t', 'y', 'models=mine keep=x1 search=' || ?)`, `["x0","x1","x2"]`, search)
	}
	db.Want(`SELECT model, covers FROM ucurve_lattice('t', 'y', 'models=mine') WHERE size = 3`, `["x0","x1","x2"]|[["x1","x2"]]`)
	db.Want(`SELECT model FROM ucurve_select('t', 'y', 'search=backward')`, `["x0","x2"]`)
}

func TestChainOfPolynomials(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE t AS WITH RECURSIVE n(year) AS (SELECT 1990 UNION ALL SELECT year + 1 FROM n WHERE year < 2020)
		SELECT year, pow(year - 2001, 3) + 2 * year AS y FROM n;
		INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('t', 'y', 'space=chain degree=8')`)
	db.Want(`SELECT model FROM ucurve_select('t', 'y', 'space=chain degree=8')`, `["year","(year-2005)^2","(year-2005)^3"]`)
	db.WantNear(`SELECT predict('m', json_object('year', 2031))`, 1e-9, 27000+4062)
	openXor(t).Want(`SELECT model FROM ucurve_select('t', 'y', 'space=chain columns=x2,x1,x0,x3')`, `["x2","x1","x0"]`)
}

func TestAwkwardColumns(t *testing.T) {
	db := openXor(t)
	db.Run(`CREATE VIEW odd AS SELECT 7 AS same, NULL AS empty, x0, x0 AS twin, x2, x0 + 2 * x2 AS y FROM t;
		CREATE VIEW digits AS SELECT iif(x0, 1, 11) AS a, iif(x2, 11, 1) AS b, x0 + 2 * x2 AS y FROM t`)
	for _, learner := range []string{"table", "logistic", "linear"} {
		db.Want(`SELECT model, selection_error < 1e-9, notes LIKE '%constant%same%empty%twin%repeats%'
			FROM ucurve_select('odd', 'y', 'learner=' || ?)`, `["x0","x2"]|1|1`, learner)
	}
	db.Want(`SELECT model, selection_error FROM ucurve_select('digits', 'y', 'search=backward')`, `["a","b"]|0`)
	db.Want(`SELECT notes LIKE '%determines the target%answer%' FROM ucurve_select('SELECT *, 1 - y AS answer FROM t', 'y')`, "1")
	db.Want(`SELECT model, notes LIKE '%fewer rows than there are folds%rare%'
		FROM ucurve_select('SELECT x0, x1, x2, iif(n = 9, ''rare'', x0) AS y FROM v', 'y')`, `["x0"]|1`)
	db.Want(`SELECT model, round(test_error * rows) FROM ucurve_select('SELECT x0, n = 9 AS y FROM v', 'y', 'outer=5')`, "[]|1")
	db.Want(`SELECT model, optimal FROM ucurve_select('t', 'y', 'max_size=0')`, "[]|1")
	db.Want(`SELECT learner, notes LIKE '%3 bins%' FROM ucurve_select('SELECT n * 0.5 AS x, n > 100 AS y FROM v', 'y', 'bins=3')`, "table|1")
}

func TestWideTableGivesTheBestSoFar(t *testing.T) {
	db := open(t)
	loadBits(db, "t", 120, 300, 4, func(x []int, _ *rand.Rand) int { return x[17] & x[250] })
	db.Want(`SELECT model, optimal, stopped, evaluated, notes LIKE '%300 candidates for 120 rows%'
		FROM ucurve_select('t', 'y', 'max_size=20 budget=2000')`, `["x17","x250"]|0|budget|2000|1`)
	db.WantError(`SELECT * FROM ucurve_select('SELECT * FROM t', 'x0', 'search=exact learner=logistic')`, "would take", "years")
	db.WantError(`SELECT * FROM ucurve_select('t', 'y', 'learner=linear estimator=bic')`, "interpolating", "max_size")
	db.Want(`SELECT size FROM ucurve_select('t', 'y', 'learner=linear estimator=bic max_size=2')`, "2")
}

func TestSelectionErrorsNameTheCause(t *testing.T) {
	db := openXor(t)
	for call, want := range map[string]string{
		`'SELECT * FROM t WHERE y', 'y'`:              "only one value",
		`'SELECT * FROM t WHERE 0', 'y'`:              "no rows",
		`'SELECT x0, NULL AS y FROM t', 'y'`:          "no row is usable",
		`'SELECT y FROM t', 'y'`:                      "no candidate",
		`'SELECT *, 1e308 w FROM t', 'y', 'weight=w'`: "rescale",
		`'SELECT x0, x1 * 1e-200 y FROM t', 'y'`:      "rescale",
		`'t', 'z'`:                                    `no column "z"`,
		`'t', 'y', 'estimator=bic folds=3'`:           "only to estimator=cv",
		`'t', 'y', 'estimator=bic rule=1se'`:          "standard error",
		`'t', 'y', 'depth=3'`:                         "space=contexts",
		`'t', 'y', 'learner=linear loss=log'`:         "does not apply",
		`'t', 'y', 'keep=x0,x1 max_size=1'`:           "max_size",
		`'t', 'y', 'min_size=9'`:                      "only 6",
		`'t', 'y', 'test=0.2 outer=3'`:                "not both",
		`'v', 'y', 'fold=f group=x0'`:                 "more than one fold",
		`'SELECT *, -1 w FROM t', 'y', 'weight=w'`:    "at least 0",
		`'SELECT 9e999 AS x, y + 0.5 y FROM t', 'y'`:  "finite",
	} {
		db.WantError(`SELECT * FROM ucurve_select(`+call+`)`, want)
	}
	db.WantError(`SELECT ucurve_error('t', 'y', '["x9"]')`, "not among the candidate")
	db.WantError(`SELECT ucurve_error('t', 'y', 'x0')`, "JSON array")
}

func TestCheckFindsThatXorIsNoUCurve(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE t AS SELECT a.column1 AS a, b.column1 AS b, a.column1 <> b.column1 AS y, f.column1 AS f
		FROM (VALUES (0), (1)) a, (VALUES (0), (1)) b, (VALUES (0), (1)) f`)
	db.Want(`SELECT holds, counterexample FROM ucurve_check('t', 'y', 'fold=f') WHERE property = 'weak'`,
		`0|[{"model":[],"error":0.5},{"model":["a","b"],"error":0}]`)
	db.Want(`SELECT group_concat(property) FROM ucurve_check('t', 'y', 'fold=f') WHERE holds`, "inf-weak")
}

func TestCacheOutlivesTheConnectionButNeverGoesStale(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.db")
	inNewStore := func(use func(db sqltest.DB)) {
		t.Run("", func(t *testing.T) { use(sqltest.Wrap(t)(sqlfuncs.Open(path))) })
	}
	const answer = `SELECT model, selection_error, std_error, test_error, baseline_error, problem FROM ucurve_select('t', 'y', ?)`
	variants := []string{"top=3", "search=floating", "outer=3", "learner=logistic max_size=2", "keep=x1 rule=1se"}
	sameAsUncached := func(db sqltest.DB) {
		for _, options := range variants {
			db.Want(answer, db.Text(answer, "cache=off "+options), options)
		}
	}
	inNewStore(func(db sqltest.DB) {
		loadBits(db, "t", 400, 10, 5, pureNoise)
		sameAsUncached(db)
	})
	inNewStore(func(db sqltest.DB) {
		for _, options := range variants {
			db.Want(`SELECT DISTINCT evaluated, cached > 0 FROM ucurve_select('t', 'y', ?)`, "0|1", options)
		}
		sameAsUncached(db)
		db.Want(`SELECT evaluated < cached FROM ucurve_select('t', 'y', 'search=forward')`, "1")
		db.Want(`SELECT error = selection_error FROM ucurve_select('t', 'y', 'top=3') JOIN model_errors USING (problem, model)`, "1\n1\n1")
		db.Run(`UPDATE t SET x3 = 1 - x3 WHERE rowid = 7`)
		db.Want(`SELECT DISTINCT evaluated > 0 FROM ucurve_select('t', 'y', 'top=3')`, "1")
		sameAsUncached(db)
	})
}

func TestAnAddedColumnCostsOnlyItsOwnModels(t *testing.T) {
	db := open(t)
	loadBits(db, "t", 600, 12, 6, pureNoise)
	for _, options := range []string{"top=5", "top=2 keep=x1 max_size=5", "learner=logistic max_size=3", "learner=linear"} {
		const answer = `SELECT model, selection_error, optimal FROM ucurve_select('t', 'y', ?)`
		db.Text(answer, options+" exclude=x4,x11")
		db.Want(answer, db.Text(answer, options+" exclude=x4 cache=off"), options+" exclude=x4")
		db.Want(`SELECT DISTINCT evaluated BETWEEN 1 AND 2048, cached > 0 FROM ucurve_select('t', 'y', ?)`, "1|1", options)
		db.Want(answer, db.Text(answer, options+" cache=off"), options)
	}
	db.Text(`SELECT * FROM ucurve_path('t', 'y', 'loss=log')`)
	db.Want(`SELECT evaluated, model FROM ucurve_select('t', 'y', 'loss=log')`, db.Text(`SELECT 0, model FROM ucurve_select('t', 'y', 'loss=log cache=off')`))
}
