package concord

import "lsdb/engine/kernel"

// passage is a block's tokens, perhaps with some of the words around them.
type passage struct {
	document int64
	sentence int
	tokens   []Token
	from, to int // of the block in tokens
}

// widen copies a block to the end of buffer, with all that its hits' windows can reach.
func widen(buffer []Token, block *Block, window int) (passage, []Token, error) {
	// One word more tells whether a window ends inside a contraction.
	before, after, err := block.Around(window + 1)
	start := len(buffer)
	buffer = append(append(append(buffer, before...), block.Tokens...), after...)
	return passage{block.Document, block.Sentence, buffer[start:], len(before), len(before) + len(block.Tokens)}, buffer, err
}

// speller writes stretches of tokens as the text has them.
type speller struct {
	types    Types
	surfaces spellings // by type
	rows     []uint64
}

func (s *speller) learn(types Types) {
	s.types = types
	s.surfaces.reserve(types.expected())
	var kind Type
	for id := s.surfaces.len(); id < types.Len(); id++ {
		types.Unpack(id, &kind)
		s.surfaces.add(kind.Surface())
	}
}

// prefetch starts to fetch the spellings of the words nearest to some hits. Most of spelling is the wait for rare ones.
func (s *speller) prefetch(p passage, hits []placedHit, window int) {
	const farthest = 16
	window, rows := min(window, farthest), s.rows[:0]
	for _, found := range hits {
		start := p.from + found.start
		for _, token := range p.tokens[max(0, start-window):min(len(p.tokens), start+1+window)] {
			rows = append(rows, uint64(token.Type()))
		}
	}
	kernel.PrefetchByteRows(s.surfaces.short, shortSize, rows)
	s.rows = rows
}

// fill appends the hit tokens[start:end] and its windows to text, and points the line at them.
func (s *speller) fill(line *Line, text []byte, tokens []Token, start, end, window int) []byte {
	first := len(text)
	text = s.spell(text, tokens, max(0, start-window), start)
	line.hit = len(text) - first
	text = s.spell(text, tokens, start, end)
	line.after = len(text) - first
	text = s.spell(text, tokens, end, min(len(tokens), end+window))
	line.text = text[first:]
	return text
}

// spell appends tokens[from:to] as written. Of a contraction that is only
// partly inside, such as "du", it writes the words that are: "de".
func (s *speller) spell(text []byte, tokens []Token, from, to int) []byte {
	if to == len(tokens) || tokens[to]&Shared == 0 {
		if plain, ok := s.surfaces.appendPlain(text, tokens[from:to]); ok {
			return plain
		}
	}
	for i := from; i < to; i++ {
		token := tokens[i]
		if i > from && token&Joined == 0 {
			text = append(text, ' ')
		}
		end := i + 1
		for end < len(tokens) && tokens[end]&Shared != 0 {
			end++
		}
		if token&Shared != 0 || end > to {
			var kind Type
			s.types.Unpack(int(token.Type()), &kind)
			text = append(text, kind.Word...)
		} else {
			text, i = s.surfaces.append(text, token.Type()), end-1
		}
	}
	return text
}
