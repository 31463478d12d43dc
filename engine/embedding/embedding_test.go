package embedding

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/concord"
	"lsdb/engine/parallel"
	"lsdb/internal/testkit"
)

// streamOf makes a document of each sentence.
func streamOf(sentences []string) *concord.Stream {
	stream, ids := &concord.Stream{Terms: []string{""}}, map[string]uint32{}
	for _, sentence := range sentences {
		stream.IDs = append(stream.IDs, 0)
		for word := range strings.FieldsSeq(sentence) {
			if ids[word] == 0 {
				ids[word], stream.Terms = uint32(len(stream.Terms)), append(stream.Terms, word)
			}
			stream.IDs = append(stream.IDs, ids[word])
		}
		stream.Documents = append(stream.Documents, concord.StreamDocument{End: len(stream.IDs)})
	}
	return stream
}

// gridText puts each word rXcY among words of its row and of its column, so that analogies hold by design.
func gridText(sentences int) *concord.Stream {
	random, text := rand.New(rand.NewPCG(1, 2)), make([]string, sentences)
	for i := range text {
		row, column := random.IntN(6), random.IntN(6)
		text[i] = fmt.Sprintf("row%d%c r%dc%d , column%d%c", row, 'a'+random.IntN(3), row, column, column, 'a'+random.IntN(3))
	}
	return streamOf(text)
}

func testOptions(method Method) Options {
	return Options{Method: method, Dimensions: 20, Window: 1, Negative: 5, Epochs: 5, MinCount: 1, LearningRate: 0.025, Seed: 1, Attribute: concord.Word}
}

func TestAnalogiesAlikeOnAnyThreads(t *testing.T) {
	stream := gridText(10_000)
	for _, method := range []Method{CBOW, SkipGram} {
		o := testOptions(method)
		train := func(threads int) []byte {
			model, err := Train(parallel.WithThreads(t.Context(), threads), stream, o)
			testkit.Must(t, err)
			return model.Encode()
		}
		blob := train(1)
		if !slices.Equal(blob, train(3)) {
			t.Errorf("%s: the threads changed the fit", method)
		}
		if o.Seed++; slices.Equal(blob, train(1)) {
			t.Errorf("%s: the seed has no effect", method)
		}
		model, err := Decode(blob)
		testkit.Must(t, err)
		for i := 1; i < 6; i++ {
			query, want := fmt.Sprintf("R%dC0 -r0c0 + r0c%d", i, 6-i), fmt.Sprintf("r%dc%d", i, 6-i)
			if got, err := model.Similar(query, 2); err != nil || len(got) != 2 || got[0].Word != want {
				t.Errorf("%s: %s gives %v, %v", method, query, got, err)
			}
		}
	}
}

func TestRepeatedWordsDoNotDiverge(t *testing.T) {
	o := testOptions(CBOW)
	o.Window, o.LearningRate = 20, 0.1
	text := []string{strings.Repeat("na ", 900), strings.Repeat("hey ", 900), strings.Repeat("na hey ", 400)}
	_, err := Train(t.Context(), streamOf(slices.Repeat(text, 10)), o)
	testkit.Must(t, err)
}

func TestNegativesFollowTheirDistribution(t *testing.T) {
	counts, random := []int{10000, 625, 81, 16, 16, 1}, rand.NewPCG(1, 2)
	s, drawn := newSampler(counts, Options{}), make([]float64, len(counts))
	for range 1169 * 400 {
		drawn[s.negative(random.Uint64())]++
	}
	for word, share := range []float64{1000, 125, 27, 8, 8, 1} {
		if want := 400 * share; math.Abs(drawn[word]-want) > 4*math.Sqrt(want) {
			t.Errorf("word %d was drawn %v times, want about %v", word, drawn[word], want)
		}
	}
}

func TestMeansOfWords(t *testing.T) {
	model, err := Train(t.Context(), streamOf(slices.Repeat([]string{"the cat", "the dog"}, 50)), testOptions(CBOW))
	testkit.Must(t, err)
	the, cat := model.Mean([]string{"the"}, false), model.Mean([]string{"Cat", "?"}, true)
	for tfidf, idf := range map[bool]float32{false: 1, true: float32(1 + math.Log(101./51))} {
		for j, got := range model.Mean([]string{"the", "cat", "unseen", "the"}, tfidf) {
			if want := (2*the[j] + idf*cat[j]) / (2 + idf); math.Abs(float64(got-want)) > 1e-6 {
				t.Fatalf("tfidf %v: got %v, want %v", tfidf, got, want)
			}
		}
	}
}

func TestTrainingRefusesAndStops(t *testing.T) {
	for _, text := range [][]string{nil, {"one short sentence"}, slices.Repeat([]string{"yes", "no"}, 100), {strings.Repeat("a ", 200)}} {
		if _, err := Train(t.Context(), streamOf(text), testOptions(CBOW)); err == nil || !strings.Contains(err.Error(), "too little text") {
			t.Errorf("got %v", err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, gridText(100), testOptions(CBOW)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
