package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"lsdb/engine/fit"
	"lsdb/engine/memo"
)

// A journal is a file beside the store: a signature, then checksummed batches
// of entries. Its writer holds a lock that the system releases if the process
// dies, so whoever can take the lock may merge the journal and delete it.
type journal struct {
	path string
	// The lock is a file of its own, because on Windows it would bar other handles.
	lock *flock.Flock
}

const (
	journalInfix              = "-cache-"
	lockSuffix                = ".lock"
	journalSignature          = "lsdb cache journal\n"
	batchKind        fit.Kind = "cache batch"
	batchVersion              = 1
)

// lockJournal fails if a live process owns the journal.
func lockJournal(path string) (*journal, error) {
	j := &journal{path: path, lock: flock.New(path + lockSuffix)}
	if locked, err := j.lock.TryLock(); !locked {
		return nil, errors.Join(err, errors.New("the journal is in use"))
	}
	return j, nil
}

// createJournal locks first, so that no opener takes the new file for an abandoned one.
func createJournal(storePath string) (*journal, error) {
	store, err := os.Stat(storePath)
	if err != nil {
		return nil, err
	}
	j, err := lockJournal(storePath + journalInfix + rand.Text())
	if err != nil {
		return nil, err
	}
	// The journal tells of the data, so it is as private as the store.
	if err := os.WriteFile(j.path, []byte(journalSignature), store.Mode().Perm()); err != nil {
		j.remove()
		return nil, err
	}
	return j, nil
}

func (j *journal) append(entries []cacheEntry) error {
	var batch, frame fit.Writer
	fit.WriteList(&batch, entries, func(entry cacheEntry) { entry.encode(&batch) })
	frame.Bytes(fit.Seal(batchKind, batchVersion, batch.Payload()))
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(frame.Payload())
	return errors.Join(err, file.Close())
}

// read returns the entries before the first torn or damaged batch.
func (j *journal) read() ([]cacheEntry, error) {
	file, err := os.Open(j.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, CacheLimit))
	if err != nil {
		return nil, err
	}
	content, signed := bytes.CutPrefix(content, []byte(journalSignature))
	if !signed && len(content) > 0 {
		return nil, errors.New("the file is not a journal")
	}
	var entries []cacheEntry
	for frames := fit.NewReader(content); ; {
		batch, ok := decodeBatch(frames.Bytes())
		if !ok {
			return entries, nil
		}
		entries = append(entries, batch...)
	}
}

func decodeBatch(blob []byte) (entries []cacheEntry, ok bool) {
	batch, _, err := fit.Open(blob, batchKind, batchVersion)
	if err != nil {
		return nil, false
	}
	entries = fit.ReadList(batch, func() cacheEntry { return decodeEntry(batch) })
	return entries, batch.Close() == nil
}

// remove deletes the journal. One that stays behind is only merged once more.
func (j *journal) remove() {
	_ = os.Remove(j.path)
	j.release()
}

func (j *journal) release() {
	_ = j.lock.Close()
	_ = os.Remove(j.path + lockSuffix)
}

// recoverJournals takes over the entries of processes that ended before they could merge them.
func (s *Store) recoverJournals(ctx context.Context) {
	path := s.Conn.Path()
	if path == "" || !s.isStore || s.Conn.ReadOnly() {
		return
	}
	// A folder that cannot be listed has no journals to offer.
	files, _ := os.ReadDir(filepath.Dir(path))
	for _, file := range files {
		id, isJournal := strings.CutPrefix(file.Name(), filepath.Base(path)+journalInfix)
		if isJournal && len(id) == len(rand.Text()) && file.Type().IsRegular() {
			s.recoverJournal(ctx, path+journalInfix+id)
		}
	}
}

func (s *Store) recoverJournal(ctx context.Context, path string) {
	// Taking the lock would follow a link, and create a file wherever that leads.
	if lock, err := os.Lstat(path + lockSuffix); err == nil && !lock.Mode().IsRegular() {
		return
	}
	j, err := lockJournal(path)
	if err != nil {
		return
	}
	entries, err := j.read()
	if err == nil && s.writeCache(ctx, entries, 0) == nil {
		j.remove()
		return
	}
	// While another writer has the store, the entries serve from memory.
	for _, entry := range entries {
		s.pending.add(entry)
	}
	j.release()
}

func (e *cacheEntry) encode(w *fit.Writer) {
	w.Bytes(e.scope[:])
	if w.Bool(e.listing != nil); e.listing == nil {
		w.Bytes(e.key[:])
		w.Bytes(e.data)
		return
	}
	w.String(e.listing.Problem)
	w.String(e.listing.Model)
	w.Int(e.listing.Size)
	w.Float(e.listing.Error)
}

func decodeEntry(r *fit.Reader) (e cacheEntry) {
	copy(e.scope[:], r.Bytes())
	if r.Bool() {
		e.listing = &memo.Listing{Problem: r.Text(), Model: r.Text(), Size: r.Int(), Error: r.Float()}
		return e
	}
	copy(e.key[:], r.Bytes())
	e.data = r.Bytes()
	return e
}
