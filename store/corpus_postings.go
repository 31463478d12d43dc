package store

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"lsdb/engine/concord"
	"lsdb/engine/dataset"
	"lsdb/internal/sqlite"
)

// blockAddress is the key of a row of lsdb_blocks.
type blockAddress struct{ document, sentence int64 }

func (a blockAddress) compare(b blockAddress) int {
	return cmp.Or(cmp.Compare(a.document, b.document), cmp.Compare(a.sentence, b.sentence))
}

// postingsBuilder gathers a segment's postings. A list holds two signed
// varints for each block: how far its document and its sentence are from the last block's.
type postingsBuilder struct {
	lists map[concord.Key]*postingList
	words int
}

type postingList struct {
	last    blockAddress
	encoded []byte
}

func (p *postingsBuilder) add(key concord.Key, block blockAddress) {
	list := p.lists[key]
	if list == nil {
		if list = new(postingList); p.lists == nil {
			p.lists = map[concord.Key]*postingList{}
		}
		p.lists[key] = list
	}
	if block != list.last {
		list.encoded = binary.AppendVarint(list.encoded, block.document-list.last.document)
		list.encoded, list.last = binary.AppendVarint(list.encoded, block.sentence-list.last.sentence), block
	}
}

func (p *postingsBuilder) write(insert *sqlite.Stmt, segment int64) error {
	for _, key := range slices.Sorted(maps.Keys(p.lists)) {
		bindInts(insert, 1, segment, int64(key)).BindBytes(3, dataset.Blob, p.lists[key].encoded)
		if err := insert.Exec(); err != nil {
			return err
		}
	}
	return nil
}

func appendPostings(blocks []blockAddress, encoded []byte) ([]blockAddress, error) {
	var block blockAddress
	blocks = slices.Grow(blocks, len(encoded)/2)
	for len(encoded) > 0 {
		for _, field := range [...]*int64{&block.document, &block.sentence} {
			step, size := binary.Varint(encoded)
			if size <= 0 {
				return nil, errDamagedTags
			}
			*field, encoded = *field+step, encoded[size:]
		}
		blocks = append(blocks, block)
	}
	return blocks, nil
}

// candidates returns, in order, the blocks that may meet every clue.
func candidates(ctx context.Context, conn *sqlite.Conn, clues []concord.Clue) ([]blockAddress, error) {
	lookup, err := conn.Prepare(ctx, `SELECT p.blocks FROM lsdb_segments s CROSS JOIN lsdb_postings p ON p.segment = s.id AND p.key = ?`)
	if err != nil {
		return nil, err
	}
	defer lookup.Close()
	// With so few left, reading the blocks costs less than reading a common word's list.
	const fewEnough = 16
	var common []blockAddress
	for i, clue := range clues {
		var blocks []blockAddress
		for _, key := range clue {
			for lookup.BindInt(1, int64(key)); lookup.Next(); {
				if blocks, err = appendPostings(blocks, lookup.Bytes(0)); err != nil {
					return nil, err
				}
			}
		}
		slices.SortFunc(blocks, blockAddress.compare)
		blocks = slices.Compact(blocks)
		if i > 0 {
			blocks = slices.DeleteFunc(common, func(block blockAddress) bool {
				_, found := slices.BinarySearchFunc(blocks, block, blockAddress.compare)
				return !found
			})
		}
		if common = blocks; len(common) <= fewEnough {
			break
		}
	}
	return common, lookup.Err()
}
