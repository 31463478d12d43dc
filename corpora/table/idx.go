package table

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"lsdb/corpora/input"
	"lsdb/engine/dataset"
)

// IDX, the format of MNIST, starts with two zero bytes, the type of its entries
// and the number of its dimensions. The size of each follows, big-endian.
const (
	idxUnsignedByte = 0x08
	idxLastType     = 0x0e
	idxLargestItem  = 64 << 20
)

func idxFormat() format {
	return format{name: "idx", extensions: []string{".idx", ".idx1-ubyte", ".idx3-ubyte"}, signed: isIDX, open: openIDX}
}

func isIDX(head []byte) bool {
	return len(head) >= 4 && head[0] == 0 && head[1] == 0 && head[2] >= idxUnsignedByte && head[2] <= idxLastType && head[3] > 0
}

func openIDX(_ context.Context, file *input.File, _ Options) (*source, error) {
	head, err := file.Head(4 + 4*255)
	if err != nil {
		return nil, err
	}
	if !isIDX(head) || len(head) < 4+4*int(head[3]) {
		return nil, errors.New("this is not an IDX file")
	}
	if head[2] != idxUnsignedByte {
		return nil, errors.New("only IDX files of unsigned bytes can be read")
	}
	dimensions := int(head[3])
	count, size := int64(binary.BigEndian.Uint32(head[4:])), int64(1)
	for d := 1; d < dimensions; d++ {
		if size *= int64(binary.BigEndian.Uint32(head[4+4*d:])); size == 0 || size > idxLargestItem {
			return nil, fmt.Errorf("an image must have between 1 and %d pixels", idxLargestItem)
		}
	}
	names := []string{"id", "image"}
	if dimensions == 1 {
		names[1] = "label"
	}
	return &source{names: names, unit: "item", keyed: true, scan: func(emit func(int, []dataset.Value) error) error {
		contents, err := file.Bytes()
		if err != nil {
			return err
		}
		if _, err := io.CopyN(io.Discard, contents, int64(4+4*dimensions)); err != nil {
			return err
		}
		item := make([]byte, size)
		for id := int64(1); id <= count; id++ {
			if _, err := io.ReadFull(contents, item); err != nil {
				return fmt.Errorf("the file is cut short in item %d of %d; fetch it again", id, count)
			}
			value := dataset.IntValue(int64(item[0]))
			if dimensions > 1 {
				value = dataset.BlobValue(item)
			}
			if err := emit(int(id), []dataset.Value{dataset.IntValue(id), value}); err != nil {
				return err
			}
		}
		// Reading on to the end also checks a gzip file's checksum.
		extra, err := io.Copy(io.Discard, contents)
		if err == nil && extra > 0 {
			err = fmt.Errorf("%d bytes follow the %d items that the file declares", extra, count)
		}
		return err
	}}, nil
}
