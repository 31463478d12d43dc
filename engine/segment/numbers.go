package segment

import "strings"

// numberEnd returns the end of the number, time, date or telephone number at
// from. whole is false where the digits only begin a word, as in "3D".
func (s *Splitter) numberEnd(from int) (end int, whole bool) {
	text := s.text
	if end := codeEnd(text, from); end > 0 {
		return end, true
	}
	end = digitsEnd(text, from)
	plain := end
	for isDigit(byteAt(text, end+1)) && s.insideNumber(end) {
		end = digitsEnd(text, end+1)
	}
	mark, size := charAt(text, end)
	if isApostrophe(mark) && byteAt(text, end+size) == 's' && text[end-1] == '0' && runEnd(text, end+size) == end+size+1 {
		return end + size + 1, true // the 1960's
	}
	if tail := runEnd(text, end); tail > end {
		if lookUp(text[end:tail])&unit != 0 || isMeridiem(text[end:]) {
			return end, true
		}
		return tail, end > plain
	}
	return end, end > plain || !isApostrophe(mark) && !isHyphen(mark) && mark != '_'
}

func isMeridiem(rest string) bool {
	return len(rest) >= 3 && (strings.EqualFold(rest[:3], "a.m") || strings.EqualFold(rest[:3], "p.m"))
}

// insideNumber tells whether the mark at i, between two digits, is part of one number.
func (s *Splitter) insideNumber(i int) bool {
	switch s.text[i] {
	case '.', ':', '/', ',':
		return true
	case ' ':
		return s.Rules != nil && s.Rules.spacedNumbers && digitsEnd(s.text, i+1) == i+4 &&
			(i < 4 || digitsEnd(s.text, i-4) != i)
	}
	return false
}

// codeEnd returns the end of a telephone number, postal code or date whose
// groups are joined by hyphens, or 0. Ranges, as in "1914-1918", are not codes.
func codeEnd(text string, from int) int {
	const mostGroups = 5
	var sizes [mostGroups]int
	groups, end := 0, from-1
	for groups < mostGroups && (groups == 0 || byteAt(text, end) == '-' && isDigit(byteAt(text, end+1))) {
		next := digitsEnd(text, end+1)
		sizes[groups] = next - end - 1
		groups, end = groups+1, next
	}
	if groups < 2 || inWord(runeAt(text, end)) {
		return 0
	}
	isPair := sizes[1] == 4 && (sizes[0] == 5 || (sizes[0] == 3 || sizes[0] == 1) && text[end-4] != '1' && text[end-2:end] != "00")
	if groups > 2 || isPair {
		return end
	}
	return 0
}
