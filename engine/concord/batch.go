package concord

import (
	"strings"

	"lsdb/engine/annotation"
)

// Text is a document to tag.
type Text struct {
	Document int64
	Text     string
}

// Batch packs annotated text, with types numbered from 0 within the batch, so
// that workers can pack while one writer stores.
type Batch struct {
	Parts []*Part
	Types []Type
	// Hashes holds Type.Hash of each type.
	Hashes []TypeHash

	ids     map[uint64]uint32 // half a hash is ample for so few
	keys    []Key
	keyEnds []int
	scratch []byte
}

// Part is a stretch of one document, in whole sentences. Its offsets count
// characters from the start of the stretch.
type Part struct {
	Document  int64
	Chars     int  // its length
	Last      bool // it ends the document
	Sentences []PackedSentence
	Tokens    []Token
	Spans     []Span // of each token
	Seams     []Seam

	batch  *Batch
	cursor annotation.Cursor
	end    int    // of the last word, in bytes
	last   string // the last word as written
}

// PackedSentence is a sentence whose words are Tokens[First:End] of its part.
type PackedSentence struct {
	Span
	First, End int
	Text       string
}

// Span is a start, from 0, and a length, both in characters.
type Span struct{ Start, Length int32 }

// Seam is a key that belongs to no type, but to a token with the one before it.
type Seam struct {
	Token int
	Key   Key
}

// Keys returns the index keys of one of the batch's types.
func (b *Batch) Keys(id uint32) []Key { return b.keys[b.keyEnds[id]:b.keyEnds[id+1]] }

// Start opens a part for a text. Add its sentences, then close it.
func (b *Batch) Start(document int64, text string, last bool) *Part {
	if b.ids == nil {
		b.ids, b.keyEnds = make(map[uint64]uint32, min(len(text)/16, 1<<14)), []int{0}
	}
	likely := len(text)/5 + 1
	part := &Part{
		Document: document, Last: last, batch: b, cursor: annotation.Cursor{Text: text}, end: -1,
		Tokens: make([]Token, 0, likely), Spans: make([]Span, 0, likely),
	}
	b.Parts = append(b.Parts, part)
	return part
}

// Add packs the next sentence, whose offsets are into the part's text.
func (p *Part) Add(sentence *annotation.Sentence) {
	if len(sentence.Words) == 0 {
		return
	}
	text, first := p.cursor.Text, len(p.Tokens)
	start := p.cursor.Chars(sentence.Start)
	for i := range sentence.Words {
		word := &sentence.Words[i]
		kind := Type{Word: word.Form, Lemma: word.Lemma, UPOS: word.UPOS, XPOS: word.XPOS}
		written := text[word.Start:word.End]
		if written != word.Form {
			kind.Written = written
		}
		var flags Token
		if i == 0 {
			flags = Opens
		}
		if i > 0 && word.Start < p.end {
			p.Tokens = append(p.Tokens, Shared.WithType(p.batch.intern(&kind)))
			p.Spans = append(p.Spans, p.Spans[len(p.Spans)-1])
			continue
		}
		if word.Start == p.end {
			flags |= Joined
			if key, ok := seamOf(p.last, written); ok {
				p.Seams = append(p.Seams, Seam{len(p.Tokens), key})
			}
		}
		from := p.cursor.Chars(word.Start)
		p.Tokens = append(p.Tokens, flags.WithType(p.batch.intern(&kind)))
		p.Spans = append(p.Spans, Span{int32(from), int32(p.cursor.Chars(word.End) - from)})
		p.end, p.last = word.End, written
	}
	p.Sentences = append(p.Sentences, PackedSentence{
		Span:  Span{int32(start), int32(p.cursor.Chars(sentence.End) - start)},
		First: first, End: len(p.Tokens), Text: text[sentence.Start:sentence.End],
	})
}

// Bytes returns the size of the part's text.
func (p *Part) Bytes() int { return len(p.cursor.Text) }

// Close ends the part.
func (p *Part) Close() { p.Chars = p.cursor.Chars(len(p.cursor.Text)) }

func (b *Batch) intern(kind *Type) uint32 {
	hash := kind.Hash(&b.scratch)
	id, known := b.ids[hash.Lo]
	if !known {
		id = uint32(len(b.Types))
		b.ids[hash.Lo] = id
		// Cloned, so that a type does not keep a whole document alive.
		kept := *kind
		kept.Word, kept.Written = strings.Clone(kind.Word), strings.Clone(kind.Written)
		if kept.Lemma = kept.Word; kind.Lemma != kind.Word {
			kept.Lemma = strings.Clone(kind.Lemma)
		}
		b.Types, b.Hashes = append(b.Types, kept), append(b.Hashes, hash)
		b.keys = kept.appendKeys(b.keys)
		b.keyEnds = append(b.keyEnds, len(b.keys))
	}
	return id
}
