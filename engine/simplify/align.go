package simplify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"lsdb/engine/complexity"
	"lsdb/engine/lexicon"
	"lsdb/engine/segment"
	"lsdb/engine/wordform"
)

// Aligned is a sentence, with its number in its text, from 1.
type Aligned struct {
	Number int
	Text   string
	segment.Span
}

// Match is a sentence of each text that say the same, in whole or in part.
type Match struct {
	Complex, Simple Aligned
	// Similarity is the cosine of their tf-idf vectors of stems.
	Similarity float64
}

// LeastSimilarity is the default bar for a match.
const LeastSimilarity = 0.25

// mostPostings skips a stem that is in so many sentences that it tells nothing, and would make the work quadratic.
const mostPostings = 500

type term struct {
	at     int // a stem, or in a list of postings a sentence
	weight float64
}

type alignedText struct {
	sentences []Aligned
	vectors   [][]term
}

// Align matches each simple sentence with the complex one most like it, so a
// sentence that was split has several matches. A complex sentence that is left
// over then joins a simple one that it was merged into.
func Align(ctx context.Context, complexText, simpleText string, least float64) ([]Match, error) {
	stems := stemCounts{numbers: map[string]int{}}
	hard, err := stems.read(ctx, complexText)
	if err != nil {
		return nil, err
	}
	easy, err := stems.read(ctx, simpleText)
	if err != nil {
		return nil, err
	}
	stems.weigh(slices.Concat(hard.vectors, easy.vectors))
	postings := make([][]term, len(stems.sentences))
	for sentence, vector := range hard.vectors {
		for _, t := range vector {
			postings[t.at] = append(postings[t.at], term{sentence, t.weight})
		}
	}
	var matches []Match
	similarity, bestOfHard, matched := make([]float64, len(hard.vectors)), make([]term, len(hard.vectors)), make([]bool, len(hard.vectors))
	for sentence, vector := range easy.vectors {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var touched []int
		for _, t := range vector {
			if len(postings[t.at]) > mostPostings {
				continue
			}
			for _, posting := range postings[t.at] {
				if similarity[posting.at] == 0 {
					touched = append(touched, posting.at)
				}
				similarity[posting.at] += t.weight * posting.weight
			}
		}
		// Of equal sentences, the one at the same point of its text is meant.
		distance := func(other int) int { return abs(other*len(easy.vectors) - sentence*len(hard.vectors)) }
		var best term
		for _, other := range touched {
			value := similarity[other]
			if value > best.weight || value == best.weight && distance(other) < distance(best.at) {
				best = term{other, value}
			}
			if similarity[other] = 0; value > bestOfHard[other].weight {
				bestOfHard[other] = term{sentence, value}
			}
		}
		if best.weight > 0 && best.weight >= least {
			matches, matched[best.at] = append(matches, Match{hard.sentences[best.at], easy.sentences[sentence], min(best.weight, 1)}), true
		}
	}
	for sentence, best := range bestOfHard {
		if !matched[sentence] && best.weight >= max(least, 2*LeastSimilarity) {
			matches = append(matches, Match{hard.sentences[sentence], easy.sentences[best.at], min(best.weight, 1)})
		}
	}
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(a.Complex.Number-b.Complex.Number, a.Simple.Number-b.Simple.Number)
	})
	return matches, nil
}

func abs(n int) int { return max(n, -n) }

// stemCounts numbers the stems of two texts, and counts the sentences that hold each.
type stemCounts struct {
	numbers   map[string]int
	sentences []int
	// content is 1 for most stems, and less for the words that any two sentences share.
	content []float64
}

func (c *stemCounts) read(ctx context.Context, text string) (read alignedText, err error) {
	var key []byte
	err = complexity.EachSentence(ctx, text, func(sentence *segment.Sentence) {
		var vector []term
		for _, word := range sentence.Words {
			if !segment.IsWord(word.Text) {
				continue
			}
			key = lexicon.Fold(key[:0], word.Text)
			at := c.number(wordform.Stem(string(key)))
			if !slices.Contains(vector, term{at: at}) {
				vector = append(vector, term{at: at})
				c.sentences[at]++
			}
		}
		read.vectors = append(read.vectors, vector)
		read.sentences = append(read.sentences, Aligned{len(read.vectors), text[sentence.From:sentence.To], sentence.Span})
	})
	return read, err
}

func (c *stemCounts) number(stem string) int {
	at, seen := c.numbers[stem]
	if !seen {
		content := 1.0
		if len(stem) <= 4 && in(stem, "the a an of in on at to for and or is are was were it by with as that this") {
			content = 0.4
		}
		at = len(c.numbers)
		c.numbers[stem], c.sentences, c.content = at, append(c.sentences, 0), append(c.content, content)
	}
	return at
}

// weigh gives each vector its tf-idf weights, at unit length. A stem in two
// sentences, one of each text, counts as much as one in a single sentence.
func (c *stemCounts) weigh(vectors [][]term) {
	for _, vector := range vectors {
		var squares float64
		for i, t := range vector {
			vector[i].weight = c.content[t.at] * math.Log(1+float64(len(vectors))/float64(max(c.sentences[t.at], 2)))
			squares += vector[i].weight * vector[i].weight
		}
		for i := range vector {
			vector[i].weight /= math.Sqrt(squares)
		}
	}
}
