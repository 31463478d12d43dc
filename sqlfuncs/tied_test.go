package sqlfuncs_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"lsdb/engine/dataset"
)

// tiedTable has y = 5 + the sum of x0, x1, ... with coefficients 2, -1, 0, 2, -1, ... and a little noise.
func tiedTable(columns int) *dataset.Table {
	random, table := rand.New(rand.NewPCG(1, 1)), &dataset.Table{}
	for i := range columns {
		table.Columns = append(table.Columns, dataset.NewColumn(fmt.Sprint("x", i)))
	}
	target := dataset.NewColumn("y")
	for range 400 {
		y := 5 + random.NormFloat64()/10
		for i, column := range table.Columns {
			x := random.NormFloat64() * float64(1+i%4)
			column.AppendReal(x)
			y += x * []float64{2, -1, 0}[i%3]
		}
		target.AppendReal(y)
	}
	table.Columns = append(table.Columns, target)
	return table
}

func TestTiedFindsSharedCoefficients(t *testing.T) {
	db := open(t)
	db.Load("t", tiedTable(6))
	const groups = `[["x0","x3"],["x1","x4"],["x2","x5"]]`
	db.Want(`SELECT model = ? AND vc_dim = 4 AND optimal FROM ucurve_select('t', 'y', 'space=tied estimator=bic')`, "1", groups)
	db.Run(`INSERT INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('t', 'y', 'space=tied estimator=bic')`)
	db.WantNear(`SELECT count(*), count(DISTINCT coefficient), max(coefficient) FROM describe_model('m')`, 0.01, 7, 4, 5)
	db.Want(`SELECT max(abs(prediction - y)) < 0.5 FROM predict('m', 't') p JOIN t ON t.rowid = p.key`, "1")

	db.Run(`CREATE VIEW labelled AS SELECT *, iif(y > 5, 'high', 'low') AS label FROM t;
		CREATE VIEW sums AS SELECT x0 + x3 AS a, x1 + x4 AS b, x2 + x5 AS c, y, label FROM labelled`)
	const spread = `SELECT std_error FROM ucurve_select(?, 'y', 'estimator=holdout min_size=3 max_size=3 ' || ?)`
	db.WantNear(fmt.Sprint("SELECT ", db.Float(spread, "t", "space=tied")/db.Float(spread, "sums", "exclude=label")), 1e-7, 1)
	for _, target := range []string{"'y', %s, 'exclude=label", "'label', %s, 'exclude=y loss=log"} {
		tied := fmt.Sprintf("ucurve_error('labelled', "+target+" space=tied')", "'"+groups+"'")
		summed := fmt.Sprintf("ucurve_error('sums', "+target+"')", `'["a","b","c"]'`)
		db.WantNear("SELECT "+tied+" / "+summed, 1e-7, 1)
	}
}

func TestTiedWalksALargeLattice(t *testing.T) {
	db := open(t)
	db.Load("t", tiedTable(15))
	db.Want(`SELECT model ->> 0 = '["x0","x3","x6","x9","x12"]' AND size = 3 AND NOT optimal
		FROM ucurve_select('t', 'y', 'space=tied estimator=bic')`, "1")
}

func TestTiedNamesWhatDoesNotSuit(t *testing.T) {
	db := open(t)
	db.Load("t", tiedTable(2))
	db.WantError(`SELECT * FROM ucurve_select('SELECT *, iif(x0 > 0, ''a'', ''b'') AS side FROM t', 'y', 'space=tied')`, `"side" is not numeric`)
	db.WantError(`SELECT ucurve_error('t', 'y', '[["x0"]]', 'space=tied')`, `"x1" is in no group`)
	db.WantError(`SELECT ucurve_error('t', 'y', '[["x0","x1"],["X1"]]', 'space=tied')`, `"x1" is in two groups`)
}
