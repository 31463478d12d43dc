// Package output writes files so that a failure leaves what was there before.
package output

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"lsdb/corpora/input"
)

// Write gives fill a new file, which takes the place of path only if all goes
// well. A path that ends in .gz is compressed. A SQLite database is never overwritten.
func Write(path string, fill func(io.Writer) error) error {
	if IsDatabase(path) {
		return fmt.Errorf("%s is a SQLite database, so it was not overwritten; choose another name", path)
	}
	write := func(target string) error {
		file, err := os.OpenFile(target, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		if !strings.EqualFold(filepath.Ext(path), ".gz") {
			return errors.Join(fill(file), file.Close())
		}
		zipped := gzip.NewWriter(file)
		return errors.Join(fill(zipped), zipped.Close(), file.Close())
	}
	// A pipe or a device is written in place, and so is whatever file /dev/stdout leads to.
	isDescriptor := strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
	if info, err := os.Stat(path); err == nil && (isDescriptor || !info.Mode().IsRegular()) {
		return write(path)
	}
	return Replace(path, write)
}

// Replace gives fill the path of an empty file, and then moves that to path.
func Replace(path string, fill func(temporary string) error) error {
	target, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if linked, err := filepath.EvalSymlinks(target); err == nil {
		target = linked
	}
	mode := os.FileMode(0o666)
	if info, err := os.Stat(target); err == nil {
		mode = info.Mode().Perm()
	}
	temporary := filepath.Join(filepath.Dir(target), ".lsdb-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(temporary)
	if err := errors.Join(file.Close(), fill(temporary)); err != nil {
		return err
	}
	if err := os.Rename(temporary, target); err != nil {
		return cannotWrite(path, errors.Unwrap(err))
	}
	return nil
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, input.Cause(err))
}

// IsDatabase reports whether path names a SQLite file.
func IsDatabase(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(input.SQLiteHeader))
	_, err = io.ReadFull(file, head)
	return err == nil && bytes.Equal(head, []byte(input.SQLiteHeader))
}
