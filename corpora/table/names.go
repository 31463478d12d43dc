package table

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lsdb/engine/report"
)

// cleanNames makes a header's names distinct and typeable. Empty ones stay empty.
func cleanNames(ctx context.Context, header []string) []string {
	names, given := make([]string, len(header)), map[string]bool{}
	for i, name := range header {
		names[i] = norm.NFC.String(strings.Join(strings.Fields(strings.ReplaceAll(name, "\x00", "")), " "))
		given[strings.ToLower(names[i])] = true
	}
	var renamed []string
	uses := map[string]int{}
	for i, name := range names {
		key := strings.ToLower(name)
		if uses[key]++; name == "" || uses[key] == 1 {
			continue
		}
		for given[fmt.Sprintf("%s_%d", key, uses[key])] {
			uses[key]++
		}
		names[i] = fmt.Sprintf("%s_%d", name, uses[key])
		renamed = append(renamed, fmt.Sprintf("%q", names[i]))
	}
	if len(renamed) > 0 {
		report.Notef(ctx, "repeated column names became %s", listSome(renamed))
	}
	return names
}

// columnName returns a column's name, or makes one from its position.
func columnName(names []string, column int) string {
	if names[column] != "" {
		return names[column]
	}
	return unusedName(names, fmt.Sprintf("column%d", column+1))
}

func unusedName(names []string, name string) string {
	for indexFold(names, name) >= 0 {
		name += "_"
	}
	return name
}
