package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// scanMark adds the punctuation, symbol or emoji at the reading position.
func (s *Splitter) scanMark() {
	text, from := s.text, s.pos
	if text[from] == ',' && byteAt(text, from+1) == ' ' {
		s.ending = notEnding
		s.emitCounted(from+1, 1)
		return
	}
	r, size := charAt(text, from)
	end, ending := from+size, notEnding
	if face := s.emoticonEnd(); face > 0 {
		s.emit(face)
		s.ending = max(s.ending, weakEnding)
		return
	}
	switch {
	case r == '.' && isDigit(byteAt(text, end)) && !s.touchesWord():
		end = digitsEnd(text, end)
	case isTerminal(r):
		end, ending = terminalEnd(text, from)
	case r == '\'' && byteAt(text, end) == '\'', r == '`' && byteAt(text, end) == '`':
		end++
		ending = s.ending.closed()
	case (isApostrophe(r) || r == '‘') && s.elisionEnd(end) > 0: // word processors turn the mark of "'tis" the wrong way
		end = s.elisionEnd(end)
	case end == s.noteEnd:
		ending = closedEnding
	case isCloser(r):
		ending = s.ending.closed()
	case (r == '@' || r == '#') && isASCIILetter(byteAt(text, end)) && !s.touchesWord():
		for isASCIIAlnum(byteAt(text, end)) || byteAt(text, end) == '_' {
			end++
		}
	case r == '°' && oneOf(byteAt(text, end), "CF") && runEnd(text, end) == end+1:
		end++
	case r < utf8.RuneSelf:
		end = repeatEnd(text, from)
		if end-from >= ruleLength {
			ending = weakEnding
		}
	case r != utf8.RuneError:
		end = clusterEnd(text, from)
		if unicode.Is(unicode.So, r) && s.ending >= fullEnding {
			ending = s.ending
		}
	}
	if quote, size := charAt(text, end); (r == '—' || r == '-' && end > from+1) && isCloser(quote) && !inWord(runeAt(text, end+size)) {
		ending = closedEnding // speech that is cut short
	}
	s.emit(end)
	s.ending = ending
}

// ruleLength is the least length of a line of dashes or stars that sets text apart.
const ruleLength = 4

// touchesWord tells whether a word ends just at the reading position.
func (s *Splitter) touchesWord() bool {
	r, _ := utf8.DecodeLastRuneInString(s.text[:s.pos])
	return inWord(r) || isCloser(r)
}

func isTerminal(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '.' || r == '!' || r == '?'
	}
	return r == '…' || unicode.Is(unicode.Sentence_Terminal, r)
}

func isCloser(r rune) bool { return strings.ContainsRune(`"')]}”’»›」』）`, r) }

// terminalEnd reads a run such as "?!" or "...".
func terminalEnd(text string, from int) (end int, kind ending) {
	end = from
	for r, size := charAt(text, end); isTerminal(r); r, size = charAt(text, end) {
		end += size
	}
	marks := text[from:end]
	if strings.Trim(marks, ".…") != "" {
		return end, fullEnding
	}
	spaced := strings.HasPrefix(text[end:], " . ") || strings.HasSuffix(text[:from], ". ") // ". . ."
	if marks != "." || spaced {
		return end, weakEnding
	}
	return end, fullEnding
}

// repeatEnd reads a run of one ASCII mark, as in "--" or "***", or an arrow.
func repeatEnd(text string, from int) int {
	mark, end := text[from], from+1
	if oneOf(mark, "([{;:") {
		return end
	}
	for byteAt(text, end) == mark {
		end++
	}
	if next := byteAt(text, end); next == '>' && oneOf(mark, "-=") || next == '=' && oneOf(mark, "<>") {
		end++
	}
	return end
}

// clusterEnd keeps an emoji together with its skin tone, joiners and the like.
func clusterEnd(text string, from int) int {
	_, size := charAt(text, from)
	end := from + size
	if byteAt(text, end) < utf8.RuneSelf {
		return end
	}
	// The window keeps the work linear, and no real emoji is as long.
	const window = 64
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text[from:min(len(text), from+window)], -1)
	for end < from+len(cluster) {
		r, size := charAt(text, end)
		if isSpace(r) {
			break
		}
		end += size
	}
	return end
}

// emoticonEnd returns the end of a face such as ":-)" at the reading position, or 0.
func (s *Splitter) emoticonEnd() int {
	text, end := s.text, s.pos+1
	if !oneOf(text[s.pos], ":;=") {
		return 0
	}
	if byteAt(text, end) == '-' {
		end++
	}
	mouth := byteAt(text, end)
	if !oneOf(mouth, ")(") && (!oneOf(mouth, "DPp/") || s.touchesWord()) {
		return 0
	}
	for byteAt(text, end) == mouth {
		end++
	}
	if inWord(runeAt(text, end)) {
		return 0
	}
	return end
}

// elisionEnd returns the end of a word such as "'em" or "'90s", or of a clitic
// that stands apart, whose apostrophe ends at i. It is 0 for a quotation mark.
func (s *Splitter) elisionEnd(i int) int {
	end := runEnd(s.text, i)
	word := s.text[i:end]
	isYear := digitsEnd(word, 0) == 2 && (len(word) == 2 || word[2:] == "s") && !s.touchesWord()
	if (isYear || lookUp(word)&elided != 0) && !isApostrophe(runeAt(s.text, end)) {
		return end
	}
	return 0
}
