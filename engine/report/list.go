package report

import (
	"fmt"
	"strings"
)

// ListSome joins at most so many items for a note, and counts the rest.
func ListSome(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
