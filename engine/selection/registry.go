package selection

import (
	"lsdb/engine/learner/linear"
	"lsdb/engine/learner/logistic"
	"lsdb/engine/learner/table"
	"lsdb/engine/problem"
	"lsdb/engine/space/chain"
	"lsdb/engine/space/contexts"
	"lsdb/engine/space/intervals"
	"lsdb/engine/space/partitions"
	"lsdb/engine/space/subsets"
	"lsdb/engine/space/tied"
	"lsdb/engine/space/windows"
)

// Families lists the Learning Spaces, the default first.
func Families() []*problem.Family {
	return []*problem.Family{
		subsets.Family(),
		chain.Family(),
		tied.Family(),
		partitions.Family(),
		intervals.Family(),
		contexts.Family(),
		windows.Family(),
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
