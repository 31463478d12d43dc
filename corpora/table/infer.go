package table

import (
	"context"
	"fmt"

	"lsdb/engine/dataset"
)

func (e *evidence) has(sorts ...int) bool { return e.first(sorts...) != nil }

// first returns the earliest cell of the given sorts, or nil.
func (e *evidence) first(sorts ...int) *tally {
	var earliest *tally
	for _, sort := range sorts {
		if t := &e[sort]; t.count > 0 && (earliest == nil || t.place < earliest.place) {
			earliest = t
		}
	}
	return earliest
}

// fault returns the first cell that is a number in neither style, or nil.
func (e *evidence) fault() *tally {
	if e.has(fractionCells, eitherPoint) {
		// Among fractions a very large number is a measurement, not an id.
		return e.first(wordCells, codeCells, booleanCells)
	}
	return e.first(wordCells, codeCells, booleanCells, hugeCells)
}

// verdict is the rule for a column, with the reason if it is text.
type verdict struct {
	rule
	fault *tally
	// cure tells how the faulty cell could be read as a number.
	cure string
	// open says that the cell reads differently in the two styles, and nothing tells which is meant.
	open bool
}

// decide sets the rules and the columns from the evidence, which is final if
// it covers the whole file.
func (t *Table) decide(ctx context.Context, seen []evidence, final bool) error {
	// A file keeps to one style, so its clear columns settle its doubtful ones.
	var shown [commaStyle + 1]bool
	for i := range seen {
		if e := &seen[i]; e.fault() == nil && indexFold(t.text, t.source.names[i]) < 0 {
			shown[pointStyle] = shown[pointStyle] || e.has(pointCells) && !e.has(commaCells)
			shown[commaStyle] = shown[commaStyle] || e.has(commaCells) && !e.has(pointCells)
		}
	}
	verdicts := make([]verdict, len(seen))
	var columns []Column
	var from []int
	for i, name := range t.source.names {
		v := t.judge(i, &seen[i], shown)
		if v.open && final {
			return fmt.Errorf(`%s of column %q could have a decimal mark or a thousands separator; give the decimal mark with --decimal . or --decimal , or keep the column with --text`, t.cell(v.fault), name)
		}
		verdicts[i], t.rules[i] = v, v.rule
		if v.kind == dataset.Null {
			continue
		}
		column := Column{Name: name, Kind: v.kind, PrimaryKey: i == 0 && t.source.keyed}
		if v.fault != nil {
			column.Fault = t.cell(v.fault)
		}
		columns, from = append(columns, column), append(from, i)
	}
	if t.settled = final; final {
		t.explain(ctx, seen, verdicts)
	}
	return t.arrange(ctx, columns, from)
}

func (t *Table) judge(column int, e *evidence, shown [2]bool) verdict {
	name, text := t.source.names[column], verdict{rule: rule{kind: dataset.Text}}
	wanted := indexFold(t.numeric, name) >= 0
	numbers := e.has(numberCells, infiniteCells, hugeCells)
	switch {
	case e.has(blobCells):
		return verdict{rule: rule{kind: dataset.Blob}}
	case indexFold(t.text, name) >= 0:
		return text
	case !numbers && !e.has(wordCells, codeCells, booleanCells):
		if wanted {
			return verdict{rule: rule{kind: dataset.Integer}}
		}
		if t.unnamed[column] && !e.has(missingCells) {
			return verdict{} // only a stray separator made it
		}
		return text
	case !numbers && !e.has(wordCells, codeCells) && e.has(bareCells):
		return verdict{rule: rule{kind: dataset.Integer, boolean: true}}
	case e.fault() != nil:
		text.fault = e.fault()
		return text
	case !wanted && !e.has(numberCells, hugeCells):
		return text
	case !wanted && !e.has(bareCells):
		text.fault, text.cure = e.first(numberCells), "the file marks it as text, so use CAST to compute with it"
		return text
	}
	v := t.judgeStyle(e, shown)
	if v.fault != nil {
		v.rule = text.rule
		return v
	}
	v.kind = dataset.Integer
	if e.has(fractionCells, infiniteCells) || v.style == pointStyle && e.has(eitherPoint) || v.style == commaStyle && e.has(eitherComma) {
		v.kind = dataset.Real
	}
	return v
}

// judgeStyle chooses between decimal points and commas for a column of numbers.
func (t *Table) judgeStyle(e *evidence, shown [2]bool) verdict {
	point, comma := verdict{}, verdict{rule: rule{style: commaStyle}}
	// Where commas part the fields, "1,5" may as well be a list.
	commasPlausible := t.source.delimiter != ','
	switch {
	case t.options.Decimal == ",":
		comma.fault = e.first(pointCells)
		return comma
	case t.options.Decimal == ".", e.has(pointCells):
		point.fault = e.first(commaCells, groupedCells)
		return point
	case e.has(commaCells, groupedCells):
		if !commasPlausible || !shown[commaStyle] {
			comma.fault, comma.cure = e.first(commaCells, groupedCells), "if the decimal mark is a comma, add --decimal ,"
		}
		return comma
	case !e.has(eitherPoint, eitherComma):
		return point
	case shown[commaStyle] && !shown[pointStyle] && commasPlausible && (t.source.delimiter == ';' || !e.has(eitherPoint)):
		return comma
	case shown[pointStyle] && !shown[commaStyle], !e.has(eitherComma) && (!shown[commaStyle] || !commasPlausible):
		return point
	}
	return verdict{fault: e.first(eitherPoint, eitherComma), open: true}
}
