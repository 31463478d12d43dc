package sqlfuncs_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Any run of the words and marks that the rules look for must give an answer, and edits in order.
func TestTextFunctionsTakeAnyText(t *testing.T) {
	db := open(t)
	pieces := append(strings.Fields(`The a an It he city Paris Smith purchased was is are built making which who that and but however
		Although because including such as in by of very also enormous quickly more not 1990 , , , . ; : ( ) " “ ” – - 's é 😀 In Born`), "\n\n", "\xff", "")
	rapid.Check(t, func(r *rapid.T) {
		for range 20 {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(r, "words"), " ")
			var overlaps int
			err := db.QueryRowContext(t.Context(), `SELECT count(*) FILTER (WHERE start < done OR length < 1)
				+ 0 * (length(simplify(?1)) + (SELECT count(*) FROM explain_complexity(?1), text_features(?1)))
				FROM (SELECT start, length, lag(start + length) OVER () AS done FROM simplify(?1))`, text).Scan(&overlaps)
			if err != nil || overlaps > 0 {
				r.Fatalf("%q gives %d overlaps and the error %v", text, overlaps, err)
			}
		}
	})
}
