package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/transform"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
	"lsdb/engine/report"
)

func jsonFormat() format {
	return format{
		name:       "json",
		extensions: []string{".json"},
		likely: func(head []byte) bool {
			head = bytes.Join(bytes.Fields(bytes.TrimPrefix(head, []byte("\ufeff"))), nil)
			return bytes.HasPrefix(head, []byte(`{"`)) || bytes.HasPrefix(head, []byte("[{")) || bytes.HasPrefix(head, []byte("[["))
		},
		open: func(ctx context.Context, file *input.File, options Options) (*source, error) {
			return (&jsonFile{file: file, encoding: options.Encoding}).open(ctx)
		},
		write: func(out *bufio.Writer, names []string) Writer { return newJSONWriter(out, names, true) },
	}
}

func jsonLinesFormat() format {
	return format{
		name:       "jsonl",
		extensions: []string{".jsonl", ".ndjson"},
		open: func(ctx context.Context, file *input.File, options Options) (*source, error) {
			j := &jsonFile{file: file, encoding: options.Encoding}
			j.lines = !j.startsWith('[', '{') // which is one array of records under the wrong name
			return j.open(ctx)
		},
		write: func(out *bufio.Writer, names []string) Writer { return newJSONWriter(out, names, false) },
	}
}

// jsonFile holds records in an array, one after another, or in an array within one object.
type jsonFile struct {
	file     *input.File
	encoding string
	lines    bool // each value at the top is a record, even an array
	// wrapper is the key under which the records stand, if they do.
	wrapper *string

	names   []string
	columns map[string]int
	// namesOnly leaves the cells empty.
	namesOnly bool
	cells     []dataset.Value
	scratch   []byte
}

func (j *jsonFile) open(ctx context.Context) (*source, error) {
	// Any record may bring a new key, so the names take a pass of their own.
	records, tables := 0, []string(nil)
	findNames := func(_ int, cells []dataset.Value) error {
		for i := 0; records == 0 && i < len(cells); i++ {
			if cells[i].Kind == dataset.Text && len(cells[i].Bytes) > 2 && cells[i].Bytes[:2] == "[{" {
				tables = append(tables, j.names[i])
			}
		}
		records, j.namesOnly = records+1, true
		return ctx.Err()
	}
	j.columns = map[string]int{}
	err := j.scan(findNames)
	if err == nil && records == 1 && len(tables) == 1 && !j.lines && j.startsWith('{') {
		report.Notef(ctx, "the records under the key %q were imported; --format jsonl imports the whole object as one row", tables[0])
		j.wrapper, j.names, j.columns, j.cells = &tables[0], nil, map[string]int{}, nil
		err = j.scan(findNames)
	}
	if j.namesOnly = false; err == nil && len(j.names) == 0 {
		err = errors.New("there are no records here, so there are no columns to make")
	}
	return &source{names: append([]string{}, j.names...), scan: j.scan, unit: "record", typed: true}, err
}

func (j *jsonFile) startsWith(kinds ...jsontext.Kind) bool {
	text, err := j.text()
	if err != nil {
		return false
	}
	decoder := jsontext.NewDecoder(text)
	for _, kind := range kinds {
		if token, err := decoder.ReadToken(); err != nil || token.Kind() != kind {
			return false
		}
	}
	return true
}

func (j *jsonFile) text() (io.Reader, error) {
	text, err := j.file.Text(j.encoding)
	return transform.NewReader(text, new(pythonNumbers)), err
}

func (j *jsonFile) scan(emit func(int, []dataset.Value) error) error {
	text, err := j.text()
	if err != nil {
		return err
	}
	// Half a surrogate pair, as in a text cut short by JavaScript, is not worth failing for.
	decoder := jsontext.NewDecoder(bufio.NewReaderSize(text, chunkSize), jsontext.AllowInvalidUTF8(true),
		jsontext.AllowDuplicateNames(true)) // which cell finds at far less cost
	return j.explain(j.records(decoder, emit))
}

func (j *jsonFile) records(d *jsontext.Decoder, emit func(int, []dataset.Value) error) error {
	if j.wrapper != nil {
		if err := seekKey(d, *j.wrapper); err != nil {
			return err
		}
	}
	for place, inArray := 1, false; ; {
		var err error
		switch kind := d.PeekKind(); {
		case kind == ']' && j.wrapper != nil:
			return nil
		case kind == 0, kind == ']', kind == '[' && !inArray && !j.lines:
			_, err = d.ReadToken()
			inArray = kind == '['
		default:
			if err = j.record(d); err == nil {
				err = emit(place, j.cells)
			}
			place++
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// seekKey moves into an object, to the value of one of its keys.
func seekKey(d *jsontext.Decoder, key string) error {
	_, err := d.ReadToken()
	for err == nil {
		var name jsontext.Token
		if name, err = d.ReadToken(); err != nil || name.String() == key {
			break
		}
		err = d.SkipValue()
	}
	return err
}

// record reads an object by its keys, an array by position, and anything else as one cell.
func (j *jsonFile) record(d *jsontext.Decoder) error {
	clear(j.cells)
	kind := d.PeekKind()
	if kind != '{' && kind != '[' {
		return j.cell(d, []byte("value"))
	}
	_, err := d.ReadToken()
	for position := int64(1); err == nil; position++ {
		if next := d.PeekKind(); next == '}' || next == ']' || next == 0 {
			_, err = d.ReadToken()
			break
		}
		if kind == '[' {
			err = j.cell(d, strconv.AppendInt([]byte("column"), position, 10))
			continue
		}
		var key jsontext.Value
		if key, err = d.ReadValue(); err == nil {
			err = j.cell(d, j.unquote(key))
		}
	}
	return err
}

func (j *jsonFile) cell(d *jsontext.Decoder, name []byte) error {
	column, known := j.columns[string(name)]
	if !known {
		if column = len(j.names); column == mostColumns {
			return fmt.Errorf("the records have more than %d different keys; a table needs records that share theirs", mostColumns)
		}
		j.columns[string(name)], j.names, j.cells = column, append(j.names, string(name)), append(j.cells, dataset.Value{})
	}
	value, err := d.ReadValue()
	if err != nil || j.namesOnly {
		return err
	}
	if j.cells[column].Kind != dataset.Null {
		return fmt.Errorf("a record has the key %q twice; rename one", j.names[column])
	}
	switch value.Kind() {
	case 'n':
	case '"':
		j.cells[column] = dataset.TextValue(string(j.unquote(value)))
	case '{', '[':
		value = value.Clone()
		err = value.Compact()
		j.cells[column] = dataset.TextValue(string(value))
	default:
		j.cells[column] = jsonNumber(string(value))
	}
	return err
}

// jsonNumber types a number at once, since no locale applies to it. Booleans
// and whole numbers past 64 bits are left to inference.
func jsonNumber(text string) dataset.Value {
	switch n := parsePlain(text); {
	case n.shape == integerShape:
		return dataset.IntValue(n.whole)
	case n.shape == realShape:
		return dataset.RealValue(n.real)
	case n.shape == wordShape && isDigit(text[len(text)-1]): // an infinity, written as 9e999
		infinity, _ := strconv.ParseFloat(text, 64)
		return dataset.RealValue(infinity)
	}
	return dataset.Value{Kind: untyped, Bytes: text}
}

// unquote returns a string's text, valid until the next call.
func (j *jsonFile) unquote(quoted jsontext.Value) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	j.scratch, _ = jsontext.AppendUnquote(j.scratch[:0], quoted) // the decoder has checked it
	return j.scratch
}

// explain rewords a syntax error, with its line and the text there.
func (j *jsonFile) explain(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		for cause := errors.Unwrap(err); cause != nil; cause = errors.Unwrap(err) {
			err = cause // drop the decoder's prefix from a reading error
		}
		return err
	}
	text, err := j.text()
	if err != nil {
		return err
	}
	lines, line := bufio.NewReader(text), 1
	for range syntax.ByteOffset {
		if c, _ := lines.ReadByte(); c == '\n' {
			line++
		}
	}
	if errors.Is(syntax, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the JSON is cut short in line %d", line)
	}
	rest, _ := lines.Peek(20)
	return fmt.Errorf("line %d is not valid JSON at %q: %s; JSON has no comments, trailing commas or single quotes", line, rest, syntax.Err.Error())
}
