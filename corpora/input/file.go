// Package input opens the files that users import: named or piped, gzipped or
// not, in any encoding that they name.
package input

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// SQLiteHeader starts every SQLite database.
const SQLiteHeader = "SQLite format 3\x00"

const bufferSize = 64 << 10

// File is an input that can be read from its start any number of times. What
// comes through a pipe is kept in a temporary file to that end.
type File struct {
	// Name is the path as the user gave it, or "standard input".
	Name string

	file      *os.File
	size      int64
	gzipped   bool
	bzipped   bool
	temporary bool
}

// Open opens path, or reads stdin to its end if path is "-". A nil stdin means os.Stdin.
func Open(ctx context.Context, path string, stdin io.Reader) (*File, error) {
	f := &File{Name: path}
	var err error
	if path == Stdin {
		if stdin == nil {
			stdin = os.Stdin
		}
		f.Name = "standard input"
		err = f.spool(ctx, stdin)
	} else {
		err = f.open(ctx, path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", f.Name, Cause(err))
	}
	var magic [10]byte
	n, _ := f.file.ReadAt(magic[:], 0)
	f.gzipped = bytes.HasPrefix(magic[:n], []byte{0x1f, 0x8b})
	f.bzipped = string(magic[:3]) == "BZh" && string(magic[4:]) == "1AY&SY"
	return f, nil
}

// Cause strips the system call and the path from a file error, for a message
// that names the file itself.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (f *File) open(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		f.file, f.size = file, info.Size()
		return nil
	}
	defer file.Close()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return errors.New("it is a folder, not a file")
	}
	return f.spool(ctx, file)
}

// spool copies from into a temporary file, which becomes the contents.
func (f *File) spool(ctx context.Context, from io.Reader) error {
	file, err := os.CreateTemp("", "lsdb-input-")
	if err != nil {
		return err
	}
	// Where an open file can be removed, even a killed process leaves no copy behind.
	spooled := File{Name: f.Name, file: file, temporary: os.Remove(file.Name()) != nil}
	copied := make(chan error, 1)
	go func() { // A read from a pipe can block for ever, and cannot be cancelled.
		size, err := io.Copy(file, from)
		spooled.size = size
		copied <- err
	}()
	select {
	case err = <-copied:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return errors.Join(err, spooled.Close())
	}
	*f = spooled
	return nil
}

// Close releases the file.
func (f *File) Close() error {
	err := f.file.Close()
	if f.temporary {
		err = errors.Join(err, os.Remove(f.file.Name()))
	}
	return err
}

// Ext returns the name's extension, as the function Ext does.
func (f *File) Ext() string { return Ext(f.Name) }

// Ext returns a path's extension in lower case, with its dot, ignoring a final ".gz" or ".bz2".
func Ext(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".bz2"))
}

// Bytes returns the contents from their start, decompressed.
func (f *File) Bytes() (io.Reader, error) {
	raw := bufio.NewReaderSize(io.NewSectionReader(f.file, 0, f.size), bufferSize)
	if f.bzipped {
		return archiveReader{bzip2.NewReader(raw)}, nil
	}
	if !f.gzipped {
		return raw, nil
	}
	unzipped, err := gzip.NewReader(raw)
	if err != nil {
		return nil, damagedArchive(err)
	}
	return archiveReader{unzipped}, nil
}

// Head returns up to n bytes from the start of the contents.
func (f *File) Head(n int64) ([]byte, error) {
	contents, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(contents, n))
}

// Random returns the decompressed contents for formats that are not read in order.
func (f *File) Random(ctx context.Context) (*io.SectionReader, error) {
	if f.gzipped || f.bzipped {
		contents, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		zipped := *f
		if err := f.spool(ctx, contents); err != nil {
			return nil, err
		}
		if err := zipped.Close(); err != nil {
			return nil, err
		}
	}
	return io.NewSectionReader(f.file, 0, f.size), nil
}

// archiveReader keeps a cut-off archive from passing for the end of its contents.
type archiveReader struct{ io.Reader }

func (r archiveReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damagedArchive(err)
	}
	return n, err
}

func damagedArchive(err error) error {
	return fmt.Errorf("the compressed data is damaged or cut short (%s); fetch the file again", err.Error())
}
