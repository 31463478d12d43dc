package fn

import (
	"fmt"
	"reflect"

	"github.com/zeebo/xxh3"

	"lsdb/store"
)

// mostKept bounds what a connection keeps, so that a join over many models stays small.
const mostKept = 32

// Session is the state that the functions of one connection share.
type Session struct {
	store *store.Store
	kept  map[keptKey]*keptValue
}

type keptKey struct {
	kind reflect.Type
	name string
}

type keptValue struct {
	value any // of its key's type
	epoch uint64
	// fit is the hash of the fit that the value was decoded from.
	fit xxh3.Uint128
}

// Register puts functions on a connection.
func Register(s *store.Store, functions []Function) error {
	session := &Session{store: s, kept: map[keptKey]*keptValue{}}
	for _, function := range functions {
		if err := function.register(session); err != nil {
			return err
		}
	}
	s.Conn.Explain = func(message string) string { return explain(s, functions, message) }
	return nil
}

func (s *Session) keep(key keptKey, value *keptValue) {
	if len(s.kept) >= mostKept {
		clear(s.kept)
	}
	s.kept[key] = value
}

// Keep returns what build made for this type and name earlier on the
// connection: scratch space, a compiled pattern. It must not depend on the store's contents.
func Keep[T any](c *Call, name string, build func() (T, error)) (T, error) {
	key := keptKey{reflect.TypeFor[func() T](), name}
	if kept := c.session.kept[key]; kept != nil {
		return kept.value.(T), nil
	}
	value, err := build()
	if err == nil {
		c.session.keep(key, &keptValue{value: value})
	}
	return value, err
}

// Model returns the fit kept under a name, decoded. It reads the models table
// once in a statement, and decodes again only if the fit has changed.
func Model[T any](c *Call, name string, decode func(blob []byte) (T, error)) (model T, err error) {
	key, epoch := keptKey{reflect.TypeFor[T](), name}, c.Store.Conn.Epoch()
	kept := c.session.kept[key]
	if kept != nil && kept.epoch == epoch {
		return kept.value.(T), nil
	}
	blob, err := c.Store.Fit(c.Ctx, name)
	if err != nil {
		return model, err
	}
	hash := xxh3.Hash128(blob)
	if kept != nil && kept.fit == hash {
		kept.epoch = epoch
		return kept.value.(T), nil
	}
	if model, err = decode(blob); err != nil {
		return model, fmt.Errorf("model %q: %w", name, err)
	}
	c.session.keep(key, &keptValue{value: model, epoch: epoch, fit: hash})
	return model, nil
}
