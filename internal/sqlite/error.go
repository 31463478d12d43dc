package sqlite

import (
	"errors"
	"fmt"
	"strings"

	"modernc.org/libc"
	stock "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"
)

// Failures that callers tell apart, with errors.Is.
var (
	ErrBusy        = errors.New("another connection is writing to the store; try again when it has finished")
	ErrReadOnly    = errors.New("the store is read-only here, so nothing can be written to it")
	ErrNotDatabase = errors.New("the file is not a SQLite database")
	ErrCannotOpen  = errors.New("the file cannot be opened; check that its folder exists and that you may use it")
	ErrFull        = errors.New("the disk is full, so the change was undone; free some space and try again")
	ErrIO          = errors.New("the disk could not be read or written, so the change was undone; check that it has free space")
	ErrCorrupt     = errors.New("the database file is damaged; PRAGMA integrity_check shows where")
	ErrConstraint  = errors.New("a constraint failed")
)

// Error is a failure in plain words, with no driver code.
type Error struct {
	Message string
	// Offset is the byte of the statement at fault, or -1.
	Offset int
	cause  error
}

func (e *Error) Error() string { return e.Message }

// Unwrap returns one of this package's sentinels, or what a function returned.
func (e *Error) Unwrap() error { return e.cause }

// lastError describes the result code of the call just made.
func (c *Conn) lastError(code int32) error {
	message := libc.GoString(lib.Xsqlite3_errmsg(c.tls, c.db))
	return c.describe(code, message, int(lib.Xsqlite3_error_offset(c.tls, c.db)))
}

// translate rewords an error of the stock driver, which wraps SQLite's message in codes.
func (c *Conn) translate(err error) error {
	failure, ok := errors.AsType[*stock.Error](err)
	if !ok {
		return err
	}
	code := int32(failure.Code())
	message := strings.TrimPrefix(failure.Error(), libc.GoString(lib.Xsqlite3_errstr(c.tls, code))+": ")
	return c.describe(code, strings.TrimSuffix(message, fmt.Sprintf(" (%d)", code)), -1)
}

func (c *Conn) describe(code int32, message string, offset int) error {
	cause := c.cause
	c.cause = nil
	if err := c.ctx.Err(); err != nil {
		return err
	}
	switch known := sentinel(code); {
	case cause != nil && cause.Error() == message:
		return &Error{Message: message, Offset: -1, cause: cause}
	case known != nil:
		return known
	case code&0xff == lib.SQLITE_CONSTRAINT:
		return &Error{Message: message, Offset: -1, cause: ErrConstraint}
	case c.Explain != nil:
		message = c.Explain(message)
	}
	return &Error{Message: message, Offset: offset}
}

func sentinel(code int32) error {
	switch code & 0xff {
	case lib.SQLITE_BUSY:
		return ErrBusy
	case lib.SQLITE_READONLY:
		return ErrReadOnly
	case lib.SQLITE_NOTADB:
		return ErrNotDatabase
	case lib.SQLITE_CANTOPEN:
		return ErrCannotOpen
	case lib.SQLITE_FULL:
		return ErrFull
	case lib.SQLITE_IOERR:
		return ErrIO
	case lib.SQLITE_CORRUPT:
		return ErrCorrupt
	}
	return nil
}
