// Package score compares simplified or translated text with references, by
// SARI and BLEU. Both sum counts over a corpus, so neither is a mean of
// sentence scores.
package score

import (
	"html"
	"strings"
)

// maxOrder is the longest n-gram that either measure counts.
const maxOrder = 4

// split13a splits text as the WMT script mteval-v13a and sacreBLEU do. Its
// rules are passes over pairs of characters that never overlap, which decides
// how a run of dots splits, so they are kept as separate passes here.
func split13a(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "<skipped>", ""), "-\n", "")
	for _, entity := range [...]string{"&quot;", "&amp;", "&lt;", "&gt;"} {
		if strings.Contains(text, entity) {
			text = strings.ReplaceAll(text, entity, html.UnescapeString(entity))
		}
	}
	spaced := append(make([]byte, 0, len(text)+32), ' ')
	for _, c := range []byte(text) {
		if c < '0' || c > '9' && c < 'a' || c > 'z' {
			if strings.IndexByte("{|}~[\\]^_`!\"#$%&()*+:;<=>?@/", c) >= 0 {
				spaced = append(spaced, ' ', c, ' ')
				continue
			}
		}
		spaced = append(spaced, c)
	}
	spaced = append(spaced, ' ')
	spaced = partPairs(spaced, false, func(a, b byte) bool { return isStop(b) && !isDigit(a) })
	spaced = partPairs(spaced, true, func(a, b byte) bool { return isStop(a) && !isDigit(b) })
	spaced = partPairs(spaced, false, func(a, b byte) bool { return b == '-' && isDigit(a) })
	return strings.Fields(string(spaced))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isStop(c byte) bool  { return c == '.' || c == ',' }

// partPairs puts spaces round the first or the second byte of each matching pair.
func partPairs(text []byte, first bool, match func(a, b byte) bool) []byte {
	parted := make([]byte, 0, len(text)+16)
	for i := 0; i < len(text); i++ {
		switch {
		case i+1 == len(text) || !match(text[i], text[i+1]):
			parted = append(parted, text[i])
		case first:
			parted = append(parted, ' ', text[i], ' ', text[i+1])
			i++
		default:
			parted = append(parted, text[i], ' ', text[i+1], ' ')
			i++
		}
	}
	return parted
}

// grams numbers the n-grams of one row's texts, so that counts are arrays.
type grams struct {
	words  map[string]int32
	longer map[[2]int32]int32 // an n-gram and the next word
	order  []int              // of each n-gram, from 0
}

func (g *grams) reset() {
	if g.words == nil {
		g.words, g.longer = map[string]int32{}, map[[2]int32]int32{}
	}
	clear(g.words)
	clear(g.longer)
	g.order = g.order[:0]
}

// list returns the number of each n-gram in the words, with repeats.
func (g *grams) list(words []string) []int32 {
	found := make([]int32, len(words), maxOrder*len(words))
	for i, word := range words {
		found[i] = number(g, g.words, word, 0)
	}
	for i := range words {
		gram := found[i]
		for order := 1; order < maxOrder && i+order < len(words); order++ {
			gram = number(g, g.longer, [2]int32{gram, found[i+order]}, order)
			found = append(found, gram)
		}
	}
	return found
}

func number[K comparable](g *grams, known map[K]int32, key K, order int) int32 {
	id, ok := known[key]
	if !ok {
		id = int32(len(g.order))
		known[key], g.order = id, append(g.order, order)
	}
	return id
}

// count tallies lists, once every text of the row has been listed.
func (g *grams) count(lists ...[]int32) []int {
	counts := make([]int, len(g.order))
	for _, list := range lists {
		for _, gram := range list {
			counts[gram]++
		}
	}
	return counts
}
