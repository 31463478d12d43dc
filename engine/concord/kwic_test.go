package concord

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/parallel"
	"lsdb/internal/testkit"
)

// chopped is a corpus with a block for each sentence, whose types become known only as they are read.
type chopped struct {
	*memory
	swept  func() bool
	visits int
}

func (c *chopped) Scan(_ context.Context, _ []Clue, visit func(*Block) error) error {
	var block Block
	read := func(tokens []Token) []Token {
		for _, token := range tokens {
			for int(token.Type()) >= block.Types.Len() {
				block.Types.Add(c.Types[block.Types.Len()])
			}
		}
		return tokens
	}
	for _, part := range c.Parts {
		for i, s := range part.Sentences {
			block.Document, block.Sentence, block.Tokens, block.Swept = part.Document, i+1, read(part.Tokens[s.First:s.End]), c.swept()
			block.Around = func(n int) (before, after []Token, err error) {
				return part.Tokens[max(0, s.First-n):s.First], read(part.Tokens[s.End:min(len(part.Tokens), s.End+n)]), nil
			}
			c.visits++
			if err := visit(&block); err != nil {
				return err
			}
		}
	}
	return nil
}

// wordyDocuments have many types, some too long for a short spelling or for a one-byte length.
func wordyDocuments(random *rand.Rand, count, sentences, longest int) (documents []string) {
	for range count {
		var text []string
		for range 1 + random.IntN(sentences) {
			words := make([]string, longest/2+1+random.IntN(longest/2))
			for i := range words {
				if words[i] = "a"; random.IntN(4) > 0 {
					words[i] = fmt.Sprint(strings.Repeat("w", []int{1, 1, 1, 12, 130}[random.IntN(5)]), random.IntN(2000))
				}
			}
			text = append(text, strings.Join(words, " "))
		}
		documents = append(documents, strings.Join(text, ";"))
	}
	return documents
}

func linesOfA(documents []string, window int) (want []string) {
	for d, document := range documents {
		words, at := strings.Fields(strings.ReplaceAll(document, ";", " ")), 0
		for s, sentence := range strings.Split(document, ";") {
			for i, word := range strings.Fields(sentence) {
				if word == "a" {
					before, after := words[max(0, at-window):at], words[at+1:min(len(words), at+1+window)]
					want = append(want, fmt.Sprint(d+1, s+1, i+1, 1, strings.Join(before, " ")+"<a>"+strings.Join(after, " ")))
				}
				at++
			}
		}
	}
	return want
}

func TestConcordanceAgreesWithSlicingWords(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for name, trial := range map[string]struct {
		documents []string
		window    int
	}{
		"many loads":           {wordyDocuments(random, 300, 8, 30), 3},
		"no window":            {wordyDocuments(random, 100, 8, 30), 0},
		"many pages to a load": {wordyDocuments(random, 4, 4, 600), 400},
		"a very long block":    {[]string{"a b;" + strings.Repeat("b ", longestPassage) + "a;c a"}, 2},
	} {
		corpus, want := corpusOf(trial.documents...), linesOfA(trial.documents, trial.window)
		for _, sweptShare := range []float64{0, 0.99, 1} {
			for threads := 1; threads <= 2; threads++ {
				var got []string
				source := &chopped{memory: corpus, swept: func() bool { return random.Float64() < sweptShare }}
				testkit.Must(t, Concordance(parallel.WithThreads(t.Context(), threads), source, "a", Options{Window: trial.window}, func(page []Line) error {
					for _, line := range page {
						got = append(got, fmt.Sprint(line.Document, line.Sentence, line.Position, line.Words, inContext(line)))
					}
					return nil
				}))
				if !slices.Equal(got, want) {
					t.Errorf("%s, %g swept, %d threads: the %d lines differ from the %d wanted", name, sweptShare, threads, len(got), len(want))
				}
			}
		}
	}
}

func TestConcordanceStopsSoonAfterItsCaller(t *testing.T) {
	const sentences = 200_000
	corpus := &chopped{memory: corpusOf(strings.Repeat("a b c d;", sentences)), swept: func() bool { return true }}
	enough := errors.New("enough")
	err := Concordance(t.Context(), corpus, "a", Options{Window: 1}, func([]Line) error { return enough })
	if !errors.Is(err, enough) || corpus.visits > sentences/3 {
		t.Errorf("got %v after %d blocks", err, corpus.visits)
	}
}

func TestDamagedTypesAreRefused(t *testing.T) {
	var packed []byte
	for _, field := range []string{"du", strings.Repeat("é", 100), "", "P", "x"} {
		packed = AppendField(packed, field)
	}
	for end := 1; end <= len(packed); end++ {
		var types Types
		if sound := types.AddPacked(string(packed[:end])); sound != (end == len(packed)) {
			t.Errorf("%d of %d bytes: sound is %v", end, len(packed), sound)
		}
	}
	if new(Types).AddPacked(strings.Repeat("\xff", 40)) {
		t.Error("an endless length was taken")
	}
}
