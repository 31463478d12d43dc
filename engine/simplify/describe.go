package simplify

import (
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/problem"
)

// Describe lists the substitutions: each form, its class, and what it becomes.
func (m *Model) Describe() []problem.Term {
	terms := make([]problem.Term, len(m.rules))
	for i, r := range m.rules {
		terms[i] = problem.Term{Name: strings.Join(r.from, " "), Class: dataset.TextValue(string(r.class)), Prediction: dataset.TextValue(r.to)}
	}
	return terms
}
