package simplify

import "slices"

// A change of order, and some splits, copy stretches of the sentence. Edits never
// overlap, so this file makes those within such a stretch a part of the larger one.

// piece is a stretch of the text, what it has become, and the new words that go before it.
type piece struct {
	from, to     int
	before, text string
}

func (s *sentence) piece(before string, from, to int) piece {
	return piece{s.at(from).from, s.at(to - 1).to, before, s.span(from, to)}
}

// proposeOrder offers to write some pieces in place of the sentence's tokens up to end.
func (s *sentence) proposeOrder(p proposal, end int, pieces ...piece) {
	p.pieces = pieces
	s.propose(p, s.first, end, s.join(&p, nil))
}

// pieceWith returns the index of the piece that holds another edit, or -1.
func (p *proposal) pieceWith(other *proposal) int {
	return slices.IndexFunc(p.pieces, func(piece piece) bool { return piece.from <= other.from && other.to <= piece.to })
}

// takesIn tells whether p is a split that copies the words that another edit makes plainer.
func (p *proposal) takesIn(other *proposal) bool {
	return p.reason == split && (other.reason == simplerWord || other.reason == needlessWord) && p.pieceWith(other) >= 0
}

// join writes p's pieces, with the inner edits made. The piece that opened the sentence loses its capital.
func (s *sentence) join(p *proposal, inner []proposal) (text string) {
	pieces := slices.Clone(p.pieces)
	slices.SortFunc(inner, func(a, b proposal) int { return b.from - a.from })
	for _, edit := range inner {
		piece := &pieces[p.pieceWith(&edit)]
		piece.text = piece.text[:edit.from-piece.from] + edit.replacement + piece.text[edit.to-piece.from:]
	}
	for _, piece := range pieces {
		if piece.from == s.at(s.first).from && piece.text != "" {
			piece.text = s.lowerOpening(piece.text)
		}
		text += piece.before + piece.text
	}
	return capitalize(text)
}

// absorb adds a change of order, unless another edit changes the structure.
func (s *sentence) absorb(p proposal, chosen []proposal) []proposal {
	var inner, outside []proposal
	for _, other := range chosen {
		switch {
		case other.from >= p.to || other.to <= p.from:
			outside = append(outside, other)
		case p.pieceWith(&other) < 0 || other.reason == split || other.reason == reordered || in(other.pattern, "however opening setting link"):
			return chosen
		default:
			inner = append(inner, other)
		}
	}
	p.replacement = s.join(&p, inner)
	return append(outside, p)
}

// foldIntoSplits merges each edit that a split takes in with that split.
func (s *sentence) foldIntoSplits(chosen []proposal) (outer []proposal) {
	for _, p := range chosen {
		if slices.ContainsFunc(chosen, func(host proposal) bool { return host.takesIn(&p) }) {
			continue
		}
		if inner := slices.DeleteFunc(slices.Clone(chosen), func(other proposal) bool { return !p.takesIn(&other) }); len(inner) > 0 {
			p.replacement = s.join(&p, inner)
		}
		outer = append(outer, p)
	}
	return outer
}
