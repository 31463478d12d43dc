package table

import (
	"bytes"

	"golang.org/x/text/transform"
)

// pythonNumbers turns the NaN and Infinity that Python writes into valid JSON.
type pythonNumbers struct{ inString, escaped bool }

func (p *pythonNumbers) Reset() { *p = pythonNumbers{} }

func (p *pythonNumbers) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < len("9e999") {
			return written, read, transform.ErrShortDst
		}
		c := src[read]
		switch {
		case p.escaped:
			p.escaped = false
		case c == '"':
			p.inString = !p.inString
		case p.inString:
			p.escaped = c == '\\'
		case c == 'N', c == 'I':
			word, valid := "NaN", "null"
			if c == 'I' {
				word, valid = "Infinity", "9e999"
			}
			if len(src)-read < len(word) && !atEOF {
				return written, read, transform.ErrShortSrc
			}
			if bytes.HasPrefix(src[read:], []byte(word)) {
				written, read = written+copy(dst[written:], valid), read+len(word)
				continue
			}
		}
		dst[written] = c
		written, read = written+1, read+1
	}
	return written, read, nil
}
