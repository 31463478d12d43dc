package annotation

import (
	"strings"
	"unicode"
)

// Builder makes a document from sentences that come without offsets, as they
// do in a treebank.
type Builder struct {
	text      strings.Builder
	sentences []Sentence
	words     int
	glued     bool // the last token had no space after it
}

// Words counts the words added so far.
func (b *Builder) Words() int { return b.words }

// Add appends a sentence and sets its offsets. written is the sentence's text,
// if known. Where it is empty or does not hold the tokens, they are joined by
// spaces, except after those marked SpaceAfter=No.
func (b *Builder) Add(sentence Sentence, written string, newParagraph bool) {
	switch {
	case len(b.sentences) == 0:
	case newParagraph:
		b.text.WriteString("\n\n")
	case !b.glued:
		b.text.WriteByte(' ')
	}
	sentence.Start = b.text.Len()
	written = strings.TrimSpace(written)
	if !sentence.align(written) {
		written = sentence.joinTokens()
	}
	b.text.WriteString(written)
	sentence.End = b.text.Len()
	for token := range sentence.Tokens {
		b.glued = !token.SpaceAfter()
	}
	b.sentences = append(b.sentences, sentence)
	b.words += len(sentence.Words)
}

// Finish returns the document and empties the builder.
func (b *Builder) Finish(name string) *Document {
	document := &Document{Name: name, Text: b.text.String(), Sentences: b.sentences}
	*b = Builder{}
	return document
}

// Tokens yields the sentence as it is written: each multiword token, and each
// word outside one as a Multiword of one word.
func (s *Sentence) Tokens(yield func(Multiword) bool) {
	multiwords := s.Multiwords
	for i := 0; i < len(s.Words); {
		token := Multiword{First: i, End: i + 1, Form: s.Words[i].Form}
		if len(multiwords) > 0 && multiwords[0].First == i {
			token, multiwords = multiwords[0], multiwords[1:]
		} else if details := s.Words[i].Details; details != nil {
			token.Misc = details.Misc
		}
		if !yield(token) {
			return
		}
		i = token.End
	}
}

// NoSpaceAfter is how CoNLL-U's last column marks a token that touches the next.
const NoSpaceAfter = "SpaceAfter=No"

// SpaceAfter reports whether the token's Misc allows a space after it.
func (m Multiword) SpaceAfter() bool { return !strings.Contains(m.Misc, NoSpaceAfter) }

// align finds the tokens in written, and reports whether it holds just them.
func (s *Sentence) align(written string) bool {
	rest := written
	for token := range s.Tokens {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		if !strings.HasPrefix(rest, token.Form) {
			return false
		}
		s.place(token, s.Start+len(written)-len(rest))
		rest = rest[len(token.Form):]
	}
	return rest == ""
}

func (s *Sentence) joinTokens() string {
	var text strings.Builder
	for token := range s.Tokens {
		s.place(token, s.Start+text.Len())
		text.WriteString(token.Form)
		if token.End < len(s.Words) && token.SpaceAfter() {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// place gives each word of a token its own span if together they spell it,
// as in "don't", and else the span of the whole, as in "du".
func (s *Sentence) place(token Multiword, start int) {
	words, rest, spelled := s.Words[token.First:token.End], token.Form, true
	for i := 0; i < len(words) && spelled; i++ {
		words[i].Start = start + len(token.Form) - len(rest)
		words[i].End = words[i].Start + len(words[i].Form)
		rest, spelled = strings.CutPrefix(rest, words[i].Form)
	}
	if !spelled || rest != "" {
		for i := range words {
			words[i].Start, words[i].End = start, start+len(token.Form)
		}
	}
}
