package sqlfuncs_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/sqltest"
)

// loadFrequencies makes the table f(x, part, y, w) from rows of (x, part, weight of class 0, weight of class 1).
func loadFrequencies(db sqltest.DB, rows string) {
	db.Run(`CREATE TABLE f AS WITH given(x, part, zeros, ones) AS (VALUES ` + rows + `)
		SELECT x, part, 0 AS y, zeros AS w FROM given UNION ALL SELECT x, part, 1, ones FROM given`)
}

func wantPartitionErrors(db sqltest.DB, options string, errors map[string]float64) {
	for model, want := range errors {
		db.WantNear(fmt.Sprintf(`SELECT ucurve_error('f', 'y', '%s', '%s')`, model, options), 1e-12, want)
	}
}

func TestPartitionsGiveMarcondesTable32(t *testing.T) {
	db := open(t)
	loadFrequencies(db, `(1,'train',45,0), (2,'train',0,10), (3,'train',0,10), (4,'train',0,10), (5,'train',0,10), (6,'train',0,15),
		(1,'val',20,25), (2,'val',0,9), (3,'val',0,9), (4,'val',0,9), (5,'val',0,9), (6,'val',0,9)`)
	const options = "space=partitions split=part weight=w"
	wantPartitionErrors(db, options, map[string]float64{"[[1],[2,4],[3,5],[6]]": 25.0 / 90, "[[1,2,3,4,5,6]]": 20.0 / 90})
	db.Want(`SELECT model, optimal FROM ucurve_select('f', 'y', '`+options+`')`, "[[1,2,3,4,5,6]]|1")
}

func TestPartitionsGiveMarcondesTable33(t *testing.T) {
	db := open(t)
	loadFrequencies(db, `('a1','train',.18,.07), ('a2','train',.02,.11), ('a3','train',.01,.11), ('b','train',.2,.3),
		('a1','val',.2,.05), ('a2','val',.01,.12), ('a3','val',.02,.1), ('b','val',.25,.25)`)
	const options = "space=partitions split=part weight=w"
	wantPartitionErrors(db, options, map[string]float64{
		`[["a1","a2","a3"],["b"]]`: 0.48, `[["a1","a2"],["a3"],["b"]]`: 0.44,
		`[["a1","a3"],["a2"],["b"]]`: 0.41, `[["b"],["a3"],["a2"],["a1"]]`: 0.33,
	})
	for _, search := range []string{"exact", "ucurve"} {
		db.Want(`SELECT size, round(selection_error, 9), optimal FROM ucurve_select('f', 'y', '`+options+` search=`+search+`')`, "2|0.33|1")
	}
	db.Want(`SELECT model FROM ucurve_select('f', 'y', '`+options+`')`, `[["a1"],["a2","a3","b"]]`)
}

func TestPartitionsAreNotSupWeakUnderThreeFolds(t *testing.T) {
	db := open(t)
	loadFrequencies(db, `(0,1,2,1), (1,1,2,1), (2,1,0,2), (3,1,0,2), (0,2,1,2), (1,2,2,0), (2,2,2,2), (3,2,2,1), (0,3,2,1), (1,3,2,0), (2,3,1,0), (3,3,2,0)`)
	const options = "space=partitions fold=part weight=w"
	wantPartitionErrors(db, options, map[string]float64{"[[1],[0,2,3]]": 16.0 / 30, "[[0],[1],[2],[3]]": 15.0 / 30})
	db.Want(`SELECT round(30 * min(ucurve_error('f', 'y', value, '`+options+`')))
		FROM json_each('[[[1],[0],[2,3]], [[1],[2],[0,3]], [[1],[3],[0,2]]]')`, "16")
	db.Want(`SELECT model, 30 * selection_error, optimal FROM ucurve_select('f', 'y', '`+options+`')`, "[[0,1,2,3]]|12|1")
	db.Want(`SELECT optimal FROM ucurve_select('f', 'y', '`+options+` search=ucurve')`, "0")
}

func TestPartitionsPredictAndDescribe(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE t AS SELECT a, b, iif(a = 1 AND b = 11, 'yes', 'no') AS y
		FROM (SELECT column1 AS a, column2 AS b FROM (VALUES (1, 11), (11, 1), (NULL, 1))), json_each('[1,2,3,4,5]');
		INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('t', 'y', 'space=partitions')`)
	db.Want(`SELECT term, prediction, weight FROM describe_model('m')`, "[[null,1],[11,1]]|no|10\n[[1,11]]|yes|5")
	db.Want(`SELECT predict('m', json_object('a', 1, 'b', 11)), predict('m', json_object('a', 1, 'b', 1))`, "yes|no")
	db.Want(`SELECT ucurve_error('t', 'y', '[[[1.0, 11]], [[11, 1], [null, 1]]]', 'space=partitions')`, "0")
	db.WantError(`SELECT ucurve_error('t', 'y', '[[[1,11]]]', 'space=partitions')`, "lacks [null,1]")
	db.WantError(`SELECT ucurve_error('t', 'y', '[[1]]', 'space=partitions')`, "no row has")
	db.WantError(`SELECT * FROM ucurve_select('t', 'a', 'space=partitions loss=squared columns=b')`, "classes")
	db.WantError(`SELECT * FROM ucurve_select('SELECT value % 2 AS x, value / 7.0 AS y FROM generate_series(1, 30)', 'y', 'space=partitions')`, "continuous")
}

func TestBitcoinTrees(t *testing.T) {
	db := open(t)
	db.Load("bitcoin", testkit.Table(t, "sequences", "bitcoin.csv"))
	const options = "space=contexts order=date split=sample depth=30"
	db.Run(`CREATE TABLE published AS SELECT '[[0],[1,0,0,0],[1,0,0,1],[1,0,1],[1,1,0],[1,1,1,0],[1,1,1,1]]' AS model`)
	db.Want(`SELECT size, round(31 * selection_error), round(430 * test_error) FROM ucurve_select('bitcoin', 'y', '`+options+` models=published')`, "7|16|200")
	db.Want(`SELECT group_concat(errors || '@' || size, ' ') FROM (
		SELECT min(size) AS size, CAST(round(31 * selection_error) AS INTEGER) AS errors
		FROM ucurve_path('bitcoin', 'y', '`+options+`') WHERE errors <= 16 GROUP BY errors ORDER BY size) WHERE errors IN (16, 15, 14, 13, 12, 9, 5, 4)`,
		"16@1 15@6 14@9 13@13 12@16 9@30 5@56 4@65")
	for limit, want := range map[int]string{5: "1|16", 8: "6|15", 32: "30|9", 64: "56|5", 512: "65|4"} {
		db.Want(fmt.Sprintf(`SELECT size, round(31 * selection_error), optimal FROM ucurve_select('bitcoin', 'y', '%s max_size=%d')`, options, limit), want+"|1")
	}
	db.Want(`SELECT size <= 128, 31 * selection_error BETWEEN 4 AND 13, optimal
		FROM ucurve_select('bitcoin', 'y', '`+options+` search=stochastic max_size=128')`, "1|1|0")
}

func TestBICRecoversMarcondesTable44(t *testing.T) {
	random, y, past := rand.New(rand.NewPCG(1, 0)), dataset.NewColumn("y"), 0
	for range 50_000 {
		// The latest symbol is the lowest bit.
		symbol := 0
		if random.Float64() < []float64{0.7, 0.8, 0.7, 0.75, 0.7, 0.8, 0.7, 0.65}[past] {
			symbol = 1
		}
		y.AppendInt(int64(symbol))
		past = (past<<1 | symbol) & 7
	}
	db := open(t)
	db.Load("chain", &dataset.Table{Columns: []*dataset.Column{y}})
	db.Want(`SELECT model FROM ucurve_select('chain', 'y', 'space=contexts depth=12 loss=log estimator=bic')`, "[[0],[1,0],[1,1,0],[1,1,1]]")
}

func TestContextsForecast(t *testing.T) {
	db := open(t)
	// Thirty sequences a b b c, stored backwards and interleaved.
	db.Run(`CREATE TABLE t AS WITH RECURSIVE n(s) AS (SELECT 1 UNION ALL SELECT s + 1 FROM n WHERE s < 30)
		SELECT s, -key AS time, value AS y FROM json_each('["c","b","b","a"]') CROSS JOIN n;
		INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('t', 'y', 'space=contexts sequence=s order=time depth=3');
		CREATE TABLE fresh AS SELECT 1 AS s, key AS time, value AS y FROM json_each('["a","b","b",null]')`)
	db.Want(`SELECT term, prediction FROM describe_model('m') WHERE weight > 0`, `[null]|a`+"\n"+`["a"]|b`+"\n"+`["b","a"]|b`+"\n"+`["b","b"]|c`)
	db.Want(`SELECT group_concat(prediction, '') FROM predict('m', 'fresh')`, "abbc")
	db.Want(`SELECT predict('m', json_object('past', json_array('b', 'b'))), predict('m', json_object('past', json_array('z')))`, "c|b")
	db.WantError(`SELECT predict('m', json_object('x', 1))`, `"y"`, `"past"`)
	db.WantError(`SELECT * FROM ucurve_select('t', 'y', 'space=contexts order=time')`, "order is unknown", "sequence=")
	db.WantError(`SELECT * FROM ucurve_select('t', 'y', 'space=contexts depth=200')`, "lower depth")
	db.WantError(`SELECT ucurve_error('t', 'y', '[["a"],["a","b"]]', 'space=contexts depth=2')`, "overlap")
	db.WantError(`SELECT ucurve_error('t', 'y', '[["z"]]', 'space=contexts depth=2')`, "never takes")
}

func TestIntervalsPredictAndRefuse(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE t AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 79)
		SELECT i & 1 AS a, iif(i & 2, 'y', 'n') AS b, i >> 2 & 1 AS c, i & 5 = 1 AS y FROM n;
		INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('t', 'y', 'space=intervals')`)
	db.Want(`SELECT size, selection_error, optimal FROM ucurve_select('t', 'y', 'space=intervals')`, "3|0|1")
	db.Want(`SELECT term, detail ->> 'where' FROM describe_model('m') WHERE prediction = 1`, `1*0|{"a":1,"c":0}`)
	db.Want(`SELECT sum(prediction = y) FROM predict('m', 't') JOIN t ON t.rowid = key`, "80")
	db.Want(`SELECT ucurve_error('t', 'y', '["1*0","0**","1*1"]', 'space=intervals')`, "0")
	db.WantError(`SELECT ucurve_error('t', 'y', '["1*0","0**"]', 'space=intervals')`, "every pattern once")
	db.WantError(`SELECT ucurve_error('t', 'y', '["1*0","0**","1*1"]', 'space=intervals min_interval=3')`, "min_interval")
	db.WantError(`SELECT * FROM ucurve_select('SELECT a + c AS sum, y FROM t', 'y', 'space=intervals')`, "binary", `"sum" has 3 values`)
}

// loadBars makes noisy images of 9 by 9 pixels with one bar, which is upright or flat.
func loadBars(db sqltest.DB) {
	const side = 9
	random := rand.New(rand.NewPCG(1, 0))
	image, upright := dataset.NewColumn("image"), dataset.NewColumn("upright")
	for i := range 600 {
		pixels, at := make([]byte, side*side), 2+random.IntN(5)
		for along := range side {
			pixels[[]int{at*side + along, along*side + at}[i%2]] = 200
		}
		pixels[random.IntN(len(pixels))] = 1
		image.Append(dataset.BlobValue(pixels))
		upright.AppendInt(int64(i % 2))
	}
	db.Load("bars", &dataset.Table{Columns: []*dataset.Column{image, upright}})
}

func TestWindowsLearnResumeAndShowLayers(t *testing.T) {
	db := open(t)
	loadBars(db)
	const options = "space=windows image=image holdout=0.25 test=0.25"
	db.Run(`CREATE TABLE first AS SELECT *, fit FROM ucurve_select('bars', 'upright', '` + options + ` budget=3');
		INSERT INTO models(name, fit) SELECT 'm', fit FROM first`)
	db.Want(`SELECT test_error < 0.02, baseline_error > 0.3, optimal, stopped, selection_error = ucurve_error('bars', 'upright', model, '`+options+` cache=off')
		FROM first`, "1|1|0|budget|1")
	db.Want(`SELECT cached, evaluated FROM ucurve_select('bars', 'upright', '`+options+` budget=5')`, "3|2")
	db.Want(`SELECT count(*) FROM describe_model('m')`, "2")
	db.Want(`SELECT length(layer_image('m', image, 0)), length(layer_image('m', image, 1)), layer_image('m', NULL, 1) FROM bars LIMIT 1`, "81|25|NULL")
	db.Want(`SELECT sum(prediction = (layer_image('m', image, 2) = x'ff')) FROM predict('m', 'bars') JOIN bars ON bars.rowid = key`, "600")
	db.WantError(`SELECT layer_image('m', image, 3) FROM bars`, "from 0 to 2")
	db.WantError(`SELECT layer_image('m', x'0000', 1)`, "2 pixels", "9 by 9")
}

func TestWindowsRefuseWhatDoesNotSuit(t *testing.T) {
	db := open(t)
	loadBars(db)
	for source, cause := range map[string]string{
		"SELECT iif(rowid = 7, zeroblob(64), image) AS image, upright FROM bars": "row 7: the images must all be of one size",
		"SELECT zeroblob(80) AS image, upright FROM bars":                        "must be square",
		"SELECT zeroblob(10000) AS image, upright FROM bars":                     "from 2 to 64",
		"SELECT hex(image) AS image, upright FROM bars":                          "must be a BLOB",
		"SELECT image, rowid % 3 AS upright FROM bars":                           "two classes",
	} {
		db.WantError(`SELECT * FROM ucurve_select('`+source+`', 'upright', 'space=windows image=image')`, cause)
	}
	for options, cause := range map[string]string{"": "needs image=", "image=image window=4": "3, 5 or 7", "image=image loss=log": "zero_one"} {
		db.WantError(`SELECT * FROM ucurve_select('bars', 'upright', '`+strings.TrimSpace("space=windows "+options)+`')`, cause)
	}
	db.WantError(`SELECT ucurve_error('bars', 'upright', '[[[0,0],[2,2]],[[0,0]]]', 'space=windows image=image')`, "layer 1", "connected")
}
