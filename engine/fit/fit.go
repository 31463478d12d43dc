// Package fit is the envelope of every trained thing. It adds a kind, a
// version and a checksum to a payload that the model itself encodes.
package fit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Kind names what a fit holds, in words fit for an error message, as in
// "tagger". Each model package declares its own. Kinds are stored, so they
// never change.
type Kind string

// ErrDamaged reports a fit whose bytes are not what lsdb wrote.
var ErrDamaged = errors.New("the fit is damaged or was not made by lsdb; train it again")

const (
	magic        = "lsdbfit\x00"
	checksumSize = 4
)

// Seal wraps a payload: magic, kind, version, payload, then a CRC-32 of all that.
func Seal(kind Kind, version int, payload []byte) []byte {
	var header Writer
	header.String(string(kind))
	header.Int(version)
	blob := bytes.Join([][]byte{[]byte(magic), header.Payload(), payload}, nil)
	return binary.LittleEndian.AppendUint32(blob, crc32.ChecksumIEEE(blob))
}

// KindOf tells what a blob holds, without checking its payload.
func KindOf(blob []byte) (Kind, error) {
	body, ok := bytes.CutPrefix(blob, []byte(magic))
	if !ok {
		return "", ErrDamaged
	}
	header := NewReader(body)
	kind := Kind(header.Text())
	return kind, header.Err()
}

// Open checks a blob and returns a reader of its payload, which shares the
// blob's memory, and the version that wrote it, from 1 to newest.
func Open(blob []byte, want Kind, newest int) (payload *Reader, version int, err error) {
	end := len(blob) - checksumSize
	if end < len(magic) || !bytes.HasPrefix(blob, []byte(magic)) ||
		crc32.ChecksumIEEE(blob[:end]) != binary.LittleEndian.Uint32(blob[end:]) {
		return nil, 0, ErrDamaged
	}
	payload = NewReader(blob[len(magic):end])
	kind, version := Kind(payload.Text()), payload.Int()
	switch {
	case payload.Err() != nil || version < 1:
		return nil, 0, ErrDamaged
	case kind != want:
		return nil, 0, fmt.Errorf("this fit is of kind %q, and one of kind %q is needed here", kind, want)
	case version > newest:
		return nil, 0, fmt.Errorf("this %s was made by a newer lsdb; upgrade lsdb to use it", kind)
	}
	return payload, version, nil
}
