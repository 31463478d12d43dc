package segment

import (
	"strings"
	"unicode"
)

// addressEnd returns the end of the web or e-mail address at the reading
// position, whose first run of ASCII letters ends at letters, or 0.
func (s *Splitter) addressEnd(letters int) int {
	head, rest := s.text[s.pos:letters], s.text[letters:]
	switch {
	case strings.HasPrefix(rest, "://") && head != "",
		strings.HasPrefix(rest, ":") && head == "mailto",
		strings.HasPrefix(rest, ".") && strings.EqualFold(head, "www") && isASCIIAlnum(byteAt(rest, 1)):
		return s.linkEnd(letters)
	case s.pos < s.noEmail:
		return 0
	}
	text, at := s.text, letters
	for isASCIIAlnum(byteAt(text, at)) || oneOf(byteAt(text, at), "_%+-") || byteAt(text, at) == '.' && byteAt(text, at+1) != '.' {
		at++
	}
	if strings.HasPrefix(text[at:], "...@") { // as archives hide addresses
		at += len("...")
	}
	if byteAt(text, at) == '@' && isASCIIAlnum(byteAt(text, at+1)) {
		return hostEnd(text, at+1)
	}
	// A host with a path, as in example.org/a.
	if dot := strings.LastIndexByte(text[s.pos:at], '.'); dot > 0 && byteAt(text, at) == '/' && lookUp(text[s.pos+dot+1:at])&extension != 0 {
		return s.linkEnd(at)
	}
	if name := strings.TrimRight(text[s.pos:at], ".-"); isDottedName(name) {
		return s.pos + len(name)
	}
	// Remembering the failure keeps "a-a-a-..." linear.
	s.noEmail = at
	return 0
}

// isDottedName recognises "alt.animals.cat" and "mail.example.se".
func isDottedName(name string) bool {
	return strings.Count(name, ".") >= 2 && isASCIILower(byteAt(name, 0)) && !strings.ContainsFunc(name, unicode.IsUpper) &&
		len(name)-strings.LastIndexByte(name, '.') > 2 && name[1] != '.'
}

func hostEnd(text string, i int) int {
	for isASCIIAlnum(byteAt(text, i)) || oneOf(byteAt(text, i), ".-_") && isASCIIAlnum(byteAt(text, i+1)) {
		i++
	}
	return i
}

// linkEnd returns the end of a link that runs at least to i. Punctuation at its
// end belongs to the sentence, but for a bracket that the link itself opened.
func (s *Splitter) linkEnd(i int) int {
	end, depth := i, 0
	for {
		r, size := charAt(s.text, i)
		switch {
		case isSpace(r), strings.ContainsRune(`<>"`, r), r > unicode.MaxASCII && !inWord(r):
			return end
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			if depth--; depth < 0 {
				return end
			}
		}
		if i += size; !strings.ContainsRune(".,;:!?'*([", r) {
			end = i
		}
	}
}
