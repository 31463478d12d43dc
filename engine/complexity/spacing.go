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
	var (
		out     strings.Builder
		removed shift
		copied  int
	)
	for at := nextUneven(text, 0); at < len(text); at = nextUneven(text, copied) {
		rest := strings.TrimLeftFunc(text[at:], unicode.IsSpace)
		run := text[at : len(text)-len(rest)]
		gap := evenGap(run, rest)
		out.Grow(len(text) - copied + len(gap))
		out.WriteString(text[copied:at])
		if out.WriteString(gap); run != gap {
			removed = shift{out.Len(), removed.bytes + len(run) - len(gap), removed.characters + utf8.RuneCountInString(run) - len(gap)}
			shifts = append(shifts, removed)
		}
		copied = at + len(run)
	}
	if shifts == nil {
		return text, nil
	}
	out.WriteString(text[copied:])
	return out.String(), shifts
}

// nextUneven returns where the first run of spaces from at starts that is more than a plain space between words.
func nextUneven(text string, at int) int {
	var pair uint16
	for i := at; i < len(text); i++ {
		// Single spaces come too irregularly to branch on, so bytes are compared two at a time.
		c := text[i]
		if pair = pair<<8 | uint16(c); c-' ' < utf8.RuneSelf-' ' && pair != ' '<<8|' ' && pair != ' '<<8|',' {
			continue
		}
		if r, _ := utf8.DecodeRuneInString(text[i:]); r == ',' || unicode.IsSpace(r) {
			if pair>>8 == ' ' {
				return i - 1
			}
			return i
		}
	}
	return len(text)
}

// evenGap returns what stands for a run of spaces, given the text after it.
func evenGap(run, rest string) string {
	next, _ := utf8.DecodeRuneInString(rest)
	switch lines := max(strings.Count(run, "\n"), strings.Count(run, "\r")); {
	case lines > 1 || strings.ContainsAny(run, "\f\u2029"):
		return "\n\n"
	case next == ',':
		return ""
	case lines == 1 && (unicode.IsDigit(next) || strings.ContainsRune("-*•·▪‣◦#", next)):
		return "\n"
	}
	return " "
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
