package concord

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/annotation"
	"lsdb/engine/parallel"
	"lsdb/internal/testkit"
)

// memory is a corpus with a block for each document. It holds the questions to
// their clues: it skips every block that an index would let it skip.
type memory struct{ Batch }

// corpusOf reads documents whose sentences end at ";". A token "du=de+le" is a
// contraction, and "do+n't" is two words that touch.
func corpusOf(documents ...string) *memory {
	corpus := &memory{}
	for id, text := range documents {
		var builder annotation.Builder
		for line := range strings.SplitSeq(text, ";") {
			var sentence annotation.Sentence
			for token := range strings.FieldsSeq(line) {
				written, parts, contracted := strings.Cut(strings.ReplaceAll(token, "~", " "), "=")
				if !contracted {
					written, parts = strings.ReplaceAll(written, "+", ""), written
				}
				first := len(sentence.Words)
				for form := range strings.SplitSeq(parts, "+") {
					sentence.Words = append(sentence.Words, annotation.Word{Form: form, Lemma: strings.TrimSuffix(form, "s"), UPOS: strings.ToUpper(form[:1])})
				}
				sentence.Multiwords = append(sentence.Multiwords, annotation.Multiword{First: first, End: len(sentence.Words), Form: written})
			}
			builder.Add(sentence, "", false)
		}
		document := builder.Finish("")
		part := corpus.Start(int64(id+1), document.Text, true)
		for i := range document.Sentences {
			part.Add(&document.Sentences[i])
		}
	}
	return corpus
}

func (m *memory) Scan(_ context.Context, clues []Clue, visit func(*Block) error) error {
	var types Types
	types.Add(m.Types...)
	for _, part := range m.Parts {
		var keys []Key
		for _, token := range part.Tokens {
			keys = append(keys, m.Keys(token.Type())...)
		}
		for _, seam := range part.Seams {
			keys = append(keys, seam.Key)
		}
		fails := func(clue Clue) bool {
			return !slices.ContainsFunc(clue, func(key Key) bool { return slices.Contains(keys, key) })
		}
		if slices.ContainsFunc(clues, fails) {
			continue
		}
		nothing := func(int) (before, after []Token, err error) { return nil, nil, nil }
		if err := visit(&Block{part.Document, 1, part.Tokens, types, nothing, len(clues) == 0}); err != nil {
			return err
		}
	}
	return nil
}

func randomDocuments(random *rand.Rand, count int) (documents []string) {
	for range count {
		var sentences []string
		for range 1 + random.IntN(4) {
			words := make([]string, 1+random.IntN(9))
			for i := range words {
				words[i] = string(rune('a' + random.IntN(3)))
			}
			sentences = append(sentences, strings.Join(words, " "))
		}
		documents = append(documents, strings.Join(sentences, ";"))
	}
	return documents
}

func near(got, want float64) bool { return math.Abs(got-want) < 1e-6 }

func TestAssociationOfPublishedCounts(t *testing.T) {
	got := Associate(30, 1000, 200, 1e6)
	if !near(got.PMI, 7.228819) || !near(got.TScore, 5.440711) || !near(got.LogLikelihood, 246.619917) || !near(got.LogDice, 9.678072) {
		t.Errorf("got %+v", got)
	}
}

func TestNGramsAgreeWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		documents, n, least := append(randomDocuments(random, 1+trial), ""), 1+trial%5, 1+trial%2
		counts, sizes, words := map[string][]float64{}, make([]float64, len(documents)), 0.0
		for d, document := range documents {
			for sentence := range strings.SplitSeq(document, ";") {
				tokens := strings.Fields(sentence)
				sizes[d], words = sizes[d]+float64(len(tokens)), words+float64(len(tokens))
				for i := 0; i+n <= len(tokens); i++ {
					gram := strings.Join(tokens[i:i+n], " ")
					if counts[gram] == nil {
						counts[gram] = make([]float64, len(documents))
					}
					counts[gram][d]++
				}
			}
		}
		var want, got []NGram
		for gram, byDocument := range counts {
			row := NGram{Text: gram}
			for _, count := range byDocument {
				row.Count, row.Documents = row.Count+int(count), row.Documents+int(min(count, 1))
			}
			for d, count := range byDocument {
				row.Dispersion += math.Abs(count/float64(row.Count)-sizes[d]/words) / 2
			}
			if row.PerMillion = 1e6 * float64(row.Count) / words; row.Count >= least {
				want = append(want, row)
			}
		}
		slices.SortFunc(want, func(a, b NGram) int { return 2*(b.Count-a.Count) + strings.Compare(a.Text, b.Text) })
		testkit.Must(t, NGrams(parallel.WithThreads(t.Context(), 1+trial%3), corpusOf(documents...), n, Options{MinCount: least}, func(row NGram) error {
			got = append(got, row)
			return nil
		}))
		if !slices.EqualFunc(got, want, func(a, b NGram) bool {
			return a.Text == b.Text && a.Count == b.Count && a.Documents == b.Documents && near(a.PerMillion, b.PerMillion) && near(a.Dispersion, b.Dispersion)
		}) {
			t.Fatalf("n = %d on %q\ngot  %v\nwant %v", n, documents, got, want)
		}
	}
}

func TestCollocatesAgreeWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 60 {
		documents, window, side := randomDocuments(random, 5), 1+trial%4, Neighbourhood{Left: trial%3 > 0, Right: trial%3 < 2}
		want := map[string]int{}
		for sentence := range strings.SplitSeq(strings.Join(documents, ";"), ";") {
			words := strings.Fields(sentence)
			for i, word := range words {
				if side.Right && slices.Contains(words[max(0, i-window):i], "a") || side.Left && slices.Contains(words[i+1:min(len(words), i+1+window)], "a") {
					want[word]++
				}
			}
		}
		collocates, err := Collocations(t.Context(), corpusOf(documents...), "a", side, Options{Window: window})
		testkit.Must(t, err)
		got := map[string]int{}
		for _, c := range collocates {
			if got[c.Term] = c.Count; math.IsNaN(c.LogLikelihood+c.PMI) || math.IsInf(c.LogLikelihood, 0) {
				t.Errorf("%+v", c)
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("window %d, %+v, on %q: got %v, want %v", window, side, documents, got, want)
		}
	}
}

func TestTFIDFOfIssouanisExample(t *testing.T) {
	corpus := corpusOf("The cat likes its kibble", "The dog eats its kibble", "The dog barks and drinks", "the cat purrs and eats")
	var got []string
	testkit.Must(t, TFIDF(t.Context(), corpus, Options{}, func(w Weight) error {
		if w.Document%2 == 1 {
			got = append(got, fmt.Sprintf("%s %.3f", w.Term, w.TFIDF))
		}
		return nil
	}))
	// The thesis prints 0.42049 as 0.421.
	want := "cat 0.445, its 0.445, kibble 0.445, likes 0.565, the 0.295, and 0.420, barks 0.533, dog 0.420, drinks 0.533, the 0.278"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %v", got)
	}
}

func TestKeywords(t *testing.T) {
	own, reference := corpusOf(strings.Repeat("a ", 10)+strings.Repeat("b ", 20)), corpusOf(strings.Repeat("a ", 30)+strings.Repeat("b ", 39)+"c")
	got, err := Keywords(t.Context(), own, reference, Options{})
	testkit.Must(t, err)
	// For "a", G² is that of scipy.stats.chi2_contingency([[10, 20], [30, 40]], correction=False, lambda_=0).
	if len(got) != 3 || got[0].Term != "b" || got[2].Term != "a" || !near(got[2].LogLikelihood, 0.804349) ||
		!near(got[2].LogRatio, math.Log2(7.0/9)) || !near(got[1].LogRatio, math.Log2(7.0/6)) {
		t.Errorf("got %+v", got)
	}
}
