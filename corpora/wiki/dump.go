// Package wiki reads MediaWiki XML dumps, and turns wiki markup into plain text.
package wiki

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Page is the last revision of a page in a dump.
type Page struct {
	ID        int64     `xml:"id"`
	Title     string    `xml:"title"`
	Namespace int       `xml:"ns"`
	Redirect  *struct{} `xml:"redirect"`
	Timestamp string    `xml:"revision>timestamp"`
	Markup    string    `xml:"revision>text"`
}

// IsRedirect reports whether the page only points to another.
func (p *Page) IsRedirect() bool {
	const word = "#REDIRECT"
	start := strings.TrimSpace(p.Markup)
	return p.Redirect != nil || strings.EqualFold(start[:min(len(start), len(word))], word)
}

// IsErrorPage reports whether a text is one of MediaWiki's own messages, saved
// in place of an article (Issouani 4.2.1, indicator 2).
func IsErrorPage(text string) bool {
	const longestMessage = 3000 // a longer text may merely quote one
	if len(text) > longestMessage {
		return false
	}
	for _, message := range [...]string{
		"Pages for logged out editors",
		"Other reasons this message may be displayed",
		"does not have an article with this exact name",
		"There is currently no text in this page",
	} {
		if strings.Contains(text, message) {
			return true
		}
	}
	return false
}

// Read streams the pages of a dump in UTF-8. An error names its line.
func Read(input io.Reader, yield func(*Page) error) error {
	decoder := xml.NewDecoder(input)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for opened := false; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && opened {
			return nil
		} else if err != nil {
			return located(decoder, err)
		}
		start, ok := token.(xml.StartElement)
		switch {
		case !ok:
		case !opened && start.Name.Local != "mediawiki":
			return located(decoder, fmt.Errorf("it opens with <%s>, but a MediaWiki dump opens with <mediawiki>", start.Name.Local))
		case start.Name.Local == "page":
			var page Page
			if err := decoder.DecodeElement(&page, &start); err != nil {
				return located(decoder, err)
			}
			if err := yield(&page); err != nil {
				return err
			}
		default:
			opened = true
		}
	}
}

func located(decoder *xml.Decoder, err error) error {
	line, _ := decoder.InputPos()
	if syntax := (*xml.SyntaxError)(nil); errors.As(err, &syntax) {
		return fmt.Errorf("line %d: the XML is damaged or cut short: %s", syntax.Line, syntax.Msg)
	} else if errors.Is(err, io.EOF) {
		err = errors.New("there is no <mediawiki> element")
	}
	return fmt.Errorf("line %d: %w", line, err)
}
