package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

func csvFormat() format { return delimitedFormat("csv", ',', ".csv") }
func tsvFormat() format { return delimitedFormat("tsv", '\t', ".tsv", ".tab") }

func delimitedFormat(name string, usual byte, extensions ...string) format {
	return format{
		name:       name,
		extensions: extensions,
		open: func(ctx context.Context, file *input.File, options Options) (*source, error) {
			return delimited{file: file, options: options}.open(ctx, usual)
		},
		write: func(out *bufio.Writer, names []string) Writer { return newDelimitedWriter(out, names, usual) },
	}
}

// delimited is a text file whose dialect is still to be found.
type delimited struct {
	file    *input.File
	options Options
	skip    int
}

func (d delimited) open(ctx context.Context, usual byte) (*source, error) {
	text, err := d.file.Text(d.options.Encoding)
	if err != nil {
		return nil, err
	}
	head, err := io.ReadAll(io.LimitReader(text, 16))
	if err != nil {
		return nil, err
	}
	if bytes.Count(head, []byte{0}) > 1 {
		return nil, errors.New("this is not a table in text; if it is UTF-16, add --encoding utf-16le")
	}
	// Excel reads a first line such as "sep=;" as the delimiter.
	if first := strings.FieldsFunc(string(head), func(r rune) bool { return r == '\r' || r == '\n' }); len(first) > 0 {
		if named, found := strings.CutPrefix(first[0], "sep="); found && len(named) == 1 {
			d.skip, usual = 1, named[0]
		}
	}
	if d.options.Skip != nil {
		d.skip = *d.options.Skip
	}
	delimiter, err := d.delimiter(ctx, usual)
	if err != nil {
		return nil, err
	}
	quoting := d.options.Quote != "off"
	if delimiter == '\t' && d.options.Quote == "" {
		if quoting, err = d.tabsQuoted(ctx); err != nil {
			return nil, err
		}
	}
	return openGrid(ctx, source{scan: d.scanner(delimiter, quoting), unit: "line", delimiter: delimiter}, d.options)
}

func (d delimited) scanner(delimiter byte, quoting bool) scanner {
	return func(emit func(int, []dataset.Value) error) error {
		return d.scan(&splitter{delimiter: delimiter, quoting: quoting}, emit)
	}
}

func (d delimited) scan(s *splitter, emit func(int, []dataset.Value) error) error {
	text, err := d.file.Text(d.options.Encoding)
	if err != nil {
		return err
	}
	return s.scan(text, d.skip, emit)
}

// delimiter returns the one that the user named, or else the one that cuts the
// most of the first records into equally many fields.
func (d delimited) delimiter(ctx context.Context, usual byte) (byte, error) {
	switch named := d.options.Delimiter; {
	case named == "tab", named == `\t`:
		return '\t', nil
	case len(named) == 1 && !strings.ContainsAny(named, "\"\r\n"):
		return named[0], nil
	case named != "":
		return 0, fmt.Errorf(`--delimiter takes one ASCII character or "tab", not %q`, named)
	}
	best, most := usual, 0
	// Ties go to the earlier, which is the less likely to be in every line by chance.
	for _, candidate := range []byte{'\t', ';', ',', '|'} {
		// An error only ends the sample here. The real reading reports it.
		records, _ := sample(d.scanner(candidate, candidate != '\t' && d.options.Quote != "off"))
		width, agreeing := commonest(records, func(r record) int { return len(r.cells) })
		if width < 2 || agreeing <= most {
			continue
		}
		// A single column of prose has commas and semicolons too, but not in its header or in like numbers.
		header, sure := findHeader(records)
		titled := header > 0 && sure && 10*agreeing >= 9*(len(records)-header)
		if candidate == usual || len(records[0].cells) >= width || titled {
			best, most = candidate, agreeing
		}
	}
	if most == 0 {
		d.noteRareDelimiter(ctx)
	}
	return best, nil
}

// noteRareDelimiter points out one that would part every line alike, but is too common in text to assume.
func (d delimited) noteRareDelimiter(ctx context.Context) {
	for _, candidate := range []byte{' ', ':'} {
		records, _ := sample(d.scanner(candidate, false))
		if width, agreeing := commonest(records, func(r record) int { return filled(r.cells) }); width > 1 && agreeing > 2 && agreeing == len(records) {
			report.Notef(ctx, "the file was read as one column; if %q parts its fields, add --delimiter %[1]q", candidate)
		}
	}
}

// tabsQuoted reports whether quotes enclose the fields of a tab-separated file.
// Spreadsheets write such quotes, but in most corpora they are part of the text.
// They count only if all are well formed and something shows that they are needed.
func (d delimited) tabsQuoted(ctx context.Context) (bool, error) {
	if found, err := d.hasQuote(ctx); !found {
		return false, err
	}
	s := &splitter{delimiter: '\t', quoting: true}
	headerQuoted, records := false, 0
	err := d.scan(s, func(int, []dataset.Value) error {
		if records++; records == 1 {
			headerQuoted = s.sawQuoted
		}
		return ctx.Err()
	})
	switch {
	case errors.Is(err, errQuote):
		return false, nil
	case err != nil, !s.sawQuoted:
		return false, err
	case headerQuoted, s.sawDoubled:
		return true, nil
	}
	if s.sawBreak {
		width := 0
		err = d.scan(&splitter{delimiter: '\t'}, func(_ int, cells []dataset.Value) error {
			if width > 1 && len(cells) != width && extent(cells) > 0 {
				return errEnough
			}
			width = max(width, len(cells))
			return ctx.Err()
		})
		if errors.Is(err, errEnough) {
			return true, nil
		}
	}
	report.Notef(ctx, "quotes were kept as part of the text; if they only enclose fields, add --quote on")
	return false, err
}

func (d delimited) hasQuote(ctx context.Context) (bool, error) {
	contents, err := d.file.Bytes()
	chunk := make([]byte, chunkSize)
	for err == nil {
		var n int
		if n, err = contents.Read(chunk); bytes.IndexByte(chunk[:n], '"') >= 0 {
			return true, nil
		}
		if err == nil {
			err = ctx.Err()
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return false, err
}
