// Package segment splits text into sentences and words, by the conventions of
// Universal Dependencies, and gives the exact place of each.
//
// Any bytes are valid input. The work is linear in their number and allocates
// nothing for a word: a word's text is a slice of the input.
package segment

import "iter"

// MaxSentenceWords bounds memory on text that has no sentence ends: a sentence
// is cut at the first word boundary after this many words.
const MaxSentenceWords = 1000

// Span is a stretch of the input. In Go it is text[From:To], and in SQL it is
// substr(text, Start, Length), which counts characters from 1.
type Span struct {
	From, To      int
	Start, Length int
}

// Word is a word or a mark of punctuation. Text is what its span holds, except
// for the parts of a contraction such as French "du", which share one span.
type Word struct {
	Text string
	Span
}

// Cover returns the span from the first to the last of some words.
func Cover(words []Word) Span {
	first, last := &words[0], &words[len(words)-1]
	return Span{first.From, last.To, first.Start, last.Start + last.Length - first.Start}
}

// Sentence is a run of one or more words.
type Sentence struct {
	Span
	Words []Word
}

// Splitter reads one text at a time. The zero value follows the English rules
// and is ready to use. It is cheap to make and is not safe for concurrent use:
// give each goroutine its own.
type Splitter struct {
	// Rules adapts the splitter to a corpus; nil means English.
	Rules *Rules
	// Tokenized takes each line as a sentence whose words lie between spaces.
	Tokenized bool

	text     string
	pos      int // the next byte to read
	excess   int // bytes before pos, less characters before pos
	noEmail  int // no address starts before this byte
	noteEnd  int // where a footnote mark after the end of a sentence ends
	ending   ending
	sentence Sentence
}

// Reset starts on a new text.
func (s *Splitter) Reset(text string) {
	s.text, s.pos, s.excess, s.noEmail, s.noteEnd = text, 0, 0, 0, 0
}

// Next returns the next sentence, or nil after the last. The sentence and its
// Words are overwritten by the next call.
func (s *Splitter) Next() *Sentence {
	s.sentence.Words = s.sentence.Words[:0]
	s.ending = notEnding
	s.skipSpace()
	for s.pos < len(s.text) {
		if s.Tokenized {
			s.emit(s.fieldEnd(s.pos))
		} else {
			s.scan()
		}
		if gap := s.skipSpace(); s.pos < len(s.text) && s.breaksAt(gap) {
			break
		}
	}
	if len(s.sentence.Words) == 0 {
		return nil
	}
	s.sentence.Span = Cover(s.sentence.Words)
	return &s.sentence
}

// Sentences is Reset, then Next until the text ends.
func (s *Splitter) Sentences(text string) iter.Seq[*Sentence] {
	return func(yield func(*Sentence) bool) {
		s.Reset(text)
		for sentence := s.Next(); sentence != nil && yield(sentence); {
			sentence = s.Next()
		}
	}
}

// gap is the kind of space between two words.
type gap uint8

const (
	noGap gap = iota
	spaceGap
	lineGap
	paragraphGap
)

func (s *Splitter) skipSpace() gap {
	text, i := s.text, s.pos
	if i+1 < len(text) && text[i] == ' ' && isGraphicASCII(text[i+1]) {
		s.pos++
		return spaceGap
	}
	lines := 0
	for i < len(text) {
		r, size := charAt(text, i)
		if !isSpace(r) {
			break
		}
		switch r {
		case '\r':
			if byteAt(text, i+1) != '\n' {
				lines++
			}
		case '\n', '\v', '\u0085', '\u2028':
			lines++
		case '\f', '\u2029':
			lines += 2
		}
		i += size
		s.excess += size - 1
	}
	if i == s.pos {
		return noGap
	}
	s.pos = i
	return spaceGap + gap(min(lines, 2))
}

// fieldEnd returns the first space at or after i, or the end of the text.
func (s *Splitter) fieldEnd(i int) int {
	for i < len(s.text) {
		r, size := charAt(s.text, i)
		if isSpace(r) {
			break
		}
		i += size
	}
	return i
}

// emit adds the word that runs from the reading position to end.
func (s *Splitter) emit(end int) {
	s.emitCounted(end, CountChars(s.text[s.pos:end]))
}

func (s *Splitter) emitCounted(end, chars int) {
	from := s.pos
	s.sentence.Words = append(s.sentence.Words, Word{})
	word := &s.sentence.Words[len(s.sentence.Words)-1]
	word.Text = s.text[from:end]
	word.From, word.To, word.Start, word.Length = from, end, from-s.excess+1, chars
	s.excess += end - from - chars
	s.pos = end
}

// back returns the text of the nth word from the end of the sentence so far,
// counting from 1, or "" if there is none.
func (s *Splitter) back(n int) string {
	if words := s.sentence.Words; n <= len(words) {
		return words[len(words)-n].Text
	}
	return ""
}
