package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scan adds the word at the reading position, or the few that it is made of.
func (s *Splitter) scan() {
	text, from := s.text, s.pos
	end := from
	for end < len(text) && isASCIILetter(text[end]) {
		end++
	}
	if end == from && !inWord(runeAt(text, from)) {
		s.scanMark()
		return
	}
	s.ending = notEnding
	// Most words are plain letters before a space or a comma.
	if next := byteAt(text, end); (next <= ' ' || next == ',') && s.Rules == nil && !mayBeFused(text[from:end]) {
		s.emitCounted(end, end-from)
		return
	}
	if end := s.addressEnd(end); end > 0 {
		s.emit(end)
		s.ending = addressEnding
		return
	}
	if end == from && isDigit(text[from]) {
		if end, whole := s.numberEnd(from); whole {
			s.emit(end)
			return
		}
	}
	s.emitParts(s.withPeriod(s.compoundEnd()))
}

// compoundEnd returns the end of the word at the reading position: runs of
// letters and digits, and the marks that join them.
func (s *Splitter) compoundEnd() int {
	text, run := s.text, s.pos
	for {
		end := runEnd(text, run)
		mark, size := charAt(text, end)
		next := end + size
		if isSpace(mark) || !inWord(runeAt(text, next)) || !s.joins(text[run:end], mark, next) {
			return end
		}
		run = next
	}
}

// joins tells whether mark ties the run before it to the one that starts at next.
func (s *Splitter) joins(before string, mark rune, next int) bool {
	text := s.text
	after := text[next:runEnd(text, next)]
	switch {
	case isApostrophe(mark):
		return !isDigit(after[0])
	case isHyphen(mark):
		if s.Rules != nil && s.Rules.keepHyphens {
			return !isDigit(before[0]) || !isDigit(after[0])
		}
		if isDigit(after[0]) {
			return isASCIIUpper(before[0]) && isASCIIUpper(before[len(before)-1]) && len(after) <= 3 // F-16
		}
		return lookUp(before)&boundPrefix != 0 && lookUp(after)&functionWord == 0 ||
			lookUp(after)&boundSuffix != 0
	}
	switch mark {
	case '_', '@':
		return true
	case '*':
		return isASCIILetter(before[0]) && isASCIILetter(after[0]) && len(before) <= 2
	case '&':
		return len(before) <= 3 && len(after) <= 2 && (isASCIIUpper(before[0]) || len(before)+len(after) == 2)
	case '/':
		return len(before) == 1 && lookUp(text[next-2:next+len(after)])&slashed != 0
	case '.':
		return joinsAtPeriod(before, after, byteAt(text, next+len(after)))
	}
	return false
}

// joinsAtPeriod tells "U.S", "v1.2" and "example.org" from "Monday.It".
func joinsAtPeriod(before, after string, following byte) bool {
	switch {
	case isDigit(after[0]):
		return isDigit(before[len(before)-1]) || len(before) == 1
	case len(after) == 1 && len(before) <= 2:
		return len(before) == 1 || following == '.' || before == "Ph"
	case lookUp(after)&extension != 0:
		return true
	}
	return false
}

// withPeriod extends the word that ends at end over the period of an
// abbreviation. A period that also ends the sentence stays a word of its own.
func (s *Splitter) withPeriod(end int) int {
	if end == s.pos+1 {
		for _, word := range [...]string{"w/", "C++", "C#"} {
			if strings.HasPrefix(s.text[s.pos:], word) {
				return s.pos + len(word)
			}
		}
	}
	if byteAt(s.text, end) != '.' {
		return end
	}
	word := s.text[s.pos:end]
	kind := lookUp(word) & anyAbbreviation
	first, size := charAt(word, 0)
	switch {
	case kind&unlessLower != 0 && unicode.IsLower(first):
		kind &= beforeNumber
	case size == len(word) && unicode.IsUpper(first):
		kind = initial
	case kind == 0 && (isDotted(word) || byteAt(s.text, end+1) == ',' && len(word) <= 5 && !isDigit(word[0]) || s.Rules.keepsWhole(s.text[s.pos:end+1])):
		kind = abbreviation
	}
	if kind != 0 && byteAt(s.text, end+1) != '.' && s.continuesAfter(word, kind, end+1) {
		return end + 1
	}
	return end
}

// isDotted recognises "U.S" and "Ph.D": short runs of letters between periods.
func isDotted(word string) bool {
	if len(word) > longestKey || !strings.Contains(word, ".") {
		return false
	}
	for part := range strings.SplitSeq(word, ".") {
		if part == "" || len(part) > 2 || !isASCIILetter(part[0]) {
			return false
		}
	}
	return utf8.RuneCountInString(word[strings.LastIndexByte(word, '.')+1:]) == 1
}

// emitParts adds the word that ends at end, with its clitics as words of their own.
func (s *Splitter) emitParts(end int) {
	if s.Rules != nil {
		s.emitByRules(end)
	} else {
		s.emitEnglish(end)
	}
}

func (s *Splitter) emitEnglish(end int) {
	word := s.text[s.pos:end]
	if mayBeFused(word) {
		var k key
		if cut := english().fused[string(k.fold(word))]; cut > 0 && isASCIILetter(word[0]) && word != "IM" {
			s.emit(s.pos + cut)
			s.emit(end)
			return
		}
	}
	// Two clitics at most, as in "shouldn't've".
	last := cliticStart(word)
	from := s.pos
	for _, cut := range [...]int{cliticStart(word[:last]), last, len(word)} {
		if from+cut > s.pos {
			s.emit(from + cut)
		}
	}
}

// cliticStart returns where the English clitic at the end of word begins, or
// the word's length if it has none.
func cliticStart(word string) int {
	letters := len(word)
	for letters > 0 && len(word)-letters < 2 && isASCIILetter(word[letters-1]) {
		letters--
	}
	mark, size := utf8.DecodeLastRuneInString(word[:letters])
	cut := letters - size
	if !isApostrophe(mark) || cut == 0 {
		return len(word)
	}
	var k key
	switch string(k.fold(word[letters:])) {
	case "s", "m", "d", "re", "ve", "ll", "em":
		return cut
	case "t":
		if word[cut-1]|0x20 == 'n' && cut > 1 {
			return cut - 1
		}
	}
	return len(word)
}
