package corpora

import (
	"bytes"
	"io"
	"strings"
)

// cleanText makes a text the same whichever system saved it. A NUL becomes a
// space, because SQL's substr and length would take it for the end.
func cleanText(text string) string {
	if !strings.ContainsAny(text, "\r\x00") {
		return text
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", " ").Replace(text)
}

// cleanReader is cleanText for a stream.
type cleanReader struct {
	text    io.Reader
	afterCR bool
	sawNUL  *bool
}

func (r *cleanReader) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		n, err = r.text.Read(p)
		chunk := p[:n]
		if r.afterCR && n > 0 {
			chunk, r.afterCR = bytes.TrimPrefix(chunk, []byte("\n")), false
		}
		hasNUL := bytes.IndexByte(chunk, 0) >= 0
		if hasNUL || len(chunk) < n || bytes.IndexByte(chunk, '\r') >= 0 {
			r.afterCR, *r.sawNUL = bytes.HasSuffix(chunk, []byte("\r")), *r.sawNUL || hasNUL
			n = copy(p, cleanText(string(chunk)))
		}
	}
	return n, err
}
