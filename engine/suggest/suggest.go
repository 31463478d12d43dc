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
func Hint(typed string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	fold := func(name string) string { return strings.ToLower(name[:min(len(name), longestCompared)]) }
	typed = fold(typed)
	nearest, least := "", 2*longestCompared
	for _, name := range valid {
		distance := levenshtein.ComputeDistance(typed, fold(name))
		if len(typed) > 2 && strings.HasPrefix(fold(name), typed) {
			distance = min(distance, 1)
		}
		if distance < least {
			nearest, least = name, distance
		}
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
