package concord

import "math"

// Association says how strongly two things go together.
type Association struct {
	PMI, TScore, LogLikelihood, LogDice float64
}

// Associate measures a joint count against the counts of the two things and of all words.
func Associate(joint, a, b, words float64) Association {
	expected := a * b / words
	return Association{
		PMI:    math.Log2(joint / expected),
		TScore: (joint - expected) / math.Sqrt(joint),
		// A window of several words can hold a collocate more often than the node occurs.
		LogLikelihood: logLikelihood(joint, max(a, joint), b, words),
		LogDice:       14 + math.Log2(2*joint/(a+b)),
	}
}

// logLikelihood is G² = 2 Σ O ln(O/E) over the four cells of the table with
// this first cell, first row, first column and total.
func logLikelihood(cell, row, column, total float64) float64 {
	total = max(total, row+column-cell)
	term := func(observed, row, column float64) float64 {
		if observed <= 0 {
			return 0
		}
		return observed * math.Log(observed*total/(row*column))
	}
	sum := term(cell, row, column) + term(row-cell, row, total-column) +
		term(column-cell, total-row, column) + term(total-row-column+cell, total-row, total-column)
	return max(0, 2*sum)
}
