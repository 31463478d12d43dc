package table

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"lsdb/engine/dataset"
)

const (
	chunkSize = 128 << 10
	// longestRecord stops a quote that is never closed from filling memory.
	longestRecord = 256 << 20
)

// errQuote marks the errors of a file whose quotes do not enclose its fields.
var errQuote = errors.New("if quotes are ordinary characters in this file, add --quote off")

// splitter cuts delimited text into records. Unlike encoding/csv it takes any
// line end, can leave quotes alone, tells quoted spaces from stray ones, and
// allocates for each chunk of the file instead of each record.
type splitter struct {
	delimiter byte
	quoting   bool

	stops [256]bool // the bytes that end an unquoted field
	cells []dataset.Value
	line  int
	// What the quoted fields so far have held.
	sawQuoted, sawDoubled, sawBreak bool
}

// scan reads text to its end, after skipping some lines.
func (s *splitter) scan(text io.Reader, skip int, emit func(int, []dataset.Value) error) error {
	s.line = 1
	s.stops[s.delimiter], s.stops['\n'], s.stops['\r'] = true, true, true
	var rest string
	var buffer []byte
	for {
		if len(rest) > longestRecord {
			return fmt.Errorf("the record in line %d is longer than %d MB, perhaps from a quote that is never closed; %w", s.line, longestRecord>>20, errQuote)
		}
		if size := max(chunkSize, 2*len(rest)); len(buffer) < size {
			buffer = make([]byte, size)
		}
		kept := copy(buffer, rest)
		n, err := io.ReadFull(text, buffer[kept:])
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return err
		}
		if rest = string(buffer[:kept+n]); last {
			rest += "\n"
		}
		for rest != "" {
			line := s.line
			size, err := s.record(rest, s.quoting && line > skip, last)
			if err == nil && size > 0 && line > skip {
				err = emit(line, s.cells)
			}
			if err != nil {
				return err
			}
			if size == 0 {
				break
			}
			rest = rest[size:]
		}
		if last {
			return nil
		}
	}
}

// record reads the first record of text into s.cells and returns its size, or
// 0 if it may go on past the text. The last text ends with a line end.
func (s *splitter) record(text string, quoting, last bool) (int, error) {
	s.cells = s.cells[:0]
	breaks := 0
	for at := 0; ; at++ {
		for s.delimiter == ' ' && at < len(text) && text[at] == ' ' { // Spaces that align columns count as one.
			at++
		}
		start := at
		for at < len(text) && !s.stops[text[at]] {
			at++
		}
		field := trim(text[start:at])
		if quoting && field != "" && field[0] == '"' {
			var err error
			field, at, err = s.quoted(text, start+strings.IndexByte(text[start:], '"'), s.line+breaks, last)
			if err != nil {
				return 0, err
			}
			breaks += strings.Count(field, "\n")
		}
		if at == len(text) || text[at] == '\r' && at+1 == len(text) {
			return 0, nil
		}
		s.cells = append(s.cells, dataset.Value{Kind: untyped, Bytes: field})
		if text[at] == s.delimiter {
			continue
		}
		if text[at] == '\r' {
			if text[at+1] == '\n' {
				at++
			}
			// The line ends within cells were rewritten along with the file's own.
			for i := 0; breaks > 0 && i < len(s.cells); i++ {
				s.cells[i].Bytes = strings.ReplaceAll(s.cells[i].Bytes, "\r\n", "\n")
			}
		}
		s.line += breaks + 1
		return at + 1, nil
	}
}

// quoted reads the field whose quote opens at text[open], and returns where the field ends.
func (s *splitter) quoted(text string, open, line int, last bool) (field string, end int, err error) {
	doubled := false
	for end = open + 1; ; end++ {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 && last {
			return "", 0, fmt.Errorf("the quote that opens in line %d is never closed; %w", line, errQuote)
		}
		if end += next + 1; next < 0 || end == len(text) {
			return "", len(text), nil
		}
		if text[end] != '"' {
			break
		}
		doubled = true
	}
	field = text[open+1 : end-1]
	for end < len(text) && !s.stops[text[end]] {
		if text[end] != ' ' && text[end] != '\t' {
			return "", 0, fmt.Errorf("line %d has text after the closing quote of %s; %w", line, excerpt(field), errQuote)
		}
		end++
	}
	if doubled {
		field = strings.ReplaceAll(field, `""`, `"`)
	}
	s.sawQuoted, s.sawDoubled = true, s.sawDoubled || doubled
	s.sawBreak = s.sawBreak || s.delimiter == '\t' && strings.ContainsAny(field, "\t\r\n")
	return field, end, nil
}
