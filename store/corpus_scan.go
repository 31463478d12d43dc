package store

import (
	"cmp"
	"context"
	"math"
	"slices"

	"lsdb/engine/concord"
	"lsdb/engine/report"
	"lsdb/internal/sqlite"
)

// Scan visits the scope's blocks in the order of the text.
func (s *Scope) Scan(ctx context.Context, clues []concord.Clue, visit func(*concord.Block) error) error {
	return snapshot(ctx, s.conn, func() error { return s.scan(ctx, clues, visit) })
}

func (s *Scope) scan(ctx context.Context, clues []concord.Clue, visit func(*concord.Block) error) error {
	untagged, err := s.Untagged(ctx)
	if err != nil {
		return err
	}
	scan := &scanner{statements: statements{conn: s.conn}, ctx: ctx, scope: s, visit: visit, untagged: untagged}
	defer scan.Close()
	scan.words = newLexicon(ctx, &scan.statements)
	scan.earlier = scan.prepare(ctx, `SELECT tokens FROM lsdb_blocks WHERE document = ? AND sentence < ? ORDER BY sentence DESC`)
	scan.later = scan.prepare(ctx, `SELECT tokens FROM lsdb_blocks WHERE document = ? AND sentence > ? ORDER BY sentence`)
	if scan.err != nil {
		return scan.err
	}
	scan.block.Around = scan.around
	if len(untagged) > 0 {
		report.Notef(ctx, "documents without stored tags (%d) were read as English for this query only; .tag NAME stores tags and makes queries fast", len(untagged))
		scan.task = report.Start(ctx, "tagging documents", int64(len(untagged)))
		defer scan.task.Done()
	}
	if len(clues) > 0 {
		err = scan.some(clues)
	} else {
		err = scan.all()
	}
	if err != nil {
		return err
	}
	return scan.tagThrough(math.MaxInt64)
}

// scanner merges stored blocks with documents that it tags on the way.
type scanner struct {
	statements
	ctx            context.Context
	scope          *Scope
	visit          func(*concord.Block) error
	words          *lexicon
	earlier, later *sqlite.Stmt

	untagged []int64
	fresh    map[concord.TypeHash]uint32 // the places of the types that tagging made
	task     report.Task

	address              blockAddress    // of the tokens
	lastSentence         int64           // in the address of the last block among them
	holding, ends        bool            // they await their visit; they end their document
	tokens               []concord.Token // of which block shows [from:to]
	from, to             int
	block                concord.Block
	before, after, spare []concord.Token
}

// all reads each run of consecutive documents in one sweep.
func (s *scanner) all() error {
	documents, err := s.scope.Documents(s.ctx)
	sweep := s.prepare(s.ctx, `SELECT document, sentence, tokens FROM lsdb_blocks WHERE document BETWEEN ? AND ? ORDER BY document, sentence`)
	if err != nil || s.err != nil {
		return cmp.Or(err, s.err)
	}
	s.block.Swept = true
	untagged := s.untagged
	documents = slices.DeleteFunc(slices.Clone(documents), func(id int64) bool { return contains(untagged, id) })
	unseen := documents // a tagged document without words has no block
	emptyBefore := func(limit int64) (err error) {
		for ; len(unseen) > 0 && unseen[0] <= limit && err == nil; unseen = unseen[1:] {
			if unseen[0] < limit {
				err = s.take(blockAddress{unseen[0], 1}, nil, true)
			}
		}
		return err
	}
	for first, end := 0, 0; first < len(documents); first = end {
		for end++; end < len(documents) && documents[end] == documents[end-1]+1; {
			end++
		}
		for bindInts(sweep, 1, documents[first], documents[end-1]); sweep.Next(); {
			address := blockAddress{sweep.Int(0), sweep.Int(1)}
			if err := emptyBefore(address.document); err != nil {
				return err
			}
			if err := s.take(address, sweep.Bytes(2), true); err != nil {
				return err
			}
		}
	}
	if err := sweep.Err(); err != nil {
		return err
	}
	if err := emptyBefore(math.MaxInt64); err != nil {
		return err
	}
	return s.release(true)
}

// some reads the blocks that the postings name.
func (s *scanner) some(clues []concord.Clue) error {
	addresses, err := candidates(s.ctx, s.conn, clues)
	read := s.prepare(s.ctx, `SELECT tokens FROM lsdb_blocks WHERE document = ? AND sentence = ?`)
	member := s.prepare(s.ctx, `SELECT 1 FROM main.documents INDEXED BY lsdb_documents_by_corpus WHERE id = ? AND corpus = ?`)
	if err != nil || s.err != nil {
		return cmp.Or(err, s.err)
	}
	// A lookup costs about as much as sweeping three blocks.
	const fewBlocks, lookupWords = 500, 3 * blockWords
	if len(addresses) > fewBlocks {
		if dense, err := s.scope.hasFewerWords(s.ctx, int64(len(addresses))*lookupWords); err != nil {
			return err
		} else if dense {
			return s.all()
		}
	}
	s.words.expect(len(addresses))
	inScope := false
	for i, address := range addresses {
		if i == 0 || address.document != addresses[i-1].document {
			inScope = contains(s.scope.documents, address.document) || !s.scope.listed && member.Bind(address.document, s.scope.corpus).Next()
		}
		for bindInts(read, 1, address.document, address.sentence); inScope && read.Next(); {
			if err := s.take(address, read.Bytes(0), false); err != nil {
				return err
			}
		}
	}
	if err := cmp.Or(read.Err(), member.Err()); err != nil {
		return err
	}
	return s.release(false)
}

// take holds a stored block for a visit. In a sweep it joins a document's
// blocks, so that the context of a hit is nearly always at hand.
func (s *scanner) take(address blockAddress, packed []byte, sweeping bool) (err error) {
	const mostJoined = 1 << 16
	if !s.holding || !sweeping || address.document != s.address.document || len(s.tokens) > mostJoined {
		if err := s.release(sweeping && address.document != s.address.document); err != nil {
			return err
		}
		if err := s.tagThrough(address.document); err != nil {
			return err
		}
		s.address, s.tokens, s.holding = address, s.tokens[:0], true
	}
	s.lastSentence = address.sentence
	s.tokens, err = s.words.unpack(s.tokens, packed)
	return err
}

// release visits what take holds, which may be known to end its document.
func (s *scanner) release(ends bool) error {
	if !s.holding {
		return nil
	}
	s.holding, s.ends = false, ends
	return s.deliver()
}

// tagThrough tags and visits the untagged documents up to an id.
func (s *scanner) tagThrough(limit int64) error {
	const bytesAtOnce = 4 << 20
	for len(s.untagged) > 0 && s.untagged[0] <= limit {
		due, _ := slices.BinarySearch(s.untagged, limit)
		texts, rest, err := UntaggedTexts(s.ctx, s.conn, s.untagged[:max(due, 1)], bytesAtOnce)
		if err != nil {
			return err
		}
		s.untagged, s.tokens = s.untagged[max(due, 1)-len(rest):], s.tokens[:0]
		if err := s.scope.Annotate(s.ctx, texts, s.tagged); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) tagged(batch *concord.Batch) error {
	if s.fresh == nil {
		s.fresh = map[concord.TypeHash]uint32{}
	}
	var added []concord.Type
	places := make([]uint32, len(batch.Types))
	for i, hash := range batch.Hashes {
		place, known := s.fresh[hash]
		if !known {
			place = uint32(s.words.types.Len() + len(added))
			s.fresh[hash], added = place, append(added, batch.Types[i])
		}
		places[i] = place
	}
	s.words.types.Add(added...)
	for _, part := range batch.Parts {
		for _, token := range part.Tokens {
			s.tokens = append(s.tokens, token.WithType(places[token.Type()]))
		}
		if part.Last {
			s.address, s.ends = blockAddress{part.Document, 1}, true
			s.task.Add(1)
			if err := s.deliver(); err != nil {
				return err
			}
			s.tokens = s.tokens[:0]
		}
	}
	return nil
}

// deliver visits the tokens, or those of their sentences that are in the scope.
func (s *scanner) deliver() error {
	whole := concord.Block{Sentence: int(s.address.sentence), Tokens: s.tokens}
	if s.scope.sentences == nil || len(s.tokens) == 0 {
		return s.show(whole.Sentence, 0, len(s.tokens))
	}
	from := 0
	for number, sentence := range whole.Sentences {
		if s.scope.has(s.address.document, int64(number)) {
			if err := s.show(number, from, from+len(sentence)); err != nil {
				return err
			}
		}
		from += len(sentence)
	}
	return nil
}

func (s *scanner) show(sentence, from, to int) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	s.from, s.to = from, to
	s.block.Document, s.block.Sentence, s.block.Tokens, s.block.Types = s.address.document, sentence, s.tokens[from:to], s.words.types
	return s.visit(&s.block)
}

// around serves Block.Around, from the neighbouring blocks where it must.
func (s *scanner) around(n int) (before, after []concord.Token, err error) {
	s.before = append(s.before[:0], s.tokens[max(0, s.from-n):s.from]...)
	s.after = append(s.after[:0], s.tokens[s.to:min(len(s.tokens), s.to+n)]...)
	if s.address.sentence > 1 && len(s.before) < n {
		for bindInts(s.earlier, 1, s.address.document, s.address.sentence); err == nil && len(s.before) < n && s.earlier.Next(); {
			s.spare, err = s.words.unpack(s.spare[:0], lastTokens(s.earlier.Bytes(0), n-len(s.before)))
			s.before = slices.Insert(s.before, 0, s.spare...)
		}
		s.earlier.Reset()
	}
	if !s.ends && len(s.after) < n {
		for bindInts(s.later, 1, s.address.document, s.lastSentence); err == nil && len(s.after) < n && s.later.Next(); {
			s.after, err = s.words.unpack(s.after, firstTokens(s.later.Bytes(0), n-len(s.after)))
		}
		s.later.Reset()
	}
	s.block.Types = s.words.types
	return s.before, s.after, cmp.Or(err, s.earlier.Err(), s.later.Err())
}

func contains(sorted []int64, id int64) bool {
	_, found := slices.BinarySearch(sorted, id)
	return found
}
