package table

import (
	"bytes"
	"context"
	"encoding/xml"
	"math"
	"strconv"
	"strings"
	"time"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
)

// xlsxColumns is the width of an Excel sheet.
const xlsxColumns = 16384

func xlsxFormat() format {
	return format{
		name:       "xlsx",
		extensions: []string{".xlsx", ".xlsm"},
		signed:     func(head []byte) bool { return bytes.HasPrefix(head, []byte("PK\x03\x04")) },
		open:       openXLSX,
	}
}

func openXLSX(ctx context.Context, file *input.File, options Options) (*source, error) {
	book, err := openWorkbook(ctx, file)
	if err != nil {
		return nil, err
	}
	part, err := book.chooseSheet(ctx, options.Sheet)
	if err != nil {
		return nil, err
	}
	skip := 0
	if options.Skip != nil {
		skip = *options.Skip
	}
	return openGrid(ctx, source{unit: "row", scan: book.scanner(part, skip)}, options)
}

// scanner streams a sheet's rows, after skipping some.
func (b *workbook) scanner(part string, skip int) scanner {
	return func(emit func(int, []dataset.Value) error) error {
		var (
			cells       []dataset.Value
			row, last   int
			column      int
			kind, style string
		)
		return b.walk(part, func(start xml.StartElement) {
			switch start.Name.Local {
			case "row":
				cells, column, row = cells[:0], -1, row+1
				if number, err := strconv.Atoi(attribute(start, "r")); err == nil {
					row = number
				}
			case "c":
				column, kind, style = columnIndex(attribute(start, "r"), column+1), attribute(start, "t"), attribute(start, "s")
			}
		}, func(name, text string) (err error) {
			switch {
			case name == "c" && text != "":
				if column < len(cells) || column >= xlsxColumns {
					return errDamagedWorkbook
				}
				cells = append(cells, make([]dataset.Value, column+1-len(cells))...)
				cells[column], err = b.cell(kind, style, text)
			case name == "row" && row > skip:
				if row > last+1 { // Empty rows are not stored, but one may end a title.
					err = emit(row-1, nil)
				}
				if last = row; err == nil {
					err = emit(row, cells)
				}
			}
			return err
		})
	}
}

// columnIndex reads the letters of a reference such as AB12. A cell without one follows the last.
func columnIndex(reference string, next int) int {
	index := 0
	for i := 0; i < len(reference) && i < 4 && reference[i]-'A' < 26; i++ {
		index = index*26 + int(reference[i]-'A') + 1
	}
	if index == 0 {
		return next
	}
	return index - 1
}

// cell gives the stored value, in full precision whatever the sheet shows.
// Text is left to inference, as spreadsheets often hold numbers as text.
func (b *workbook) cell(kind, style, text string) (dataset.Value, error) {
	switch kind {
	case "s":
		index, err := strconv.Atoi(text)
		if err != nil || index < 0 || index >= len(b.texts) {
			return dataset.Value{}, errDamagedWorkbook
		}
		text = b.texts[index]
	case "b":
		text = strconv.FormatBool(text != "0")
	case "", "n":
		n := parsePlain(text)
		if !n.valid() {
			break
		}
		if b.dateStyles[style] && n.real >= 0 && n.real < lastSerial {
			return dataset.TextValue(b.date(n.real)), nil
		}
		if n.shape == integerShape {
			return dataset.IntValue(n.whole), nil
		}
		return dataset.RealValue(n.real), nil
	}
	return dataset.Value{Kind: untyped, Bytes: strings.TrimSpace(text)}, nil
}

// lastSerial is the day after 31 December 9999.
const lastSerial = 2958466

// date writes a serial number of days as SQLite's date functions read it.
func (b *workbook) date(serial float64) string {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if b.from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if serial < 60 { // Excel counts a 29 February 1900.
		epoch = epoch.AddDate(0, 0, 1)
	}
	days, fraction := math.Modf(serial)
	moment := epoch.AddDate(0, 0, int(days)).Add(time.Duration(fraction * float64(24*time.Hour)).Round(time.Millisecond))
	switch {
	case days == 0:
		return moment.Format(timeLayout)
	case fraction == 0:
		return moment.Format(time.DateOnly)
	}
	return moment.Format(timestampLayout)
}

// The forms of time that SQLite's date functions read.
const (
	timeLayout      = "15:04:05.999999999"
	timestampLayout = time.DateOnly + " " + timeLayout
)
