package table

import (
	"errors"
	"slices"

	"lsdb/engine/dataset"
)

// record is one of a file's first rows that are not empty.
type record struct {
	place int
	cells []dataset.Value
	// afterGap says that an empty row comes before it.
	afterGap bool
}

// sample returns a file's first records.
func sample(scan scanner) ([]record, error) {
	const mostRecords, mostCells = 100, 50_000
	var records []record
	total, gap := 0, false
	err := scan(func(place int, cells []dataset.Value) error {
		if extent(cells) == 0 {
			gap = true
			return nil
		}
		records, gap = append(records, record{place, slices.Clone(cells), gap}), false
		if total += len(cells); len(records) == mostRecords || total > mostCells && len(records) > 4 {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return records, err
}

func isEmpty(cell dataset.Value) bool {
	return cell.Bytes == "" && cell.Kind != dataset.Integer && cell.Kind != dataset.Real
}

func isNumber(cell dataset.Value) bool {
	if cell.Bytes == "" {
		return !isEmpty(cell)
	}
	return parsePlain(cell.Bytes).valid() || mayBeStyled(cell.Bytes) && parseStyled(cell.Bytes, commaStyle).valid()
}

// extent counts the cells up to the last that is not empty.
func extent(cells []dataset.Value) int {
	n := len(cells)
	for n > 0 && isEmpty(cells[n-1]) {
		n--
	}
	return n
}

func filled(cells []dataset.Value) int {
	n := 0
	for _, cell := range cells {
		if !isEmpty(cell) {
			n++
		}
	}
	return n
}

// commonest returns the most frequent measure of the records, the larger on a tie, and its count.
func commonest(records []record, measure func(record) int) (value, count int) {
	counts := map[int]int{}
	for _, r := range records {
		m := measure(r)
		if counts[m]++; counts[m] > count || counts[m] == count && m > value {
			value, count = m, counts[m]
		}
	}
	return value, count
}

// startsTable reports whether a record is a row of words after a gap, with numbers right below it.
func startsTable(r, below record) bool {
	return r.afterGap && !below.afterGap && len(r.cells) >= extent(below.cells) && slices.ContainsFunc(below.cells, isNumber) &&
		!slices.ContainsFunc(r.cells[:extent(below.cells)], func(cell dataset.Value) bool {
			word, _ := parseKeyword(cell.Bytes)
			return word != noKeyword || isNumber(cell)
		})
}

// findHeader returns which record holds the column names. It is not the first
// if that is much emptier than a full row of words below it, as a title is.
// That is sure when an empty row parts them, or numbers stand under the words.
func findHeader(records []record) (header int, sure bool) {
	const deepest = 30
	if len(records) > 2 && startsTable(records[1], records[2]) { // even below a title as wide as the table
		return 1, true
	}
	width, _ := commonest(records, func(r record) int { return filled(r.cells) })
	span, _ := commonest(records, func(r record) int { return extent(r.cells) })
	for i, r := range records[:min(len(records), deepest)] {
		// A table's index often has no name, so one cell may be empty.
		if extent(r.cells) < span && filled(r.cells) < width || filled(r.cells) < width-1 {
			continue
		}
		if i == 0 || slices.ContainsFunc(r.cells, isNumber) && !r.afterGap {
			return 0, true
		}
		sure = r.afterGap || i+1 < len(records) && slices.ContainsFunc(records[i+1].cells, isNumber)
		return i, sure
	}
	return 0, true
}
