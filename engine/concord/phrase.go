package concord

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// wildcard stands for "*" in a phrase, so that `\*` can be a real star. No valid text has this byte.
const wildcard = "\xff"

// phrase matches plain words. A space in the pattern is any boundary between
// words, and words with no space between them must touch in the text too. So
// "don't" and "do n't" find the same words, as do "du" and "de le".
type phrase struct {
	text    string // in normal form
	options Options
	types   Types
	forms   []phraseType // of the types that were needed
	formOf  []uint32     // for each type, 1 + its place in forms, or 0
	opens   []opening    // for each type
}

// opening tells whether a hit can start with a type.
type opening uint8

const (
	never opening = iota
	perhaps
	alone // it is a whole hit, unless the next word touches it
)

// phraseType is a type in normal form.
type phraseType struct{ value, written string }

func newPhrase(pattern string, options Options) *phrase {
	options.MatchCase = options.MatchCase && !options.Attribute.isTag()
	text := strings.Join(strings.Fields(normal(pattern, options.MatchCase)), " ")
	unescape := strings.NewReplacer(`\\`, `\`, `\*`, "*", `\[`, "[", `\]`, "]", `\"`, `"`, `\<`, "<", "*", wildcard)
	return &phrase{text: unescape.Replace(text), options: options}
}

func (p *phrase) clues() (clues []Clue) {
	if p.options.Attribute.isTag() {
		return nil
	}
	for chunk := range strings.FieldsSeq(p.text) {
		if !strings.Contains(chunk, wildcard) {
			clues = append(clues, writtenClue(chunk))
		}
	}
	return clues
}

func (p *phrase) learn(types Types) {
	p.types = types
	room := max(0, types.expected()-len(p.opens))
	p.opens, p.formOf = slices.Grow(p.opens, room), slices.Grow(p.formOf, room)
	var kind Type
	for id := len(p.opens); id < types.Len(); id++ {
		types.Unpack(id, &kind)
		opens := never
		p.formOf = append(p.formOf, 0)
		if p.mayOpen(p.options.Attribute.of(&kind)) || p.mayOpen(kind.Surface()) {
			form := p.form(Token(0).WithType(uint32(id)))
			if length := form.matchValue(p.text); length == len(p.text) {
				opens = alone
			} else if length > 0 || strings.HasPrefix(p.text, form.written) {
				opens = perhaps
			}
		}
		p.opens = append(p.opens, opens)
	}
}

// mayOpen rules out most words by their first letters, before the cost of their normal form.
func (p *phrase) mayOpen(word string) bool {
	const caseBit = 'a' - 'A'
	for i := range min(len(word), len(p.text)) {
		if word[i]|p.text[i] >= utf8.RuneSelf || word[i] <= ' ' {
			break
		} else if word[i]|caseBit != p.text[i]|caseBit {
			return false
		}
	}
	return word != ""
}

func (p *phrase) form(token Token) *phraseType {
	place := &p.formOf[token.Type()]
	if *place == 0 {
		var kind Type
		p.types.Unpack(int(token.Type()), &kind)
		p.forms = append(p.forms, phraseType{normal(p.options.Attribute.of(&kind), p.options.MatchCase), normal(kind.Surface(), p.options.MatchCase)})
		*place = uint32(len(p.forms))
	}
	return &p.forms[*place-1]
}

func (p *phrase) find(sentence []Token, hits []hit) []hit {
	opens := p.opens
	for start, token := range sentence {
		opening := opens[token.Type()]
		if opening == never {
			continue
		}
		end := start + 1
		if opening != alone || end < len(sentence) && sentence[end]&(Joined|Shared) != 0 {
			end = p.matchFrom(sentence, start)
		}
		if end > 0 {
			hits = appendHit(hits, start, end)
		}
	}
	return hits
}

// matchFrom returns where the hit that starts at a word ends, or 0.
func (p *phrase) matchFrom(sentence []Token, at int) int {
	for rest := p.text; at < len(sentence); {
		length, words := p.matchWritten(rest, sentence[at:])
		if words < 2 {
			length, words = p.form(sentence[at]).matchValue(rest), 1
		}
		if length == 0 && p.options.Attribute == Word {
			length, words = p.matchWritten(rest, sentence[at:])
		}
		if length == 0 {
			return 0
		}
		if at += words; length == len(rest) {
			return at
		}
		rest = rest[length+1:]
	}
	return 0
}

// matchWritten matches the text up to a space or its end against words that
// touch, as they were written. It returns the bytes and the words matched.
func (p *phrase) matchWritten(text string, tokens []Token) (length, words int) {
	for words < len(tokens) && tokens[words]&Shared == 0 && (words == 0 || tokens[words]&Joined != 0) {
		written := p.form(tokens[words]).written
		if !strings.HasPrefix(text[length:], written) {
			break
		}
		for words++; words < len(tokens) && tokens[words]&Shared != 0; {
			words++
		}
		if length += len(written); length == len(text) || text[length] == ' ' {
			return length, words
		}
	}
	return 0, 0
}

// matchValue returns how much of the text, up to a space or its end, is this one word.
func (t *phraseType) matchValue(text string) int {
	if rest, ok := strings.CutPrefix(text, t.value); ok && (rest == "" || rest[0] == ' ') {
		return len(t.value)
	}
	if chunk, _, _ := strings.Cut(text, " "); matchGlob(chunk, t.value) {
		return len(chunk)
	}
	return 0
}

// matchGlob reports whether a pattern has wildcards and matches a word.
func matchGlob(glob, word string) bool {
	head, glob, wild := strings.Cut(glob, wildcard)
	if !wild {
		return false
	}
	word, ok := strings.CutPrefix(word, head)
	for ok {
		if head, glob, wild = strings.Cut(glob, wildcard); !wild {
			return strings.HasSuffix(word, head)
		}
		_, word, ok = strings.Cut(word, head)
	}
	return false
}
