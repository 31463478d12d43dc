package table

import "slices"

// start is what every shard of a search begins from.
type start struct {
	// root is the partition of the kept columns.
	root partition
	// largest[i] numbers the rows' patterns of all columns from position i
	// on. It is empty where that would bound nothing.
	largest []numbering
}

type numbering struct {
	codes []int32
	count int
}

func (s *solver) newStart() *start {
	scorer := newScorer(s.samples())
	st := &start{root: scorer.root, largest: make([]numbering, len(s.order))}
	// Numbering costs a pass over the rows for each column, which a short search would not repay.
	if s.models(0, s.branching) > 8*float64(len(s.order)) {
		if patterns := s.numberSuffixes(scorer, st.largest); scorer.classes > 0 && patterns.count < s.data.Len() {
			st.root = scorer.merged(patterns.codes)
		}
	}
	for _, column := range s.keep {
		var refined partition
		scorer.refine(&refined, &st.root, s.data.Columns[column].Codes, s.levels(column))
		st.root = refined
	}
	return st
}

// numberSuffixes fills largest, and returns the patterns of all the search's columns.
func (s *solver) numberSuffixes(scorer *scorer, largest []numbering) numbering {
	n := s.data.Len()
	rows, spare := &partition{records: make([]record, n), cells: []span{{0, n}}, active: n}, &partition{}
	for row := range rows.records {
		rows.records[row].row = int32(row)
	}
	patterns, bounds := numbering{make([]int32, n), 1}, true
	for at, column := range slices.Backward(slices.Concat(s.keep, s.order)) {
		scorer.split(spare, rows, s.data.Columns[column].Codes, s.levels(column))
		if rows, spare = spare, rows; len(rows.cells) > patterns.count {
			patterns = numbering{make([]int32, n), len(rows.cells)}
			for number, cell := range rows.cells {
				for _, r := range rows.cell(cell) {
					patterns.codes[r.row] = int32(number)
				}
			}
			if bounds && at < len(s.keep)+s.branching {
				scorer.split(spare, &scorer.root, patterns.codes, patterns.count)
				bounds = scorer.oracleLoss(spare) > 0
			}
		}
		if patterns.count == n {
			break
		}
		if position := at - len(s.keep); bounds && position >= 0 && position < s.branching {
			largest[position] = patterns
		}
	}
	return patterns
}

// merged returns the root with one record for each pattern, fold and class.
func (s *samples) merged(patterns []int32) (root partition) {
	type kind struct{ pattern, fold, class int32 }
	for _, cell := range s.root.cells {
		places := map[kind]int{}
		for _, r := range s.root.cell(cell) {
			key := kind{patterns[r.row], r.fold, s.class[r.row]}
			if at, seen := places[key]; seen {
				root.records[at].weight += r.weight
			} else {
				places[key], root.records = len(root.records), append(root.records, r)
			}
		}
		root.cells, root.active = append(root.cells, span{root.active, len(root.records)}), len(root.records)
	}
	return root
}
