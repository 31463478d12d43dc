package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ending is how strongly the words so far call for the sentence to end.
type ending uint8

const (
	notEnding     ending = iota
	addressEnding        // a link or an e-mail address
	weakEnding           // an ellipsis, an emoticon, a line of dashes
	closedEnding         // a full ending, then a closing quote or bracket
	fullEnding           // a period, a question mark or an exclamation mark
)

// closed returns the ending after a closing quote or bracket.
func (e ending) closed() ending { return min(e, closedEnding) }

// breaksAt tells whether a new sentence starts at the reading position.
func (s *Splitter) breaksAt(gap gap) bool {
	switch {
	case gap == paragraphGap, len(s.sentence.Words) >= MaxSentenceWords:
		return true
	case s.Tokenized:
		return gap == lineGap
	case s.ending == notEnding && gap != lineGap && isASCIILower(s.text[s.pos]):
		return false
	case gap == lineGap && s.startsListItem():
		return true
	case s.ending > addressEnding:
		return s.breaksAfterEnding(gap)
	}
	return gap != noGap && s.breaksUnmarked(gap)
}

func (s *Splitter) breaksAfterEnding(gap gap) bool {
	next, size := charAt(s.text, s.pos)
	switch {
	case isTerminal(next), next == ',', next == ';', s.emoticonEnd() > 0:
		return false
	case next == '[' && gap == noGap:
		const longestNote = len("[citation needed]")
		length := strings.IndexByte(s.text[s.pos:min(len(s.text), s.pos+longestNote)], ']')
		s.noteEnd = s.pos + length + 1
		return false
	case isCloser(next) && (gap == noGap || s.closesAfterSpace(next, size)):
		return false
	case len(s.sentence.Words) == 2 && isListNumber(s.back(2)) && s.back(1) == ".":
		return false
	case next > unicode.MaxLatin1 && unicode.Is(unicode.So, next):
		return false // an emoji comments on what came before it
	}
	word := s.wordAhead(s.pos)
	first := runeAt(word, 0)
	switch {
	case gap == noGap && s.back(1)[0] < utf8.RuneSelf:
		return unicode.IsUpper(next) && (s.ending == fullEnding && len(s.back(2)) > 1 || isStarter(word))
	case s.ending == weakEnding:
		return unicode.IsUpper(first) && (word != "I" || gap == lineGap) || next == ':'
	case s.ending == closedEnding:
		return !unicode.IsLower(first) && !s.attributionAhead()
	case unicode.IsLower(first):
		// Careful writers follow an abbreviation or a cry with a small letter;
		// others also start sentences so.
		const longestAbbreviation = 6
		opens := word == "i" || strings.HasPrefix(word, "http") || lookUp(word)&starter != 0 && len(s.back(2)) > 3
		switch s.back(1) {
		case "!":
			return s.writesLowerCase()
		case "?":
			return opens || s.writesLowerCase() || next != first || !s.endsTitle()
		case ".":
			return opens || s.writesLowerCase() || len(s.back(2)) > longestAbbreviation || !IsWord(s.back(2))
		}
	}
	return true
}

// writesLowerCase tells whether this sentence too began with a small letter.
func (s *Splitter) writesLowerCase() bool {
	return unicode.IsLower(runeAt(s.sentence.Words[0].Text, 0))
}

// closesAfterSpace tells whether a quote or bracket that stands apart, as in
// French or in tokenised text, closes the sentence before it.
func (s *Splitter) closesAfterSpace(mark rune, size int) bool {
	if mark != '"' && mark != '\'' {
		return !inWord(runeAt(s.text, s.pos+size))
	}
	if rest := s.text[s.pos+size:]; strings.HasPrefix(rest, "'") || rest == "" {
		return !inWord(runeAt(rest, 1))
	}
	if !isSpace(runeAt(s.text, s.pos+size)) {
		return false
	}
	open := false
	for i := range s.sentence.Words {
		open = open != (s.sentence.Words[i].Text == s.text[s.pos:s.pos+size])
	}
	return open
}

// attributionAhead recognises the "Tom asked" after a quoted question or cry.
func (s *Splitter) attributionAhead() bool {
	if s.back(2) == "." || !inWord(runeAt(s.text, s.pos)) {
		return false
	}
	i := s.pos
	for range 3 {
		end := runEnd(s.text, i)
		if lookUp(s.text[i:end])&speechVerb != 0 {
			return true
		}
		if byteAt(s.text, end) == '.' && lookUp(s.text[i:end])&title != 0 {
			end++
		}
		if byteAt(s.text, end) > ' ' || end >= len(s.text) {
			break
		}
		i = end + 1
	}
	return false
}

// breaksUnmarked finds the end of a heading, a greeting or a line of a mail
// header, which has no closing punctuation.
func (s *Splitter) breaksUnmarked(gap gap) bool {
	next := s.text[s.pos]
	last := s.back(1)
	switch {
	case isDigit(next):
		return startsTimestamp(s.text[s.pos:]) && lookUp(last)&functionWord == 0 && (isASCIIUpper(last[0]) || s.ending == addressEnding)
	case !isASCIIUpper(next):
		return s.ending == addressEnding && strings.HasPrefix(s.text[s.pos:], "http")
	}
	words := s.sentence.Words
	switch {
	case len(words) <= 3 && last == "," && lookUp(s.back(2))&signOff != 0:
		return !isStarter(s.wordAhead(s.pos)) && s.wordAhead(s.pos) != "I"
	case len(words) == 3 && (last == "AM" || last == "PM") && isDigit(words[0].Text[0]):
		return true
	}
	word := s.wordAhead(s.pos)
	kind := lookUp(word)
	if kind&starter == 0 || !isTitleCase(word) || lookUp(last)&(functionWord|anyAbbreviation) != 0 {
		return false
	}
	if !IsWord(last) && !oneOf(last[0], ")>") && (gap != lineGap || last == ",") || gap != lineGap && s.continuesTitle(word) {
		return false
	}
	// In a title such as "The Way We Were", the next word has a capital too.
	after := s.pos + len(word)
	if byteAt(s.text, after) == ' ' {
		following := s.wordAhead(after)
		return following == "I" || isASCIILower(byteAt(following, 0)) && (gap == lineGap || lookUp(following)&titleWord == 0) ||
			gap == lineGap && !isASCIILower(last[0])
	}
	return byteAt(s.text, after) == ',' || isApostrophe(runeAt(s.text, after))
}

// startsTimestamp recognises "03/15/2001 04:03".
func startsTimestamp(rest string) bool {
	const layout = "00/00/0000 00:00"
	for i := range len(layout) {
		if c := byteAt(rest, i); c != layout[i] && (layout[i] != '0' || !isDigit(c)) {
			return false
		}
	}
	return true
}

// startsListItem tells whether the line at the reading position has a bullet or a number.
func (s *Splitter) startsListItem() bool {
	text := s.text
	mark, size := charAt(text, s.pos)
	end := s.pos + size
	if digits := digitsEnd(text, s.pos); digits > s.pos && digits-s.pos <= 2 && oneOf(byteAt(text, digits), ".)") {
		end = digits + 1
	} else if !strings.ContainsRune("-*•·▪‣◦#", mark) {
		return false
	}
	if byteAt(text, end) != ' ' && byteAt(text, end) != '\t' {
		return false
	}
	// A wrapped line too can start with a dash, or with the number that ends its sentence.
	first := s.sentence.Words[0].Text
	if isDigit(text[s.pos]) {
		return s.back(1) == ":" || isListNumber(first)
	}
	return mark != '-' || first == "-" || s.back(1) == ":" || unicode.IsUpper(runeAt(text, end+1))
}

func isListNumber(word string) bool {
	return word != "" && len(word) <= 2 && digitsEnd(word, 0) == len(word)
}

// continuesAfter tells whether the sentence goes on after an abbreviation
// whose period ends at i.
func (s *Splitter) continuesAfter(word string, kind class, i int) bool {
	ahead := Splitter{text: s.text, pos: i}
	gap := ahead.skipSpace()
	if gap == paragraphGap || ahead.pos == len(s.text) {
		return false
	}
	mark := runeAt(s.text, ahead.pos)
	next := s.wordAhead(ahead.pos)
	switch {
	case kind == beforeNumber:
		return unicode.IsDigit(mark) || mark == '#'
	case gap == noGap && !inWord(mark):
		return !isCloser(mark) || mark == ')' || !isStarter(next) && next != ""
	case kind == initial:
		isInitial := byteAt(s.text, ahead.pos+len(next)) == '.' && len(next) == 1
		if lookUp(s.back(1))&lettered != 0 {
			return !unicode.IsUpper(runeAt(next, 0))
		}
		return isInitial || !isStarter(next) && next != "I" && (word != "I" || !isASCIILower(byteAt(s.back(1), 0)))
	case kind&title != 0:
		return kind&abbreviation == 0 || !isStarter(next) || isTitleCase(word) && !s.followsStreetName()
	case kind&clockTime != 0:
		return !isTitleCase(next) || lookUp(next)&afterTime != 0 || mark == '('
	case kind&closing != 0:
		return !unicode.IsUpper(runeAt(next, 0)) || mark == '('
	}
	return mark == '(' || !isStarter(next) && next != "I"
}

// wordAhead returns the first run of letters or digits from i, if no more than
// a few quotes, brackets and spaces come before it.
func (s *Splitter) wordAhead(i int) string {
	for range 4 {
		r, size := charAt(s.text, i)
		if inWord(r) {
			break
		}
		i += size
	}
	return s.text[i:runEnd(s.text[:min(len(s.text), i+2*longestKey)], i)]
}

func isTitleCase(word string) bool {
	return isASCIIUpper(byteAt(word, 0)) && isASCIILower(byteAt(word, 1))
}

// isStarter tells whether word is a common one whose capital must start a sentence.
func isStarter(word string) bool {
	return (isTitleCase(word) || word == "A") && lookUp(word)&(starter|opener) != 0
}
