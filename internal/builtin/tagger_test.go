package builtin_test

import (
	"strings"
	"testing"

	"lsdb/engine/tagger"
	"lsdb/internal/builtin"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/treebank"
)

func TestTaggerAccuracy(t *testing.T) {
	model, err := builtin.Tagger()
	testkit.Must(t, err)
	scores, err := tagger.Evaluate(t.Context(), model, treebank.English(t, "test"))
	testkit.Must(t, err)
	for _, c := range []struct {
		name  string
		got   tagger.Share
		least float64
	}{
		{"upos", scores.UPOS, 0.96},
		{"xpos", scores.XPOS, 0.954},
		{"lemma", scores.Lemma, 0.97},
		{"word F1", scores.WordF1, 0.989},
		{"sentence F1", scores.SentenceF1, 0.85},
	} {
		if t.Logf("%s %.4f", c.name, c.got.Value()); !(c.got.Value() >= c.least) {
			t.Errorf("%s is below %g", c.name, c.least)
		}
	}
}

func FuzzTagger(f *testing.F) {
	f.Add("“Time flies,” she didn’t say—the state-of-the-art café's İ \xff\xc3 "+strings.Repeat("é", 99), false)
	f.Add("a\u00ad \u00ad \" ' ȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺȺ", true)
	model, err := builtin.Tagger()
	testkit.Must(f, err)
	f.Fuzz(func(t *testing.T, text string, tokenized bool) {
		tagger := model.NewTagger()
		defer tagger.Release()
		tagger.Tokenized = tokenized
		for sentence := range tagger.Sentences(text) {
			sentence.NounPhrases(nil)
			for i, tag := range sentence.Tags {
				if tag.UPOS == "" || tag.Lemma == "" || !(tag.Probability > 0 && tag.Probability <= 1) {
					t.Errorf("%q has %+v", sentence.Words[i].Text, tag)
				}
			}
		}
	})
}

// BenchmarkTagger tags encyclopaedia text, starting each time with no words met.
func BenchmarkTagger(b *testing.B) {
	model, err := builtin.Tagger()
	testkit.Must(b, err)
	rows, words := testkit.TSV(b, "simplicity", "wiki_doc_pairs.tsv")[:2000], 0
	for b.Loop() {
		tagger := model.NewTagger()
		for _, row := range rows {
			for sentence := range tagger.Sentences(row["complex"]) {
				words += len(sentence.Words)
			}
		}
	}
	b.ReportMetric(float64(words)/b.Elapsed().Seconds(), "words/s")
}
