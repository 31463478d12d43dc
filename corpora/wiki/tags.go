package wiki

import "strings"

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
