package wiki

import (
	"bytes"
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
				if bytes.HasPrefix(out[starts[last]:], []byte(opening[:1])) && strings.HasPrefix(text[at+1:], closing) {
					at++ // three of each, as in a template's {{{parameter}}}
				}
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
