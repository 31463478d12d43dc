package classify

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"lsdb/engine/dataset"
)

func TestCancellingStopsInsideOneText(t *testing.T) {
	examples := Examples{
		Texts:  []string{"Boil the rice.", "Fry the rice.", "They won the match.", "We won the cup."},
		Labels: []int{0, 0, 1, 1}, Classes: 2, HeldOut: make([]bool, 4),
	}
	scorer, err := methods()[0].Train(t.Context(), examples, Options{Features: TFIDF, Penalty: 0.01})
	if err != nil {
		t.Fatal(err)
	}
	classifier := positiveLabel{&Classifier{Labels: make([]dataset.Value, 2), positive: 1, scorer: scorer}}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	const short = "We won the rice."
	before, _ := scorer.Probabilities(t.Context(), short)
	for name, text := range map[string]string{
		"many sentences": strings.Repeat("We won the cup. ", 1000),
		"long sentences": strings.Repeat("We won"+strings.Repeat(" the cup", 100)+". ", 200),
	} {
		if _, err := classifier.LogOdds(cancelled, text); !errors.Is(err, context.Canceled) {
			t.Errorf("scoring %s: got %v", name, err)
		}
		if _, err := classifier.Explain(cancelled, text); !errors.Is(err, context.Canceled) {
			t.Errorf("explaining %s: got %v", name, err)
		}
		if after, _ := scorer.Probabilities(t.Context(), short); !slices.Equal(before, after) {
			t.Errorf("stopping in %s moved the next text from %v to %v", name, before, after)
		}
	}
}
