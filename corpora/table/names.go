package table

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lsdb/engine/report"
)

// cleanNames makes a header's names distinct and typeable. Empty ones stay empty.
func cleanNames(ctx context.Context, header []string) []string {
	given := make([]string, len(header))
	for i, name := range header {
		given[i] = norm.NFC.String(strings.Join(strings.Fields(strings.ReplaceAll(name, "\x00", "")), " "))
	}
	names := distinctNames(given)
	var renamed []string
	for i, name := range names {
		if name != given[i] {
			renamed = append(renamed, fmt.Sprintf("%q", name))
		}
	}
	if len(renamed) > 0 {
		report.Notef(ctx, "repeated column names became %s", listSome(renamed))
	}
	return names
}

// distinctNames numbers the repeats of a name, as in x, x_2, x_3.
func distinctNames(given []string) []string {
	names, taken, uses := slices.Clone(given), map[string]bool{}, map[string]int{}
	for _, name := range given {
		taken[strings.ToLower(name)] = true
	}
	for i, name := range given {
		key := strings.ToLower(name)
		if uses[key]++; name == "" || uses[key] == 1 {
			continue
		}
		for taken[fmt.Sprintf("%s_%d", key, uses[key])] {
			uses[key]++
		}
		names[i] = fmt.Sprintf("%s_%d", name, uses[key])
	}
	return names
}

// nameUnnamed gives each column without a name one from its position, and tells which those were.
func nameUnnamed(names []string) []bool {
	given := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(strings.ToLower(name), "column") })
	unnamed := make([]bool, len(names))
	for i, name := range names {
		if unnamed[i] = name == ""; unnamed[i] {
			names[i] = unusedName(given, fmt.Sprintf("column%d", i+1))
		}
	}
	return unnamed
}

func unusedName(names []string, name string) string {
	for indexFold(names, name) >= 0 {
		name += "_"
	}
	return name
}
