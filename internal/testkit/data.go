// Package testkit holds what the tests of several packages share.
package testkit

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"lsdb/engine/dataset"
)

// Data returns the path of a file under LSDB_DATA, and skips the test if that is not set.
func Data(t testing.TB, path ...string) string {
	t.Helper()
	root := os.Getenv("LSDB_DATA")
	if root == "" {
		t.Skip("set LSDB_DATA to the folder of public data sets to run this test")
	}
	return filepath.Join(append([]string{root}, path...)...)
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Table reads a clean CSV file under LSDB_DATA, for engine tests, which have no SQL.
func Table(t testing.TB, path ...string) *dataset.Table {
	t.Helper()
	file, err := os.Open(Data(t, path...))
	Must(t, err)
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	Must(t, err)
	table := &dataset.Table{}
	for i, name := range records[0] {
		column := dataset.NewColumn(name)
		for _, record := range records[1:] {
			column.Append(parseCell(record[i]))
		}
		table.Columns = append(table.Columns, column)
	}
	return table
}

func parseCell(cell string) dataset.Value {
	if cell == "" || cell == "NA" {
		return dataset.Value{}
	}
	if number, err := strconv.ParseFloat(cell, 64); err == nil {
		return dataset.RealValue(number).Canonical()
	}
	return dataset.TextValue(cell)
}
