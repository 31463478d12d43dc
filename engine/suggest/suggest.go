// Package suggest finds the valid name nearest to a mistyped one.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestCompared keeps the quadratic distance cheap on absurd input.
const longestCompared = 100

// Hint returns `; did you mean "x"?` for the nearest valid name, to end an
// error message with, or nothing if there are no valid names.
func Hint(typed string, valid []string) string { return hintWithin(typed, valid, longestCompared) }

// HintIfClose is Hint for open-ended names, where only a likely slip is worth a guess.
func HintIfClose(typed string, valid []string) string {
	return hintWithin(typed, valid, min(len(typed)/3, 3))
}

func hintWithin(typed string, valid []string, edits int) (hint string) {
	fold := func(name string) string { return strings.ToLower(name[:min(len(name), longestCompared)]) }
	typed = fold(typed)
	for _, name := range valid {
		distance := levenshtein.ComputeDistance(typed, fold(name))
		if len(typed) > 2 && strings.HasPrefix(fold(name), typed) {
			distance = min(distance, 1)
		}
		if distance <= edits {
			hint, edits = fmt.Sprintf("; did you mean %q?", name), distance-1
		}
	}
	return hint
}
