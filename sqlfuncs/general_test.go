package sqlfuncs_test

import "testing"

func TestGeneralFunctions(t *testing.T) {
	db := open(t)
	db.Run(`CREATE TABLE t (x, y); INSERT INTO t VALUES (1, 2), (2, 1), (NULL, 5), (2, 4), (10, 9), (7, NULL)`)
	for query, want := range map[string]string{
		`'naïve' REGEXP '^na.ve$', 'a' REGEXP 'b', NULL REGEXP 'a', 12 REGEXP '^\d+$'`:                                         "1|0|NULL|1",
		`group_concat(value) FROM generate_series(10, 1, -4)`:                                                                  "10,6,2",
		`count(*), sum(value) FROM generate_series(1, 5000)`:                                                                   "5000|12502500",
		`count(*) FROM generate_series(9223372036854775805, 9223372036854775807, 2)`:                                           "2",
		`count(*) FROM generate_series(2, 1)`:                                                                                  "0",
		`value FROM generate_series(5) LIMIT 1`:                                                                                "5",
		`count(*) FROM t, generate_series(1, x)`:                                                                               "22",
		`median(x), median(y), percentile(x, 87.5), percentile(x, 0), percentile(x, 100) FROM t`:                               "2|4|8.5|1|10",
		`median(x), stddev(x), corr(x, y), spearman(x, y) FROM t WHERE 0`:                                                      "NULL|NULL|NULL|NULL",
		`stddev(0.1), corr(x, 0.1), corr(x, -3 * x), spearman(x, exp(x)) FROM t`:                                               "0|NULL|-1|1",
		`group_concat(m) FROM (SELECT median(x) OVER (ORDER BY rowid ROWS 1 PRECEDING) AS m FROM t)`:                           "1.0,1.5,2.0,2.0,6.0,8.5",
		`group_concat(s) FROM (SELECT round(stddev(x) OVER (ORDER BY rowid ROWS 1 PRECEDING), 2) AS s FROM t)`:                 "0.71,5.66,2.12",
		`vector_get('[1.5, null]', 0), vector_get('[1.5, null]', 1), vector_get('[1]', 1), vector_get(x'0000803f00000040', 1)`: "1.5|NULL|NULL|2",
	} {
		db.Want("SELECT "+query, want)
	}
	// By hand: the sums of squares are 61.2; 52.75, 38 and 42; and of the ranks 4.5, 5 and 3.
	db.WantNear(`SELECT pow(stddev(x), 2), pow(corr(x, y), 2), pow(spearman(x, y), 2) FROM t`, 1e-12, 61.2/4, 42*42/52.75/38, 9/4.5/5)
	for query, part := range map[string]string{
		`'a' REGEXP '('`:                  "missing closing )",
		`* FROM generate_series(1, 2, 0)`: "step",
		`* FROM generate_series(1.5, 2)`:  "whole number",
		`percentile(x, 101) FROM t`:       "0 to 100",
		`percentile(x, rowid) FROM t`:     "the same",
		`median('tall')`:                  `"tall"`,
		`stddev(9e999)`:                   "infinite",
		`vector_get('tall', 0)`:           "JSON array",
	} {
		db.WantError("SELECT "+query, part)
	}
}
