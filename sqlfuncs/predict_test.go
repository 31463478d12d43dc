package sqlfuncs_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"lsdb/engine/fit"
	"lsdb/engine/selection"
)

func TestPredictionsOfEveryLearner(t *testing.T) {
	db := openXor(t)
	db.Run(`CREATE VIEW shop AS SELECT n, iif(x0, 'red', 'blue') AS colour, x1 + x2 AS weight, json_array(x3, x4) AS vec, x0 + x1 + x2 + x4 > 2 AS y FROM v;
		CREATE TABLE strange(colour, weight, vec); INSERT INTO strange VALUES ('green', 1, '[0,1]'), (NULL, NULL, NULL)`)
	for _, options := range []string{"learner=table", "learner=logistic", "learner=linear", "bins=2"} {
		db.Run(`INSERT OR REPLACE INTO models(name, fit) SELECT 'm', fit FROM ucurve_select('shop', 'y', ?)`, options+" min_size=4")
		db.Want(`SELECT count(*), sum(round(prediction) = y) > 280, min(prediction = predict('m', json_object('COLOUR', colour, 'weight', weight, 'vec', json(vec))))
			FROM predict('m', 'shop', 'key=n') JOIN shop ON n = key`, "300|1|1")
		db.Want(`SELECT key, prediction IS NOT NULL, ifnull(probability, 1) BETWEEN 0.5 AND 1 FROM predict('m', 'strange')`, "1|1|1\n2|1|1")
		db.Want(`SELECT count(*) > 4 FROM describe_model('m')`, "1")
		db.WantError(`SELECT * FROM predict('m', 'SELECT n, colour, vec FROM shop', 'key=n')`, `"weight"`)
	}
	db.Want(`SELECT count(*), predict('m', NULL) FROM predict('m', 'SELECT * FROM shop WHERE 0', 'key=n')`, "0|NULL")
	db.WantError(`SELECT * FROM predict('m', 'shop')`, "key=")
	db.WantError(`SELECT predict('m', 'shop')`, "JSON object")
	db.WantError(`SELECT predict('mm', '{}')`, `no model named "mm"`)
}

// A fit can be damaged and then given a right checksum.
func TestCraftedSelectionFitsNeverPanic(t *testing.T) {
	db := openXor(t)
	random := rand.New(rand.NewPCG(1, 1))
	for _, options := range []string{"learner=table", "learner=logistic", "learner=linear"} {
		blob := []byte(db.Rows(`SELECT fit FROM ucurve_select('t', 'y', ?)`, options+" min_size=2")[0][0].Bytes)
		header := len(fit.Seal(selection.FitKind, 1, nil)) - 4
		for range 300 {
			payload := append([]byte(nil), blob[header:len(blob)-4]...)
			payload[random.IntN(len(payload))] = byte(random.IntN(8) << (5 * random.IntN(2)))
			db.Run(`INSERT OR REPLACE INTO models(name, fit) VALUES ('m', ?)`, fit.Seal(selection.FitKind, 1, payload))
			for _, query := range []string{`SELECT * FROM predict('m', 't')`, `SELECT * FROM describe_model('m')`} {
				if _, err := db.ExecContext(t.Context(), query); err != nil && strings.Contains(err.Error(), "internal error") {
					t.Fatalf("%s with %s: %v", query, options, err)
				}
			}
		}
	}
}
