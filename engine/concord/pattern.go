package concord

import (
	"errors"
	"fmt"
	"strings"
)

const longestPattern = 10_000

// hit is the words [start, end) of a sentence.
type hit struct{ start, end int }

// matcher finds a pattern during one scan.
type matcher interface {
	// learn prepares for the types that were added since the last call.
	learn(types Types)
	// find appends the longest hit at each word, unless it lies inside an earlier hit.
	find(sentence []Token, hits []hit) []hit
	clues() []Clue
}

// compile reads a pattern as CQL if it has a "[" or opens as only CQL does, and else as plain words.
func compile(pattern string, options Options) (matcher, error) {
	if strings.TrimSpace(pattern) == "" {
		return nil, errors.New(`the pattern is empty; give words, or CQL such as [upos="NOUN"]`)
	}
	if len(pattern) > longestPattern {
		return nil, fmt.Errorf("the pattern is longer than %d bytes", longestPattern)
	}
	if options.Attribute == "" {
		options.Attribute = Word
	}
	opening := strings.TrimLeft(pattern, "( \t\r\n")
	if strings.Count(pattern, "[") > strings.Count(pattern, `\[`) || strings.HasPrefix(opening, `"`) || strings.HasPrefix(opening, "<s>") {
		tree, err := parseCQL(pattern, options)
		if err != nil {
			return nil, err
		}
		return newAutomaton(tree)
	}
	return newPhrase(pattern, options), nil
}

// appendHit keeps a hit unless it lies inside the one before.
func appendHit(hits []hit, start, end int) []hit {
	if n := len(hits); n > 0 && end <= hits[n-1].end {
		return hits
	}
	return append(hits, hit{start, end})
}
