package wordform

import (
	"strconv"
	"strings"
	"testing"

	"lsdb/internal/testkit"
)

// The longer words are examples from Porter's paper.
func TestStem(t *testing.T) {
	for word, want := range map[string]string{
		"caresses": "caress", "ponies": "poni", "Hopping": "hop", "generalizations": "gener", "oscillators": "oscil",
		"is": "is", "": "", "cafés": "café",
	} {
		if got := Stem(word); got != want {
			t.Errorf("Stem(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestSyllablesByRule(t *testing.T) {
	var s Syllables
	for word, want := range map[string]int{
		"": 0, "#": 0, "1984": 1, "the": 1, "Table": 2, "boxes": 2, "hoped": 1, "wanted": 2, "well-known": 2,
		"Ross’s": 2, "radio": 3, "nation": 2, "going": 2, "re\u0301sistance": 3,
	} {
		if got := s.Count(word); got != want {
			t.Errorf("Count(%q) = %d, want %d", word, got, want)
		}
	}
}

func TestSyllablesOfTheDictionary(t *testing.T) {
	seen, unseen := map[string]int{}, map[string]int{}
	for i, row := range testkit.TSV(t, "words", "cmudict_syllables.tsv") {
		count, err := strconv.Atoi(row["syllables"])
		testkit.Must(t, err)
		switch word := row["word"]; {
		case count == 0 || strings.ContainsAny(word, "-."):
		case i%10 == 0:
			unseen[word] = count
		default:
			seen[word] = count
		}
	}
	s, err := DecodeSyllables(LearnSyllables(seen).Encode())
	testkit.Must(t, err)
	accuracy := func(words map[string]int) float64 {
		right := 0
		for word, count := range words {
			right += ifSo(s.Count(word) == count)
		}
		return float64(right) / float64(len(words))
	}
	t.Logf("%.4f of unseen words", accuracy(unseen))
	if accuracy(seen) != 1 || accuracy(unseen) < 0.9 {
		t.Errorf("right for %.4f of the dictionary and %.4f of other words", accuracy(seen), accuracy(unseen))
	}
}
