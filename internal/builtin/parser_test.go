package builtin_test

import (
	"testing"

	"lsdb/engine/parser"
	"lsdb/internal/builtin"
	"lsdb/internal/testkit"
	"lsdb/internal/testkit/treebank"
)

func TestParserAccuracy(t *testing.T) {
	tags, err := builtin.Tagger()
	testkit.Must(t, err)
	model, err := builtin.Parser()
	testkit.Must(t, err)
	var words, attached, labelled, sure, sureAttached float64
	for _, example := range parser.Examples(treebank.English(t, "dev"), tags.NewTagger()) {
		for i, arc := range model.Parse(example.Words) {
			if arc.Relation == "" {
				continue
			}
			want, isSure := example.Arcs[i], arc.Support() >= 0.8
			if words++; isSure {
				sure++
			}
			if arc.Head != want.Head {
				continue
			}
			if attached++; isSure {
				sureAttached++
			}
			if arc.Relation == want.Relation {
				labelled++
			}
		}
	}
	t.Logf("heads %.4f, with relations %.4f; sure of %.4f, and right in %.4f of those", attached/words, labelled/words, sure/words, sureAttached/sure)
	if !(attached/words >= 0.88 && labelled/words >= 0.84 && sureAttached/sure >= 0.94) {
		t.Error("the parser is less accurate than it was")
	}
}
