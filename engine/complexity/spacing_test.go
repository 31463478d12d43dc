package complexity

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestOneCopyAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		words := make([]string, 1+random.IntN(8))
		for i := range words {
			words[i] = [...]string{"a", "aa", "é"}[random.IntN(3)]
		}
		gap := [...]string{" ", "\n\n"}[random.IntN(2)]
		text := strings.Join(words, gap)
		for n := 1; ; n++ {
			if want, wantCopies := strings.Join(words[:n], gap), len(words)/n; strings.Repeat(want+gap, wantCopies) == text+gap {
				if part, copies := oneCopy(text); strings.TrimSpace(part) != want || copies != wantCopies {
					t.Fatalf("%q: got %d of %q, want %d of %q", text, copies, part, wantCopies, want)
				}
				break
			}
		}
	}
}
