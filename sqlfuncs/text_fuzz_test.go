package sqlfuncs_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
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

// A fit that is changed and given a new checksum must work or be refused, and never crash.
func TestTextFitsSurviveTampering(t *testing.T) {
	db := openNotes(t)
	random := rand.New(rand.NewPCG(1, 0))
	for train, use := range map[string]string{
		`train_classifier('SELECT * FROM notes WHERE n < 3 AND topic < 2', 'text=body label=topic positive=1')`:             `explain_complexity('We spoke of the salt.', 'model=m'), describe_model('m')`,
		`train_simplifier('SELECT ''They remitted the fee.'' AS complex, ''They sent the fee.'' AS simple', 'min_count=1')`: `simplify('We remitted a fee.', 'model=m')`,
	} {
		whole := db.Rows("SELECT fit FROM " + train)[0][0].Bytes
		for range 200 {
			blob := []byte(whole[:len(whole)-4])
			blob[random.IntN(min(len(blob), 400))] = byte(random.IntN(256))
			db.Run(`INSERT OR REPLACE INTO models(name, fit) VALUES ('m', ?)`, binary.LittleEndian.AppendUint32(blob, crc32.ChecksumIEEE(blob)))
			var rows int
			if err := db.QueryRowContext(t.Context(), "SELECT count(*) FROM "+use).Scan(&rows); err != nil && strings.Contains(err.Error(), "internal error") {
				t.Fatal(err)
			}
		}
	}
}
