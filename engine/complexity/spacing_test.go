package complexity

import (
	"math/rand/v2"
	"regexp"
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

func TestEvenSpacingAgreesWithARegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	runs := regexp.MustCompile("[ \\t\\n\u00a0\u2029]+")
	for range 3000 {
		var text, want string
		for range random.IntN(12) {
			text += [...]string{"a", "é", ",", "1", "\xc3", " ", " ", "\t", "\n", "\u00a0", "\u2029"}[random.IntN(11)]
		}
		done := 0
		for _, run := range runs.FindAllStringIndex(text, -1) {
			want += text[done:run[0]] + evenGap(text[run[0]:run[1]], text[run[1]:])
			done = run[1]
		}
		want += text[done:]
		got, shifts := evenSpacing(text)
		if got != want || len(shifts) > 0 && shifts[len(shifts)-1].bytes != len(text)-len(got) {
			t.Fatalf("%q: got %q with %v, want %q", text, got, shifts, want)
		}
	}
}
