package table

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"lsdb/corpora/input"
	"lsdb/engine/report"
	"lsdb/engine/suggest"
)

var errDamagedWorkbook = errors.New("this is not an .xlsx workbook, or it is damaged; save it again from the spreadsheet")

// workbook is what an xlsx file's sheets share. It is read here because
// excelize's streaming reader gives either dates or full precision, never both.
type workbook struct {
	archive    *zip.Reader
	sheets     []sheet
	texts      []string
	dateStyles map[string]bool
	from1904   bool
}

type sheet struct {
	name, part string
	hidden     bool
}

func openWorkbook(ctx context.Context, file *input.File) (*workbook, error) {
	contents, err := file.Random(ctx)
	if err != nil {
		return nil, err
	}
	b := &workbook{dateStyles: map[string]bool{}}
	if b.archive, err = zip.NewReader(contents, contents.Size()); err != nil {
		return nil, errDamagedWorkbook
	}
	parts, kinds := map[string]string{}, map[string]string{}
	err = b.walk("xl/_rels/workbook.xml.rels", func(e xml.StartElement) {
		part, absolute := strings.CutPrefix(attribute(e, "Target"), "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		parts[attribute(e, "Id")], kinds[path.Base(attribute(e, "Type"))] = part, part
	}, nil)
	err = errors.Join(err, b.walk("xl/workbook.xml", func(e xml.StartElement) {
		switch e.Name.Local {
		case "workbookPr":
			b.from1904 = b.from1904 || attribute(e, "date1904") == "1" || attribute(e, "date1904") == "true"
		case "sheet":
			hidden := strings.HasSuffix(attribute(e, "state"), "idden")
			b.sheets = append(b.sheets, sheet{attribute(e, "name"), parts[attribute(e, "id")], hidden})
		}
	}, nil))
	if err != nil {
		return nil, errDamagedWorkbook
	}
	if part := kinds["sharedStrings"]; part != "" {
		err = b.walk(part, func(xml.StartElement) {}, func(name, text string) error {
			if name == "si" {
				b.texts = append(b.texts, text)
			}
			return ctx.Err()
		})
	}
	if part := kinds["styles"]; part != "" && err == nil {
		err = b.readStyles(part)
	}
	return b, err
}

var (
	// formatLiterals are the parts of a number format that hold no date codes.
	formatLiterals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`) })
	// escapedCharacter is how a workbook stores characters that XML forbids.
	escapedCharacter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })
)

// readStyles finds the cell styles that show a number as a date or a time.
func (b *workbook) readStyles(part string) error {
	dateFormats := map[string]bool{}
	for _, builtIn := range [][2]int{{14, 22}, {27, 36}, {45, 45}, {47, 47}, {50, 58}} {
		for id := builtIn[0]; id <= builtIn[1]; id++ {
			dateFormats[strconv.Itoa(id)] = true
		}
	}
	style := -1
	return b.walk(part, func(e xml.StartElement) {
		switch id := attribute(e, "numFmtId"); {
		case e.Name.Local == "numFmt":
			code := strings.ToLower(attribute(e, "formatCode"))
			dateFormats[id] = !strings.Contains(code, "[h") && strings.ContainsAny(formatLiterals().ReplaceAllString(code, ""), "ydhs")
		case e.Name.Local == "cellXfs":
			style = 0
		case e.Name.Local == "xf" && style >= 0:
			b.dateStyles[strconv.Itoa(style)] = dateFormats[id]
			style++
		}
	}, nil)
}

// chooseSheet returns the part of the named sheet, or else of the first visible one that
// has several columns, as a cover sheet seldom does.
func (b *workbook) chooseSheet(ctx context.Context, wanted string) (string, error) {
	var names, titles, parts []string
	for _, s := range b.sheets {
		names = append(names, s.name)
	}
	if wanted != "" {
		at := indexFold(names, wanted)
		if number, err := strconv.Atoi(wanted); at < 0 && err == nil && number <= len(names) {
			at = number - 1
		}
		if at < 0 {
			return "", fmt.Errorf("there is no sheet %q%s", wanted, suggest.Hint(wanted, names))
		}
		return b.sheets[at].part, nil
	}
	chosen := -1
	for _, s := range b.sheets {
		records, err := sample(b.scanner(s.part, 0))
		if err != nil {
			return "", err
		}
		if len(records) == 0 || s.hidden {
			continue
		}
		if chosen < 0 && slices.ContainsFunc(records, func(r record) bool { return filled(r.cells) > 1 }) {
			chosen = len(parts)
		}
		titles, parts = append(titles, strconv.Quote(s.name)), append(parts, s.part)
	}
	if len(parts) == 0 {
		return "", errors.New("no visible sheet holds anything")
	}
	if chosen = max(chosen, 0); len(parts) > 1 {
		report.Notef(ctx, "sheet %s was read; --sheet picks among %s", titles[chosen], listSome(titles))
	}
	return parts[chosen], nil
}

// walk streams an XML part. It calls start for each element, and end, if not
// nil, with the text that the current cell or shared string has gathered.
func (b *workbook) walk(part string, start func(xml.StartElement), end func(name, text string) error) error {
	file, err := b.archive.Open(part)
	if err != nil {
		return errDamagedWorkbook
	}
	defer file.Close()
	var (
		text             []byte
		inText, phonetic bool
	)
	for decoder := xml.NewDecoder(file); ; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return errDamagedWorkbook
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			if name == "c" || name == "si" {
				text = text[:0]
			}
			inText, phonetic = name == "v" || name == "t", phonetic || name == "rPh"
			start(token)
		case xml.CharData:
			if inText && !phonetic {
				text = append(text, token...)
			}
		case xml.EndElement:
			name := token.Name.Local
			inText, phonetic = false, phonetic && name != "rPh"
			if end != nil && (name == "c" || name == "si" || name == "row") {
				if err := end(name, unescapeCharacters(string(text))); err != nil {
					return err
				}
			}
		}
	}
}

func unescapeCharacters(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter().ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}

func attribute(element xml.StartElement, name string) string {
	if at := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); at >= 0 {
		return element.Attr[at].Value
	}
	return ""
}
