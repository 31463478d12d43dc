package sqlite

import (
	"slices"
	"strings"
)

// Quote makes any text a name in SQL.
func Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// SkipBlank drops the space, comments and empty statements at the start of some SQL.
func SkipBlank(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\r\n\f;\ufeff")
		switch {
		case strings.HasPrefix(text, "--"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
		default:
			return text
		}
	}
}

// FirstKeyword returns the word that some SQL starts with, in upper case.
func FirstKeyword(text string) string {
	text = SkipBlank(text)
	end := strings.IndexFunc(text, func(r rune) bool { return r < 0x80 && strings.ContainsRune(" \t\r\n\f;(*/-'\"", r) })
	if end >= 0 {
		text = text[:end]
	}
	return strings.ToUpper(text)
}

// StartsQuery reports whether some SQL opens with one of the words that a query can.
func StartsQuery(text string) bool {
	return slices.Contains([]string{"SELECT", "WITH", "VALUES"}, FirstKeyword(text))
}
