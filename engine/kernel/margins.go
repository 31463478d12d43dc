package kernel

// Count lists the element types of a table of margins.
type Count interface{ int16 | int32 }

// Lanes16 and Lanes32 are how many independent tables lie side by side.
const (
	Lanes16 = 16
	Lanes32 = 8
)

// Margins describes two tables of vote margins to be added.
//
// A table is a list of contests, in each of which some rivals challenge a
// favourite. A rival has two vectors of lanes: its lead over the favourite in
// training, then its lead in validation. The first rival with the greatest
// training lead wins the lane, if that lead is positive, and gains its
// validation lead.
type Margins struct {
	// The sum is Runs runs, back to back, each of Run elements in whole contests.
	Runs, Run int
	// AStep and BStep are the distances between the runs of each term.
	AStep, BStep int
	Rivals       int
}

// AddMargins16 sets sum = a + b, and returns the total gain of the sum's
// contests. The sum may be a itself. No margin or gain may overflow.
func AddMargins16(sum, a, b []int16, m Margins) int32 {
	if m.check(len(sum), len(a), len(b), Lanes16); hasAVX2 {
		return addMarginsAVX2I16(sum, a, b, m.Runs, m.Run, m.AStep, m.BStep, m.Rivals)
	}
	return addMarginsPortable(sum, a, b, m, Lanes16)
}

// AddMargins32 is AddMargins16 for int32.
func AddMargins32(sum, a, b []int32, m Margins) int32 {
	if m.check(len(sum), len(a), len(b), Lanes32); hasAVX2 {
		return addMarginsAVX2I32(sum, a, b, m.Runs, m.Run, m.AStep, m.BStep, m.Rivals)
	}
	return addMarginsPortable(sum, a, b, m, Lanes32)
}

// check proves that every run lies inside its slice, since assembly checks nothing.
func (m *Margins) check(sum, a, b, lanes int) {
	last := m.Runs - 1
	if last < 0 || m.Rivals < 1 || m.Run < 1 || m.Run%(2*lanes*m.Rivals) != 0 || m.AStep < 0 || m.BStep < 0 ||
		m.Runs*m.Run > sum || last*m.AStep+m.Run > a || last*m.BStep+m.Run > b {
		panic("kernel: a table of margins reaches past its data")
	}
}

func addMarginsPortable[T Count](sum, a, b []T, m Margins, lanes int) (gain int32) {
	contest := 2 * lanes * m.Rivals
	for run := range m.Runs {
		to, x, y := sum[run*m.Run:][:m.Run], a[run*m.AStep:][:m.Run], b[run*m.BStep:][:m.Run]
		for i := range to {
			to[i] = x[i] + y[i]
		}
		for ; len(to) > 0; to = to[contest:] {
			for lane := range lanes {
				var lead, won T
				for at := lane; at < contest; at += 2 * lanes {
					if train, validate := to[at], to[at+lanes]; train > lead {
						lead, won = train, validate
					}
				}
				gain += int32(won)
			}
		}
	}
	return gain
}
