package complexity

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"lsdb/engine/segment"
)

// The sentence splitter takes hints from line breaks and from the kind of
// space. A score must not, so it is taken on text with even spacing.

// shift says how much had been taken out of a text before a point of the evened one.
type shift struct{ at, bytes, characters int }

// evenSpacing makes each run of spaces a single one, or none before a comma. A blank line
// stays, and so does a line break before a bullet or a number.
func evenSpacing(text string) (even string, shifts []shift) {
	if isEven(text) {
		return text, nil
	}
	var (
		out     strings.Builder
		removed shift
	)
	for text != "" {
		word := strings.IndexFunc(text, unicode.IsSpace)
		if word < 0 {
			word = len(text)
		}
		rest := strings.TrimLeftFunc(text[word:], unicode.IsSpace)
		run, gap := text[word:len(text)-len(rest)], " "
		next, _ := utf8.DecodeRuneInString(rest)
		switch lines := max(strings.Count(run, "\n"), strings.Count(run, "\r")); {
		case run == "":
			gap = ""
		case lines > 1 || strings.ContainsAny(run, "\f\u2029"):
			gap = "\n\n"
		case next == ',':
			gap = ""
		case lines == 1 && (unicode.IsDigit(next) || strings.ContainsRune("-*•·▪‣◦#", next)):
			gap = "\n"
		}
		out.WriteString(text[:word])
		if out.WriteString(gap); run != gap {
			removed = shift{out.Len(), removed.bytes + len(run) - len(gap), removed.characters + utf8.RuneCountInString(run) - len(gap)}
			shifts = append(shifts, removed)
		}
		text = rest
	}
	return out.String(), shifts
}

func isEven(text string) bool {
	for _, r := range text {
		if (r < ' ' || r >= utf8.RuneSelf) && unicode.IsSpace(r) {
			return false
		}
	}
	return !strings.Contains(text, "  ") && !strings.Contains(text, " ,")
}

// oneCopy returns the shortest part that an evened text only repeats, with the
// gap after it, and how often it stands. Nothing else tells where a copy
// without a final stop ends.
func oneCopy(text string) (part string, copies int) {
	body := strings.Trim(text, " \n")
	part, copies = text, 1
	for gap := 1; gap <= len("\n\n"); gap++ {
		length := len(body) + gap // the last copy lacks its gap
		for small := 2; small*small <= length; small++ {
			if length%small > 0 {
				continue
			}
			for _, n := range [...]int{small, length / small} {
				p := length / n
				if n > copies && p > gap && body[p-1] <= ' ' && body[p-gap] <= ' ' && body[p:] == body[:len(body)-p] {
					part, copies = text[:strings.Index(text, body[:1])+p], n
				}
			}
		}
	}
	return part, copies
}

// restore moves a span of the evened text to its place in the original.
func restore(span segment.Span, shifts []shift) segment.Span {
	before := func(at int) shift {
		if n := sort.Search(len(shifts), func(i int) bool { return shifts[i].at > at }); n > 0 {
			return shifts[n-1]
		}
		return shift{}
	}
	start, end := before(span.From), before(span.To-1)
	return segment.Span{
		From: span.From + start.bytes, To: span.To + end.bytes,
		Start: span.Start + start.characters, Length: span.Length + end.characters - start.characters,
	}
}
