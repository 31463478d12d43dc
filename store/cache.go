package store

import (
	"bytes"
	"context"
	"errors"
	"time"

	"lsdb/engine/memo"
	"lsdb/internal/sqlite"
)

// CacheLimit is the most that the cache holds, in bytes. Past it, the problems
// written longest ago are dropped.
const CacheLimit = 256 << 20

// Cache returns the cache as this connection's functions see it.
//
// A function cannot write to the store: its rows would go with a failed
// statement, and a second connection would deadlock with its caller. So new
// entries wait in memory, backed by a journal file if they wait for long, and
// are merged into the store when the connection is idle. A file that is
// read-only or not a store keeps them in memory alone.
func (s *Store) Cache(ctx context.Context) memo.Cache {
	if s.Require(ctx) == nil && !s.Conn.ReadOnly() {
		s.pending.journalBeside(s.Conn.Path())
	}
	return connCache{s}
}

type connCache struct{ store *Store }

func (c connCache) Save(scope, key memo.Key, data []byte) {
	c.store.pending.add(cacheEntry{scope: scope, key: key, data: data})
}

func (c connCache) List(scope memo.Key, row memo.Listing) {
	c.store.pending.add(cacheEntry{scope: scope, listing: &row})
}

func (c connCache) Load(ctx context.Context, scope memo.Key) (map[memo.Key][]byte, error) {
	// Waiting entries come first, or one could be merged between the two looks and be missed.
	records := c.store.pending.records(scope)
	if !c.store.isStore {
		return records, nil
	}
	const query = "SELECT key, checksum, data FROM main.lsdb_cache_records WHERE scope = ?"
	err := c.store.Conn.Each(ctx, query, []any{scope[:]}, func(row *sqlite.Stmt) error {
		entry := cacheEntry{scope: scope, data: bytes.Clone(row.Bytes(2))}
		copy(entry.key[:], row.Bytes(0))
		if _, newer := records[entry.key]; !newer && entry.checksum() == row.Int(1) {
			records[entry.key] = entry.data
		}
		return nil
	})
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	// Whatever cannot be read is computed again.
	return records, nil
}

// mergeCacheIfFree never makes the user wait for another writer: the entries keep until next time.
func (s *Store) mergeCacheIfFree() { s.mergeCache(0) }

func (s *Store) mergeCacheOnClose() {
	if s.Conn.InTransaction() {
		// Closing would do the same.
		_ = s.Conn.Exec(context.Background(), "ROLLBACK")
	}
	s.mergeCache(time.Second)
}

// mergeCache moves the waiting entries into the store. If it cannot, they go on waiting.
func (s *Store) mergeCache(patience time.Duration) {
	if !s.pending.waiting.Load() || !s.isStore || s.Conn.ReadOnly() {
		return
	}
	s.pending.drain(func(entries []cacheEntry) error { return s.writeCache(context.Background(), entries, patience) })
}

func (s *Store) writeCache(ctx context.Context, entries []cacheEntry, patience time.Duration) (err error) {
	conn := s.Conn
	defer func(usual time.Duration) { conn.Patience = usual }(conn.Patience)
	conn.Patience = patience
	// A power cut may lose cached entries, so they need not wait for the disk.
	usual, err := conn.Value(ctx, "PRAGMA main.synchronous")
	if err != nil {
		return err
	}
	if err := conn.Exec(ctx, "PRAGMA main.synchronous = NORMAL"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Exec(ctx, "PRAGMA main.synchronous = "+usual.String())) }()
	return s.Write(ctx, func() error {
		if err := s.insertCache(ctx, entries); err != nil {
			return err
		}
		return s.trimCache(ctx, CacheLimit)
	})
}

func (s *Store) insertCache(ctx context.Context, entries []cacheEntry) error {
	record, err := s.Conn.Prepare(ctx, "INSERT OR REPLACE INTO main.lsdb_cache_records VALUES (?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer record.Close()
	listing, err := s.Conn.Prepare(ctx, "INSERT OR REPLACE INTO main.lsdb_cache_models VALUES (?, ?, ?, ?, ?)")
	if err != nil {
		return err
	}
	defer listing.Close()
	added := map[memo.Key]int{}
	for _, entry := range entries {
		if row := entry.listing; row != nil {
			err = listing.Bind(row.Problem, row.Model, row.Size, row.Error, entry.scope[:]).Exec()
		} else {
			err = record.Bind(entry.scope[:], entry.key[:], entry.checksum(), entry.data).Exec()
		}
		if err != nil {
			return err
		}
		added[entry.scope] += entry.size()
	}
	// A replaced entry counts twice, which only makes the limit stricter.
	const count = `INSERT OR REPLACE INTO main.lsdb_cache_scopes (scope, bytes)
		VALUES (?1, ?2 + coalesce((SELECT bytes FROM main.lsdb_cache_scopes WHERE scope = ?1), 0))`
	for scope, size := range added {
		if err := s.Conn.Exec(ctx, count, scope[:], size); err != nil {
			return err
		}
	}
	return nil
}

// trimCache drops the oldest scopes of a cache that is over the limit, down to three quarters of it.
func (s *Store) trimCache(ctx context.Context, limit int) error {
	total, err := s.Conn.Value(ctx, "SELECT sum(bytes) FROM main.lsdb_cache_scopes")
	if err != nil || total.Int <= int64(limit) {
		return err
	}
	const dropOldest = `DELETE FROM main.lsdb_cache_scopes WHERE id IN (
		SELECT id FROM (SELECT id, sum(bytes) OVER (ORDER BY id DESC) AS kept FROM main.lsdb_cache_scopes) WHERE kept > ?)`
	if err := s.Conn.Exec(ctx, dropOldest, limit/4*3); err != nil {
		return err
	}
	return s.Conn.Exec(ctx, `
		DELETE FROM main.lsdb_cache_records WHERE scope NOT IN (SELECT scope FROM main.lsdb_cache_scopes);
		DELETE FROM main.lsdb_cache_models WHERE scope NOT IN (SELECT scope FROM main.lsdb_cache_scopes)`)
}

// CacheSummary is a query that tells what the cache holds.
const CacheSummary = `SELECT
	(SELECT count(DISTINCT problem) FROM main.lsdb_cache_models) AS problems,
	(SELECT count(*) FROM main.lsdb_cache_models) AS model_errors,
	(SELECT count(*) FROM main.lsdb_cache_records) AS records,
	(SELECT coalesce(sum(bytes), 0) FROM main.lsdb_cache_scopes) AS bytes`

// ClearCache forgets every evaluation.
func (s *Store) ClearCache(ctx context.Context) error {
	s.pending.drain(func([]cacheEntry) error { return nil })
	if !s.isStore {
		return nil
	}
	return s.Write(ctx, func() error { return s.trimCache(ctx, -1) })
}
