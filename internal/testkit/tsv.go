package testkit

import (
	"os"
	"strings"
	"testing"
)

// TSV reads a file of unquoted, tab-separated text under LSDB_DATA, as a map
// from column name to cell for each row.
func TSV(t testing.TB, path ...string) []map[string]string {
	t.Helper()
	content, err := os.ReadFile(Data(t, path...))
	Must(t, err)
	lines := strings.Split(strings.TrimSuffix(string(content), "\n"), "\n")
	names := strings.Split(lines[0], "\t")
	rows := make([]map[string]string, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = map[string]string{}
		for j, cell := range strings.Split(line, "\t") {
			rows[i][names[j]] = cell
		}
	}
	return rows
}
