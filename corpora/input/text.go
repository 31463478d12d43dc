package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the contents from their start as UTF-8. A byte-order mark
// settles the encoding; without one it is the named one, or UTF-8 if name is
// empty. Bytes that are not UTF-8 are an error that names their line.
func (f *File) Text(name string) (io.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if name != "" {
		named, err := htmlindex.Get(name)
		if err != nil {
			return nil, fmt.Errorf("there is no encoding %q; try windows-1252, utf-16le, macintosh, shift_jis or gbk", name)
		}
		if named != unicode.UTF8 { // whose decoder would replace bad bytes in silence
			decoder = named.NewDecoder()
		}
	}
	contents, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	return &textReader{text: transform.NewReader(contents, transform.Chain(unicode.BOMOverride(decoder), validator{}))}, nil
}

// validator is encoding.UTF8Validator, which goes byte by byte, behind the much quicker utf8.Valid.
type validator struct{ transform.NopResetter }

func (validator) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if len(src) <= len(dst) && utf8.Valid(src) {
		return copy(dst, src), len(src), nil
	}
	return encoding.UTF8Validator.Transform(dst, src, atEOF)
}

// textReader counts lines, to say where the text went wrong.
type textReader struct {
	text  io.Reader
	lines int
}

func (r *textReader) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	r.lines += bytes.Count(p[:n], []byte{'\n'})
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = fmt.Errorf("line %d is not UTF-8 text; name the file's encoding, as in --encoding windows-1252", r.lines+1)
	}
	return n, err
}
