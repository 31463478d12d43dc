package tagger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/annotation"
	"lsdb/engine/fit"
	"lsdb/engine/segment"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/treebank"
)

var methods = []Method{Maxent, ClosedForm, HMM, Unigram}

// sampleCorpus reads sentences of word/UPOS or word/UPOS/lemma.
func sampleCorpus(sentences ...string) []*annotation.Document {
	var builder annotation.Builder
	for _, sentence := range sentences {
		var words []annotation.Word
		for token := range strings.FieldsSeq(sentence) {
			parts := strings.Split(token, "/")
			words = append(words, annotation.Word{Form: parts[0], UPOS: parts[1], Lemma: append(parts, parts[0])[2]})
		}
		builder.Add(annotation.Sentence{Words: words}, "", false)
	}
	return []*annotation.Document{builder.Finish("")}
}

func sample(t testing.TB, method Method) *Model {
	t.Helper()
	model, err := Train(t.Context(), sampleCorpus(slices.Repeat([]string{
		"the/DET watch/NOUN stops/VERB/stop ./PUNCT",
		"we/PRON watch/VERB the/DET dogs/NOUN/dog ./PUNCT",
		"we/PRON watch/VERB the/DET cats/NOUN/cat ./PUNCT",
	}, 10)...), Options{Method: method})
	testkit.Must(t, err)
	return model
}

func tagLine(t *Tagger, text string) string {
	var line []string
	for sentence := range t.Sentences(text) {
		for _, tag := range sentence.Tags {
			line = append(line, tag.Lemma+"/"+tag.UPOS)
		}
	}
	return strings.Join(line, " ")
}

func TestOnlyUnigramIgnoresContext(t *testing.T) {
	for _, method := range methods {
		want := "the/DET watch/NOUN stop/VERB ./PUNCT we/PRON watch/VERB the/DET bat/NOUN ./PUNCT"
		if method == Unigram {
			want = strings.Replace(want, "watch/NOUN", "watch/VERB", 1)
		}
		model, err := Decode(sample(t, method).Encode())
		testkit.Must(t, err)
		if got := tagLine(model.NewTagger(), "the watch stops. we watch the bats."); got != want {
			t.Errorf("%s: got %s, want %s", method, got, want)
		}
	}
}

func TestMarkovMatchesEnumeration(t *testing.T) {
	tagger := sample(t, HMM).NewTagger()
	tags := tagger.Tag([]segment.Word{{Text: "watch"}, {Text: "zzz"}, {Text: "watch"}})
	d := tagger.decoder.(*markovDecoder)
	var all float64
	var chosen [3]float64
	var walk func(i int, path []int32, p float64)
	walk = func(i int, path []int32, p float64) {
		if i == len(tags) {
			all += p
			for j, label := range path[1:] {
				chosen[j] += p * float64(flag(int(label) == tagger.choices[j].label))
			}
			return
		}
		for _, c := range d.emissions[tagger.words[i].index] {
			walk(i+1, append(path, c.item), p*d.liftFrom(path[i] + 1)[c.item]*float64(c.times))
		}
	}
	walk(0, []int32{-1}, 1)
	for i, tag := range tags {
		if math.Abs(tag.Probability-chosen[i]/all) > 1e-6 {
			t.Errorf("word %d has probability %g, want %g", i, tag.Probability, chosen[i]/all)
		}
	}
}

func TestAnswersSurviveAFullVocabulary(t *testing.T) {
	for _, method := range []Method{Maxent, HMM} {
		model := sample(t, method)
		worn := model.NewTagger()
		for i := range mostTypes + 5000 {
			if text := fmt.Sprintf("the w%dx watch w%ds", i%7, i); i%500 != 0 {
				tagLine(worn, text)
			} else if got, want := tagLine(worn, text), tagLine(model.NewTagger(), text); got != want {
				t.Fatalf("%s: got %s, want %s", method, got, want)
			}
		}
		if len(worn.known.hashes) > mostTypes {
			t.Errorf("%s remembers %d types", method, len(worn.known.hashes))
		}
	}
}

func TestTrainingRepeats(t *testing.T) {
	for _, method := range methods {
		if !bytes.Equal(sample(t, method).Encode(), sample(t, method).Encode()) {
			t.Errorf("%s gave two different fits", method)
		}
	}
}

func TestTrainingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range methods {
		if _, err := Train(ctx, sampleCorpus("a/X"), Options{Method: method}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", method, err)
		}
	}
}

func TestOneWordIsACorpus(t *testing.T) {
	for _, method := range methods {
		model, err := Train(t.Context(), sampleCorpus("a/X"), Options{Method: method})
		testkit.Must(t, err)
		if got := tagLine(model.NewTagger(), "a b"); got != "a/X b/X" {
			t.Errorf("%s: got %s", method, got)
		}
	}
}

// The checksum is made anew, as someone who crafts a fit would do.
func TestDamagedFitsAreRefusedOrHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	header := len(fit.Seal(Kind, version, nil)) - 4
	for _, method := range []Method{Maxent, HMM} {
		blob, refused := sample(t, method).Encode(), 0
		for range 3000 {
			payload := slices.Clone(blob[header : len(blob)-4])
			payload[random.IntN(len(payload))] = byte(random.Uint32())
			if model, err := Decode(fit.Seal(Kind, version, payload)); err != nil {
				refused++
			} else {
				tagLine(model.NewTagger(), "the watch stops. We watch 2 bats!")
			}
		}
		if refused == 0 {
			t.Errorf("%s: no damage was noticed", method)
		}
	}
}

func TestTableMatchesAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{0, 1, 5, 3000} {
		values := map[key]int{}
		for i := range size {
			// Half the keys crowd the end of the table.
			values[random.Uint64()|key(i%2)*0xffff<<48] = i + 1
		}
		table := tableOf(values)
		for k, want := range values {
			if got := table.get(k); got != want {
				t.Fatalf("size %d: got %d, want %d", size, got, want)
			}
		}
		for range 1000 {
			if got := table.get(random.Uint64()); got != 0 {
				t.Fatalf("size %d: a missing key has value %d", size, got)
			}
		}
	}
}

func TestEvaluateCountsByHand(t *testing.T) {
	// "watch" gets the wrong tag, "cats," is split in two, and the period ends a sentence.
	documents := sampleCorpus("we/PRON watch/NOUN ./PUNCT we/PRON cats,/NOUN")
	scores, err := Evaluate(t.Context(), sample(t, Unigram), documents)
	testkit.Must(t, err)
	if scores.Words != 5 || scores.UnknownUPOS.Of != 1 || scores.UPOS != (Share{3 + scores.UnknownUPOS.Right, 5}) ||
		scores.XPOS.Of != 0 || scores.WordF1 != (Share{8, 11}) || scores.SentenceF1 != (Share{0, 3}) {
		t.Errorf("got %+v", scores)
	}
}

func TestFrench(t *testing.T) {
	trained, err := Train(t.Context(), treebank.French(t, "train"), Options{Seed: 1})
	testkit.Must(t, err)
	model, err := Decode(trained.Encode())
	testkit.Must(t, err)
	scores, err := Evaluate(t.Context(), model, treebank.French(t, "test"))
	testkit.Must(t, err)
	t.Logf("upos %.4f, lemma %.4f, word F1 %.4f", scores.UPOS.Value(), scores.Lemma.Value(), scores.WordF1.Value())
	// A CRF scores 0.9747.
	if !(scores.UPOS.Value() > 0.9747 && scores.WordF1.Value() > 0.98) {
		t.Errorf("got %+v", scores)
	}
	var words []string
	for sentence := range model.NewTagger().Sentences("Au début, l’ami du maire a-t-il peut-être 10 000 euros dans des banques aujourd'hui ?") {
		for _, word := range sentence.Words {
			words = append(words, fmt.Sprint(word.Text, "@", word.Start))
		}
	}
	want := "À@1|le@1|début@4|,@9|l’@11|ami@13|de@17|le@17|maire@20|a@26|-t-il@27|peut-être@33|10 000@43|euros@50|dans@56|des@61|banques@65|aujourd'hui@73|?@85"
	if got := strings.Join(words, "|"); got != want {
		t.Errorf("got %s", got)
	}
}

func BenchmarkTrain(b *testing.B) {
	train, test := treebank.English(b, "train"), treebank.English(b, "test")
	for _, method := range methods {
		b.Run(string(method), func(b *testing.B) {
			for b.Loop() {
				model, err := Train(b.Context(), train, Options{Method: method, Seed: 1})
				testkit.Must(b, err)
				scores, err := Evaluate(b.Context(), model, test)
				testkit.Must(b, err)
				b.ReportMetric(100*scores.UPOS.Value(), "upos")
				b.ReportMetric(100*scores.XPOS.Value(), "xpos")
				b.ReportMetric(100*scores.WordF1.Value(), "word-F1")
			}
		})
	}
}
