package corpora

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"lsdb/corpora/conllu"
	"lsdb/corpora/webpage"
	"lsdb/corpora/wiki"
	"lsdb/corpora/wordtag"
	"lsdb/engine/annotation"
	"lsdb/engine/report"
)

// SQLite holds a document in memory several times over, so a text file above
// largestDocument becomes several documents of about partBytes.
const (
	largestDocument = 64 << 20
	partBytes       = 8 << 20
)

func (r *corpusReader) readText(file *openFile) error {
	text, err := file.text()
	if err != nil {
		return err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(text, largestDocument+1))
	if err != nil {
		return err
	}
	if text, err = file.text(); err != nil {
		return err
	}
	if size > largestDocument {
		size = partBytes
		report.Notef(r.ctx, "%s is over %d MB, so it was cut into documents of about %d MB", file.name, largestDocument>>20, partBytes>>20)
	}
	var rest string
	for part, last := 1, false; !last; part++ {
		var buffer strings.Builder
		buffer.Grow(len(rest) + int(size))
		buffer.WriteString(rest)
		_, err := io.CopyBuffer(&buffer, io.LimitReader(text, size+1), make([]byte, min(size+1, 32<<10)))
		if err != nil {
			return err
		}
		piece := buffer.String()
		if last = int64(len(piece)-len(rest)) <= size; !last {
			end := cutPlace(piece)
			piece, rest = piece[:end], piece[end:]
		}
		if err := file.emit(incoming{text: piece, part: part}); err != nil {
			return err
		}
	}
	return nil
}

// cutPlace returns the best place in a text's second half to end a document.
func cutPlace(text string) int {
	half := len(text) / 2
	for _, mark := range []string{"\n\n", ".\n", ". ", "\n", " "} {
		if at := strings.LastIndex(text[half:], mark); at >= 0 {
			return half + at + len(mark)
		}
	}
	for !utf8.RuneStart(text[half]) {
		half--
	}
	return half
}

func (r *corpusReader) readHTML(file *openFile) error {
	if head, err := file.contents.Head(1024); err == nil && file.encoding == "" && bytes.Contains(bytes.ToLower(head), []byte("charset=")) {
		_, file.encoding, _ = charset.DetermineEncoding(head, "")
	}
	text, err := file.text()
	if err != nil {
		return err
	}
	limited := &io.LimitedReader{R: text, N: largestDocument}
	page, err := webpage.Read(limited)
	switch {
	case err != nil:
		return err
	case limited.N == 0:
		return fmt.Errorf("the page is over %d MB", largestDocument>>20)
	case wiki.IsErrorPage(page.Text):
		r.skip("error pages", file.name)
	case page.Text == "":
		r.skip("pages with no text", file.name)
	case page.Title == "":
		return file.emit(incoming{text: page.Text})
	default:
		return file.emit(incoming{text: page.Text, meta: appendTextMember(nil, "title", page.Title)})
	}
	return nil
}

func (r *corpusReader) readWiki(file *openFile) error {
	text, err := file.text()
	if err != nil {
		return err
	}
	return wiki.Read(text, func(page *wiki.Page) error {
		if page.Namespace != 0 {
			r.skip("pages that are not articles", page.Title)
			return r.ctx.Err()
		}
		switch prose := wiki.PlainText(page.Markup); {
		case page.IsRedirect():
			r.skip("redirects", page.Title)
		case wiki.IsErrorPage(prose):
			r.skip("error pages", page.Title)
		case prose == "":
			r.skip("pages with no text", page.Title)
		default:
			meta := strconv.AppendInt(append(appendTextMember(nil, "title", page.Title), `,"page":`...), page.ID, 10)
			if page.Timestamp != "" {
				meta = appendTextMember(meta, "timestamp", page.Timestamp)
			}
			return file.emit(incoming{name: page.Title, text: prose, meta: meta})
		}
		return r.ctx.Err()
	})
}

func (r *corpusReader) readCoNLLU(file *openFile) error {
	text, err := file.text()
	if err != nil {
		return err
	}
	reader, emit := conllu.NewReader(text), r.annotatedEmitter(file)
	for err == nil {
		var document *annotation.Document
		if document, err = reader.Next(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = emit(document)
		}
	}
	return err
}

func (r *corpusReader) readWordTag(file *openFile) error {
	text, err := file.text()
	if err != nil {
		return err
	}
	return wordtag.Read(text, conllu.DocumentWords, r.annotatedEmitter(file))
}

// annotatedEmitter numbers the documents of a file that have no name, or that continue a long one.
func (r *corpusReader) annotatedEmitter(file *openFile) func(*annotation.Document) error {
	var (
		previous      string
		part, unnamed int
	)
	return func(document *annotation.Document) error {
		switch document.Name {
		case "":
			unnamed++
			part = unnamed
		case previous:
			part++
		default:
			part = 1
		}
		if previous = document.Name; part == 1 && document.Words() >= conllu.DocumentWords {
			report.Notef(r.ctx, "in %s, a document is cut at the first sentence after every %d words", file.name, conllu.DocumentWords)
		}
		return file.emit(incoming{name: document.Name, part: part, text: document.Text, sentences: document.Sentences})
	}
}
