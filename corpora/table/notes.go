package table

import (
	"context"
	"fmt"
	"regexp"
	"sync"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// mostListed bounds the columns that one note lists.
const mostListed = 6

var (
	// decorated matches a number with a currency, a unit, brackets or a trailing minus.
	decorated = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-(<>~\p{Sc}]{0,2}\s?\p{Nd}[\p{Nd}.,．\s]*(\s\S{1,5}|[-)%\p{Sc}]|[a-zA-Z]{1,2})?$`)
	})
	localDate = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d{4}/\d\d?/\d\d?|\d\d?[- ][A-Z][a-z]{2,8}[- ]\d{2,4})\b`)
	})
)

// explain tells the user what inference changed or could not do.
func (t *Table) explain(ctx context.Context, seen []evidence, verdicts []verdict) {
	var missing, booleans, commas, doubtful, padded []string
	for i, v := range verdicts {
		e, name := &seen[i], fmt.Sprintf("%q", t.source.names[i])
		if v.fault != nil {
			t.explainText(ctx, name, e, v)
		}
		if v.kind == dataset.Text && e.has(paddedCells) {
			padded = append(padded, fmt.Sprintf("%s (%d, from %s)", name, e[paddedCells].count, t.cell(&e[paddedCells])))
		}
		if v.kind != dataset.Integer && v.kind != dataset.Real {
			continue
		}
		if first := e.first(missingCells, emptyCells); first != nil && (!t.source.typed || e.has(missingCells)) {
			missing = append(missing, fmt.Sprintf("%s (%d, from %s)", name, e[missingCells].count+e[emptyCells].count, t.cell(first)))
		}
		switch {
		case v.boolean:
			booleans = append(booleans, name)
		case t.options.Decimal != "":
		case v.style == commaStyle:
			commas = append(commas, name)
		case t.source.delimiter == ';' && e.has(eitherPoint) && !e.has(pointCells):
			doubtful = append(doubtful, name)
		}
	}
	for _, note := range []struct {
		format  string
		columns []string
	}{
		{"missing numbers became NULL in %s", missing},
		{"true and false became 1 and 0 in %s", booleans},
		{"commas were read as decimal marks in %s", commas},
		{"points were read as decimal marks in %s; if they separate thousands, add --decimal ,", doubtful},
		{"spaces that the file marks as part of a text were kept in %s; trim() removes them", padded},
	} {
		if len(note.columns) > 0 {
			report.Notef(ctx, note.format, listSome(note.columns))
		}
	}
}

// explainText names the cell that kept a column from being numeric, unless the column is plainly words.
func (t *Table) explainText(ctx context.Context, name string, e *evidence, v verdict) {
	cell, numbers := t.cell(v.fault), e[numberCells].count+e[codeCells].count+e[hugeCells].count
	switch {
	case v.cure != "":
		report.Notef(ctx, "column %s is text because of %s; %s", name, cell, v.cure)
	case v.fault == &e[codeCells], v.fault == &e[hugeCells]:
		if 4*numbers >= e[wordCells].count && e.has(bareCells) {
			report.Notef(ctx, "column %s is text because a number would not keep every character of %s", name, cell)
		}
	case localDate().MatchString(v.fault.text):
		report.Notef(ctx, "column %s holds dates such as %s, which stay as written; SQL sorts and computes only with dates like 2024-01-31", name, cell)
	case numbers > 0 && 4*numbers >= e[wordCells].count+e[booleanCells].count, decorated().MatchString(v.fault.text):
		report.Notef(ctx, "column %s is text because %s is not a plain number", name, cell)
	}
}

// cell describes a cell for a message.
func (t *Table) cell(first *tally) string {
	if first.text == "" {
		return fmt.Sprintf("the empty cell in %s %d", t.source.unit, first.place)
	}
	return fmt.Sprintf("%s in %s %d", excerpt(first.text), t.source.unit, first.place)
}

// excerpt quotes the start of a text.
func excerpt(text string) string {
	const longest = 40
	if short := fmt.Sprintf("%.*s", longest, text); short != text {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}

func listSome(items []string) string { return report.ListSome(items, mostListed) }
