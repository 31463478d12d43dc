package segment

import (
	"slices"
	"strings"
)

// This file tells the capitals and marks of a title or a name from those that part sentences.

// continuesTitle tells whether a word that usually starts a sentence, with the
// reading position at its capital, only carries on a title.
func (s *Splitter) continuesTitle(word string) bool {
	last := s.back(1)
	switch {
	case last == "'s" || last == "’s":
		return true // "Stephen King's It"
	case !isTitleCase(last):
		return false
	case byteAt(s.text, s.pos+len(word)) == ',':
		return lookUp(word)&takesComma == 0 // "We Can Do It, a poster"
	}
	// Only a title gives a capital to a small word within a sentence: "the album Is This It".
	return len(s.sentence.Words) > 1 && isStarter(last) && last != "You" || s.inQuotedTitle()
}

// inQuotedTitle tells whether the words since an opening quote or bracket are capitalised as a title's are.
func (s *Splitter) inQuotedTitle() bool {
	const longestTitle = 8
	for n := 1; n <= min(longestTitle, len(s.sentence.Words)); n++ {
		switch word := s.back(n); {
		case slices.Contains([]string{`"`, "'", "''", "“", "‘", "("}, word):
			return true
		case isASCIILower(word[0]) && lookUp(word)&titleWord == 0 && !strings.ContainsAny(word, "'’"), !IsWord(word):
			return false
		}
	}
	return false
}

// endsTitle tells whether the question mark just read may belong to a title, as in "Who's Afraid of Virginia Woolf? is a play".
func (s *Splitter) endsTitle() bool {
	return len(s.sentence.Words) > 2 && isTitleCase(s.back(2))
}

// followsStreetName tells "Main St." and "my Dr.", which may end a sentence, from the "Dr." of "Dr. No".
func (s *Splitter) followsStreetName() bool {
	last := s.back(1)
	return IsWord(last) && (!isASCIILower(last[0]) || last == "the" || last == "a" || last == "my")
}
