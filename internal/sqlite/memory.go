package sqlite

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/sqlite/lib"
)

// transient is SQLITE_TRANSIENT: SQLite copies the bytes before it returns.
const transient = ^uintptr(0)

const pointerSize = int(unsafe.Sizeof(uintptr(0)))

// at views C memory, which the Go collector neither moves nor frees, as a T.
func at[T any](address uintptr) *T {
	return *(**T)(unsafe.Pointer(&address))
}

// view shows C memory as bytes without copying it.
func view(address uintptr, size int) []byte {
	if size == 0 {
		return nil
	}
	return unsafe.Slice(at[byte](address), size)
}

// callback gives a top-level function the form in which the translated C code calls it.
func callback[F any](function F) uintptr {
	return *(*uintptr)(unsafe.Pointer(&function))
}

// allocate returns zeroed C memory that sqlite3_free releases.
func allocate(tls *libc.TLS, size int) uintptr {
	address := lib.Xsqlite3_malloc64(tls, uint64(size))
	if address == 0 {
		panic("out of memory")
	}
	clear(view(address, size))
	return address
}

// cString copies a text to C memory that sqlite3_free releases.
func cString(tls *libc.TLS, text string) uintptr {
	address := allocate(tls, len(text)+1)
	copy(view(address, len(text)), text)
	return address
}

// buffer is reusable C memory, which spares the allocator and its lock on hot paths.
type buffer struct {
	address  uintptr
	capacity int
}

// fill copies data to the buffer, ends it with a NUL and returns its address.
func fill[Bytes string | []byte](tls *libc.TLS, b *buffer, data Bytes) uintptr {
	if len(data) >= b.capacity {
		b.free(tls)
		capacity := len(data) + min(len(data), 1<<16) + 32
		b.address, b.capacity = allocate(tls, capacity), capacity
	}
	memory := view(b.address, len(data)+1)
	memory[copy(memory, data)] = 0
	return b.address
}

func (b *buffer) free(tls *libc.TLS) {
	lib.Xsqlite3_free(tls, b.address)
	*b = buffer{}
}

// handles lets C memory refer to Go values, which it may not point to. Lookups
// happen for every cell of a result, so they take no lock.
type handles[T any] struct {
	mu    sync.Mutex
	slots atomic.Pointer[[]*T]
	spare []uintptr
}

// add returns a handle, which is never zero.
func (h *handles[T]) add(value *T) uintptr {
	h.mu.Lock()
	defer h.mu.Unlock()
	if last := len(h.spare) - 1; last >= 0 {
		handle := h.spare[last]
		h.spare = h.spare[:last]
		(*h.slots.Load())[handle-1] = value
		return handle
	}
	var slots []*T
	if current := h.slots.Load(); current != nil {
		slots = *current
	}
	slots = append(slots, value)
	h.slots.Store(&slots)
	return uintptr(len(slots))
}

func (h *handles[T]) get(handle uintptr) *T { return (*h.slots.Load())[handle-1] }

func (h *handles[T]) remove(handle uintptr) {
	h.mu.Lock()
	defer h.mu.Unlock()
	(*h.slots.Load())[handle-1] = nil
	h.spare = append(h.spare, handle)
}
