package concord

import "strings"

// wildcard stands for "*" in a phrase, so that `\*` can be a real star. No valid text has this byte.
const wildcard = "\xff"

// phrase matches plain words. A space in the pattern is any boundary between
// words, and words with no space between them must touch in the text too. So
// "don't" and "do n't" find the same words, as do "du" and "de le".
type phrase struct {
	text    string // in normal form
	options Options
	types   []phraseType
	opens   []bool // for each type, whether a hit can start with it
}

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

func (p *phrase) learn(types []Type) {
	for i := len(p.types); i < len(types); i++ {
		kind := phraseType{
			value:   normal(p.options.Attribute.of(&types[i]), p.options.MatchCase),
			written: normal(types[i].Surface(), p.options.MatchCase),
		}
		p.types = append(p.types, kind)
		p.opens = append(p.opens, kind.matchValue(p.text) > 0 || strings.HasPrefix(p.text, kind.written))
	}
}

func (p *phrase) find(sentence []Token, hits []hit) []hit {
	for start, token := range sentence {
		if p.opens[token.Type()] {
			if end := p.matchFrom(sentence, start); end > 0 {
				hits = appendHit(hits, start, end)
			}
		}
	}
	return hits
}

// matchFrom returns where the hit that starts at a word ends, or 0.
func (p *phrase) matchFrom(sentence []Token, at int) int {
	for rest := p.text; at < len(sentence); {
		length, words := p.matchWritten(rest, sentence[at:])
		if words < 2 {
			length, words = p.types[sentence[at].Type()].matchValue(rest), 1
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
		written := p.types[tokens[words].Type()].written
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
