package sqlfuncs_test

import "testing"

func TestCountlessClassesAreRefusedNotAllocated(t *testing.T) {
	db := open(t)
	db.Run("CREATE TABLE t AS SELECT 'c' || (value % 20000) AS y, value % 2 AS a, value % 3 AS b FROM generate_series(1, 40000)")
	for _, options := range []string{"learner=logistic", "learner=logistic space=tied"} {
		db.WantError("SELECT * FROM ucurve_select('t', 'y', '"+options+"')", "20000 classes", "at most 1000")
	}
	db.WantError("SELECT * FROM ucurve_select('t', 'y', 'space=contexts depth=2')", "lower depth")
	db.WantError("SELECT fit FROM ucurve_error('SELECT y, y AS x FROM t', 'y', '[\"x\"]', 'columns=x')", "too large to keep")
}

func TestHugeVectorsAreRefused(t *testing.T) {
	db := open(t)
	db.WantError("SELECT * FROM ucurve_select('SELECT 1 AS y, zeroblob(4000000) AS v', 'y')", "1000000 entries", "at most 100000")
}
