// Package memo is the engine's view of the cache. Everything is keyed by a
// hash of its content, so changed data can never find a stale answer.
package memo

import "context"

// Key is a 128-bit content hash.
type Key [16]byte

// Cache keeps the results of evaluations between runs. It may forget anything
// at any time, and it drops records that fail their checksum.
type Cache interface {
	// Load returns every record saved under scope, the hash of all that
	// evaluations share: rows, target, folds, learner, loss and code version.
	// It may read the caller's connection, so only the goroutine that called
	// the engine may call it. The caller owns the map.
	Load(ctx context.Context, scope Key) (map[Key][]byte, error)
	// Save keeps a record: a model's error, a finished shard, a checkpoint. It
	// replaces an earlier one with the same key, and is on disk within a second.
	// It is safe from any goroutine and owns data afterwards. A record costs
	// a few microseconds to write, so cheaper evaluations are not worth saving.
	Save(scope, key Key, data []byte)
	// List adds a row to model_errors. It is safe from any goroutine.
	List(scope Key, row Listing)
}

// Listing is a row of the model_errors view.
type Listing struct {
	Problem string // fingerprint of the scope and all candidates
	Model   string // JSON
	Size    int
	Error   float64
}

// Off is the cache that keeps nothing.
type Off struct{}

// Load returns no records.
func (Off) Load(context.Context, Key) (map[Key][]byte, error) { return map[Key][]byte{}, nil }

// Save does nothing.
func (Off) Save(Key, Key, []byte) {}

// List does nothing.
func (Off) List(Key, Listing) {}
