package score

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lsdb/internal/testkit"
)

func TestSplitAgreesWithTheScriptsExpressions(t *testing.T) {
	rules := []struct {
		pattern *regexp.Regexp
		with    string
	}{
		{regexp.MustCompile("([{-~\\[-` -&(-+:-@/])"), " $1 "},
		{regexp.MustCompile(`([^0-9])([.,])`), "$1 $2 "},
		{regexp.MustCompile(`([.,])([^0-9])`), " $1 $2"},
		{regexp.MustCompile(`([0-9])(-)`), "$1 $2 "},
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune(`aZé19..,,-' "(/_$~`))).Draw(t, "text")
		want := " " + text + " "
		for _, rule := range rules {
			want = rule.pattern.ReplaceAllString(want, rule.with)
		}
		if got := split13a(text); !slices.Equal(got, strings.Fields(want)) {
			t.Fatalf("got %q, want %q", got, strings.Fields(want))
		}
	})
}

func TestSARIReproducesEASSE(t *testing.T) {
	outputs := testkit.TSV(t, "evaluation", "system_outputs_test.tsv")
	truncate := func(text string, share float64) string {
		words := strings.Fields(text)
		return strings.Join(words[:int(share*float64(len(words)))], " ") + "."
	}
	for _, want := range testkit.TSV(t, "evaluation", "sari_reference_values.tsv") {
		var sari SARI
		for i, row := range testkit.TSV(t, "evaluation", want["set"]+".tsv") {
			var output string
			switch system := want["system"]; {
			case strings.HasPrefix(system, "identity"):
				output = row["original"]
			case strings.HasPrefix(system, "truncate 80%"):
				output = truncate(row["original"], 0.8)
			case strings.HasPrefix(system, "truncate 50%"):
				output = truncate(row["original"], 0.5)
			case system != "empty output":
				output = outputs[i][system]
			}
			references := make([]string, 10)
			for r := range references {
				references[r] = row["ref"+strconv.Itoa(r)]
			}
			sari.Add(row["original"], output, references)
		}
		add, keep, remove := sari.Parts()
		for part, got := range map[string]float64{"sari": sari.Score(), "add": add, "keep": keep, "del": remove} {
			value, err := strconv.ParseFloat(want[part], 64)
			testkit.Must(t, err)
			if math.Abs(got-value) > 1e-9 {
				t.Errorf("%s on %s: %s is %v, want %v", want["system"], want["set"], part, got, value)
			}
		}
	}
}

func TestBLEU(t *testing.T) {
	// The example in sacreBLEU's README, which prints 48.53.
	var corpus BLEU
	corpus.Add("The dog bit the man.", []string{"The dog bit the man.", "The dog had bit the man."})
	corpus.Add("It wasn't surprising.", []string{"It was not unexpected.", "No one was surprised."})
	corpus.Add("The man had just bitten him.", []string{"The man bit him first.", "The man had bitten the dog."})
	if got := corpus.Score(); math.Abs(got-48.53) > 0.005 {
		t.Errorf("got %v, want 48.53", got)
	}
	for output, want := range map[string]float64{
		"a b c d e": 100,
		"a b c d":   100 * math.Exp(1-5.0/4),
		"a b x d e": 100 * math.Pow(4.0/5*2/4*0.5/3*0.25/2, 0.25),
		"v w x y z": 0,
		"":          0,
	} {
		var one BLEU
		if one.Add(output, []string{"a b c d e"}); math.Abs(one.Score()-want) > 1e-9 {
			t.Errorf("%q: got %v, want %v", output, one.Score(), want)
		}
	}
}
