package complexity

import (
	"math"
	"math/rand/v2"
	"testing"

	"lsdb/engine/lexicon"
)

func TestNoveltyAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, length := range []int{1, 2, 30, 900} {
		// The IDs share their low bits, so that they collide.
		words := make([]lexicon.Word, length)
		for i := range words {
			id := random.IntN(length/4 + 2)
			words[i] = lexicon.Word{ID: uint32(id << 6), Frequency: float32(3 + id%4), Difficulty: float32(1 + id%5)}
		}
		var sum, total, content float64
		different := map[uint32]bool{}
		for i, word := range words {
			distance := 1
			for words[(i+length-distance)%length].ID != word.ID {
				distance++
			}
			if weight := float64(min(distance, 200)); word.Frequency < 6 {
				sum, total, content = sum+weight*float64(word.Difficulty-1.5), total+weight, content+1
				different[word.ID] = true
			}
		}
		want := sum / max(total, 1) * content / (content + 0.1*float64(length))
		var once, repeated Tally
		for _, word := range words {
			if isUse(&word) {
				once.uses = append(once.uses, newUse(&word, once.words))
			}
			once.addWord(&word)
		}
		for copies := 1; copies <= 3; copies++ {
			repeated.Add(&once)
			if means, distinct := repeated.summary(); !(math.Abs(means[novelty]-want) < 1e-9) || distinct != len(different) {
				t.Errorf("%d copies of %d words: got %v and %d, want %v and %d", copies, length, means[novelty], distinct, want, len(different))
			}
		}
	}
}
