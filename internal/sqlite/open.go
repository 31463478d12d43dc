package sqlite

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"modernc.org/libc"
	stock "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"
)

// Memory is the path of a database that lives in its one connection.
const Memory = ":memory:"

// Access is the way in which a file is opened.
type Access string

// The ways to open a file.
const (
	Create    Access = "mode=rwc"
	ReadWrite Access = "mode=rw"
	ReadOnly  Access = "mode=ro"
	// Immutable reads without locks or side files, as on a read-only disk.
	Immutable Access = "mode=ro&immutable=1"
)

// Open connects to the file at path, which is taken as written and never as a URI.
func Open(ctx context.Context, path string, access Access) (*DriverConn, error) {
	uri, err := fileURI(path, access)
	if err != nil {
		return nil, err
	}
	if err := exposeHandles(); err != nil {
		return nil, err
	}
	// The timeout serves until the connection has its own way of waiting.
	settings := fmt.Sprintf("&_txlock=immediate&_pragma=busy_timeout(%d)", DefaultPatience.Milliseconds())
	opened, err := new(stock.Driver).Open(uri + settings)
	if err != nil {
		return nil, plainly(err)
	}
	inner := opened.(stockConn)
	db, err := handleOf(ctx, inner)
	if err != nil {
		return nil, errors.Join(plainly(err), inner.Close())
	}
	conn := newConn(db)
	// Without callbacks, this removes the function, so that users never see an address.
	lib.Xsqlite3_create_function(conn.tls, db, fill(conn.tls, &conn.scratch, handleFunction), 0, lib.SQLITE_UTF8, 0, 0, 0, 0)
	return &DriverConn{Conn: conn, inner: inner}, nil
}

// plainly rewords a failure of the stock driver from before there is a Conn to translate it.
func plainly(err error) error {
	if failure, ok := errors.AsType[*stock.Error](err); ok {
		return cmp.Or(sentinel(int32(failure.Code())), err)
	}
	return err
}

func fileURI(path string, access Access) (string, error) {
	if path == Memory {
		return "file::memory:?mode=memory", nil
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	absolute = filepath.ToSlash(absolute)
	if !strings.HasPrefix(absolute, "/") {
		absolute = "/" + absolute // a Windows drive
	}
	return (&url.URL{Scheme: "file", Path: absolute, RawQuery: string(access)}).String(), nil
}

// handleFunction returns the connection's sqlite3 pointer, which the stock driver keeps private.
const handleFunction = "lsdb_connection_handle"

// exposeHandles gives every new connection the handle function.
var exposeHandles = sync.OnceValue(func() error {
	tls := libc.NewTLS()
	defer tls.Close()
	if code := lib.Xsqlite3_auto_extension(tls, callback(addHandleFunction)); code != lib.SQLITE_OK {
		return fmt.Errorf("SQLite failed to start: %s", libc.GoString(lib.Xsqlite3_errstr(tls, code)))
	}
	return nil
})

func addHandleFunction(tls *libc.TLS, db, _, _ uintptr) int32 {
	name := cString(tls, handleFunction)
	defer lib.Xsqlite3_free(tls, name)
	return lib.Xsqlite3_create_function(tls, db, name, 0, lib.SQLITE_UTF8|lib.SQLITE_DIRECTONLY, 0, callback(returnHandle), 0, 0)
}

func returnHandle(tls *libc.TLS, target uintptr, _ int32, _ uintptr) {
	lib.Xsqlite3_result_int64(tls, target, int64(lib.Xsqlite3_context_db_handle(tls, target)))
}

func handleOf(ctx context.Context, conn stockConn) (uintptr, error) {
	rows, err := conn.QueryContext(context.WithoutCancel(ctx), "SELECT "+handleFunction+"()", nil)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	row := make([]driver.Value, 1)
	if err := rows.Next(row); err != nil {
		return 0, err
	}
	return uintptr(row[0].(int64)), nil
}
