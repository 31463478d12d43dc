package selection

import (
	"lsdb/engine/learner/linear"
	"lsdb/engine/learner/logistic"
	"lsdb/engine/learner/table"
	"lsdb/engine/problem"
	"lsdb/engine/space/chain"
	"lsdb/engine/space/subsets"
)

// Families lists the Learning Spaces, the default first.
func Families() []*problem.Family {
	return []*problem.Family{
		subsets.Family(),
		chain.Family(),
	}
}

// Methods lists the learners.
func Methods() []*problem.Method {
	return []*problem.Method{
		table.Method(),
		linear.Method(),
		logistic.Method(),
	}
}
