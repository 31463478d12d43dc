// Package migrations holds the store's schema as SQL files named
// NNNN_topic.sql. The files numbered N take a store from format N-1 to format
// N. Once a format is released its files never change.
package migrations

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

// Latest is the format that this version of lsdb writes.
const Latest = 1

//go:embed *.sql
var files embed.FS

// Script returns the SQL that takes a store from the format before to this one.
func Script(format int) (string, error) {
	names, err := fs.Glob(files, fmt.Sprintf("%04d_*.sql", format))
	if err != nil {
		return "", err
	}
	var script strings.Builder
	for _, name := range names {
		text, err := files.ReadFile(name)
		if err != nil {
			return "", err
		}
		script.Write(text)
	}
	return script.String(), nil
}
