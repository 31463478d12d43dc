package sqlfuncs_test

import "testing"

// The expected values are the thesis's formulas, worked out apart from lsdb.
func TestVCBounds(t *testing.T) {
	db := open(t)
	for call, want := range map[string]float64{
		`4, 200000, 0.1`:                                1.9621979289737323e-06,
		`4, 800000, 0.1, 'max_loss=2'`:                  0.0005023226698172758,
		`4, 800000, 0.1, 'type=II'`:                     0.0005023226698172758,
		`4, 2e7, 0.1, 'type=3 maximal=3'`:               0.0001981690823401727,
		`4, 2e7, 0.01, 'type=III maximal=3 gap=0.1'`:    0.0001981690823401727,
		`4, 8e7, 0.1, 'type=IV fit_rows=4e6'`:           0.01691047976542298,
		`4, 2e8, 0.5, 'moment=9 tau=2'`:                 9.59546912351037e-72,
		`4, 1e8, 1.0106593907886194, 'moment=4 tau=2'`:  1.5233194970510857e-10,
		`4, 100, 0.1`:                                   1,
		`1e300, 1e6, 0.9`:                               1,
		`1e6, 10, 0.9, 'moment=2 tau=1'`:                1,
		`4, 4e4, 0.1, 'type=IV holdout=0.5 maximal=10'`: 1,
	} {
		db.WantNear(`SELECT vc_bound(`+call+`)`, 1e-8, want)
	}
	db.Want(`SELECT vc_sample_size(4, 0.1, 0.05), vc_bound(NULL, 1, 1)`, "165078|NULL")
	for _, options := range []string{"type=II", "type=III", "type=IV holdout=0.3", "type=IV moment=16 tau=1.5 worst_loss=2 best_loss=1.2"} {
		db.Want(`SELECT vc_bound(10, n, 0.4, ?1) <= 0.01, vc_bound(10, n - 1, 0.4, ?1) > 0.01
			FROM (SELECT vc_sample_size(10, 0.4, 0.01, ?1) AS n)`, "1|1", options)
	}
	db.WantError(`SELECT vc_bound(4, 100, 0)`, "epsilon above 0")
	db.WantError(`SELECT vc_bound(4, 100, 0.1, 'folds=3')`, "does not apply")
	db.WantError(`SELECT vc_bound(4, 100, 0.1, 'moment=3')`, "needs tau")
	db.WantError(`SELECT vc_sample_size(4, 0.1, 1)`, "delta")
}
