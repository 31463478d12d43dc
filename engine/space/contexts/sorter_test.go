package contexts

import (
	"math/rand/v2"
	"testing"

	"lsdb/engine/dataset"
	"lsdb/engine/frame"
	"lsdb/internal/testkit"
)

// Brute force on shallow trees is in package blocks. These pasts outrun what an entry carries.
func TestSorterFollowsLongPasts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, size := range [][2]int{{2, 70}, {3, 40}, {40, 12}, {1100, 4}} {
		symbols, depth := size[0], size[1]
		for _, padded := range []bool{false, true} {
			codes := make([]int32, 400)
			for row := range codes {
				if codes[row] = int32(random.IntN(symbols)); row%150 == 149 {
					codes[row] = gap
				}
			}
			past, err := newHistory(nil, codes, "", "")
			testkit.Must(t, err)
			l, needed, shift := &learner{space: &space{padded: padded, depth: depth}, past: past}, depth, int32(0)
			if padded {
				needed, shift = 0, 1
			}
			l.alphabet = make([]dataset.Value, symbols+int(shift))
			data := &frame.Frame{Target: &frame.Column{}}
			for _, row := range past.withPast(needed) {
				if codes[row] != gap && random.IntN(5) > 0 {
					data.Origin, data.Target.Codes = append(data.Origin, row), append(data.Target.Codes, codes[row])
				}
			}
			s := l.newSorter(data)
			var check func(rows []entry, length int)
			check = func(rows []entry, length int) {
				for branch, part := range s.divide(nil, rows, length) {
					for _, e := range part {
						want := int32(gap)
						if earlier := data.Origin[e.row] - 1 - length; earlier >= 0 {
							want = codes[earlier]
						}
						if int32(branch) != want+shift {
							t.Fatalf("%d symbols, padded %v: row %d took branch %d at length %d, want %d", symbols, padded, e.row, branch, length, want+shift)
						}
					}
					if len(part) > 0 && l.canSplit(length+1, int32(branch)) {
						check(part, length+1)
					}
				}
			}
			check(s.rows, 0)
		}
	}
}
