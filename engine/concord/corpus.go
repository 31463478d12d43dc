// Package concord answers a corpus linguist's questions: concordances,
// n-grams, collocations, keywords and tf-idf.
//
// It reads text as blocks of packed tokens. A token is the id of a type, so a
// test or a case fold is worked out once for each type, not for each word.
package concord

import "context"

// Token is one word of a text: the id of its type, and flags in the low bits.
type Token uint32

// The flags of a Token.
const (
	Opens  Token = 1 << iota // it is the first word of a sentence
	Joined                   // no space comes before it
	Shared                   // it shares the span of the word before, as "le" in "du"

	flagBits = iota
	// MaxTypes is how many types a Token can tell apart.
	MaxTypes = 1 << (32 - flagBits)
)

// Type returns the id of the token's type.
func (t Token) Type() uint32 { return uint32(t >> flagBits) }

// WithType returns a token of another type with the same flags.
func (t Token) WithType(id uint32) Token { return Token(id)<<flagBits | t&(1<<flagBits-1) }

// Block is a run of whole sentences of one document.
type Block struct {
	Document int64
	Sentence int // the number of the first, from 1
	Tokens   []Token
	// Types is indexed by Token.Type. It only grows during a scan.
	Types Types
	// Around returns up to n words of the document on each side of Tokens. It may add to Types.
	Around func(n int) (before, after []Token, err error)
	// Swept is set where most blocks are being read anyway, so that Around costs little.
	Swept bool
}

// Sentences yields the number and the tokens of each sentence.
func (b *Block) Sentences(yield func(int, []Token) bool) {
	for number, rest := b.Sentence, b.Tokens; len(rest) > 0; number++ {
		end := 1
		for end < len(rest) && rest[end]&Opens == 0 {
			end++
		}
		if !yield(number, rest[:end]) {
			return
		}
		rest = rest[end:]
	}
}

// Corpus is the text that a question is about.
type Corpus interface {
	// Scan visits the blocks in order, each valid during its visit only. It may
	// skip a block that fails a clue. With no clues every document is visited,
	// an empty one as an empty block.
	Scan(ctx context.Context, clues []Clue, visit func(*Block) error) error
}

// Attribute is what a question reads of each word.
type Attribute string

// The attributes.
const (
	Word  Attribute = "word"
	Lemma Attribute = "lemma"
	UPOS  Attribute = "upos"
	XPOS  Attribute = "xpos"
)

// Attributes lists the names of the attributes.
func Attributes() []string { return []string{string(Word), string(Lemma), string(UPOS), string(XPOS)} }

func (a Attribute) of(t *Type) string {
	switch a {
	case Lemma:
		return t.Lemma
	case UPOS:
		return t.UPOS
	case XPOS:
		return t.XPOS
	default:
		return t.Word
	}
}

func (a Attribute) isTag() bool { return a == UPOS || a == XPOS }

// Options are the choices that the questions share.
type Options struct {
	Attribute       Attribute // Word if empty
	MatchCase       bool
	SkipPunctuation bool // count only words that have a letter or a digit
	Window          int  // words on each side of a hit
	MinCount        int
}
