package store

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"lsdb/engine/memo"
)

// journalDelay is the most work that a killed process loses. Searches that end
// sooner never touch a journal.
const journalDelay = 500 * time.Millisecond

// cacheEntry is a record, or a row of model_errors if listing is set.
type cacheEntry struct {
	scope, key memo.Key
	data       []byte
	listing    *memo.Listing
}

// checksum also covers the keys, so that a record filed under another is not believed.
func (e *cacheEntry) checksum() int64 {
	return int64(xxh3.HashSeed(e.data, xxh3.Hash(e.scope[:])^xxh3.HashSeed(e.key[:], 1)))
}

// size estimates the bytes that an entry takes in the store.
func (e *cacheEntry) size() int {
	const overhead = 56
	if e.listing != nil {
		return overhead + len(e.listing.Problem) + len(e.listing.Model)
	}
	return overhead + len(e.data)
}

// pendingCache holds the entries that are not in the store yet.
type pendingCache struct {
	waiting  atomic.Bool // whether there are entries, for a look without the lock
	draining sync.Mutex

	mu        sync.Mutex
	entries   []cacheEntry
	bytes     int
	storePath string   // "" if entries stay in memory
	journal   *journal // made on first use
	journaled int      // how many entries it holds
	timer     *time.Timer
	dropped   int // times that entries were dropped to stay under the limit
}

func (p *pendingCache) journalBeside(storePath string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.storePath = storePath
}

func (p *pendingCache) add(entry cacheEntry) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bytes > CacheLimit/2 {
		p.forget(len(p.entries) / 2)
		p.dropped++
	}
	p.entries, p.bytes = append(p.entries, entry), p.bytes+entry.size()
	p.waiting.Store(true)
	p.scheduleFlush()
}

func (p *pendingCache) scheduleFlush() {
	if p.timer == nil && p.storePath != "" && len(p.entries) > p.journaled {
		p.timer = time.AfterFunc(journalDelay, p.flush)
	}
}

// flush appends the newest entries to the journal. The cache may forget, so a
// journal that cannot be written is no reason to fail the user's search.
func (p *pendingCache) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
	if p.storePath == "" || p.journaled == len(p.entries) {
		return
	}
	if p.journal == nil {
		var err error
		if p.journal, err = createJournal(p.storePath); err != nil {
			return
		}
	}
	if err := p.journal.append(p.entries[p.journaled:]); err != nil {
		p.forget(0) // nothing can follow a torn write
		return
	}
	p.journaled = len(p.entries)
}

// forget drops the oldest entries and the journal. The rest go to a new one.
func (p *pendingCache) forget(count int) {
	for i := range count {
		p.bytes -= p.entries[i].size()
	}
	p.entries = append([]cacheEntry(nil), p.entries[count:]...)
	p.waiting.Store(len(p.entries) > 0)
	if p.journal != nil {
		p.journal.remove()
	}
	p.journal, p.journaled = nil, 0
}

// records returns the waiting records of a scope.
func (p *pendingCache) records(scope memo.Key) map[memo.Key][]byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	records := map[memo.Key][]byte{}
	for i := range p.entries {
		if entry := &p.entries[i]; entry.scope == scope && entry.listing == nil {
			records[entry.key] = entry.data
		}
	}
	return records
}

// drain hands the entries to write, and forgets them if it succeeds. Searches
// on other connections go on adding entries meanwhile.
func (p *pendingCache) drain(write func([]cacheEntry) error) {
	if !p.draining.TryLock() {
		return
	}
	defer p.draining.Unlock()
	p.mu.Lock()
	entries, dropped := p.entries, p.dropped
	p.mu.Unlock()
	if len(entries) == 0 || write(entries) != nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dropped == dropped {
		p.forget(len(entries))
		p.scheduleFlush()
	}
}

// close leaves what is still waiting in a journal, for the next opener.
func (p *pendingCache) close() {
	p.flush()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.journal != nil {
		p.journal.release()
	}
	p.journal, p.storePath = nil, ""
}
