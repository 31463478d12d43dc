package concord

import "slices"

// spellings holds words for appending at speed: nearly all fit 16 bytes with
// their length, so one costs a single cache line and a copy of fixed size.
type spellings struct {
	short []byte // each word ends with its length, which is shortSize if the word is in long
	long  map[uint32]string
}

const shortSize = 16

func (s *spellings) len() int { return len(s.short) / shortSize }

// reserve makes room for so many words in all.
func (s *spellings) reserve(words int) {
	s.short = slices.Grow(s.short, max(0, words-s.len())*shortSize)
}

func (s *spellings) add(word string) {
	var short [shortSize]byte
	short[shortSize-1] = byte(copy(short[:], word))
	if len(word) >= shortSize {
		if s.long == nil {
			s.long = map[uint32]string{}
		}
		s.long[uint32(s.len())] = word
	}
	s.short = append(s.short, short[:]...)
}

// append is kept small enough to be inlined.
func (s *spellings) append(text []byte, id uint32) []byte {
	short := (*[shortSize]byte)(s.short[int(id)*shortSize:])
	if short[shortSize-1] == shortSize {
		return append(text, s.long[id]...)
	}
	return append(text, short[:]...)[:len(text)+int(short[shortSize-1])]
}

// appendPlain appends tokens with their spaces, without a branch, unless one is long or part of a contraction.
func (s *spellings) appendPlain(text []byte, tokens []Token) (_ []byte, ok bool) {
	end, table := len(text), s.short
	text = slices.Grow(text, len(tokens)*(shortSize+1))
	text = text[:cap(text)]
	var unusual Token
	hidden := Joined // the first word has no space before it
	for _, token := range tokens {
		text[end] = ' '
		end += int(^(token | hidden) & Joined / Joined)
		at := int(token.Type()) * shortSize
		short := (*[shortSize]byte)(table[at : at+shortSize : at+shortSize])
		*(*[shortSize]byte)(text[end : end+shortSize : end+shortSize]) = *short
		length := short[shortSize-1]
		end, unusual, hidden = end+int(length), unusual|token&Shared|Token(length&shortSize), 0
	}
	return text[:end], unusual == 0
}
