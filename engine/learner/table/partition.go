package table

import "lsdb/engine/kernel"

// span is a stretch of a partition's records.
type span struct{ start, end int }

// partition holds the cells of a model, each with its records in fold order.
// A cell is settled once no further column can change its loss, and is then
// only remembered in the totals.
type partition struct {
	records []record
	cells   []span
	// active counts the records of the unsettled cells.
	active       int
	settledLoss  float64
	settledCells int
}

func (p *partition) cell(at span) []record { return p.records[at.start:at.end] }

// splitter cuts cells by a column, keeping the order of their records.
type splitter struct {
	next  []int // by code; all zero between cells
	seen  []int32
	spare []record
}

// split sets child to the cells of parent cut by codes, which are below levels and indexed by row.
func (s *splitter) split(child, parent *partition, codes []int32, levels int) {
	*child = partition{
		records: kernel.Resized(child.records, parent.active), cells: child.cells[:0],
		active: parent.active, settledLoss: parent.settledLoss, settledCells: parent.settledCells,
	}
	if len(s.next) < levels {
		s.next = make([]int, levels)
	}
	start := 0
	for _, at := range parent.cells {
		if cell := parent.cell(at); levels <= 2 {
			s.splitInTwo(child, start, cell, codes)
		} else {
			s.splitInMany(child, start, cell, codes)
		}
		start += at.end - at.start
	}
}

// splitInTwo writes each record to both sides, as a branch would often be mispredicted.
func (s *splitter) splitInTwo(child *partition, start int, cell []record, codes []int32) {
	s.spare = kernel.Resized(s.spare, len(cell))
	zeros, ones, count := child.records[start:][:len(cell)], s.spare, 0
	for i, r := range cell {
		zeros[i-count], ones[count] = r, r
		count += int(codes[r.row])
	}
	middle, end := start+len(cell)-count, start+len(cell)
	copy(child.records[middle:end], ones)
	if middle > start {
		child.cells = append(child.cells, span{start, middle})
	}
	if end > middle {
		child.cells = append(child.cells, span{middle, end})
	}
}

func (s *splitter) splitInMany(child *partition, start int, cell []record, codes []int32) {
	next, seen := s.next, s.seen[:0]
	for _, r := range cell {
		code := codes[r.row]
		if next[code]++; next[code] == 1 {
			seen = append(seen, code)
		}
	}
	for _, code := range seen {
		end := start + next[code]
		child.cells = append(child.cells, span{start, end})
		next[code], start = start, end
	}
	records := child.records
	for _, r := range cell {
		code := codes[r.row]
		records[next[code]] = r
		next[code]++
	}
	for _, code := range seen {
		next[code] = 0
	}
	s.seen = seen
}
