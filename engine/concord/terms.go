package concord

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"lsdb/engine/report"
)

// gap is the id of no term: a word that is not counted, or the end of a sentence.
const gap = 0

// vocabulary numbers the terms that the options make of types.
type vocabulary struct {
	options  Options
	terms    []string
	ids      map[string]uint32
	ofType   []uint32 // for the scan in progress
	reserved int
	missing  bool // some type lacked the attribute
}

func newVocabulary(options Options) *vocabulary {
	return &vocabulary{options: options, terms: []string{gap: ""}, ids: map[string]uint32{"": gap}}
}

// scan visits every block, with ofType ready for its types.
func (v *vocabulary) scan(ctx context.Context, corpus Corpus, visit func(*Block) error) error {
	v.ofType, v.missing = v.ofType[:0], false
	noted := false
	return corpus.Scan(ctx, nil, func(block *Block) error {
		v.reserve(block.Types.expected())
		var kind Type
		for id := len(v.ofType); id < block.Types.Len(); id++ {
			block.Types.Unpack(id, &kind)
			v.ofType = append(v.ofType, v.add(&kind))
		}
		if v.missing && !noted {
			noted = slices.ContainsFunc(block.Tokens, func(t Token) bool {
				if v.ofType[t.Type()] != gap {
					return false
				}
				block.Types.Unpack(int(t.Type()), &kind)
				return v.options.Attribute.of(&kind) == ""
			})
			if noted {
				report.Notef(ctx, "words that have no %s were not counted", v.options.Attribute)
			}
		}
		return visit(block)
	})
}

// reserve spares the map its many small growths, once it is clear that there will be many types.
func (v *vocabulary) reserve(types int) {
	if types > 8*v.reserved {
		ids := make(map[string]uint32, types)
		maps.Copy(ids, v.ids)
		v.ids, v.reserved = ids, types
	}
}

func (v *vocabulary) add(kind *Type) uint32 {
	if v.options.SkipPunctuation && !strings.ContainsFunc(kind.Word, isAlphanumeric) {
		return gap
	}
	term := v.options.Attribute.of(kind)
	if !v.options.MatchCase && !v.options.Attribute.isTag() {
		term = strings.ToLower(term)
	}
	v.missing = v.missing || term == ""
	id, known := v.ids[term]
	if !known {
		id = uint32(len(v.terms))
		v.ids[term], v.terms = id, append(v.terms, term)
	}
	return id
}

// tally holds a count for each term.
type tally []int

// add counts a block's words.
func (t *tally) add(v *vocabulary, block *Block) {
	t.cover(v)
	counts := *t
	for _, token := range block.Tokens {
		counts[v.ofType[token.Type()]]++
	}
}

// cover makes room for every term so far.
func (t *tally) cover(v *vocabulary) { *t = append(*t, make([]int, len(v.terms)-len(*t))...) }

func (t tally) total() (words int) {
	for _, count := range t[gap+1:] {
		words += count
	}
	return words
}

// Stream is a whole corpus as ids of terms.
type Stream struct {
	// Terms are in alphabetical order. The first is "", and some may not occur.
	Terms []string
	// IDs has a 0 before each sentence and in place of each word that is not counted.
	IDs       []uint32
	Documents []StreamDocument
	Words     int // those counted
}

// StreamDocument is a document whose ids end at IDs[End].
type StreamDocument struct {
	ID         int64
	End, Words int
}

// ReadStream reads a corpus into memory, at four bytes a word.
func ReadStream(ctx context.Context, corpus Corpus, options Options) (*Stream, error) {
	// Chunks spare a large corpus the copies that one growing slice would make.
	const chunkSize = 1 << 16
	var chunks [][]uint32
	stream, words, length := &Stream{}, newVocabulary(options), 0
	err := words.scan(ctx, corpus, func(block *Block) error {
		if n := len(stream.Documents); n == 0 || stream.Documents[n-1].ID != block.Document {
			stream.Documents = append(stream.Documents, StreamDocument{ID: block.Document})
		}
		if n := len(chunks); n == 0 || cap(chunks[n-1])-len(chunks[n-1]) < 2*len(block.Tokens) {
			chunks = append(chunks, make([]uint32, 0, max(min(length, chunkSize), 2*len(block.Tokens))))
		}
		chunk, counted := chunks[len(chunks)-1], 0
		length -= len(chunk)
		for _, token := range block.Tokens {
			if token&Opens != 0 {
				chunk = append(chunk, gap)
			}
			id := words.ofType[token.Type()]
			chunk = append(chunk, id)
			counted += int(min(id, 1))
		}
		if length += len(chunk); length >= math.MaxInt32 {
			return errors.New("the scope has over 2 billion words; narrow it")
		}
		chunks[len(chunks)-1] = chunk
		document := &stream.Documents[len(stream.Documents)-1]
		document.End, document.Words, stream.Words = length, document.Words+counted, stream.Words+counted
		return nil
	})
	if err != nil {
		return nil, err
	}
	stream.Terms = slices.Sorted(slices.Values(words.terms))
	rank := make([]uint32, len(stream.Terms))
	for i, term := range stream.Terms {
		rank[words.ids[term]] = uint32(i)
	}
	stream.IDs = make([]uint32, 0, length)
	for _, chunk := range chunks {
		for _, id := range chunk {
			stream.IDs = append(stream.IDs, rank[id])
		}
	}
	return stream, ctx.Err()
}
