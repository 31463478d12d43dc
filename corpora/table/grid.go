package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

// openGrid finds the table in rows of cells as people lay them out, with a
// title above, empty rows between and stray separators after.
func openGrid(ctx context.Context, grid source, options Options) (*source, error) {
	records, err := sample(grid.scan)
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, errors.New("there is no table here, not even a header")
	}
	at, sure := 0, true
	if options.Skip == nil && !options.NoHeader {
		at, sure = findHeader(records)
	}
	header := records[at]
	if title := excerpt(firstText(records[0].cells)); !sure {
		return nil, fmt.Errorf("%s %d, %s, could be a title or the header; add --skip %d if the header is %s %d, or else --skip 0",
			grid.unit, records[0].place, title, header.place-1, grid.unit, header.place)
	} else if at > 0 {
		report.Notef(ctx, "the header is %s %d, so the title %s above it was left out; --skip sets this", grid.unit, header.place, title)
	}
	width := len(header.cells)
	if grid.delimiter == 0 { // A sheet's rows end at their last cell.
		for _, r := range records[at:] {
			width = max(width, len(r.cells))
		}
	}
	table, firstRow := grid, header.place
	table.names = make([]string, width)
	if !options.NoHeader {
		firstRow++
		for i, cell := range header.cells {
			if !isEmpty(cell) {
				table.names[i] = cell.String()
			}
		}
		if looksLikeData(header.cells) {
			report.Notef(ctx, "%s %d holds numbers but was taken as the header; if it is data, add --no-header", grid.unit, header.place)
		}
	}
	ctx, _ = report.Collect(ctx) // Each pass finds the same faults.
	table.scan = func(emit func(int, []dataset.Value) error) error { return scanRows(ctx, grid, firstRow, width, emit) }
	return &table, nil
}

// scanRows emits a grid's rows from firstRow on.
func scanRows(ctx context.Context, grid source, firstRow, width int, emit func(int, []dataset.Value) error) error {
	var short, last tally
	err := grid.scan(func(place int, cells []dataset.Value) error {
		used := extent(cells)
		switch {
		case place < firstRow, used == 0, used == 1 && cells[0].Bytes == "```": // the end of a pasted code block
			return nil
		case used > width:
			return fmt.Errorf("%s %d has %d fields, but the header has %d; quote any field that holds the delimiter, or set --delimiter or --skip", grid.unit, place, used, width)
		case len(cells) < width && grid.delimiter != 0:
			short.add(place, firstText(cells))
		}
		last.place, last.text = place, firstText(cells)
		return emit(place, cells[:min(len(cells), width)])
	})
	if err != nil {
		return err
	}
	if short.count > 0 {
		report.Notef(ctx, "rows with fewer fields than the header were filled with NULL (%d, first %s in %s %d)", short.count, excerpt(short.text), grid.unit, short.place)
	}
	if slices.Contains([]string{"total", "totals", "grand total", "sum"}, strings.ToLower(strings.TrimSuffix(last.text, ":"))) {
		report.Notef(ctx, "the last row, %s %d, starts with %q and was imported like any other; delete it if it is a totals row", grid.unit, last.place, last.text)
	}
	return nil
}

func firstText(cells []dataset.Value) string {
	for i := range cells {
		if cells[i].Bytes != "" {
			return cells[i].Bytes
		}
	}
	return ""
}

// looksLikeData reports whether at least half of a header's cells are numbers.
func looksLikeData(cells []dataset.Value) bool {
	words := slices.DeleteFunc(slices.Clone(cells), isNumber)
	return 2*filled(words) <= filled(cells)
}
