// Package wordform holds what the spelling of one English word tells: its stem
// and its number of syllables.
package wordform

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/porter"
)

// longestWord is the most bytes that are taken for a word. The stemmer copies
// its input at each edit, so a longer one could cost quadratic time.
const longestWord = 256

// Stem returns the word's stem, in lower case, by Porter's algorithm of 1980.
func Stem(word string) string {
	word = strings.ToLower(word)
	// Porter's own program leaves words of two letters alone: "is" is no plural.
	if len(word) <= 2 || len(word) > longestWord {
		return word
	}
	env := snowballstem.NewEnv(word)
	porter.Stem(env)
	return env.Current()
}
