package shell

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"lsdb/cmd/lsdb/internal/console"
)

// Keywords lists the words of SQL that are coloured and completed.
var Keywords = sync.OnceValue(func() []string {
	return strings.Fields(`ADD AFTER ALL ALTER ANALYZE AND AS ASC ATTACH BEGIN BETWEEN BY CASE CAST CHECK COLLATE
		COLUMN COMMIT CONFLICT CREATE CROSS DEFAULT DELETE DESC DETACH DISTINCT DROP ELSE END EXCEPT EXISTS EXPLAIN
		FILTER FROM FULL GLOB GROUP HAVING IF IGNORE IN INDEX INNER INSERT INTERSECT INTO IS JOIN KEY LEFT LIKE LIMIT
		MATCH NATURAL NOT NULL OFFSET ON OR ORDER OVER PARTITION PRAGMA PRIMARY RECURSIVE REFERENCES REGEXP RENAME
		REPLACE RETURNING RIGHT ROLLBACK SAVEPOINT SELECT SET TABLE TEMP THEN TO TRIGGER UNION UNIQUE UPDATE USING
		VACUUM VALUES VIEW WHEN WHERE WINDOW WITH`)
})

// IsNameRune reports whether a character may be part of a name without quotes.
func IsNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Tokens cuts SQL, which may be unfinished, into comments, quoted texts, words and single characters.
func Tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			size := tokenSize(text)
			if !yield(text[:size]) {
				return
			}
			text = text[size:]
		}
	}
}

func tokenSize(text string) int {
	for _, pair := range [...][2]string{{"--", "\n"}, {"/*", "*/"}, {"'", "'"}, {`"`, `"`}, {"`", "`"}} {
		if inside, opens := strings.CutPrefix(text, pair[0]); opens {
			_, after, _ := strings.Cut(inside, pair[1])
			return len(text) - len(after)
		}
	}
	if word := len(text) - len(strings.TrimLeftFunc(text, IsNameRune)); word > 0 {
		return word
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

// Highlight colours a script.
func Highlight(script string, palette console.Palette) string {
	var painted strings.Builder
	for script != "" {
		size, style := tokenSize(script), console.Style("")
		switch token := script[:size]; {
		case token == "." && (painted.Len() == 0 || strings.HasSuffix(painted.String(), "\n")):
			// The arguments of a dot command are not SQL.
			line, _, _ := strings.Cut(script, "\n")
			name, _, _ := strings.Cut(line, " ")
			painted.WriteString(palette.Paint(console.Cyan, name) + line[len(name):])
			script = script[len(line):]
			continue
		case strings.HasPrefix(token, "--"), strings.HasPrefix(token, "/*"):
			style = console.Dim
		case token[0] == '\'':
			style = console.Green
		case '0' <= token[0] && token[0] <= '9':
			style = console.Magenta
		case slices.Contains(Keywords(), strings.ToUpper(token)):
			style = console.Blue
		case strings.HasPrefix(script[size:], "(") && IsNameRune(rune(token[0])):
			style = console.Cyan
		}
		// No colour runs past a line's end, where the editor draws its margin.
		for i, part := range strings.Split(script[:size], "\n") {
			if i > 0 {
				painted.WriteString("\n")
			}
			painted.WriteString(palette.Paint(style, part))
		}
		script = script[size:]
	}
	return painted.String()
}
