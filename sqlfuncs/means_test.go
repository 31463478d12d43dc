package sqlfuncs_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
	"lsdb/sqlfuncs"
)

func openIris(t *testing.T) sqltest.DB {
	db := open(t)
	db.Load("iris", testkit.Table(t, "tables", "iris.csv"))
	db.Run(`CREATE VIEW setosa AS SELECT * FROM iris WHERE class = 'setosa';
		CREATE VIEW near AS SELECT * FROM iris WHERE class <> 'setosa'`)
	return db
}

// loadPacked stores a table that has too many columns for SQLite as a class and a JSON vector.
func loadPacked(t *testing.T, db sqltest.DB, name string) {
	table, vectors := testkit.Table(t, "tables", name+".csv"), dataset.NewColumn("genes")
	for row := range table.Len() {
		var text []byte
		for _, column := range table.Columns[1:] {
			text = fmt.Appendf(text, ",%v", column.Float(row))
		}
		vectors.Append(dataset.TextValue("[" + string(text[1:]) + "]"))
	}
	db.Load(name, &dataset.Table{Columns: []*dataset.Column{table.Columns[0], vectors}})
}

// The classical and el values are statsmodels', and the regularized ones numpy's.
func TestMeansOfPublicData(t *testing.T) {
	db := openIris(t)
	db.Load("wine", testkit.Table(t, "tables", "wine.csv"))
	loadPacked(t, db, "alon_colon")
	loadPacked(t, db, "golub_leukemia")
	const mu = "mu=5,3.4,1.5,0.25"
	for query, want := range map[string][]float64{
		`t2, f, df1, df2, p_value FROM hotelling_t2('SELECT * FROM iris WHERE rowid <= 100', 'sample=class')`:                     {2580.838545863, 625.4583210637, 4, 95, 2.664856944e-67},
		`t2, p_value FROM hotelling_t2('near', 'sample=class')`:                                                                   {355.4721451991, 9.539876265e-31},
		`t2, df1, df2, p_value FROM hotelling_t2('SELECT * FROM wine WHERE class < ''class_2''', 'sample=class')`:                 {799.6552366065, 13, 116, 1.351113895e-43},
		`t2, p_value FROM hotelling_t2('setosa', '` + mu + `')`:                                                                   {3.067342901575, 0.5827574445},
		`t2, rho, theta1, theta2, theta_max FROM hotelling_t2('setosa', 'rho=auto ` + mu + `')`:                                   {2.354000735775, 0.007977113216, 3.088764994, 1.576710117, 0.966780576},
		`statistic, p_value, df, converged FROM gel_test('setosa', '` + mu + `')`:                                                 {3.136379405, 0.535267612, 4, 1},
		`statistic FROM gel_test('setosa', 'divergence=chi2 rho=auto ` + mu + `')`:                                                {2.354000735775},
		`t2, rho FROM hotelling_t2('near', 'sample=class rho=auto')`:                                                              {75.33759092429, 0.01153802856},
		`t2, rho, abs(p_value - 0.0009) < 0.0007 FROM hotelling_t2('alon_colon', 'sample=class calibration=exact')`:               {60.13162922152, 30668.44095, 1},
		`t2, rho, q, p_value < 0.0002 FROM hotelling_t2('golub_leukemia', 'sample=class')`:                                        {71.84234037979, 280971.5534, 7129, 1},
		`sum(contribution) FROM hotelling_columns('near', 'sample=class')`:                                                        {355.4721451991},
		`sum(contribution) FROM hotelling_columns('near', 'sample=class rho=auto')`:                                               {75.33759092429},
		`sum(contribution) FROM hotelling_columns('alon_colon', 'sample=class')`:                                                  {60.13162922152},
		`hotelling_t2(class, genes) ->> 't2' FROM alon_colon`:                                                                     {60.13162922152},
		`hotelling_t2(class, sepal_length, sepal_width, petal_length, petal_width) ->> 't2' FROM near`:                            {355.4721451991},
		`hotelling_t2_one(sepal_length - 5, sepal_width - 3.4, petal_length - 1.5, petal_width - 0.25) ->> 'p_value' FROM setosa`: {0.5827574445},
	} {
		db.WantNear("SELECT "+query, 2e-9, want...)
	}
}

// openTrial has 40 rows in arms a and b, as 20 pairs.
func openTrial(t *testing.T, options ...sqlfuncs.Option) sqltest.DB {
	db := open(t, options...)
	db.Run(`CREATE TABLE trial AS SELECT char(97 + value % 2) AS arm, 'p' || (value / 2) AS pair,
		sin(value * value) + value % 2 * 0.4 AS x, cos(value * value * 3) AS y FROM generate_series(0, 39)`)
	return db
}

func trialWith(columns, options string) string {
	return fmt.Sprintf(` FROM hotelling_t2('SELECT arm, %s FROM trial', 'sample=arm %s')`, columns, options)
}

func TestAwkwardColumnsChangeNothing(t *testing.T) {
	db := openTrial(t)
	plain, regularized := db.Float("SELECT p_value"+trialWith("x, y", "")), db.Float("SELECT t2"+trialWith("x, y", "rho=0.1"))
	for columns, q := range map[string]float64{
		"x * 1e-9 AS x, y": 2, "x + 1e6 AS x, y": 2, "x * 1e-200 AS x, y * 1e200 AS y": 2, "json_array(x, y)": 2,
		"x, y, x AS copy": 2, "7 AS seven, x, y": 2, "NULL AS empty, x, y": 2, "json_array(x, NULL, y)": 2, "x, y, 1 - x - y AS rest": 3,
	} {
		db.WantNear("SELECT p_value, df1, q"+trialWith(columns, ""), 1e-8, plain, 2, q)
	}
	db.WantNear("SELECT t2, json_array_length(notes)"+trialWith("x, y, 7 AS seven", "rho=0.1"), 1e-12, regularized, 1)
	db.Want("SELECT q, columns"+trialWith("x, y, x AS copy", "rho=0.1"), "2|3")
	db.WantNear("SELECT t2"+trialWith("x * 1e-200, y * 50", "rho=0.1 standardize=true"), 1e-12,
		db.Float("SELECT t2"+trialWith("x, y", "rho=0.1 standardize=true")))
}

func TestOneColumnIsStudentsT(t *testing.T) {
	db := openTrial(t)
	db.WantNear("SELECT t2"+trialWith("x", ""), 1e-12, db.Float(`SELECT pow(max(m) - min(m), 2) / (avg(v) / 10)
		FROM (SELECT avg(x) AS m, pow(stddev(x), 2) AS v FROM trial GROUP BY arm)`))
	const tQuantile = 2.093024054408263 // 97.5%, 19 degrees of freedom
	const differences = ` FROM (SELECT sum(iif(arm = 'a', x, -x)) AS d FROM trial GROUP BY pair)`
	mean, se := db.Float("SELECT avg(d)"+differences), db.Float("SELECT stddev(d) / sqrt(20)"+differences)
	for _, options := range []string{"", "rho=1"} {
		db.WantNear(`SELECT difference, low, high, rows FROM hotelling_columns('trial', 'sample=arm pair=pair columns=x `+options+`')`,
			1e-9, mean, mean-tQuantile*se, mean+tQuantile*se, 40)
	}
	db.WantNear(`SELECT t2 FROM hotelling_t2('trial', 'sample=arm pair=pair columns=x')`, 1e-12, mean*mean/se/se)
}

func TestCertainDifferences(t *testing.T) {
	db := openTrial(t)
	for _, columns := range []string{"x, unicode(arm) * 0.1", "x, y, x + y + unicode(arm)", "unicode(arm)"} {
		db.WantNear("SELECT t2, p_value, notes LIKE '%certain%'"+trialWith(columns, ""), 0, math.Inf(1), 0, 1)
	}
	db.Want("SELECT notes LIKE '%alone determines the sample: code%'"+trialWith("x, unicode(arm) AS code", "rho=1"), "1")
	db.WantNear(`SELECT hotelling_t2_one(x, 1) ->> 't2' FROM trial`, 0, math.Inf(1))
	db.WantError(`SELECT * FROM hotelling_t2('SELECT arm, pair, length(pair) FROM trial', 'sample=arm pair=pair')`, "no variance")
}

func TestFewRows(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE wide AS SELECT r.value % 2 AS arm, json_group_array(sin(r.value * c.value * c.value) + r.value % 2 * 9) AS v
		FROM generate_series(1, 20) r, generate_series(1, 50) c GROUP BY r.value`)
	db.Want(`SELECT method, q, f, df1, p_value < 0.001 FROM hotelling_t2('wide', 'sample=arm')`, "regularized|50|NULL|NULL|1")
	for _, columns := range []string{"v", "v ->> 0"} {
		db.WantNear(`SELECT p_value FROM hotelling_t2('SELECT arm, `+columns+` FROM wide LIMIT 6', 'sample=arm calibration=exact')`, 0.1, 0.1)
	}
	db.Want(`SELECT notes LIKE '%rho=auto%' FROM hotelling_t2('SELECT v ->> 0, v ->> 1, v ->> 2 FROM wide LIMIT 5', 'mu=0')`, "1")
	db.Want(`SELECT df, rho > 0, converged FROM gel_test('SELECT v FROM wide', 'mu=0')`, "NULL|1|1")
}

func TestSubgroupsAndWindows(t *testing.T) {
	db := openTrial(t)
	db.Run(`ALTER TABLE trial ADD site; UPDATE trial SET site = rowid / 20; UPDATE trial SET y = NULL WHERE rowid = 3`)
	want := db.Text(`SELECT subgroup, t2, method, df2, dropped * (t2 > 0) FROM hotelling_t2('trial', 'sample=arm by=site')`)
	db.Want(`SELECT site, r ->> 't2', r ->> 'method', r ->> 'df2', r ->> 'dropped' * (r ->> 't2' > 0)
		FROM (SELECT site, hotelling_t2(arm, x, y) AS r FROM trial GROUP BY site)`, want)
	db.Want(`SELECT r ->> 'p_value', r ->> 'notes' LIKE '%two samples%' FROM (SELECT hotelling_t2(arm, x) AS r FROM trial WHERE site = 2)`, "NULL|1")
	db.Want(`SELECT hotelling_t2_one(x) ->> 't2' FROM trial WHERE 0`, "NULL")
	db.Want(`SELECT hotelling_t2_one(1 - 1, sin(value)) OVER (ORDER BY value) FROM generate_series(1, 600) LIMIT 1 OFFSET 599`,
		db.Text(`SELECT hotelling_t2_one(1 - 1, sin(value)) FROM generate_series(1, 600)`))
}

func TestMeansAgreeOnAnyThreads(t *testing.T) {
	query := "SELECT p_value" + trialWith("x, y", "rho=auto")
	one, many := openTrial(t, sqlfuncs.Threads(1)), openTrial(t, sqlfuncs.Threads(3))
	if many.Want(query, one.Text(query)); one.Text(query) == one.Text("SELECT p_value"+trialWith("x, y", "rho=auto seed=2")) {
		t.Error("the seed has no effect")
	}
}

func TestClassicalNotesItsAssumptions(t *testing.T) {
	db := openTrial(t)
	const notes = "SELECT notes LIKE '%skewed%', notes LIKE '%unequal spreads%'"
	db.Want(notes+trialWith("x, y", ""), "0|0")
	db.Want(notes+trialWith("x, pow(y, 20)", ""), "1|0")
	db.Want(notes+trialWith("x, y * (unicode(arm) - 96.7)", ""), "0|1")
}

func TestBadInputToMeansNamesTheCell(t *testing.T) {
	db := openTrial(t)
	for column, problem := range map[string]string{
		`iif(rowid = 7, ''n/a'', x)`:                      "not a number",
		`iif(rowid = 7, ''n/a'', CAST(x AS TEXT))`:        "not a number",
		`iif(rowid = 7, -9e999, x)`:                       "infinite",
		`iif(rowid = 7, json_array(x), json_array(x, y))`: "entries",
		`iif(rowid = 7, ''[1,'', json_array(x, y))`:       "JSON array",
		`json_array(x, iif(rowid = 7, 9e999, y))`:         "infinite",
	} {
		db.WantError("SELECT *"+trialWith(column+" AS bad", ""), `column "bad`, "row 7", problem)
		db.WantError("SELECT hotelling_t2(arm, y, "+strings.ReplaceAll(column, "''", "'")+") FROM trial", `column "x2`, "row ")
	}
	db.WantError(`SELECT * FROM hotelling_t2('SELECT iif(rowid = 7, 3, arm) AS arm, x FROM trial', 'sample=arm')`, `"arm", row 7`, "third sample")
	db.WantError(`SELECT hotelling_t2(rowid, x) FROM trial`, "row 3", "third sample")
	db.WantError(`SELECT * FROM hotelling_t2('SELECT arm, 1 AS k, x FROM trial', 'sample=arm pair=k')`, `"k", row 3`, "already")
	db.WantError(`SELECT * FROM hotelling_t2('trial')`, "sample=", "mu=")
	db.WantError(`SELECT * FROM hotelling_t2('trial', 'mu=1,2,3')`, "3 numbers", "x, y")
	db.WantError(`SELECT * FROM hotelling_t2('trial', 'mu=0 sample=arm')`, "does not apply")
	db.WantError(`SELECT * FROM hotelling_t2('trial', 'mu=0 columns=x,arm')`, `"arm", row 1`)
	db.WantError(`SELECT * FROM gel_test('trial', 'sample=arm')`, "pair=")
	db.WantError(`SELECT * FROM gel_test('trial', 'divergence=entrpy')`, `"entropy"`)
}

func TestEmpiricalLikelihoodWeights(t *testing.T) {
	db := openTrial(t)
	for _, divergence := range []string{"el", "entropy", "hellinger", "chi2", "-1.5", "3"} {
		db.WantNear(`SELECT sum(weight * x) / sum(weight), sum(weight * y) / sum(weight)
			FROM gel_weights('trial', 'mu=0.6,0.2 divergence=`+divergence+`') JOIN trial ON trial.rowid = row`, 1e-9, 0.6, 0.2)
	}
	db.WantNear(`SELECT statistic, p_value, converged FROM gel_test('trial', 'mu=5')`, 0, math.Inf(1), 0, 1)
	db.WantNear(`SELECT statistic, p_value FROM gel_test('SELECT max(x, 0), y FROM trial', 'mu=0')`, 0, math.Inf(1), 0)
	db.Want(`SELECT count(*), count(weight) FROM gel_weights('trial', 'mu=5')`, "40|0")
	db.Want(`SELECT row, key FROM gel_weights('trial', 'sample=arm pair=pair') LIMIT 1`, "1|p0")
	db.Want(`SELECT p_value FROM gel_test('trial', 'mu=0 rho=0.3 divergence=chi2')`, db.Text(`SELECT p_value FROM hotelling_t2('trial', 'mu=0 rho=0.3')`))
}
