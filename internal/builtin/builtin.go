// Package builtin holds the English models that ship in the binary. Each is
// decoded on first use, and rebuilt by cmd/lsdb-train.
package builtin
