// Package corpora moves tables and corpora between files and a store.
//
// Its functions take a *sql.DB from sqlfuncs.Open, or a *sql.Conn of one. Pass
// the connection to work within its transaction or with its temporary tables.
// Each call that writes to the store is one transaction: if it fails or its
// context is cancelled, the store is as it was. Only Tag commits as it goes.
package corpora

import "lsdb/store"

// DB is a *sql.DB from sqlfuncs.Open, or a *sql.Conn taken from one.
type DB = store.DB
