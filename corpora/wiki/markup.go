package wiki

import (
	"html"
	"strings"
)

// PlainText returns the prose of a page, with a blank line between paragraphs.
// Templates, tables, references, pictures and categories go, and links leave
// their labels. Each pass takes linear time, whatever is left unclosed.
func PlainText(markup string) string {
	text := removeTags(markup)
	text = rewriteNested(text, "{{", "}}", templateText)
	text = rewriteNested(text, "[[", "]]", linkText)
	return layOut(removeExternalLinks(text))
}

// removeTags drops comments and HTML tags, and the content of those that hold no prose.
func removeTags(text string) string {
	var out strings.Builder
	lower, unclosed := lowerASCII(text), map[string]bool{}
	// past returns the offset after the next end mark, or -1.
	past := func(from int, mark string) int {
		if !unclosed[mark] {
			if i := strings.Index(lower[from:], mark); i >= 0 {
				return from + i + len(mark)
			}
			unclosed[mark] = true
		}
		return -1
	}
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '<')
		if next < 0 {
			return out.String() + text[at:]
		}
		out.WriteString(text[at : at+next])
		if at += next; strings.HasPrefix(text[at:], "<!--") {
			if at = past(at, "-->"); at < 0 {
				return out.String()
			}
			continue
		}
		name, length := tagAt(lower[at:])
		kind := kindOfTag(name)
		if kind == notATag {
			out.WriteByte('<')
			at++
			continue
		}
		opens := text[at+1] != '/' && text[at+length-2] != '/'
		at += length
		if kind == breaking {
			out.WriteByte(' ')
		} else if opens && kind != inline {
			if end := past(at, "</"+name); end >= 0 {
				end -= len("</" + name)
				if kind == verbatim {
					escape(&out, text[at:end])
				}
				at = end
			}
		}
	}
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

// tagAt returns the name and the length of the tag that opens a text, if one does.
func tagAt(text string) (name string, length int) {
	end := strings.IndexAny(text[1:], "<>") + 1
	if end == 0 || text[end] != '>' {
		return "", 0
	}
	name = strings.TrimPrefix(text[1:end], "/")
	if i := strings.IndexAny(name, " \t\n/"); i >= 0 {
		name = name[:i]
	}
	return name, end + 1
}

const (
	notATag  = iota
	inline   // the tag goes and its content stays
	breaking // likewise, leaving a space
	verbatim // its content is not markup
	noProse  // its content goes too
)

func kindOfTag(name string) int {
	switch name {
	case "ref", "references", "gallery", "math", "chem", "ce", "timeline", "imagemap", "score", "graph", "hiero", "syntaxhighlight", "source",
		"table", "mapframe", "maplink", "templatedata", "templatestyles", "inputbox", "categorytree", "includeonly", "indicator", "script", "style":
		return noProse
	case "nowiki", "pre":
		return verbatim
	case "br", "hr", "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "center", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6":
		return breaking
	case "a", "b", "i", "u", "s", "q", "em", "strong", "small", "big", "sub", "sup", "span", "font", "code", "tt", "var", "kbd", "samp", "abbr", "cite",
		"del", "ins", "strike", "mark", "dfn", "bdi", "time", "wbr", "poem", "section", "noinclude", "onlyinclude":
		return inline
	}
	return notATag
}

// escape hides markup characters as entities, which the last pass turns back.
func escape(out *strings.Builder, text string) {
	const special = "[]{}|'=*"
	entities := [...]string{"&#91;", "&#93;", "&#123;", "&#125;", "&#124;", "&#39;", "&#61;", "&#42;"}
	for i := range len(text) {
		if which := strings.IndexByte(special, text[i]); which >= 0 {
			out.WriteString(entities[which])
		} else {
			out.WriteByte(text[i])
		}
	}
}

// rewriteNested replaces each bracketed stretch, innermost first. Brackets without a partner go.
func rewriteNested(text, opening, closing string, rewrite func(inside string) string) string {
	const deepest = 40 // as in MediaWiki; it bounds how often a stretch is copied
	out, starts := make([]byte, 0, len(text)), []int(nil)
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == opening[0] && strings.HasPrefix(text[at:], opening):
			starts = append(starts, len(out))
			at++
		case c == closing[0] && strings.HasPrefix(text[at:], closing):
			if last := len(starts) - 1; last >= 0 {
				if last < deepest {
					out = append(out[:starts[last]], rewrite(string(out[starts[last]:]))...)
				}
				starts = starts[:last]
			}
			at++
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// templateText keeps the words of the few templates that stand inside sentences.
func templateText(inside string) string {
	name, rest, _ := strings.Cut(inside, "|")
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "nowrap", "nobr", "small", "em", "math", "mvar":
		return strings.TrimPrefix(rest, "1=")
	case "lang":
		_, rest, _ = strings.Cut(rest, "|")
		if !strings.Contains(rest, "[[") {
			rest, _, _ = strings.Cut(rest, "|")
		}
		return rest
	case "convert", "cvt":
		// A number and its unit, or a range such as 3|to|5|km.
		parts, keep := strings.SplitN(rest, "|", 5), 2
		if len(parts) > 3 && strings.Contains(" to and or by x - – ", " "+parts[1]+" ") {
			keep = 4
		}
		return strings.Join(parts[:min(keep, len(parts))], " ")
	case "ndash", "snd":
		return " – "
	case "nbsp":
		return " "
	case "'s":
		return "'s"
	}
	return ""
}

func linkText(inside string) string {
	target, label, labelled := strings.Cut(inside, "|")
	if space, page, found := strings.Cut(target, ":"); found {
		switch strings.ToLower(strings.TrimSpace(space)) {
		case "file", "image", "media", "category", "fichier", "catégorie", "datei", "bild", "kategorie", "archivo", "imagen", "categoría",
			"categoria", "immagine", "ficheiro", "bestand", "categorie", "plik", "kategoria", "файл", "категория":
			return ""
		}
		// A picture in any language has a file's ending; a link to another language has its code and no label.
		ending := strings.ToLower(strings.TrimSpace(page[strings.LastIndexByte(page, '.')+1:]))
		if strings.Contains(page, ".") && strings.Contains(" jpg jpeg png svg gif tif tiff webp ogg webm ", " "+ending+" ") || !labelled && isLanguageCode(space) {
			return ""
		}
	}
	if label != "" {
		return label
	}
	return strings.TrimPrefix(target, ":")
}

func isLanguageCode(code string) bool {
	first, _, _ := strings.Cut(code, "-")
	return code == "simple" || (len(first) == 2 || len(first) == 3) && strings.Trim(code, "abcdefghijklmnopqrstuvwxyz-") == ""
}

// removeExternalLinks turns [address label] into its label, and drops footnote marks such as [4].
func removeExternalLinks(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "[")
		out.WriteString(before)
		if text = after; !found {
			return out.String()
		}
		end := strings.IndexAny(after, "[]\n")
		if end > 0 && after[end] == ']' {
			address, label, _ := strings.Cut(after[:end], " ")
			isMark := end <= 3 && strings.Trim(after[:end], "0123456789") == ""
			if isMark || strings.Contains(address, "//") || strings.HasPrefix(address, "mailto:") {
				out.WriteString(label)
				text = after[end+1:]
				continue
			}
		}
		out.WriteByte('[')
	}
}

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
	words := strings.Fields(html.UnescapeString(text))
	kept := words[:0]
	for _, word := range words {
		if len(word) < 5 || !strings.HasPrefix(word, "__") || !strings.HasSuffix(word, "__") || word != strings.ToUpper(word) {
			kept = append(kept, word)
		}
	}
	text = strings.Join(kept, " ")
	for _, fix := range [...][2]string{{"( ", "("}, {"(; ", "("}, {"(, ", "("}, {" )", ")"}, {" ()", ""}, {" ,", ","}, {" . ", ". "}} {
		text = strings.ReplaceAll(text, fix[0], fix[1])
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
