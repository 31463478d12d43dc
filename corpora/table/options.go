package table

import (
	"fmt"
	"slices"
	"strings"
)

// Options settles what a file leaves open. The zero value suits most files.
type Options struct {
	// Format is csv, tsv, json, jsonl, xlsx, parquet or idx. By default the
	// file's contents and extension decide.
	Format string
	// Encoding names the encoding of text without a byte-order mark; UTF-8 by default.
	Encoding string
	// Delimiter separates fields: one ASCII character, or "tab".
	Delimiter string
	// Quote is "on" if double quotes enclose fields, and "off" if they are ordinary characters.
	Quote string
	// Decimal is the decimal mark, "." or ",".
	Decimal string
	// Skip is the number of lines above the header. If nil, a title is looked for.
	Skip *int
	// NoHeader says that the first row is data. The columns are then column1, column2, ...
	NoHeader bool
	// Sheet is the name of a workbook's sheet, or its number from 1.
	Sheet string
	// Text names columns to keep as text whatever they hold.
	Text []string
	// Keep names numeric columns to leave out of the vector of a very wide table.
	Keep []string
}

func (o Options) check() error {
	switch {
	case !slices.Contains([]string{"", ".", ","}, o.Decimal):
		return fmt.Errorf(`--decimal takes "." or ",", not %q`, o.Decimal)
	case !slices.Contains([]string{"", "on", "off"}, o.Quote):
		return fmt.Errorf("--quote takes on or off, not %q", o.Quote)
	case o.Skip != nil && *o.Skip < 0:
		return fmt.Errorf("--skip takes a number of lines, not %d", *o.Skip)
	}
	return nil
}

// indexFold finds a column's name without regard to case, or returns -1.
func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
