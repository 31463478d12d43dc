// Package words splits options and dot commands into words, as a shell would,
// except that only quotes and spaces are special.
package words

import (
	"errors"
	"strings"

	"github.com/mattn/go-shellwords"
)

// literal lists what go-shellwords would eat, or stop at in silence, but
// which paths and column names contain.
const literal = "\\;&|<>()`$"

// standIn is the first of the Unicode noncharacters, which no text should hold.
const standIn = '\uFDD0'

// Split returns the words of a line, without their quotes.
func Split(line string) ([]string, error) {
	hidden := strings.Map(func(r rune) rune {
		if i := strings.IndexRune(literal, r); i >= 0 {
			return standIn + rune(i)
		}
		return r
	}, line)
	words, err := new(shellwords.Parser).Parse(hidden)
	if err != nil {
		return nil, errors.New("a quote is not closed; put a word that holds one kind of quote inside the other kind")
	}
	for i, word := range words {
		words[i] = strings.Map(func(r rune) rune {
			if r >= standIn && r < standIn+rune(len(literal)) {
				return rune(literal[r-standIn])
			}
			return r
		}, word)
	}
	return words, nil
}
