package store

import "context"

// FlushJournal does at once what a timer does during a long search.
func (s *Store) FlushJournal() { s.pending.flush() }

// TrimCache applies a smaller limit than CacheLimit.
func (s *Store) TrimCache(ctx context.Context, limit int) error { return s.trimCache(ctx, limit) }
