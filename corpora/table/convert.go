package table

import (
	"slices"
	"strings"

	"lsdb/engine/dataset"
)

// rule says how a column's cells are read. The zero rule drops the column.
type rule struct {
	kind    dataset.Kind
	style   style
	boolean bool
}

// tally counts the cells of one sort, and keeps the first for messages.
type tally struct {
	count int
	place int
	text  string
}

func (t *tally) add(place int, text string) {
	if t.count == 0 {
		t.place, t.text = place, text
	}
	t.count++
}

// The sorts of cell that bear on a column's type.
const (
	emptyCells   = iota
	missingCells // NA and the like
	booleanCells
	infiniteCells
	numberCells // in either style
	wordCells
	codeCells
	hugeCells
	blobCells
	bareCells     // numbers and booleans that the file does not declare to be text
	pointCells    // numbers only in point style: 1.5
	commaCells    // numbers only in comma style: 1,5
	groupedCells  // numbers only in comma style that have no comma: 1.234.567
	eitherPoint   // 1.234
	eitherComma   // 1,234
	fractionCells // reals in whichever style reads them
	paddedCells   // short texts that keep spaces around them, as within quotes
	sortsOfCell
)

// evidence is what a column's cells have been so far.
type evidence [sortsOfCell]tally

func mergeEvidence(into, later []evidence) {
	for column := range into {
		for sort := range sortsOfCell {
			sum, more := &into[column][sort], &later[column][sort]
			if sum.count == 0 && more.count > 0 {
				sum.place, sum.text = more.place, strings.Clone(more.text)
			}
			sum.count += more.count
		}
	}
}

// convert gathers a batch's evidence and gives each cell its column's type.
func (t *Table) convert(b *batch) {
	width := len(t.rules)
	b.seen = slices.Grow(b.seen[:0], width)[:width]
	clear(b.seen)
	for row, place := range b.places {
		cells := b.cells[row*width:][:width]
		for column, rule := range t.rules {
			if !convertCell(&cells[column], rule, &b.seen[column], place) {
				b.misfit = true
			}
		}
	}
}

// convertCell reports whether the cell fits the rule.
func convertCell(cell *dataset.Value, r rule, seen *evidence, place int) bool {
	switch cell.Kind {
	case untyped, dataset.Text:
		return convertText(cell, r, seen, place)
	case dataset.Null:
		seen[emptyCells].add(place, "")
		return true
	case dataset.Blob:
		seen[blobCells].add(place, "")
		return r.kind == dataset.Blob
	}
	seen[numberCells].count++
	seen[bareCells].count++
	if cell.Kind == dataset.Real {
		seen[fractionCells].count++
		return setNumber(cell, r, number{shape: realShape, real: cell.Float})
	}
	return setNumber(cell, r, number{shape: integerShape, whole: cell.Int, real: float64(cell.Int)})
}

func convertText(cell *dataset.Value, r rule, seen *evidence, place int) bool {
	bare, text := cell.Kind == untyped, trim(cell.Bytes)
	if bare && cell.Bytes == "" {
		seen[emptyCells].add(place, "")
		cell.Kind = dataset.Null
		return true
	}
	const longestLabel = 64
	if len(text) < len(cell.Bytes) && len(cell.Bytes) <= longestLabel {
		seen[paddedCells].add(place, cell.Bytes)
	}
	var n number
	if text != "" {
		n = readNumber(text, r.style, seen, place)
	}
	cell.Kind = dataset.Text
	word := noKeyword
	switch n.shape {
	case integerShape, realShape, otherStyleShape:
		seen[numberCells].add(place, text)
	case hugeShape:
		seen[hugeCells].add(place, text)
	case codeShape:
		seen[codeCells].add(place, text)
	default:
		word, n.real = parseKeyword(text)
		seen[sortOfKeyword[word]].add(place, text)
	}
	if bare && word != missingKeyword {
		seen[bareCells].count++
	}
	switch {
	case r.kind == dataset.Text:
		return true
	case word == missingKeyword:
		*cell = dataset.Value{}
		return true
	case word == infinityKeyword:
		n.shape = realShape
	case word == trueKeyword:
		*cell = dataset.IntValue(1)
		return r.boolean
	case word == falseKeyword:
		*cell = dataset.IntValue(0)
		return r.boolean
	}
	return setNumber(cell, r, n)
}

var sortOfKeyword = [...]int{
	noKeyword: wordCells, missingKeyword: missingCells, infinityKeyword: infiniteCells,
	trueKeyword: booleanCells, falseKeyword: booleanCells,
}

// readNumber reads text in the given style, and records which styles can read it.
func readNumber(text string, s style, seen *evidence, place int) number {
	n := parsePlain(text)
	switch {
	case n.shape == realShape && mayBeGrouped(text):
		seen[eitherPoint].add(place, text)
		if s == commaStyle {
			return parseStyled(text, s)
		}
	case n.shape == realShape:
		seen[fractionCells].count++
		if strings.IndexByte(text, '.') >= 0 {
			seen[pointCells].add(place, text)
		}
	case n.shape == wordShape && mayBeStyled(text):
		return readStyled(text, s, seen, place)
	}
	return n
}

func readStyled(text string, s style, seen *evidence, place int) number {
	readings := [...]number{pointStyle: parseStyled(text, pointStyle), commaStyle: parseStyled(text, commaStyle)}
	point, comma := readings[pointStyle], readings[commaStyle]
	hasComma := strings.Contains(text, ",")
	switch {
	case point.valid() && comma.valid() && point != comma && hasComma:
		seen[eitherComma].add(place, text)
		return readings[s]
	case point.valid() && comma.valid() && point != comma:
		seen[eitherPoint].add(place, text)
		return readings[s]
	case point.valid() && comma.valid():
	case point.valid():
		seen[pointCells].add(place, text)
	case comma.valid() && hasComma:
		seen[commaCells].add(place, text)
	case comma.valid():
		seen[groupedCells].add(place, text)
	default:
		return number{}
	}
	if point.shape == realShape || comma.shape == realShape {
		seen[fractionCells].count++
	}
	if !readings[s].valid() {
		return number{shape: otherStyleShape}
	}
	return readings[s]
}

func setNumber(cell *dataset.Value, r rule, n number) bool {
	switch {
	case r.kind == dataset.Integer && n.shape == integerShape:
		*cell = dataset.IntValue(n.whole)
	case r.kind == dataset.Real && (n.valid() || n.shape == hugeShape):
		*cell = dataset.RealValue(n.real)
	case r.kind == dataset.Text:
		*cell = dataset.TextValue(cell.String())
	default:
		return false
	}
	return true
}

// trim removes the spaces around a cell, and is quick when there are none.
func trim(text string) string {
	if text != "" && text[0]-'!' < 0x5f && text[len(text)-1]-'!' < 0x5f {
		return text
	}
	return strings.TrimSpace(text)
}
