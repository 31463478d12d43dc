package sqlfuncs_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
)

// loadFolded stores a public table as t, with a column f of five fixed folds.
func loadFolded(t *testing.T, file string) sqltest.DB {
	t.Helper()
	db := open(t)
	db.Load("raw", testkit.Table(t, "tables", file+".csv"))
	db.Run(`CREATE TABLE t AS SELECT *, (rowid - 1) % 5 AS f FROM raw`)
	return db
}

// loadBits stores random bits x0, x1, ... with a target y made from them.
func loadBits(db sqltest.DB, name string, rows, columns int, seed uint64, target func(x []int, random *rand.Rand) int) {
	random, table := rand.New(rand.NewPCG(seed, 0)), &dataset.Table{}
	for i := range columns {
		table.Columns = append(table.Columns, dataset.NewColumn(fmt.Sprint("x", i)))
	}
	y, x := dataset.NewColumn("y"), make([]int, columns)
	for range rows {
		for i, column := range table.Columns {
			x[i] = random.IntN(2)
			column.AppendInt(int64(x[i]))
		}
		y.AppendInt(int64(target(x, random)))
	}
	table.Columns = append(table.Columns, y)
	db.Load(name, table)
}

func pureNoise(_ []int, random *rand.Rand) int { return random.IntN(2) }

// noisyXor is x0 xor x2, flipped in one row of ten.
func noisyXor(x []int, random *rand.Rand) int { return x[0] ^ x[2] ^ random.IntN(10)/9 }

func TestSelectionMatchesBruteForceOnPublicTables(t *testing.T) {
	for _, known := range []struct{ file, selected, path string }{
		{"vote", `["physician-fee-freeze","mx-missile","synfuels-corporation-cutback"]|15|1`, "168 19 18 15 15 15 15 21 25 32 40 50 56 67 74 87 102"},
		{"tic-tac-toe", `["top-left-square","top-right-square","middle-middle-square","bottom-left-square","bottom-right-square"]|179|1`,
			"332 288 285 229 204 179 194 203 332 332"},
		{"car", `["buying","maint","persons","lug_boot","safety"]|98|1`, "518 518 384 316 202 98 518"},
	} {
		db := loadFolded(t, known.file)
		db.Want(`SELECT model, round(selection_error * rows), optimal FROM ucurve_select('t', 'class', 'fold=f')`, known.selected)
		db.Want(`SELECT group_concat(CAST(round(selection_error * rows) AS INT), ' ') FROM ucurve_path('t', 'class', 'fold=f')`, known.path)
	}
}

func TestMonksDependsOnThreeColumns(t *testing.T) {
	db := open(t)
	db.Load("train", testkit.Table(t, "tables", "monks-1-train.csv"))
	db.Load("test", testkit.Table(t, "tables", "monks-1-test.csv"))
	for _, search := range []string{"auto", "ucurve", "stochastic", "backward"} {
		db.Want(`SELECT model FROM ucurve_select('test', 'class', 'search=' || ?)`, `["a1","a2","a5"]`, search)
	}
	db.Run(`INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('train', 'class');
		CREATE VIEW split AS SELECT *, 'Train' AS part FROM train UNION ALL SELECT *, 'TEST' FROM test`)
	wrong := db.Float(`SELECT avg(prediction <> class) FROM predict('m', 'test') JOIN test ON test.rowid = key`)
	db.Want(`SELECT model, test_error = ?, test_error < 0.03 FROM ucurve_select('split', 'class', 'split=part')`, `["a1","a2","a5"]|1|1`, wrong)
}

func TestHittersAsInISLR(t *testing.T) {
	db := loadFolded(t, "hitters")
	db.Want(`SELECT model, optimal, rows, dropped, std_error FROM ucurve_select('raw', 'salary', 'estimator=bic')`,
		`["AtBat","Hits","Walks","CRBI","Division","PutOuts"]|1|263|59|NULL`)
	db.Run(`INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('raw', 'salary', 'estimator=bic')`)
	db.WantNear(`SELECT sum(coefficient) FILTER (WHERE term = '(intercept)'), sum(coefficient) FILTER (WHERE term = 'Hits') FROM describe_model('m')`,
		1e-8, 91.5117981, 7.6043976)
	const bestSeven = `["Hits","Walks","CAtBat","CHits","CHmRun","Division","PutOuts"]`
	for search, finds := range map[string]string{"exact": "1", "forward": "0", "backward": "0"} {
		db.Want(`SELECT model = ? FROM ucurve_path('raw', 'salary', 'estimator=bic search=' || ?) WHERE size = 7`, finds, bestSeven, search)
	}
}

func TestLongleyIsARegression(t *testing.T) {
	db := loadFolded(t, "longley")
	db.Want(`SELECT learner, loss FROM ucurve_select('raw', 'employed')`, "linear|squared")
	db.Run(`INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('raw', 'employed', 'min_size=6')`)
	db.WantNear(`SELECT sum(coefficient) FILTER (WHERE term = '(intercept)'), sum(coefficient) FILTER (WHERE term = 'year') FROM describe_model('m')`,
		1e-9, -3482258.63459582, 1829.15146461355)
}

func TestAutoProvesMushroom(t *testing.T) {
	loadFolded(t, "mushroom").Want(`SELECT size, selection_error, optimal FROM ucurve_select('t', 'class', 'fold=f')`, "4|0|1")
}

// mlxtend's floating search makes 64 errors on these folds; see bench/peers/table_floating.py.
func TestAutoIsNoWorseThanFloatingOnChess(t *testing.T) {
	loadFolded(t, "kr-vs-kp").Want(`SELECT round(selection_error * rows) <= 64, optimal, search FROM ucurve_select('t', 'class', 'fold=f')`, "1|0|ucurve")
}

func TestNestedErrorOfNoiseIsAtChance(t *testing.T) {
	db := open(t)
	const tables = 12
	var selected, tested float64
	for seed := range uint64(tables) {
		name := fmt.Sprint("noise", seed)
		loadBits(db, name, 200, 11, seed, pureNoise)
		row := db.Rows(`SELECT selection_error, test_error FROM ucurve_select(?, 'y', 'outer=5')`, name)[0]
		selected, tested = selected+row[0].Float/tables, tested+row[1].Float/tables
	}
	if selected > 0.43 || tested < 0.465 || tested > 0.535 {
		t.Errorf("the mean selection error is %.3f and the test error %.3f; want a flattering one and one near 0.5", selected, tested)
	}
}

// Marcondes's Proposition 3.2 holds for one validation sample, but not for these three folds of 30 rows.
func TestCheckRefutesSupWeakPartitionsUnderThreeFolds(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE counts(f, x, zeros, ones);
		INSERT INTO counts VALUES (1,0,2,1), (1,1,2,1), (1,2,0,2), (1,3,0,2), (2,0,1,2), (2,1,2,0), (2,2,2,2), (2,3,2,1),
			(3,0,2,1), (3,1,2,0), (3,2,1,0), (3,3,2,0);
		CREATE VIEW t AS SELECT f, x, 0 AS y, zeros AS w FROM counts UNION ALL SELECT f, x, 1, ones FROM counts`)
	db.Want(`SELECT counterexample -> '$[0].model', round(30 * (counterexample ->> '$[0].error')), round(30 * (counterexample ->> '$[1].error'))
		FROM ucurve_check('t', 'y', 'space=partitions fold=f weight=w') WHERE property = 'sup-weak'`, "[[0,2,3],[1]]|16|15")
}
