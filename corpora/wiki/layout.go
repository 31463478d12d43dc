package wiki

import (
	"html"
	"regexp"
	"strings"
	"sync"
)

// layOut reads what is left line by line: tables, headings, lists and paragraphs.
func layOut(text string) string {
	var (
		page       outline
		tableDepth int
	)
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		item := strings.TrimLeft(line, "*#:; ")
		switch {
		case strings.HasPrefix(item, "{|"):
			tableDepth++
			page.endParagraph()
		case tableDepth > 0:
			if strings.HasPrefix(line, "|}") {
				tableDepth--
			}
		case line == "", strings.HasPrefix(line, "----"), line[0] == '|', line[0] == '!':
			page.endParagraph() // the last two are rows of a table that a template opened
		case line[0] == '=' && line[len(line)-1] == '=':
			page.startSection(len(line)-len(strings.TrimLeft(line, "=")), tidy(strings.Trim(line, "=")))
		case item != line:
			page.endParagraph()
			page.lines = append(page.lines, item)
			page.endParagraph()
		default:
			page.lines = append(page.lines, line)
		}
	}
	page.endParagraph()
	return strings.Join(page.paragraphs, "\n\n")
}

// outline gathers paragraphs. A heading is written only once text follows it.
type outline struct {
	paragraphs, lines []string
	headings          []heading
	skipLevel         int // of the section of references being skipped, or 0
}

type heading struct {
	level int
	title string
}

func (o *outline) startSection(level int, title string) {
	if o.endParagraph(); o.skipLevel > 0 && level > o.skipLevel {
		return
	}
	o.skipLevel = 0
	for len(o.headings) > 0 && o.headings[len(o.headings)-1].level >= level {
		o.headings = o.headings[:len(o.headings)-1]
	}
	switch strings.ToLower(title) {
	case "references", "notes", "footnotes", "sources", "bibliography", "further reading", "external links", "other websites",
		"see also", "related pages":
		o.skipLevel = level
	case "":
	default:
		o.headings = append(o.headings, heading{level, title})
	}
}

func (o *outline) endParagraph() {
	text := tidy(strings.Join(o.lines, " "))
	if o.lines = o.lines[:0]; o.skipLevel > 0 || strings.Trim(text, ".,;: ") == "" {
		return
	}
	for _, waiting := range o.headings {
		o.paragraphs = append(o.paragraphs, waiting.title)
	}
	o.headings, o.paragraphs = nil, append(o.paragraphs, text)
}

// tidy removes emphasis, switches such as __TOC__, and the brackets and spaces that removals leave behind.
func tidy(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "'''", ""), "''", "")
	if strings.Contains(text, "__") {
		text = switches().ReplaceAllString(text, "")
	}
	text = strings.Join(strings.Fields(html.UnescapeString(text)), " ")
	for _, fix := range [...][2]string{{"( ", "("}, {"(; ", "("}, {"(, ", "("}, {" )", ")"}, {" ()", ""}, {" ,", ","}, {" . ", ". "}} {
		text = strings.ReplaceAll(text, fix[0], fix[1])
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

var switches = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`__[A-Z_]+__`) })
