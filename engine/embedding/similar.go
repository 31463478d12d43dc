package embedding

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"lsdb/engine/kernel"
	"lsdb/engine/suggest"
)

// Neighbour is a word near a query.
type Neighbour struct {
	Rank       int
	Word       string
	Similarity float64
}

// Similar returns the words of the greatest cosine with a sum of unit vectors,
// such as "king - man + woman". The query's own words are left out.
func (m *Model) Similar(query string, top int) ([]Neighbour, error) {
	target, used, err := m.sum(query)
	if err != nil {
		return nil, err
	}
	scale := 1 / math.Sqrt(float64(kernel.Dot32(target, target)))
	if scale > 1e5 {
		return nil, fmt.Errorf("the words of %.60q cancel out, which leaves no direction to search in", query)
	}
	// Candidates pile up to twice the number wanted, and then the better half stays and sets the bar.
	var best []Neighbour
	bar := math.Inf(-1)
	trim := func() {
		slices.SortStableFunc(best, func(a, b Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
		if len(best) >= top {
			best, bar = best[:top], best[top-1].Similarity
		}
	}
	for word, inverseLength := range m.inverseLengths {
		similarity := scale * float64(inverseLength*kernel.Dot32(target, m.vectors.Row(word)))
		if similarity > bar && !slices.Contains(used, word) {
			if best = append(best, Neighbour{Word: m.words[word], Similarity: min(max(similarity, -1), 1)}); len(best)/2 > top {
				trim()
			}
		}
	}
	trim()
	for i := range best {
		best[i].Rank = i + 1
	}
	return best, nil
}

// sum adds up a query. A sign stands alone or before its word, so that a word may hold hyphens.
func (m *Model) sum(query string) (target []float32, used []int, err error) {
	target = make([]float32, m.vectors.Cols)
	sign := float32(1)
	for field := range strings.FieldsSeq(query) {
		if _, known := m.find(field); !known {
			if field[0] == '-' {
				sign = -sign
			}
			if field = strings.Trim(strings.TrimLeft(field, "+-"), ","); field == "" {
				continue
			}
		}
		word, known := m.find(field)
		if !known {
			return nil, nil, fmt.Errorf("the word %.60q is unknown: it was not in the training text, or was rarer than min_count%s",
				field, suggest.HintIfClose(field, m.words[:min(len(m.words), 20_000)]))
		}
		kernel.Axpy32(target, sign*m.inverseLengths[word], m.vectors.Row(word))
		used, sign = append(used, word), 1
	}
	if len(used) == 0 {
		return nil, nil, errors.New("give a word, or a sum of words such as 'king - man + woman'")
	}
	return target, used, nil
}

// Cosine returns the cosine of the angle between two vectors, or NaN if one is zero or holds a NaN.
func Cosine(a, b []float64) (float64, error) {
	if len(a) != len(b) {
		return 0, fmt.Errorf("the vectors have %d and %d entries, and must be of one length", len(a), len(b))
	}
	aa, bb := kernel.Dot(a, a), kernel.Dot(b, b)
	if min(aa, bb) < 1e-150 || max(aa, bb) > 1e150 {
		// Dividing by the largest entry brings the squares back in range.
		largestA, largestB := floats.Norm(a, math.Inf(1)), floats.Norm(b, math.Inf(1))
		if math.IsInf(max(largestA, largestB), 1) {
			return 0, errors.New("a vector holds an infinite entry")
		}
		a, b = floats.ScaleTo(slices.Clone(a), 1/largestA, a), floats.ScaleTo(slices.Clone(b), 1/largestB, b)
		aa, bb = kernel.Dot(a, a), kernel.Dot(b, b)
	}
	return min(max(kernel.Dot(a, b)/math.Sqrt(aa*bb), -1), 1), nil
}
